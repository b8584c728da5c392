package syntax

import (
	"fmt"
	"unicode/utf8"

	"github.com/surelint/surelint/analyzers/rule"
	"github.com/surelint/surelint/frontend/ir"
)

// BadToken is E0001.
var BadToken = rule.New(rule.Rule{
	Code:  "E0001",
	Name:  "badtoken",
	Title: "invalid token",
	Explanation: "The source contains an unterminated string, an unknown escape, a malformed " +
		"number or an invalid character.\n\n" +
		"Strings, comments and JSX text may be in any script. Names are ASCII, and one that is not is " +
		"reported once, where it first appears.",
	Help:      "Correct or remove the marked text.",
	Stage:     rule.Parse,
	Languages: ir.Glyph,
	Faults:    []*ir.FaultKind{ir.BadToken},
	Examples: []rule.Example{newExample(`
pub fn greeting() -> string {
  return "hello
}
`, `
pub fn greeting() -> string {
  return "hello"
}
`)},
	Run: reportEachFault(describeBadToken),
})

func describeBadToken(_ *rule.Pass, fault *ir.Fault) rule.Finding {
	finding := rule.Finding{Message: fault.Detail, Actual: fault.Name}
	// Add the code point of a character that may be invisible or confusable.
	if r, size := utf8.DecodeRuneInString(fault.Name); size == len(fault.Name) && (r < ' ' || r > '~') {
		finding.Message += fmt.Sprintf(" (%U)", r)
	}
	return finding
}
