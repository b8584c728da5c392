package typing

import (
	"fmt"

	"github.com/surelint/surelint/analyzers/rule"
	"github.com/surelint/surelint/analyzers/rule/irutil"
	"github.com/surelint/surelint/frontend/ir"
)

// NonNumeric is E0277.
var NonNumeric = rule.New(rule.Rule{
	Code: "E0277", Name: "nonnumeric", Title: "arithmetic operand is not a number",
	Explanation: "The arithmetic, bitwise and shift operators take a `number`, an `int` or a `bigint`. `+` also concatenates when " +
		"either side is a string. JavaScript would convert any other operand, usually to NaN.",
	Help:  "Convert or unwrap the operand first, or read its numeric field.",
	Stage: rule.Typecheck, Languages: ir.Glyph, Since: "0.1.303",
	Nodes: []ir.Kind{ir.Binary},
	Examples: []rule.Example{rule.GlyphExample(`module main

pub fn previous(page: string) -> number {
  return page - 1
}
`, "page: string", "page: number")},
	Run: checkNumericOperands,
})

func checkNumericOperands(pass *rule.Pass) {
	faults := irutil.NewFaultIndex(pass)
	for _, n := range pass.Nodes(ir.Binary) {
		if irutil.IsNumeric(n.First.Type) && irutil.IsNumeric(n.Last.Type) || !isArithmetic(n) {
			continue
		}
		if n.Name == "+" && (mayBeString(n.First.Type) || mayBeString(n.Last.Type)) {
			continue
		}
		operand := n.First
		if irutil.IsNumeric(operand.Type) || irutil.IsIndeterminate(operand.Type) {
			operand = n.Last
		}
		if irutil.IsNumeric(operand.Type) || irutil.IsIndeterminate(operand.Type) {
			continue
		}
		irutil.Report(pass, operand, rule.Finding{
			Message:  fmt.Sprintf("`%s` needs numbers, and `%s` is `%s`", n.Name, irutil.FormatExcerpt(pass, operand), operand.Type),
			Expected: "number", Actual: operand.Type.String(), Symbols: irutil.ListNamedSymbols(operand.Type),
			CascadingFaults: faults.At(operand),
			Declined:        "how to convert the operand is not determined",
		})
	}
}

// isArithmetic reports whether the Binary n has an arithmetic, bitwise or shift operator.
func isArithmetic(n *ir.Node) bool {
	switch n.Name {
	case "+", "-", "*", "/", "%", "&", "|", "^", "<<", ">>", ">>>":
		return true
	default:
		return false
	}
}

func mayBeString(t ir.Type) bool { return irutil.IsIndeterminate(t) || t.Kind() == ir.StringType }
