package effects

import (
	"fmt"

	"github.com/surelint/surelint/analyzers/rule"
	"github.com/surelint/surelint/analyzers/rule/irutil"
	"github.com/surelint/surelint/frontend/ir"
)

// HiddenMutation is E0240.
var HiddenMutation = rule.New(rule.Rule{
	Code: "E0240", Name: "hiddenmutation", Title: "call mutates its receiver outside a `mut` statement",
	Explanation: "Every change is a line that starts with `mut`, so a search for that word finds them all. " +
		"A method that changes an array, a `Set`, a `Store` or a `Deque` must be the whole call of such a statement, " +
		"on a name, a field or an element.\n\n" +
		"Adding `mut` is exact where the call is a statement whose value nothing reads, and in place of `let _ =`.",
	Help:  "Make the change in a `mut` statement of its own, and read what you need before or after it.",
	Stage: rule.Typecheck, Languages: ir.Glyph, Since: "0.1.160", Fixes: rule.ExactFixes | rule.GuessFixes,
	Nodes: []ir.Kind{ir.Call},
	Examples: []rule.Example{rule.GlyphExample(`module main

pub fn enqueue(jobs: Array<string>, job: string) -> number {
  jobs.push(job)
  return jobs.length
}
`, "  jobs.push", "  mut jobs.push")},
	Run: checkHiddenMutation,
})

func checkHiddenMutation(pass *rule.Pass) {
	for _, call := range pass.Nodes(ir.Call) {
		method := call.First
		if !method.Is(ir.Member) || !method.Symbol.Has(ir.Mutates) {
			continue
		}
		receiver, statement := method.First, call.Parent
		finding := rule.Finding{
			Message:  fmt.Sprintf("`%s` mutates `%s` outside a `mut` statement", method.Name, irutil.FormatExcerpt(pass, receiver)),
			Cause:    method.Symbol,
			Declined: "the call's value is used, or a `mut` statement is not allowed there",
		}
		if method.Symbol.Module != "" {
			finding.Since = "0.1.167" // a Set, Store or Deque
		}
		switch {
		case !irutil.IsAssignmentTarget(receiver):
			finding.Message = fmt.Sprintf("`%s` mutates `%s`, which is not a name, a field or an element", method.Name, irutil.FormatExcerpt(pass, receiver))
			finding.Help = "Bind the value with `let` first, or use a function of `std/array` that returns a changed copy."
			finding.Declined = "whether the mutation should persist is not determined"
		case statement.Kind == ir.ExprStmt && statement.Has(ir.Mut):
			continue
		case irutil.SortsAsText(pass.Unit, call):
			finding.Declined = "the sort needs a comparator first"
		case statement.Kind == ir.ExprStmt && !statement.Has(ir.Deferred):
			if !statement.Has(ir.Yields) {
				finding.Declined = ""
			}
			finding.Help = "Start the statement with `mut`."
			finding.Fixes = irutil.ExactUnless(finding.Declined, "add `mut`", ir.Insertion(call.Span.Start, "mut "))
		case isDiscard(statement) && !irutil.HasComment(pass, statement.Span.Start, call.Span.Start):
			edit := rule.Replace(ir.Span{Start: statement.Span.Start, End: call.Span.Start}, "mut ")
			finding.Help, finding.Declined = "Write `mut` in place of `let _ =`.", ""
			finding.Fixes = []rule.Fix{rule.ExactIfItChecks("write `mut` in place of `let _ =`", edit)}
		case statement.Kind == ir.Arm:
			finding.Help = "Make the arm a block that holds a `mut` statement."
			finding.Fixes = []rule.Fix{rule.Guess("make the arm a `mut` statement", irutil.WrapNode(call, "{ mut ", " }")...)}
		}
		irutil.Report(pass, call, finding)
	}
}

func isDiscard(n *ir.Node) bool {
	return n.Kind == ir.Let && n.Parent.Kind == ir.Block && n.Child(ir.Target).Is(ir.WildcardPattern) && n.Child(ir.Declared) == nil
}
