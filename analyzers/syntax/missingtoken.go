package syntax

import (
	"fmt"
	"strings"

	"github.com/surelint/surelint/analyzers/rule"
	"github.com/surelint/surelint/frontend/ir"
)

// MissingToken is E0002.
var MissingToken = rule.New(rule.Rule{
	Code:  "E0002",
	Name:  "missingtoken",
	Title: "missing token",
	Explanation: "The grammar requires a particular token here. When the gap is at the end of a line, the " +
		"last token before it is marked. A missing closing bracket is located by the indentation around it.\n\n" +
		"The code also covers a keyword used as a name, and a `${}` that cannot be read: inside a `\"...\"` " +
		"string it can hold no other string and, since Glyph 0.1.169, no backslash.",
	Help:      "Insert the required token.",
	Stage:     rule.Parse,
	Languages: ir.Glyph,
	Fixes:     rule.GuessFixes,
	Faults:    []*ir.FaultKind{ir.MissingToken, ir.KeywordAsName, ir.BadInterpolation},
	Examples: []rule.Example{newExample(`
pub fn add(a: number, b: number -> number {
  return a + b
}
`, `
pub fn add(a: number, b: number) -> number {
  return a + b
}
`)},
	Run: reportEachFault(describeMissingToken),
})

func describeMissingToken(pass *rule.Pass, fault *ir.Fault) rule.Finding {
	switch fault.Kind {
	case ir.BadInterpolation:
		return rule.Finding{Message: fault.Detail, Help: "Bind the value with `let` first, and use its name."}
	case ir.KeywordAsName:
		return rule.Finding{
			Message:  fmt.Sprintf("`%s` is a keyword, so it cannot be %s", fault.Name, fault.Detail),
			Help:     fmt.Sprintf("Choose another name, such as `%s_`.", fault.Name),
			Expected: fault.Detail,
			Actual:   fault.Name,
		}
	}
	finding := rule.Finding{
		Message:  fmt.Sprintf("expected %s, found %s", fault.Detail, formatToken(fault.Name)),
		Expected: fault.Detail,
		Actual:   strings.TrimSpace(fault.Name),
	}
	if len(fault.Candidates) == 1 {
		token := fault.Candidates[0]
		finding.Expected = token
		if fault.Name == token {
			finding.Message = fmt.Sprintf("expected `%s` here; by its indentation, the next one closes an outer bracket", token)
		}
		finding.Help = fmt.Sprintf("Add `%s`, if that is all that is missing.", token)
		finding.Fixes = []rule.Fix{rule.Guess(fmt.Sprintf("insert `%s`", token), insertToken(pass, fault, token))}
		finding.Declined = "something else may be missing or misplaced"
	}
	return finding
}

// insertToken returns the edit that inserts token at the position that fault
// marks.
func insertToken(pass *rule.Pass, fault *ir.Fault, token string) ir.Edit {
	if !strings.ContainsAny(token, ",:)]") {
		token = " " + token
	}
	file, at := pass.FileAt(fault.Span.Start), fault.Span.Start
	if file.Text(fault.Span) != fault.Name || fault.Name == strings.TrimSpace(token) {
		// The span is the token before the gap.
		return rule.Insert(fault.Span.End, token)
	}
	before := strings.TrimRight(file.Source[:at-file.Base], " \t")
	return rule.Insert(file.Base+ir.Pos(len(before)), token)
}
