package typing

import (
	"fmt"
	"strings"

	"github.com/surelint/surelint/analyzers/rule"
	"github.com/surelint/surelint/analyzers/rule/irutil"
	"github.com/surelint/surelint/frontend/ir"
)

// BigIntMix is E0258.
var BigIntMix = rule.New(rule.Rule{
	Code: "E0258", Name: "bigintmix", Title: "operator mixes bigint and number",
	Explanation: "JavaScript throws when an arithmetic or bitwise operator has one operand of each type, " +
		"and when `>>>` has a `bigint`. Comparing the two is fine.",
	Help:  "Convert one operand with `std/bigint`, or add the suffix `n` to an integer literal.",
	Stage: rule.Typecheck, Languages: ir.Glyph, Fixes: rule.GuessFixes,
	Nodes: []ir.Kind{ir.Binary},
	Examples: []rule.Example{rule.GlyphExample(`module main

pub fn next(id: bigint) -> bigint {
  return id + 1
}
`, "+ 1", "+ 1n")},
	Run: checkBigIntOperands,
})

func checkBigIntOperands(pass *rule.Pass) {
	for _, n := range pass.Nodes(ir.Binary) {
		big, other := n.First, n.Last
		if big.TypeKind() != ir.BigIntType {
			big, other = other, big
		}
		if big.TypeKind() != ir.BigIntType {
			continue
		}
		finding := rule.Finding{Expected: "bigint", Actual: "number", Declined: "which type the result should have is not determined"}
		switch {
		case n.Name == ">>>":
			finding.Message, finding.Help = "`>>>` is not defined on `bigint`", "Use `>>`, since a `bigint` has no fixed width."
			finding.Expected, finding.Actual = "number", "bigint"
		case other.TypeKind() == ir.NumberType && isArithmetic(n):
			finding.Message = fmt.Sprintf("`%s` has a `bigint` on one side and a `number` on the other", n.Name)
			if other.Kind == ir.Number && !strings.ContainsAny(other.Name, ".eE") {
				finding.Fixes = []rule.Fix{rule.Guess("write `"+other.Name+"n`", rule.Insert(other.Span.End, "n"))}
			}
		default:
			continue
		}
		irutil.Report(pass, n, finding)
	}
}
