package syntax

import (
	"fmt"

	"github.com/surelint/surelint/analyzers/rule"
	"github.com/surelint/surelint/analyzers/rule/irutil"
	"github.com/surelint/surelint/frontend/ir"
)

// BareRead is E0271.
var BareRead = rule.New(rule.Rule{
	Code: "E0271", Name: "bareread", Title: "statement only reads a name",
	Explanation: "A name or a chain of members has no effect as a statement, unless it ends its block and is the block's value. It " +
		"is usually a call without its `()`.",
	Help:  "Call it, use its value, or remove the statement.",
	Stage: rule.Lint, Languages: ir.Glyph, Since: "0.1.244", WarnsIn: ir.Glyph, Fixes: rule.GuessFixes,
	Nodes: []ir.Kind{ir.ExprStmt},
	Examples: []rule.Example{rule.GlyphExample(`module main

pub fn finish(flush: fn() -> void) -> void {
  flush
  print("done")
}
`, `flush
`, `flush()
`)},
	Run: checkBareReads,
})

func checkBareReads(pass *rule.Pass) {
	for _, statement := range pass.Nodes(ir.ExprStmt) {
		value := statement.First
		root := value
		for root.Is(ir.Member) {
			root = root.First
		}
		if !root.Is(ir.Ident) || root.Symbol == nil || statement.Has(ir.Mut|ir.Deferred) || irutil.IsLastStatement(statement) {
			continue
		}
		finding := rule.Finding{
			Message:  fmt.Sprintf("`%s` is read and its value is discarded", irutil.FormatExcerpt(pass, value)),
			Declined: "what the statement was meant to do is not determined",
			// Text that shares a line with another statement is a syntax error.
			SupersededBy: rule.NewOverlap(pass.FileAt(value.Span.Start).Lines(value.Span), "E0013", "E0228", "S0100"),
		}
		if value.TypeKind() == ir.FunctionType && len(value.Type.Signature().Params) == 0 {
			finding.Fixes = []rule.Fix{rule.Guess("call it", rule.Insert(value.Span.End, "()"))}
		}
		irutil.Report(pass, statement, finding)
	}
}
