package syntax

import (
	"fmt"
	"html"
	"strings"
	"unicode"

	"github.com/surelint/surelint/analyzers/rule"
	"github.com/surelint/surelint/frontend/ir"
)

// JSXText is E0012.
var JSXText = rule.New(rule.Rule{
	Code:  "E0012",
	Name:  "jsxtext",
	Title: "invalid character sequence in JSX text",
	Explanation: "Since Glyph 0.1.135, JSX text is read as written up to the next `{` or `<`, and may not contain " +
		"`}`, `>`, `//` or an HTML entity. Each is ambiguous: it could be text, or a bracket, a " +
		"comment or another character. A string child is unambiguous.",
	Help:      "Write the text as a string child, such as `{\">\"}`.",
	Stage:     rule.Parse,
	Languages: ir.Glyph,
	Fixes:     rule.GuessFixes,
	Faults:    []*ir.FaultKind{ir.BadJSXText},
	Examples: []rule.Example{newExample(`
pub component Link() -> Component {
  return <p>see https://example.com</p>
}
`, `
pub component Link() -> Component {
  return <p>{"see https://example.com"}</p>
}
`)},
	Run: reportEachFault(describeJSXText),
})

func describeJSXText(_ *rule.Pass, fault *ir.Fault) rule.Finding {
	finding := rule.Finding{
		Message:  "JSX text cannot contain " + formatToken(fault.Name),
		Actual:   fault.Name,
		Declined: "it may be meant as text, or belong to a bracket or comment",
	}
	decoded := html.UnescapeString(fault.Name)
	switch {
	case fault.Name == "//":
		finding.Help = "Write `{\"//\"}` for text, or put a comment on a line of its own between `{` and `}`."
	case fault.Name[0] != '&':
	case decoded == fault.Name:
		finding.Help, finding.Declined = "Write the character itself.", "HTML has no such entity"
		return finding
	default:
		finding.Declined = "Glyph showed an entity as written, so the page would change"
	}
	var child strings.Builder
	for _, r := range decoded {
		if unicode.IsPrint(r) && r != '"' && r != '\\' {
			child.WriteRune(r)
		} else {
			fmt.Fprintf(&child, `\u{%X}`, r)
		}
	}
	text := `{"` + child.String() + `"}`
	finding.Fixes = []rule.Fix{rule.Guess("write `"+text+"`", rule.Replace(fault.Span, text))}
	return finding
}
