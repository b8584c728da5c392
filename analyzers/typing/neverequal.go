package typing

import (
	"fmt"
	"slices"

	"github.com/surelint/surelint/analyzers/rule"
	"github.com/surelint/surelint/analyzers/rule/irutil"
	"github.com/surelint/surelint/frontend/ir"
)

// NeverEqual is E0270.
var NeverEqual = rule.New(rule.Rule{
	Code: "E0270", Name: "neverequal", Title: "operands of `==` have incompatible types",
	Explanation: "`==` and `!=` need operands of which one is assignable to the other. A record and a string, an `Option<int>` and " +
		"an `int`, or a union of literals and a string outside it are never equal, so the comparison has a constant " +
		"result. Two declared records or unions are different types even if they have the same fields.",
	Help:  "Compare values of one type: read the field or unwrap the value that is meant.",
	Stage: rule.Typecheck, Languages: ir.Glyph, Since: "0.1.242",
	Nodes: []ir.Kind{ir.Binary},
	Examples: []rule.Example{rule.GlyphExample(`module main

pub type OrderId = { value: string }

pub fn is_order(id: OrderId, text: string) -> bool {
  return id == text
}
`, "id == text", "id.value == text")},
	Run: checkEqualities,
})

func checkEqualities(pass *rule.Pass) {
	faults := irutil.NewFaultIndex(pass)
	for _, n := range pass.Nodes(ir.Binary) {
		left, right := n.First, n.Last
		if n.Name != "==" && n.Name != "!=" || left == right {
			continue
		}
		finding := rule.Finding{Declined: "which operand is wrong is not determined"}
		switch {
		case irutil.AreDisjoint(pass.Unit, left.Type, right.Type):
			finding.Message = fmt.Sprintf("`%s` cannot compare `%s` with `%s`", n.Name, left.Type, right.Type)
		case isOutsideSet(pass, right, left) || isOutsideSet(pass, left, right):
			finding.Message = fmt.Sprintf("`%s` is never equal to `%s`", irutil.FormatExcerpt(pass, left), irutil.FormatExcerpt(pass, right))
		default:
			continue
		}
		finding.Expected, finding.Actual = left.Type.String(), right.Type.String()
		finding.Symbols, finding.CascadingFaults = irutil.ListNamedSymbols(left.Type, right.Type), faults.At(right)
		if left.TypeKind() == ir.StringType && right.TypeKind() == ir.StringType {
			finding.Alternatives = slices.Concat(irutil.ListVariantNames(left.Type), irutil.ListVariantNames(right.Type))
			finding.Help = "Compare with a string that the other operand can hold."
		}
		// An example that compares the wrong types is reported when it runs.
		if n.Enclosing(ir.Annotation) == nil {
			irutil.Report(pass, n, finding)
		}
	}
}

// isOutsideSet reports whether literal is a string that other, a union of literals or a constant, cannot hold.
func isOutsideSet(pass *rule.Pass, literal, other *ir.Node) bool {
	if other.TypeKind() != ir.StringType {
		return false
	}
	literal = irutil.FindStringLiteral(pass.Unit, literal)
	if literal == nil {
		return false
	}
	if set := other.Type.Set(); set != nil {
		return !slices.ContainsFunc(set.Variants, func(variant ir.Variant) bool { return variant.Value == literal.Name })
	}
	value := irutil.FindStringLiteral(pass.Unit, other)
	return value != nil && value != other && value.Name != literal.Name
}
