package match

import (
	"fmt"
	"strings"

	"github.com/surelint/surelint/analyzers/match/coverage"
	"github.com/surelint/surelint/analyzers/rule"
	"github.com/surelint/surelint/analyzers/rule/irutil"
	"github.com/surelint/surelint/frontend/glyph/release"
	"github.com/surelint/surelint/frontend/ir"
)

// DeadArm reports an arm whose values are all matched by an earlier, more general arm.
var DeadArm = rule.New(rule.Rule{
	Code:  "E0216",
	Name:  "deadarm",
	Title: "arm can never run",
	Explanation: "Arms are tried in order, so one that follows a more general arm never runs. In Glyph that arm " +
		"is `else`, `_` or a lower-case name, which binds every value. " +
		"An arm after another more general pattern, as `Err(Blank)` after `Err(e)`, is E0305 from 0.1.281, and is " +
		"reported before that only if this rule is selected by name. In a Go type switch it is an interface that the later type implements.\n\n" +
		"Whether to move the arm or delete it is not determined, so deleting it is only a guess.",
	Help:  "Move the arm above the one that matches its values, or delete it.",
	Stage: rule.Typecheck,
	Fixes: rule.GuessFixes,
	Examples: []rule.Example{
		newGlyphStatusExample(`    else => "wait",
    Ready => "done",
`),
		{
			Language:  ir.Go,
			Wrong:     goErrorSwitch + goErrorCase + goPathErrorCase + goErrorSwitchEnd,
			Corrected: goErrorSwitch + goPathErrorCase + goErrorCase + goErrorSwitchEnd,
		},
	},
	Nodes: onMatches,
	Needs: needsCoverage,
	Run:   checkDeadArm,
})

const (
	goErrorSwitch = `package main

import "io/fs"

func kind(x any) string {
	switch x.(type) {
`
	goErrorCase = `	case error:
		return "error"
`
	goPathErrorCase = `	case *fs.PathError:
		return "path"
`
	goErrorSwitchEnd = `	}
	return "other"
}

func main() { println(kind(nil)) }
`
)

func checkDeadArm(pass *rule.Pass) {
	words, rejected := pass.Dialect.Words(), findRejectedDuplicates(pass)
	for _, dead := range coverage.Shared.Of(pass).Dead {
		if isDuplicateArm(pass, dead) || rejected[dead.Pattern] != nil {
			continue
		}
		finding := newUnreachableFinding(pass, dead.Pattern)
		finding.Message = fmt.Sprintf("this %s can never run: `%s` above it matches ", words.Arm, irutil.FormatExcerpt(pass, dead.Earlier))
		switch {
		case dead.Reason == coverage.Shadowed:
			finding.Message += fmt.Sprintf("every value that `%s` does", irutil.FormatExcerpt(pass, dead.Pattern))
			if !dead.Pattern.Enclosing(ir.Match).Has(ir.FallsOut) {
				finding.Since = sinceShadowedArms
			}
		case dead.Earlier.Is(ir.BindingPattern):
			finding.Message += "every value, because it is a binding, not a variant"
		default:
			finding.Message += "every value"
		}
		pass.Report(finding)
	}
}

// sinceShadowedArms is the first Glyph release that rejects an arm after a more general one that is not a catch-all.
const sinceShadowedArms = "0.1.281"

// isDuplicateArm reports whether the code for dead is E0305 rather than E0216.
func isDuplicateArm(pass *rule.Pass, dead coverage.Dead) bool {
	return dead.Reason == coverage.Repeated || dead.Reason == coverage.Shadowed && release.NewRange(pass.Version).AllHave(sinceShadowedArms)
}

// newUnreachableFinding returns the finding, without a message, for an
// unreachable pattern.
func newUnreachableFinding(pass *rule.Pass, pattern *ir.Node) rule.Finding {
	arm, word := pattern.Parent, pass.Dialect.Words().Arm
	finding := rule.Finding{
		Span:        arm.Span,
		Constraints: []string{fmt.Sprintf("the earlier %s is the one that runs today: only deleting this one preserves the program's behavior.", word)},
		Declined:    fmt.Sprintf("which of the two %ss was meant to run is not determined", word),
	}
	if pattern.Type != nil {
		finding.Cause = pattern.Type.Symbol()
	}
	if pattern.Next != nil && pattern.Next.Role == ir.Pattern {
		finding.Span = pattern.Span
		finding.Fixes = []rule.Fix{rule.Guess("delete this pattern", rule.Delete(ir.Span{Start: pattern.Span.Start, End: pattern.Next.Span.Start}))}
	} else if before := findPreviousSibling(pattern); before != nil {
		finding.Span = pattern.Span
		finding.Fixes = []rule.Fix{rule.Guess("delete this pattern", rule.Delete(ir.Span{Start: before.Span.End, End: pattern.Span.End}))}
	} else {
		file := pass.FileAt(arm.Span.Start)
		finding.Fixes = []rule.Fix{rule.Guess("delete this "+word, file.Erase(includeTrailingComma(file, arm.Span))...)}
	}
	return finding
}

// findPreviousSibling returns the sibling before n, or nil.
func findPreviousSibling(n *ir.Node) *ir.Node {
	before := n.Parent.First
	for before != nil && before.Next != n {
		before = before.Next
	}
	return before
}

// includeTrailingComma widens an arm's span over the comma after it.
func includeTrailingComma(file *ir.File, span ir.Span) ir.Span {
	after := strings.TrimLeft(file.Source[span.End-file.Base:], " \t")
	if rest, ok := strings.CutPrefix(after, ","); ok {
		span.End = file.Base + ir.Pos(len(file.Source)-len(rest))
	}
	return span
}
