package components

import (
	"strings"

	"github.com/surelint/surelint/analyzers/rule"
	"github.com/surelint/surelint/analyzers/rule/irutil"
	"github.com/surelint/surelint/frontend/ir"
)

// MisplacedElse is E0301.
var MisplacedElse = rule.New(rule.Rule{
	Code: "E0301", Name: "strayelse", Title: "`<else>` does not directly follow an `<if>`",
	Explanation: "An `<else>` belongs to the `<if>` that is its previous sibling, with only white space between them. " +
		"Anywhere else, which condition it negates would be a guess.",
	Help:  "Move the `<else>` to just after its `</if>`.",
	Stage: rule.Typecheck, Languages: ir.Glyph,
	Nodes: []ir.Kind{ir.JSXElement},
	Examples: []rule.Example{rule.GlyphExample(`module main

pub component Status(props: { ready: bool }) -> Component {
  return <div>
    <if cond={props.ready}><p>Ready</p></if>
    <hr />
    <else><p>Waiting</p></else>
  </div>
}
`, "<hr />\n    <else><p>Waiting</p></else>", "<else><p>Waiting</p></else>\n    <hr />")},
	Run: checkMisplacedElse,
})

func checkMisplacedElse(pass *rule.Pass) {
	// An <if> comes before its <else> in source order.
	paired := map[*ir.Node]bool{}
	for _, element := range pass.Nodes(ir.JSXElement) {
		switch {
		case element.Name == "if" && element.Role == ir.Element:
			next := element.Next
			for next.Is(ir.JSXText) && strings.TrimSpace(next.Name) == "" {
				next = next.Next
			}
			paired[next] = true
		case element.Name == "else" && !paired[element] && !element.Parent.Has(ir.Broken) && element.Parent.Kind != ir.Match:
			irutil.Report(pass, element, rule.Finding{
				Message:  "this `<else>` is not the next sibling of an `<if>`",
				Declined: "which `<if>` it belongs to, and where the rest should go, is not determined",
			})
		}
	}
}
