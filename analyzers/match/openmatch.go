package match

import (
	"github.com/surelint/surelint/analyzers/match/coverage"
	"github.com/surelint/surelint/analyzers/rule"
	"github.com/surelint/surelint/frontend/ir"
)

// OpenMatch reports a match over a number or string that has no catch-all.
var OpenMatch = rule.New(rule.Rule{
	Code:  "E0218",
	Name:  "openmatch",
	Title: "number or string match has no catch-all",
	Explanation: "No list of literals covers all numbers or all strings, so such a match throws on the first " +
		"value that is not listed. A union of string literals is a closed set, and E0200 checks it instead.",
	Help:      "Add an `else` arm, or give the value a type that lists its cases.",
	Stage:     rule.Typecheck,
	Languages: ir.Glyph,
	Examples: []rule.Example{newGlyphExample("", "number",
		`    0 => "none",
    1 => "one",
`,
		`    0 => "none",
    1 => "one",
    else => "many",
`)},
	Nodes: onMatches,
	Needs: needsCoverage,
	Run: newUncoveredCheck(scalarDomain, func(m *coverage.Match) rule.Finding {
		return rule.Finding{
			Message:     "non-exhaustive match on `" + m.Subject.String() + "`: no arm matches the values that are not listed",
			Constraints: []string{"the catch-all must be the last arm, since none after it can run."},
		}
	}),
})
