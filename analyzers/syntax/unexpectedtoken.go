package syntax

import (
	"fmt"
	"strings"

	"github.com/surelint/surelint/analyzers/rule"
	"github.com/surelint/surelint/frontend/ir"
)

// UnexpectedToken is E0003.
var UnexpectedToken = rule.New(rule.Rule{
	Code:  "E0003",
	Name:  "unexpectedtoken",
	Title: "unexpected token",
	Explanation: "No expression, pattern, statement or declaration can continue with this token. Often what " +
		"should come before it is missing.\n\n" +
		"The rest of the statement is skipped, and checking resumes at the next one.",
	Help:      "Remove the token, or write what is missing before it.",
	Stage:     rule.Parse,
	Languages: ir.Glyph,
	Faults:    []*ir.FaultKind{ir.UnexpectedToken},
	Examples: []rule.Example{newExample(`
pub fn twice(n: number) -> number {
  return n * * 2
}
`, `
pub fn twice(n: number) -> number {
  return n * 2
}
`)},
	Run: reportEachFault(describeUnexpectedToken),
})

func describeUnexpectedToken(_ *rule.Pass, fault *ir.Fault) rule.Finding {
	if len(fault.Name) == 1 && strings.Contains(")]}", fault.Name) && strings.HasPrefix(fault.Detail, "a statement") {
		return rule.Finding{
			Message: fmt.Sprintf("this `%s` has no matching opening bracket", fault.Name),
			Help:    "Add the bracket that it should close, or remove it.",
			Actual:  fault.Name,
		}
	}
	return rule.Finding{
		Message:  fmt.Sprintf("expected %s, found %s", fault.Detail, formatToken(fault.Name)),
		Expected: fault.Detail,
		Actual:   strings.TrimSpace(fault.Name),
	}
}
