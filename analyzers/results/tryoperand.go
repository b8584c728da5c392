package results

import (
	"fmt"

	"github.com/surelint/surelint/analyzers/rule"
	"github.com/surelint/surelint/analyzers/rule/irutil"
	"github.com/surelint/surelint/frontend/ir"
)

// TryOperand is E0202.
var TryOperand = rule.New(rule.Rule{
	Code: "E0202", Name: "tryoperand", Title: "`?` on a value that is not a Result",
	Explanation: "`?` takes the value out of an `Ok` and returns an `Err` to the caller. " +
		"It applies to nothing else, not even an `Option`, whose `None` has no error to return.\n\n" +
		"Removing the `?` is a guess: the call may have been meant to fail.",
	Help:  "Remove the `?`, or make the expression a `Result`.",
	Stage: rule.Typecheck, Languages: ir.Glyph, Fixes: rule.GuessFixes,
	Nodes: []ir.Kind{ir.Try},
	Examples: []rule.Example{rule.GlyphExample(`module main

import std/result { Result, Ok }

pub fn doubled(n: number) -> Result<number, string> {
  return Ok(n? * 2)
}
`, "n?", "n")},
	Run: checkTryOperand,
})

func checkTryOperand(pass *rule.Pass) {
	for _, try := range pass.Nodes(ir.Try) {
		if !hasInvalidOperand(try) {
			continue
		}
		operand := try.First
		finding := rule.Finding{
			Message: fmt.Sprintf("`?` needs a `Result`, and `%s` is `%s`", irutil.FormatExcerpt(pass, operand), operand.Type),
			Actual:  operand.Type.String(), Symbols: irutil.ListNamedSymbols(operand.Type),
		}
		if operand.TypeKind() == ir.OptionType {
			finding.Help = "Unwrap the `Option` with `match`, and return an `Err` of your own for `None`."
			finding.Declined = "which error `None` stands for is not determined"
		} else {
			finding.Fixes = []rule.Fix{rule.Guess("remove the `?`", rule.Delete(ir.Span{Start: try.Span.End - 1, End: try.Span.End}))}
			finding.Declined = "the expression may have been meant to give a `Result`"
		}
		irutil.Report(pass, try, finding)
	}
}

func hasInvalidOperand(try *ir.Node) bool {
	operand := try.Child(ir.Operand)
	return isNonResult(irutil.NodeType(operand)) && !operand.Unparen().Is(ir.Extern)
}
