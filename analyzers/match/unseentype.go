package match

import (
	"github.com/surelint/surelint/analyzers/match/coverage"
	"github.com/surelint/surelint/analyzers/rule"
	"github.com/surelint/surelint/frontend/ir"
)

// UnseenType reports literal arms over a type whose declaration is not available.
var UnseenType = rule.New(rule.Rule{
	Code:  "E0232",
	Name:  "unseentype",
	Title: "literal match over an unresolved type",
	Explanation: "A type from an npm package may be a union of just the literals that the arms list, or any " +
		"string at all. Without its declaration the match cannot be shown to cover it.",
	Help:      "Declare the type in the project, for example with `glyph gen dts`, so that its literals can be counted.",
	Stage:     rule.Typecheck,
	Languages: ir.Glyph,
	Since:     "0.1.130",
	Examples: []rule.Example{{
		Language: ir.Glyph,
		Wrong: `module main

import themes { Theme }
` + themeMatch,
		Corrected: `module main

pub type Theme = "light" | "dark"
` + themeMatch,
	}},
	Nodes: onMatches,
	Needs: needsCoverage,
	Run: newUncoveredCheck(opaqueDomain, func(m *coverage.Match) rule.Finding {
		return rule.Finding{
			Message:     "the declaration of `" + m.Subject.String() + "` is not available, so these literals may not cover it",
			Constraints: []string{"an `else` arm compiles, but it silently matches any value that the type gains later."},
		}
	}),
})

const themeMatch = `
pub fn ink(theme: Theme) -> string {
  return match theme {
    "light" => "black",
    "dark" => "white",
  }
}
`
