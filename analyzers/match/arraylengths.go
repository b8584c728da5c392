package match

import (
	"github.com/surelint/surelint/analyzers/match/coverage"
	"github.com/surelint/surelint/analyzers/rule"
	"github.com/surelint/surelint/analyzers/rule/irutil"
	"github.com/surelint/surelint/frontend/ir"
)

// ArrayLengths reports a match over an array that does not cover every length.
var ArrayLengths = rule.New(rule.Rule{
	Code:  "E0208",
	Name:  "arraylengths",
	Title: "array match misses a length",
	Explanation: "A match over an array must cover every length, or it throws at run time. " +
		"An arm whose element tests a value covers only the arrays that pass the test. " +
		"A match whose arms combine in too many ways to check is rejected too.",
	Help:      "Add an arm for each missing length. `[first, ...rest]` matches every non-empty array.",
	Stage:     rule.Typecheck,
	Languages: ir.Glyph,
	Examples: []rule.Example{newGlyphExample("", "Array<string>",
		`    [first, ..._] => first,
`,
		`    [] => "none",
    [first, ..._] => first,
`)},
	Nodes: onMatches,
	Needs: needsCoverage,
	Run: newUncoveredCheck(arrayDomain, func(m *coverage.Match) rule.Finding {
		return rule.Finding{
			Message:      "non-exhaustive match on an array: no arm matches " + irutil.FormatNames(m.Uncovered),
			Alternatives: m.Uncovered,
			Constraints:  []string{"every array must reach an arm: put the new arms after those that test an element's value."},
		}
	}),
})
