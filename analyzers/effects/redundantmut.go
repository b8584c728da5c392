package effects

import (
	"fmt"

	"github.com/surelint/surelint/analyzers/rule"
	"github.com/surelint/surelint/analyzers/rule/irutil"
	"github.com/surelint/surelint/frontend/ir"
)

// RedundantMut is E0241.
var RedundantMut = rule.New(rule.Rule{
	Code: "E0241", Name: "idlemut", Title: "`mut` on a call that changes nothing",
	Explanation: "`mut` says that a line changes its receiver. A module's function, a method of a string or a number, " +
		"and a method that only reads do not. Often the call returns a new value, which the statement discards: " +
		"`mut xs.concat(ys)` leaves `xs` as it was. Calls on values of unknown type are not checked.\n\n" +
		"Removing `mut` is exact when the call returns nothing.",
	Help:  "Assign the call's result, or remove `mut`.",
	Stage: rule.Typecheck, Languages: ir.Glyph, Since: "0.1.160", Fixes: rule.ExactFixes | rule.GuessFixes,
	Nodes: []ir.Kind{ir.ExprStmt},
	Examples: []rule.Example{rule.GlyphExample(`module main

pub fn tidy(input: string) -> string {
  let name = input
  mut name.trim()
  return name
}
`, "mut name.trim()", "mut name = name.trim()")},
	Run: checkRedundantMut,
})

func checkRedundantMut(pass *rule.Pass) {
	for _, statement := range pass.Nodes(ir.ExprStmt) {
		call := statement.First
		if !statement.Has(ir.Mut) || !call.Is(ir.Call) || !call.First.Is(ir.Member) || !isNonMutating(call.First) {
			continue
		}
		finding := rule.Finding{
			Message:  fmt.Sprintf("`%s` does not mutate its receiver, so `mut` has no effect", irutil.FormatExcerpt(pass, call.First)),
			Cause:    call.First.Symbol,
			Declined: "where the result should go is not determined",
		}
		subject := call.First.First
		if subject.Symbol.Is(ir.ModuleSymbol) {
			subject = call.Child(ir.Argument)
		}
		switch {
		case call.TypeKind() == ir.VoidType && !irutil.HasComment(pass, statement.Span.Start, call.Span.Start) && pass.Text(call.Span)[0] != '(':
			finding.Help, finding.Declined = "Remove `mut`.", ""
			finding.Fixes = []rule.Fix{rule.ExactIfItChecks("remove `mut`", rule.Delete(ir.Span{Start: statement.Span.Start, End: call.Span.Start}))}
		case irutil.IsAssignmentTarget(subject) && !subject.Symbol.Is(ir.ConstSymbol) && irutil.IsAssignable(call.Type, subject.Type):
			target := pass.Text(subject.Span)
			finding.Fixes = []rule.Fix{rule.Guess("assign the result to `"+target+"`", rule.Insert(call.Span.Start, target+" = "))}
		}
		irutil.Report(pass, statement, finding)
	}
}

func isNonMutating(callee *ir.Node) bool {
	if callee.Symbol == nil || callee.Symbol.Has(ir.Mutates) {
		return false
	}
	if callee.First.Symbol.Is(ir.ModuleSymbol) {
		return callee.Symbol.Kind == ir.FuncSymbol
	}
	receiverType := irutil.TypeSymbol(callee.First.Type)
	return irutil.IsBuiltInMethod(callee) || irutil.IsLibrary(receiverType, "std/decimal", "Decimal") || irutil.IsLibrary(receiverType, "std/set", "Set") ||
		irutil.IsLibrary(receiverType, "std/store", "Store") || irutil.IsLibrary(receiverType, "std/collections", "Deque")
}
