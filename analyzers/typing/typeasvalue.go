package typing

import (
	"fmt"

	"github.com/surelint/surelint/analyzers/rule"
	"github.com/surelint/surelint/analyzers/rule/irutil"
	"github.com/surelint/surelint/frontend/ir"
)

// TypeAsValue is E0228.
var TypeAsValue = rule.New(rule.Rule{
	Code: "E0228", Name: "typeasvalue", Title: "type's name is used as a value",
	Explanation: "A type has no constructor. A record is written as a bare literal, typed by its context, " +
		"and a union's value is one of its variants. In an expression a type's name may only " +
		"refer to its descriptor, as in `Order.parse(raw)`.",
	Help:  "Write a value of the type instead.",
	Stage: rule.Typecheck, Languages: ir.Glyph,
	Nodes: []ir.Kind{ir.Ident},
	Examples: []rule.Example{rule.GlyphExample(`module main

pub type Order = { total: number }

pub fn empty() -> Order {
  return Order({ total: 0 })
}
`, "Order({ total: 0 })", "{ total: 0 }")},
	Run: checkTypesAsValues,
})

func checkTypesAsValues(pass *rule.Pass) {
	braces := irutil.FindRejectedBraces(pass)
	for _, kind := range []ir.Kind{ir.Ident, ir.Member} {
		for _, n := range pass.Nodes(kind) {
			if !n.Symbol.Is(ir.TypeSymbol) || n.Symbol.Module == "" && n.Role == ir.Callee && n.Name != "Array" || !isValuePosition(irutil.IncludeParens(n)) {
				continue
			}
			finding := rule.Finding{
				Message: fmt.Sprintf("`%s` is a type, and a value is needed here", n.Name),
				Cause:   n.Symbol, Alternatives: irutil.ListVariantNames(n.Symbol.Type),
				Declined:     "which value was meant is not determined",
				SupersededBy: braces[n.Span.End],
			}
			if finding.Alternatives != nil {
				finding.Help = "Write one of its cases: " + irutil.FormatNames(finding.Alternatives) + "."
			} else if ir.KindOf(n.Symbol.Type) == ir.RecordType {
				finding.Help = "Write the record as a bare `{ field: value }` literal, with no name before it."
			}
			irutil.Report(pass, n, finding)
		}
	}
}

func isValuePosition(n *ir.Node) bool {
	return n.Role != ir.Qualifier && n.Role != ir.Target && n.Parent.Kind != ir.Member && n.Parent.Kind != ir.TypeOf
}
