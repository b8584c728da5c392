package typing

import (
	"github.com/surelint/surelint/analyzers/rule"
	"github.com/surelint/surelint/analyzers/rule/irutil"
	"github.com/surelint/surelint/frontend/ir"
)

// EmptyArm is E0223.
var EmptyArm = rule.New(rule.Rule{
	Code: "E0223", Name: "emptyarm", Title: "arm has no value in a match whose value is used",
	Explanation: "When a `match` is bound, assigned or returned, every arm must end in an expression or leave with " +
		"`return`, `break` or `continue`. An empty block, or one that ends in `let`, `mut` or a loop, " +
		"would yield `undefined` despite its declared type. In a `match` used as a statement such arms are fine.",
	Help:  "End the arm with a value, or leave it with `return`.",
	Stage: rule.Typecheck, Languages: ir.Glyph, Fixes: rule.GuessFixes,
	Nodes: []ir.Kind{ir.Match},
	Examples: []rule.Example{rule.GlyphExample(`module main

pub fn suffix(plural: bool) -> string {
  return match plural {
    true => "s",
    false => {},
  }
}
`, "{}", `""`)},
	Run: checkEmptyArms,
})

func checkEmptyArms(pass *rule.Pass) {
	for _, match := range pass.Nodes(ir.Match) {
		if !match.Has(ir.Yields) || match.Has(ir.JSX|ir.Garbled) {
			continue
		}
		for arm := range match.Children(ir.Case) {
			body := arm.Child(ir.Body)
			if !yieldsNothing(body) {
				continue
			}
			finding := rule.Finding{
				Message:     "this arm has no value, and the value of its `match` is used",
				Expected:    irutil.FormatType(irutil.FindExpectedType(match)),
				Constraints: []string{"keep an arm for this case: do not fold it into a catch-all"},
				Declined:    "the value for this case is not determined",
			}
			if !irutil.IsStatementLevelMatch(pass.Unit, match) {
				// No block is allowed in a match that is part of a larger expression.
				finding.SupersededBy = rule.NewOverlap(match.Span, "E0300", "E0302")
			}
			if body.First == nil && ir.KindOf(irutil.FindExpectedType(match)) == ir.MapType {
				finding.Fixes = []rule.Fix{rule.Guess("write the empty map as `({})`", irutil.WrapNode(body, "(", ")")...)}
			}
			irutil.Report(pass, arm, finding)
		}
	}
}

func yieldsNothing(body *ir.Node) bool {
	if !body.Is(ir.Block) || body.Has(ir.Diverges) {
		return false
	}
	// An assignment without `mut` may be a mistyped `==`.
	last := body.Last
	return last == nil || last.Has(ir.Mut) || last.Is(ir.Let) || last.Is(ir.For) || last.Is(ir.Loop)
}
