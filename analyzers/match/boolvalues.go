package match

import (
	"github.com/surelint/surelint/analyzers/match/coverage"
	"github.com/surelint/surelint/analyzers/rule"
	"github.com/surelint/surelint/analyzers/rule/irutil"
	"github.com/surelint/surelint/frontend/ir"
)

// BoolValues reports a match over a bool that lacks `true` or `false`.
var BoolValues = rule.New(rule.Rule{
	Code:  "E0209",
	Name:  "boolvalues",
	Title: "bool match misses a value",
	Explanation: "A match is Glyph's only conditional, and it has no implicit other branch: " +
		"one over a `bool` throws on the value that has no arm.",
	Help:      "Add an arm for the missing value. As a statement, `false => {}` does nothing.",
	Stage:     rule.Typecheck,
	Languages: ir.Glyph,
	Examples: []rule.Example{newGlyphExample("", "bool",
		`    true => "on",
`,
		`    true => "on",
    false => "off",
`)},
	Nodes: onMatches,
	Needs: needsCoverage,
	Run: newUncoveredCheck(boolDomain, func(m *coverage.Match) rule.Finding {
		return rule.Finding{
			Message:     "non-exhaustive match on `bool`: missing " + irutil.FormatNames(m.Uncovered),
			Related:     []string{"true", "false"},
			Missing:     m.Uncovered,
			Constraints: []string{"preserve exhaustiveness: add one arm for " + irutil.FormatNames(m.Uncovered) + "."},
		}
	}),
})
