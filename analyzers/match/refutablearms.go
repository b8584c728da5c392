package match

import (
	"github.com/surelint/surelint/analyzers/match/coverage"
	"github.com/surelint/surelint/analyzers/rule"
	"github.com/surelint/surelint/frontend/ir"
)

// RefutableArms reports a match with no cases to count, in which every arm can fail.
var RefutableArms = rule.New(rule.Rule{
	Code:  "E0226",
	Name:  "refutablearms",
	Title: "every arm can fail",
	Explanation: "A record or an `unknown` has no variants, lengths or finite values to count, so only an arm " +
		"that cannot fail shows that the match always has a result. Before Glyph 0.1.279 that holds even for " +
		"`{ on: true }` beside `{ on: false }`. Since then required fields are checked one by one, and a missing " +
		"value has the code of the field's type.",
	Help:      "Add a last arm that cannot fail, or match on the field itself.",
	Stage:     rule.Typecheck,
	Since:     "0.1.90",
	Languages: ir.Glyph,
	Examples: []rule.Example{newGlyphExample(`pub type Point = { x: number, y: number }

`, "Point",
		`    { y: 0 } => "on the axis",
`,
		`    { y: 0 } => "on the axis",
    else => "elsewhere",
`)},
	Nodes: onMatches,
	Needs: needsCoverage,
	Run: newUncoveredCheck(recordDomain, func(m *coverage.Match) rule.Finding {
		return rule.Finding{
			Message:     "every arm of this match on `" + m.Subject.String() + "` can fail, and no arm matches the remaining values",
			Constraints: []string{"the arm that cannot fail must be the last, since none after it can run."},
		}
	}),
})
