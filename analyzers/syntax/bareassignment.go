package syntax

import (
	"github.com/surelint/surelint/analyzers/rule"
	"github.com/surelint/surelint/frontend/ir"
)

// BareAssignment is E0008.
var BareAssignment = rule.New(rule.Rule{
	Code:  "E0008",
	Name:  "bareassignment",
	Title: "assignment without `mut`",
	Explanation: "Every statement that changes a value starts with `mut`, and every one that binds a new name " +
		"starts with `let`. `const` belongs at the top level only.\n\n" +
		"The fixes are guesses: only the author knows whether a change or a new binding was meant.",
	Help:      "Write `mut` to change a value, or `let` to bind a new name.",
	Stage:     rule.Parse,
	Languages: ir.Glyph,
	Fixes:     rule.GuessFixes,
	Faults:    []*ir.FaultKind{ir.BareAssignment},
	Examples: []rule.Example{newExample(`
pub fn next(n: number) -> number {
  let total = n
  total = total + 1
  return total
}
`, `
pub fn next(n: number) -> number {
  let total = n
  mut total = total + 1
  return total
}
`)},
	Run: reportEachFault(describeBareAssignment),
})

func describeBareAssignment(pass *rule.Pass, fault *ir.Fault) rule.Finding {
	start := fault.Span.Start
	if fault.Node.Kind == ir.Let {
		keyword := ir.Span{Start: start, End: start + ir.Pos(len("const"))}
		return rule.Finding{
			Message:  "`const` is not allowed in a block",
			Help:     "Write `let`, or move the constant to the top level.",
			Fixes:    []rule.Fix{rule.Guess("write `let`", rule.Replace(keyword, "let"))},
			Declined: "a `let` can be changed by `mut`, so the constant may instead belong at the top level",
		}
	}
	target := fault.Node.Child(ir.Target)
	finding := rule.Finding{
		Message:  "the assignment to " + formatToken(pass.Text(target.Span)) + " lacks `mut`",
		Cause:    target.Symbol,
		Fixes:    []rule.Fix{rule.Guess("change it with `mut`", rule.Insert(start, "mut "))},
		Declined: "a comparison with `==` may have been meant",
	}
	if target.Kind != ir.Ident {
		finding.Help = "Write `mut` before the assignment."
		return finding
	}
	finding.Declined = "`mut` changes a binding and `let` makes a new one"
	bind := rule.Guess("bind a new name with `let`", rule.Insert(start, "let "))
	if declared := pass.Declaration(target.Symbol); declared == nil || !target.Symbol.Has(ir.Local) {
		finding.Fixes = append([]rule.Fix{bind}, finding.Fixes...)
	} else {
		finding.Fixes = append(finding.Fixes, bind)
	}
	return finding
}
