package match

import (
	"github.com/surelint/surelint/analyzers/match/coverage"
	"github.com/surelint/surelint/analyzers/rule"
)

// CatchAll reports a catch-all that matches variants of the project's own set.
var CatchAll = rule.New(rule.Rule{
	Code:  "S0200",
	Name:  "catchall",
	Title: "catch-all hides variants",
	Explanation: "A catch-all that matches variants of one of the project's closed sets will silently match a new " +
		"variant too. One that follows an arm for every variant hides nothing and is not " +
		"reported, nor is a Go switch that picks a few members out of a large set.\n\n" +
		"The rule is off by default. `check --since` reports only the catch-alls that a change introduces, as S0201.",
	Help:     "Replace the catch-all with an arm for each variant that it matches.",
	Stage:    rule.Lint,
	Optional: true,
	Examples: []rule.Example{
		newGlyphStatusExample(`    Loading => "wait",
    else => "done",
`),
		newGoStatusExample(`	case Loading:
		return "wait"
	default:
		println("done")
`),
	},
	Nodes: onMatches,
	Needs: needsCoverage,
	Run:   checkCatchAll,
})

func checkCatchAll(pass *rule.Pass) {
	for _, m := range coverage.Shared.Of(pass).Matches {
		for i := range m.Positions {
			p := &m.Positions[i]
			if p.CatchAll == nil || !p.Set.Own || p.Unsure || p.IsFilter() || len(p.Unnamed()) == 0 {
				continue
			}
			finding := p.DescribeUnnamed(pass)
			finding.Span = p.CatchAll.Span
			finding.Message = "this catch-all hides " + finding.Message
			pass.Report(finding)
		}
	}
}
