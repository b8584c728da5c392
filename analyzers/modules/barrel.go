package modules

import (
	"github.com/surelint/surelint/analyzers/rule"
	"github.com/surelint/surelint/frontend/ir"
)

// Barrel is E0102.
var Barrel = rule.New(rule.Rule{
	Code: "E0102", Name: "barrel", Title: "module contains only imports",
	Explanation: "An import never exports what it names, so a module with nothing else in it has no effect. " +
		"Glyph has no re-exports.",
	Help:  "Declare something here, or delete the file and import from each module directly.",
	Stage: rule.Resolve, Languages: ir.Glyph,
	Nodes: []ir.Kind{ir.Import},
	Examples: []rule.Example{rule.GlyphExample(`module main

import std/io
`, "std/io\n", "std/io\n\npub fn greet() -> void {\n  io.println(\"hello\")\n}\n")},
	Run: checkBarrel,
})

func checkBarrel(pass *rule.Pass) {
	imports := pass.Nodes(ir.Import)
	if root := imports[0].Parent; !root.Has(ir.Broken) && findFirstDeclaration(root) == nil {
		pass.Reportf(imports[0].Span, "module `%s` has imports and no declaration, and imports are not re-exported", pass.Path)
	}
}

func findFirstDeclaration(root *ir.Node) *ir.Node {
	for n := range root.Children(ir.Decl) {
		if n.Kind != ir.ModuleDecl && n.Kind != ir.Import {
			return n
		}
	}
	return nil
}
