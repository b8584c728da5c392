package modules

import (
	"slices"

	"github.com/surelint/surelint/analyzers/rule"
	"github.com/surelint/surelint/frontend/ir"
)

// Orphan is E0112.
var Orphan = rule.New(rule.Rule{
	Code: "E0112", Name: "orphan", Title: "module is unreachable",
	Explanation: "The module has no `pub` declaration, no `main`, no `@example` or `@doc`, and no module of the project imports it, " +
		"so none of its code can run. If TypeScript code imports the compiled file, it finds nothing exported.",
	Help:  "Mark what other code needs with `pub`, add a `main`, or delete the module.",
	Stage: rule.Lint, Languages: ir.Glyph, Since: "0.1.98", WarnsIn: ir.Glyph,
	Nodes: []ir.Kind{ir.Root},
	Examples: []rule.Example{rule.GlyphExample(`module main

fn double(n: number) -> number {
  return n * 2
}
`, "fn", "pub fn")},
	Run: checkOrphan,
})

func checkOrphan(pass *rule.Pass) {
	root := pass.Nodes(ir.Root)[0]
	if pass.Imported || root.Has(ir.Broken) || findFirstDeclaration(root) == nil {
		return
	}
	if slices.ContainsFunc(pass.Nodes(ir.Annotation), func(n *ir.Node) bool { return n.Name == "example" || n.Name == "doc" }) {
		return
	}
	for n := range root.Children(ir.Decl) {
		if n.Has(ir.Public) || n.Kind == ir.Func && n.Name == "main" {
			return
		}
	}
	// The parser may have recovered from a misspelled `pub`.
	if !slices.ContainsFunc(pass.Faults, func(fault ir.Fault) bool { return fault.Kind.Class == ir.Syntax }) {
		pass.Reportf(root.First.Span, "module `%s` has nothing `pub`, no `main` and no importer", pass.Path)
	}
}
