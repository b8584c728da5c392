package modules

import (
	"fmt"

	"github.com/surelint/surelint/analyzers/rule"
	"github.com/surelint/surelint/analyzers/rule/irutil"
	"github.com/surelint/surelint/frontend/ir"
)

// PrimitiveUnion is E0111.
var PrimitiveUnion = rule.New(rule.Rule{
	Code: "E0111", Name: "primitiveunion", Title: "primitive types are used as variant names",
	Explanation: "`A | B` declares a tagged union with the variants `A` and `B`. So `string | number` does not mean " +
		"a string or a number: it declares two variants that shadow those types. Glyph has no untagged union. " +
		"A value of either type that arrives from outside is an `unknown`, narrowed with `is`.",
	Help:  "Give each case a name and a payload, as in `Text(string) | Count(number)`.",
	Stage: rule.Resolve, Languages: ir.Glyph,
	Nodes: []ir.Kind{ir.TypeUnion},
	Examples: []rule.Example{rule.GlyphExample(`module main

pub type Id = string | number
`, "string | number", "Slug(string) | Serial(number)")},
	Run: checkPrimitiveUnions,
})

func checkPrimitiveUnions(pass *rule.Pass) {
	for _, union := range pass.Nodes(ir.TypeUnion) {
		var primitives []string
		for variant := range union.Children(ir.Element) {
			if isBarePrimitive(variant) {
				primitives = append(primitives, variant.Name)
			}
		}
		if primitives != nil && isNamedUnion(union) {
			irutil.Report(pass, union, rule.Finding{
				Message:  fmt.Sprintf("`%s` is a tagged union, in which %s would name a variant and not a type", union.Parent.Name, irutil.FormatNames(primitives)),
				Declined: "the variants' names are the author's choice",
			})
		}
	}
}

func isBarePrimitive(variant *ir.Node) bool { return variant.First == nil && isPrimitive(variant.Name) }
