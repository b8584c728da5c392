package typing

import (
	"fmt"

	"github.com/surelint/surelint/analyzers/rule"
	"github.com/surelint/surelint/analyzers/rule/irutil"
	"github.com/surelint/surelint/frontend/ir"
)

// Fractional is E0279.
var Fractional = rule.New(rule.Rule{
	Code: "E0279", Name: "fractional", Title: "`number` is used where an `int` is declared",
	Explanation: "An `int` holds only whole numbers, and nothing checks that at run time. A division, or a value declared " +
		"`number`, may have a fraction. So may a variable such as `let i = 0`, which is a `number` unless it is declared " +
		"`int`.\n\n" +
		"Integer literals, `int` values, their sums, differences and products, and the results of `math.floor`, `ceil`, " +
		"`round` and `trunc` are whole.",
	Help:  "Round the value with `math.trunc` or `math.round`, or declare its source `int`.",
	Stage: rule.Typecheck, Languages: ir.Glyph, Since: "0.1.306", WarnsIn: ir.Glyph,
	Nodes: []ir.Kind{ir.Func, ir.Let},
	Examples: []rule.Example{rule.GlyphExample(`module main

pub fn middle(count: int) -> int {
  return count / 2
}
`, "-> int", "-> number")},
	Run: checkFractionalValues,
})

func checkFractionalValues(pass *rule.Pass) {
	irutil.VisitTypedValues(pass.Unit, mentionsInt, func(value *ir.Node, declared ir.Type) {
		if value.Kind == ir.Lambda && value.Parent.Kind == ir.Call && receivesNumbersAsInt(pass, value, declared.Signature()) {
			irutil.Report(pass, value, rule.Finding{
				Message:  "this lambda declares an `int` parameter, and is called with the elements of an `Array<number>`",
				Expected: "int", Actual: "number", Declined: "how to round the value is not determined",
			})
		}
		checkWholeNumbers(pass, value.Parent, value, declared)
	})
}

// checkWholeNumbers checks value, which is all or part of what the node use passes or
// stores as the type declared.
func checkWholeNumbers(pass *rule.Pass, use, value *ir.Node, declared ir.Type) {
	irutil.VisitOutcomes(value, func(outcome *ir.Node) {
		switch {
		case outcome.Kind == ir.Array:
			for element := range outcome.Children(ir.Element) {
				checkWholeNumbers(pass, use, element, irutil.TypeArgument(declared, 0))
			}
		case outcome.Kind == ir.Call && outcome.Symbol.Is(ir.VariantSymbol):
			checkWholeNumbers(pass, use, outcome.Child(ir.Argument), findPayloadType(declared, outcome.Symbol.Name))
		case losesIntegers(pass, outcome, declared) && !storesInInferredType(pass, use):
			irutil.Report(pass, outcome, rule.Finding{
				Message:  fmt.Sprintf("expected `%s`, and `%s` may involve a fraction", declared, irutil.FormatExcerpt(pass, outcome)),
				Expected: declared.String(), Actual: outcome.Type.String(),
				Declined: "how to round the value is not determined",
			})
		}
	})
}

// storesInInferredType reports whether use writes to a variable or an array
// whose type was inferred, and so may be narrower than intended.
func storesInInferredType(pass *rule.Pass, use *ir.Node) bool {
	return use.Kind == ir.Assign && !hasDeclaredType(pass, use.First, 0) ||
		use.Kind == ir.Call && irutil.IsBuiltInMethod(use.First) && !hasDeclaredType(pass, use.First.First, 0)
}

func findPayloadType(union ir.Type, name string) ir.Type {
	if union == nil || len(union.Args()) == 0 || union.Set() == nil {
		return nil // The payload of a union without type parameters is checked as an argument.
	}
	for _, variant := range union.Set().Variants {
		if variant.Name == name {
			return variant.Type
		}
	}
	return nil
}

func losesIntegers(pass *rule.Pass, value *ir.Node, declared ir.Type) bool {
	if ir.KindOf(declared) == ir.NullableType && value.TypeKind() != ir.NullableType {
		declared = irutil.TypeArgument(declared, 0)
	}
	if isInt(declared) {
		return mayHaveFraction(pass, value, 0)
	}
	return narrowsToInt(value.Type, declared) && (value.Kind == ir.Lambda || hasDeclaredType(pass, value, 0))
}
