package library

import (
	"fmt"

	"github.com/surelint/surelint/analyzers/rule"
	"github.com/surelint/surelint/analyzers/rule/irutil"
	"github.com/surelint/surelint/frontend/ir"
)

// Deprecated is E0244.
var Deprecated = rule.New(rule.Rule{
	Code: "E0244", Name: "deprecatedmember", Title: "string method is deprecated",
	Explanation: "`substr`, `trimLeft`, `trimRight` and the methods that wrap a string in an HTML tag still run, " +
		"and JavaScript keeps them only for old pages.\n\n" +
		"`trimStart` and `trimEnd` are the same functions under their standard names, so those rewrites are exact. " +
		"`slice` takes an end where `substr` takes a length, so `substr` has no automatic fix.",
	Help:  "Write the HTML in a template string or as JSX.",
	Stage: rule.Lint, Languages: ir.Glyph, WarnsIn: ir.Glyph, Since: "0.1.178", Fixes: rule.ExactFixes,
	Nodes: []ir.Kind{ir.Member},
	Examples: []rule.Example{rule.GlyphExample(`module main

pub fn unindent(line: string) -> string {
  return line.trimLeft()
}
`, "trimLeft", "trimStart")},
	Run: checkDeprecatedMethods,
})

func checkDeprecatedMethods(pass *rule.Pass) {
	for _, method := range pass.Nodes(ir.Member) {
		if method.Role != ir.Callee || method.First.TypeKind() != ir.StringType {
			continue
		}
		var finding rule.Finding
		switch method.Name {
		case "trimLeft", "trimRight":
			standard := "trimStart"
			if method.Name == "trimRight" {
				standard = "trimEnd"
			}
			finding.Help, finding.Alternatives = "Use `"+standard+"`.", []string{standard}
			finding.Fixes = []rule.Fix{rule.Exact("write `"+standard+"`", rule.Replace(method.NameSpan, standard))}
		case "substr":
			finding.Help, finding.Alternatives = "Use `slice(start, start + length)`.", []string{"slice"}
			finding.Declined = "`slice` differs for a negative or fractional argument"
		case "anchor", "big", "blink", "bold", "fixed", "fontcolor", "fontsize", "italics", "link", "small", "strike", "sub", "sup":
			finding.Declined = "how the markup should be written is not determined"
		default:
			continue
		}
		finding.Message = fmt.Sprintf("the string method `%s` is deprecated", method.Name)
		irutil.Report(pass, method, finding)
	}
}
