package modules

import (
	"fmt"
	"strings"

	"github.com/surelint/surelint/analyzers/rule"
	"github.com/surelint/surelint/analyzers/rule/irutil"
	"github.com/surelint/surelint/frontend/ir"
)

// ReservedModule is E0113.
var ReservedModule = rule.New(rule.Rule{
	Code: "E0113", Name: "reservedmodule", Title: "module path starts with `std` or `extern`",
	Explanation: "An import under `std/` always resolves to the standard library, and one under `extern/` a TypeScript file. " +
		"A Glyph module declared there could never be imported. Only the first segment counts: `app/std` is fine.",
	Help:  "Give the module a path of the project's own.",
	Stage: rule.Resolve, Languages: ir.Glyph, Since: "0.1.123",
	Nodes: []ir.Kind{ir.ModuleDecl},
	Examples: []rule.Example{rule.GlyphExample(`module std/main

pub const GREETING = "hello"
`, "std/main", "main")},
	Run: checkReservedModules,
})

func checkReservedModules(pass *rule.Pass) {
	for _, module := range pass.Nodes(ir.ModuleDecl) {
		if prefix, _, _ := strings.Cut(module.Name, "/"); prefix == "std" || prefix == "extern" {
			irutil.Report(pass, module, rule.Finding{
				Span:    module.NameSpan,
				Message: fmt.Sprintf("module `%s` cannot be imported, because paths under `%s` belong to the compiler", module.Name, prefix),
			})
		}
	}
}
