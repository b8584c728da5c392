package syntax

import (
	"strings"

	"github.com/surelint/surelint/analyzers/rule"
	"github.com/surelint/surelint/frontend/ir"
)

// Conditional is E0006.
var Conditional = rule.New(rule.Rule{
	Code:  "E0006",
	Name:  "conditional",
	Title: "`if` or `else`",
	Explanation: "`match` is Glyph's only conditional, and an arm has no guard.\n\n" +
		"The rewrite as a `match` is a guess: an `if` tests any value for truthiness, and `match` compares it with `true`.",
	Help:      "Write `match condition { true => ..., false => ..., }`.",
	Stage:     rule.Parse,
	Languages: ir.Glyph,
	Fixes:     rule.GuessFixes,
	Faults:    []*ir.FaultKind{ir.Conditional},
	Examples: []rule.Example{newExample(`
pub fn sign(n: number) -> number {
  if n < 0 {
    return -1
  } else {
    return 1
  }
}
`, `
pub fn sign(n: number) -> number {
  return match n < 0 {
    true => -1,
    false => 1,
  }
}
`)},
	Run: reportEachFault(describeConditional),
})

func describeConditional(pass *rule.Pass, fault *ir.Fault) rule.Finding {
	if fault.Detail != "" {
		return rule.Finding{Message: "an arm cannot have an `if` guard", Help: "Test the condition with another `match` in the arm's body."}
	}
	finding := rule.Finding{Message: "Glyph has no `" + fault.Name + "`", Alternatives: []string{"match"}}
	file := pass.FileAt(fault.Span.Start)
	if text, ok := formatAsMatch(file, fault.Node, file.Indent(fault.Span.Start), 0); ok {
		finding.Fixes = []rule.Fix{rule.Guess("write it as a `match`", rule.Replace(fault.Node.Span, text))}
		finding.Declined = "`if` accepts a condition that is not a `bool`, and `match` does not"
	}
	return finding
}

// formatAsMatch formats the conditional n as a match, nesting each `else if` in
// the preceding `false` arm.
func formatAsMatch(file *ir.File, n *ir.Node, indent string, depth int) (string, bool) {
	const maxDepth = 8
	if n == nil || depth > maxDepth || n.Child(ir.Subject).Has(ir.Broken) {
		return "", false
	}
	inner := indent + "  "
	text := "match " + file.Text(n.Child(ir.Subject).Unparen().Span) + " {"
	head := "true"
	for arm := range n.Children(ir.Case) {
		body, bodyText := arm.Child(ir.Body), "{}"
		switch {
		case body.Is(ir.Match):
			var ok bool
			bodyText, ok = formatAsMatch(file, body, inner, depth+1)
			if !ok {
				return "", false
			}
		case !body.Is(ir.Block):
			return "", false
		case body.Span.Start < body.Span.End:
			bodyText = file.Indented(body, strings.Repeat("  ", depth+1))
		}
		text += file.Newline() + inner + head + " => " + bodyText + ","
		head = "false"
	}
	return text + file.Newline() + indent + "}", true
}
