package modules

import (
	"fmt"

	"github.com/surelint/surelint/analyzers/rule"
	"github.com/surelint/surelint/analyzers/rule/irutil"
	"github.com/surelint/surelint/frontend/ir"
)

// CircularBound is E0114.
var CircularBound = rule.New(rule.Rule{
	Code: "E0114", Name: "circularbound", Title: "type parameters bound each other in a cycle",
	Explanation: "`<T: U, U: T>` and `<T: T>` constrain nothing, and TypeScript rejects them. " +
		"A bound that only mentions its parameter, such as `T: Ordered<T>`, is not a cycle.",
	Help:  "Bound one of the parameters by a type from outside the list, or drop its bound.",
	Stage: rule.Resolve, Languages: ir.Glyph,
	Nodes: []ir.Kind{ir.TypeParam},
	Examples: []rule.Example{rule.GlyphExample(`module main

pub fn first<T: U, U: T>(a: T, _b: U) -> T {
  return a
}
`, "U: T>", "U>")},
	Run: checkCircularBounds,
})

func checkCircularBounds(pass *rule.Pass) {
	bound := func(param *ir.Node) *ir.Node { return findBoundingParameter(pass, param) }
	for cycle := range irutil.FindCycles(pass.Nodes(ir.TypeParam), bound) {
		var links []string
		for _, param := range cycle {
			links = append(links, irutil.FormatExcerpt(pass, param))
		}
		irutil.Report(pass, cycle[0], rule.Finding{Message: fmt.Sprintf("the bound of `%s` is circular: %s", cycle[0].Name, irutil.FormatNames(links))})
	}
}

func findBoundingParameter(pass *rule.Pass, param *ir.Node) *ir.Node {
	if bound := param.Child(ir.Declared); bound.Is(ir.TypeName) && bound.Symbol.Is(ir.TypeParamSymbol) {
		return pass.Declaration(bound.Symbol)
	}
	return nil
}
