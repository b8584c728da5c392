package typing

import (
	"fmt"

	"github.com/surelint/surelint/analyzers/rule"
	"github.com/surelint/surelint/analyzers/rule/irutil"
	"github.com/surelint/surelint/frontend/ir"
)

// Truthiness is E0264.
var Truthiness = rule.New(rule.Rule{
	Code: "E0264", Name: "truthiness", Title: "condition is not a bool",
	Explanation: "JavaScript converts the operands of `&&`, `||` and `!` by truthiness, so `retries || 3` replaces a real 0, and " +
		"`None` counts as true. In Glyph these operands, and the `cond` of an `<if>`, must be `bool`.\n\n" +
		"A JSX child `{condition && <element />}` is rejected whatever its condition is: `<if>` is the only form of " +
		"conditional rendering.",
	Help:  "Write the comparison that is meant.",
	Stage: rule.Typecheck, Languages: ir.Glyph, Since: "0.1.220",
	Nodes: []ir.Kind{ir.Binary, ir.Unary, ir.JSXElement},
	Examples: []rule.Example{rule.GlyphExample(`module main

pub fn is_blank(name: string) -> bool {
  return !name
}
`, "!name", `name == ""`)},
	Run: checkTruthiness,
})

func checkTruthiness(pass *rule.Pass) {
	for _, n := range pass.Nodes(ir.Binary) {
		switch {
		case !isLogical(n):
		case n.Name == "&&" && n.Last.Unparen().Is(ir.JSXElement) && irutil.IncludeParens(n).Parent.Is(ir.JSXElement):
			irutil.Report(pass, n, rule.Finding{
				Message: "`&&` cannot be used for conditional rendering",
				Help:    "Wrap the element in `<if cond={...}>`.",
			})
		default:
			checkCondition(pass, n.Child(ir.Left), "an operand of `"+n.Name+"`")
			checkCondition(pass, n.Child(ir.Right), "an operand of `"+n.Name+"`")
		}
	}
	for _, n := range pass.Nodes(ir.Unary) {
		if n.Name == "!" {
			checkCondition(pass, n.First, "the operand of `!`")
		}
	}
	for _, attribute := range pass.Nodes(ir.JSXAttribute) {
		if isCondition(attribute) && attribute.Parent.Name == "if" {
			checkCondition(pass, attribute.Child(ir.Value), "the `cond` of `<if>`")
		}
	}
}

func isLogical(n *ir.Node) bool { return n.Is(ir.Binary) && (n.Name == "&&" || n.Name == "||") }

func checkCondition(pass *rule.Pass, value *ir.Node, position string) {
	// The operands of a nested operator are reported instead of its result.
	if value == nil || value.TypeKind() == ir.BoolType || isLogical(value.Unparen()) {
		return
	}
	var help string
	switch t := irutil.ResolveBound(pass.Unit, value.Type); ir.KindOf(t) {
	case ir.NumberType:
		help = "Compare it, as in `!= 0`."
	case ir.BigIntType:
		help = "Compare it, as in `!= 0n`."
	case ir.StringType:
		help = "Compare it, as in `!= \"\"`."
	case ir.NullableType:
		help = "Give a default with `??`, or test it with `nullable.is_null`."
	case ir.OptionType, ir.ResultType, ir.UnionType:
		help = "Test its variant with `match`."
	case ir.FunctionType:
		help = "Call the function."
	case ir.ArrayType, ir.MapType, ir.RecordType, ir.ParameterType:
	default:
		return
	}
	irutil.Report(pass, value, rule.Finding{
		Message: fmt.Sprintf("%s must be a `bool`, and `%s` is `%s`", position, irutil.FormatExcerpt(pass, value), value.Type),
		Help:    help, Expected: "bool", Actual: value.Type.String(),
		Declined: "which values should count as false is not determined",
	})
}
