package library

import (
	"fmt"

	"github.com/surelint/surelint/analyzers/rule"
	"github.com/surelint/surelint/analyzers/rule/irutil"
	"github.com/surelint/surelint/frontend/ir"
)

// Todo is E0273.
var Todo = rule.New(rule.Rule{
	Code: "E0273", Name: "todo", Title: "`todo` marks unfinished code",
	Explanation: "The prelude's `todo` is a placeholder of any type, which `glyph refactor` writes where a value is still needed. " +
		"Every use is an error, so that it never runs. It exists from Glyph 0.1.263, and is an unknown name before that.",
	Help:  "Replace the `todo` with the value that is needed.",
	Stage: rule.Typecheck, Languages: ir.Glyph,
	Nodes: []ir.Kind{ir.Ident},
	Examples: []rule.Example{rule.GlyphExample(`module main

pub fn fee(is_member: bool) -> number {
  return match is_member {
    true => todo("member price"),
    false => 10,
  }
}
`, `todo("member price")`, "5")},
	Run: checkTodos,
})

func checkTodos(pass *rule.Pass) {
	for _, ident := range pass.Nodes(ir.Ident) {
		if ident.Name != "todo" || !ident.Symbol.Is(ir.FuncSymbol) || ident.Symbol.Has(ir.InProject) || ident.Symbol.Module != "" {
			continue
		}
		use := ident
		if ident.Role == ir.Callee {
			use = ident.Parent
		}
		irutil.Report(pass, use, rule.Finding{
			Message:  fmt.Sprintf("`%s` is a placeholder for unfinished code", irutil.FormatExcerpt(pass, use)),
			Declined: "the missing value is not determined",
		})
	}
}
