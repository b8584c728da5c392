package modules

import (
	"fmt"

	"github.com/surelint/surelint/analyzers/rule"
	"github.com/surelint/surelint/analyzers/rule/irutil"
	"github.com/surelint/surelint/frontend/glyph/grammar"
	"github.com/surelint/surelint/frontend/ir"
)

// ReservedWord is E0109.
var ReservedWord = rule.New(rule.Rule{
	Code: "E0109", Name: "reservedword", Title: "name is a reserved word of TypeScript",
	Explanation: "Glyph keeps names as they are when it compiles to TypeScript, which reserves more words than Glyph does. " +
		"Such a word cannot name a declaration, a parameter or a binding. It is fine as a field, a key or a member.",
	Help:  "Choose another name.",
	Stage: rule.Resolve, Languages: ir.Glyph,
	Nodes: bindingKinds,
	Examples: []rule.Example{rule.GlyphExample(`module main

pub fn delete(id: number) -> string {
  return "removed ${id}"
}
`, "delete", "remove")},
	Run: checkReservedWords,
})

var bindingKinds = []ir.Kind{ir.Func, ir.TypeDecl, ir.VariantDecl, ir.TypeParam, ir.Param, ir.BindingPattern}

func checkReservedWords(pass *rule.Pass) {
	for _, kind := range bindingKinds {
		for _, n := range pass.Nodes(kind) {
			// Parameter names in a function type and variants of an inline union
			// declare nothing.
			if !grammar.IsReservedWord(n.Name) || n.Parent.Kind == ir.TypeFunc || kind == ir.VariantDecl && !isNamedUnion(n.Parent) {
				continue
			}
			irutil.Report(pass, n, rule.Finding{
				Span:    n.NameSpan,
				Message: fmt.Sprintf("`%s` is reserved in TypeScript, so it cannot be bound as a name", n.Name),
			})
		}
	}
}

// isNamedUnion reports whether union is the body of a type declaration, as
// opposed to an inline type.
func isNamedUnion(union *ir.Node) bool { return union.Parent.Is(ir.TypeDecl) }
