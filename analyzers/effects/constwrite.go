package effects

import (
	"fmt"

	"github.com/surelint/surelint/analyzers/rule"
	"github.com/surelint/surelint/analyzers/rule/irutil"
	"github.com/surelint/surelint/frontend/ir"
)

// ConstWrite is E0212.
var ConstWrite = rule.New(rule.Rule{
	Code: "E0212", Name: "constwrite", Title: "`mut` assigns to a constant",
	Explanation: "A module's `const` is bound once. Only a function's `let` or parameter can be given a new value. " +
		"The bindings of a `for` loop and of a `match` arm are constants too, from Glyph 0.1.304 and 0.1.306.",
	Help:  "Keep the changing value in a `let`, or in a `std/store` if it must outlive the call.",
	Stage: rule.Typecheck, Languages: ir.Glyph,
	Nodes: []ir.Kind{ir.Assign},
	Examples: []rule.Example{rule.GlyphExample(`module main

const LIMIT = 10

pub fn raised() -> number {
  mut LIMIT = LIMIT + 1
  return LIMIT
}
`, "mut LIMIT = LIMIT + 1\n  return LIMIT", "return LIMIT + 1")},
	Run: checkConstWrite,
})

func checkConstWrite(pass *rule.Pass) {
	for _, assign := range pass.Nodes(ir.Assign) {
		// Without `mut` the statement may instead be missing a `let`.
		target := assign.Child(ir.Target)
		if !assign.Has(ir.Mut) || target == nil {
			continue
		}
		var finding rule.Finding
		switch binder := findBinder(target); {
		case target.Symbol.Is(ir.ConstSymbol):
		case binder.Is(ir.For):
			finding.Help, finding.Since = "A loop's binding cannot change. Bind the new value with `let`.", "0.1.304"
		case binder.Is(ir.Arm):
			finding.Help, finding.Since = "A pattern's binding cannot change. Bind the new value with `let`.", "0.1.306"
		default:
			continue
		}
		finding.Message = fmt.Sprintf("`%s` is a constant, and cannot be assigned to", target.Name)
		finding.Cause, finding.Declined = target.Symbol, "where the changing value should live is not determined"
		irutil.Report(pass, assign, finding)
	}
}

// findBinder returns the For or Arm around target that binds it, or nil.
func findBinder(target *ir.Node) *ir.Node {
	if target.Kind != ir.Ident || !target.Symbol.Is(ir.VarSymbol) {
		return nil
	}
	for binder := target.Enclosing(ir.For, ir.Arm); binder != nil; binder = binder.Enclosing(ir.For, ir.Arm) {
		for pattern := binder.First; pattern != nil && (pattern.Role == ir.Target || pattern.Role == ir.Pattern); pattern = pattern.Next {
			for binding := range pattern.Preorder() {
				if binding.Symbol == target.Symbol {
					return binder
				}
			}
		}
	}
	return nil
}
