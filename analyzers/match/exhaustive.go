package match

import (
	"fmt"
	"strings"

	"golang.org/x/tools/go/analysis"

	"github.com/surelint/surelint/analyzers/match/coverage"
	"github.com/surelint/surelint/analyzers/rule"
	"github.com/surelint/surelint/analyzers/rule/irutil"
	"github.com/surelint/surelint/frontend/cfg"
	"github.com/surelint/surelint/frontend/ir"
)

// Exhaustive reports a match over a closed set that omits variants.
var Exhaustive = rule.New(rule.Rule{
	Code:  "E0200",
	Name:  coverage.RuleName,
	Title: "match misses a variant",
	Explanation: "A match over a closed set must have an arm for every variant, so that adding a variant " +
		"later points at each place that has to handle it. Payloads are searched too, and a gap there is " +
		"reported against the payload's own set. An arm that tests a field's value never covers its variant.\n\n" +
		"In Go a closed set is a named integer or string type with two or more constants, or an interface " +
		"with an unexported method or a `//sumtype:decl` comment. Only the project's own sets count, unless " +
		"`sets` names others, and `//surelint:open` on a type opts out. A `default` covers the rest unless it only " +
		"panics. Members that the switch cannot name, and those in `ignore-members`, are never required. " +
		"Unless `strict` is set, these are skipped too:\n\n" +
		"- a zero member that means no value: `Invalid`, `Unspecified`, `Unknown`, `Undefined`, `Unset`, `None` and the like;\n" +
		"- a member that tests earlier in the function have excluded;\n" +
		"- a switch whose cases all overwrite a value assigned just before it, which acts as the `default`;\n" +
		"- a filter: a switch that omits more than five members and more than half the set, or that omits several " +
		"and exits in every case, with the code for the others after it;\n" +
		"- an optional step: a switch within longer code that omits several members, unless they are the last ones declared;\n" +
		"- a switch with a case that is not constant, a computed subject or a character among named tokens.\n\n" +
		"`//surelint:exhaustive` or `//exhaustive:enforce` on a switch requires every member, whatever the set and " +
		"despite a `default`. It also applies to the keys of a map literal, and to a struct type, whose members are " +
		"then its package's variables of that type. Anywhere else the comment is S0300.\n\n" +
		"There is never an exact fix, since what a missing arm should do is not determined. The diagnostic " +
		"gives each missing pattern as it must be written, and a guess adds any import that those need.",
	Help:    "Add an arm for each missing variant.",
	Stage:   rule.Typecheck,
	Fixes:   rule.GuessFixes,
	Options: coverage.Options,
	Examples: []rule.Example{
		newGlyphStatusExample(`    Loading => "wait",
`),
		newGoStatusExample(`	case Loading:
		return "wait"
`),
	},
	Nodes: []ir.Kind{ir.Match, ir.Object},
	Needs: rule.Needs{Requires: []*analysis.Analyzer{coverage.Shared.Analyzer, cfg.Analyzer}},
	Run:   checkExhaustive,
})

func checkExhaustive(pass *rule.Pass) {
	related, policy := variantNames{}, coverage.NewPolicy(pass)
	matches := coverage.Shared.Of(pass).Matches
	for i := range matches {
		m := &matches[i]
		if m.TooComplex && len(m.Positions) > 0 {
			reportTooComplex(pass, m)
			continue
		}
		reportNestedGaps(pass, m, setDomain)
		for j := range m.Positions {
			p := &m.Positions[j]
			if missing := policy.ListRequired(m, p); len(missing) > 0 {
				finding := newMissingArmsFinding(pass, m, p, missing)
				finding.Related = related.list(p.Set)
				pass.Report(finding)
			}
		}
	}
	checkEnforcedLists(pass, policy)
}

func newMissingArmsFinding(pass *rule.Pass, m *coverage.Match, p *coverage.Position, missing []ir.Variant) rule.Finding {
	words, set, names := pass.Dialect.Words(), coverage.FormatTypeName(p.Type), coverage.Names(missing)
	patterns := p.FormatPatterns(pass, missing)
	arm, each := irutil.AddArticle(words.Arm), "each of "
	if len(missing) == 1 {
		each = ""
	}
	finding := rule.Finding{
		Span:       m.Node.Span,
		Message:    fmt.Sprintf("non-exhaustive %s on `%s`: missing %s %s", words.Match, set, irutil.Pluralize(words.Variant, len(names)), irutil.FormatNames(names)),
		Help:       fmt.Sprintf("Add %s for each missing %s: %s.", arm, words.Variant, irutil.FormatNames(patterns)),
		Cause:      p.Type.Symbol(),
		Missing:    names,
		PatternsAt: p.At,
		Constraints: []string{fmt.Sprintf("preserve exhaustiveness: this %s must name every %s of `%s`, so add one %s for %s`%s`.",
			words.Match, words.Variant, set, words.Arm, each, strings.Join(patterns, "`, `"))},
		Declined: fmt.Sprintf("what a missing %s should do is not determined, so none is written: add one for %s%s. "+
			"`surelint check --agent` lists the pattern for each", words.Arm, each, irutil.FormatNames(names)),
	}
	constrain := func(format string, args ...any) {
		finding.Constraints = append(finding.Constraints, fmt.Sprintf(format, args...))
	}
	if p.Set.Own {
		constrain("do not add %s %s: `%s` is declared in this project, and a catch-all forfeits the guarantee "+
			"that adding a %s to it later forces this %s to be updated.", irutil.AddArticle("`"+words.CatchAll+"`"), words.Arm, set, words.Variant, words.Match)
	}
	switch {
	case m.Marked && p.Ignored != nil:
		constrain("the catch-all covers nothing, since a comment marks this %s as exhaustive.", words.Match)
	case p.Ignored != nil:
		constrain("keep the `%s` as it is: it only panics, so it covers nothing and moves a missing %s to run time.", words.CatchAll, words.Arm)
	case p.Example != "":
		constrain("an arm that tests a value does not cover its variant, so `%s` reaches no arm: put the new arm after those that test it.", p.Example)
	}
	if needed, edits := coverage.ImportPatterns(pass, p.At, p.Type, missing[:len(patterns)]...); len(edits) > 0 {
		constrain("%s, or those patterns will not resolve.", needed)
		finding.Fixes = []rule.Fix{rule.Guess(needed+" for the missing "+irutil.Pluralize(words.Arm, len(names)), edits...)}
	}
	return finding
}
