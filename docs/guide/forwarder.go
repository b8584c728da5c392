package main

import (
	"slices"

	"golang.org/x/tools/go/analysis"

	"github.com/surelint/surelint/analyzers/rule"
	"github.com/surelint/surelint/frontend/ir"
)

// Forwarder reports calls of a function that only calls another.
var Forwarder = rule.New(rule.Rule{
	Code:  "TEAM002",
	Name:  "forwarder",
	Title: "a call goes through an old name",
	Explanation: "A renamed function often leaves its old name behind to forward calls. " +
		"The fix is exact: both have one type, and the old one does nothing else.",
	Help:  "Call the function that it forwards to.",
	Stage: rule.Lint,
	Fixes: rule.ExactFixes,
	Facts: []analysis.Fact{new(forwards)},
	Run:   checkForwarders,
})

// forwards is the fact that a function only passes its arguments on to another.
type forwards struct{ To string }

func (*forwards) AFact() {}

func checkForwarders(pass *rule.Pass) {
	for _, fn := range pass.Nodes(ir.Func) {
		if target := findForwardingTarget(fn); target != nil {
			pass.ExportFact(fn.Symbol, &forwards{To: target.Name})
		}
	}
	// In `shop.Sum`, the new name needs no new import and cannot be shadowed.
	for _, use := range pass.Nodes(ir.Member) {
		var fact forwards
		if use.Role != ir.Callee || !pass.ImportFact(use.Symbol, &fact) {
			continue
		}
		pass.Report(rule.Finding{
			Span:         use.Span,
			Message:      "`" + use.Name + "` only forwards to `" + fact.To + "`",
			Cause:        use.Symbol,
			Alternatives: []string{fact.To},
			Fixes:        []rule.Fix{rule.Exact("call `"+fact.To+"`", rule.Replace(use.NameSpan, fact.To))},
		})
	}
}

// findForwardingTarget returns g if fn is `f(a, b) { return g(a, b) }`, and a caller of f can call g alike.
func findForwardingTarget(fn *ir.Node) *ir.Symbol {
	first := fn.Child(ir.Body).Child(ir.Statement)
	call := first.Child(ir.Value)
	if !first.Is(ir.Return) || !call.Is(ir.Call) || first.Count(ir.Value) != 1 {
		return nil
	}
	f, g := fn.Symbol, call.Symbol
	if !f.Is(ir.FuncSymbol) || !g.Is(ir.FuncSymbol) || f == g || !g.Has(ir.Exported) || g.Module != f.Module {
		return nil
	}
	if f.Type == nil || g.Type == nil || f.Type.String() != g.Type.String() ||
		f.Type.Signature().Variadic || fn.Count(ir.TypeParameter) > 0 {
		return nil
	}
	isForwarded := func(param, arg *ir.Node) bool { return arg.Is(ir.Ident) && arg.Symbol == param.Symbol }
	if !slices.EqualFunc(slices.Collect(fn.Children(ir.Parameter)), slices.Collect(call.Children(ir.Argument)), isForwarded) {
		return nil
	}
	return g
}
