package syntax

import (
	"cmp"
	"strings"

	"github.com/surelint/surelint/analyzers/rule"
	"github.com/surelint/surelint/frontend/glyph/release"
	"github.com/surelint/surelint/frontend/ir"
)

// SharedLine is E0013.
var SharedLine = rule.New(rule.Rule{
	Code:  "E0013",
	Name:  "sharedline",
	Title: "two statements on one line",
	Explanation: "A statement ends where its expression does, so whatever follows on the line would be another " +
		"statement, and its value would be dropped. Since Glyph 0.1.149 each statement in a block starts " +
		"its own line (since 0.1.146 for one that opens with `{`), and since 0.1.229 each top-level declaration does.\n\n" +
		"A cast with `as` and the operator `? :` are reported under any version, since Glyph never had them.",
	Help:      "Join the two with an operator, or start a new line.",
	Stage:     rule.Parse,
	Languages: ir.Glyph,
	Fixes:     rule.GuessFixes,
	Nodes:     []ir.Kind{ir.Root},
	Faults:    []*ir.FaultKind{ir.SharedLine},
	Examples: []rule.Example{newExample(`
pub fn sign(n: number) -> number {
  return n < 0 ? -1 : 1
}
`, `
pub fn sign(n: number) -> number {
  return match n < 0 {
    true => -1,
    false => 1,
  }
}
`)},
	Run: checkSharedLines,
})

func checkSharedLines(pass *rule.Pass) {
	// An unknown name in either statement is the more specific error.
	explained := map[*ir.Node]bool{}
	for fault := range pass.FaultsOf(ir.UnknownName) {
		statement := fault.Node
		for statement != nil && statement.Role != ir.Statement {
			statement = statement.Parent
		}
		explained[statement] = statement != nil
	}
	for fault := range pass.FaultsOf(ir.SharedLine) {
		finding := describeSharedLine(pass, fault)
		finding.Span, finding.Fault = fault.Span, fault
		if first := fault.Node; first != nil && (explained[first] || explained[first.Next]) {
			both := ir.Span{Start: first.Span.Start, End: cmp.Or(first.Next, first).Span.End}
			finding.SupersededBy = rule.NewOverlap(both, "E0103", "S0100")
		}
		pass.Report(finding)
	}
	if release.NewRange(pass.Version).AllHave("0.1.229") {
		checkTopLevelLines(pass, pass.Nodes(ir.Root)[0])
	}
}

func checkTopLevelLines(pass *rule.Pass, root *ir.Node) {
	for n := root.First; n != nil && n.Next != nil; n = n.Next {
		gap := ir.Span{Start: n.Span.End, End: n.Next.Span.Start}
		if root.Has(ir.Broken) || gap.Start > gap.End || strings.Contains(pass.Text(gap), "\n") {
			continue
		}
		pass.Report(rule.Finding{
			Span: n.Next.Span, Message: "this declaration starts on the line where another ended", Help: "Start it on a new line.",
			Fixes:    []rule.Fix{rule.Guess("start a new line", rule.Replace(gap, pass.FileAt(gap.Start).Newline()))},
			Declined: "it may have been meant as part of the previous declaration",
		})
	}
}

func describeSharedLine(pass *rule.Pass, fault *ir.Fault) rule.Finding {
	switch fault.Name {
	case "as":
		return rule.Finding{
			Message: "Glyph has no `as` cast",
			Help:    "Check the value with `Type.parse(value)` or an `is Type` arm, or annotate the binding.",
		}
	case "?":
		return rule.Finding{
			Message: "Glyph has no `condition ? a : b`; a `?` after a value propagates its error",
			Help:    "Write `match condition { true => a, false => b, }`.",
		}
	}
	finding := rule.Finding{Message: formatToken(fault.Name) + " starts a statement on the line where another ended"}
	if fault.Name == "{" {
		finding.Help = "Write a record as `{ ... }` alone, with its type in an annotation."
		return finding
	}
	file := pass.FileAt(fault.Span.Start)
	gap := ir.Span{Start: fault.Node.Span.End, End: fault.Span.Start}
	finding.Fixes = []rule.Fix{rule.Guess("start a new line", rule.Replace(gap, file.Newline()+file.Indent(gap.Start)))}
	finding.Declined = "an operator or a dot may be missing between the two"
	return finding
}
