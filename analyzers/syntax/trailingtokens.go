package syntax

import (
	"github.com/surelint/surelint/analyzers/rule"
	"github.com/surelint/surelint/frontend/ir"
)

// TrailingTokens is E0004.
var TrailingTokens = rule.New(rule.Rule{
	Code:        "E0004",
	Name:        "trailingtokens",
	Title:       "tokens after the last declaration",
	Explanation: "The last declaration is complete, and what follows it starts no other. Usually a bracket is closed twice.",
	Help:        "Remove what follows the declaration, or find the bracket that closed it early.",
	Stage:       rule.Parse,
	Languages:   ir.Glyph,
	Faults:      []*ir.FaultKind{ir.TrailingTokens},
	Examples: []rule.Example{newExample(`
pub fn one() -> number {
  return 1
}
}
`, `
pub fn one() -> number {
  return 1
}
`)},
	Run: reportEachFault(describeTrailingTokens),
})

func describeTrailingTokens(_ *rule.Pass, fault *ir.Fault) rule.Finding {
	return rule.Finding{Message: formatToken(fault.Name) + " is unexpected after the last declaration", Actual: fault.Name}
}
