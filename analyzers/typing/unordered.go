package typing

import (
	"fmt"

	"github.com/surelint/surelint/analyzers/rule"
	"github.com/surelint/surelint/analyzers/rule/irutil"
	"github.com/surelint/surelint/frontend/ir"
)

// Unordered is E0272.
var Unordered = rule.New(rule.Rule{
	Code: "E0272", Name: "unordered", Title: "operands of `<` are not two numbers or two strings",
	Explanation: "`<`, `<=`, `>` and `>=` order two numbers (`number`, `int` or `bigint`, in any mix) or two strings. JavaScript " +
		"converts any other operand first, so that two records always compare as equal.",
	Help:  "Compare two numbers or two strings: read the field or unwrap the value that is meant.",
	Stage: rule.Typecheck, Languages: ir.Glyph, Since: "0.1.247",
	Nodes: []ir.Kind{ir.Binary},
	Examples: []rule.Example{rule.GlyphExample(`module main

pub type Version = { build: int }

pub fn is_older(a: Version, b: Version) -> bool {
  return a < b
}
`, "a < b", "a.build < b.build")},
	Run: checkOrderings,
})

func checkOrderings(pass *rule.Pass) {
	faults := irutil.NewFaultIndex(pass)
	for _, n := range pass.Nodes(ir.Binary) {
		if n.Name != "<" && n.Name != "<=" && n.Name != ">" && n.Name != ">=" {
			continue
		}
		left, right := n.First.Type, n.Last.Type
		if irutil.IsNumeric(left) && irutil.IsNumeric(right) || ir.KindOf(left) == ir.StringType && ir.KindOf(right) == ir.StringType || mayBeOrdered(left) || mayBeOrdered(right) {
			continue
		}
		irutil.Report(pass, n, rule.Finding{
			Message:  fmt.Sprintf("`%s` cannot order `%s` and `%s`", n.Name, left, right),
			Expected: left.String(), Actual: right.String(), Symbols: irutil.ListNamedSymbols(left, right),
			CascadingFaults: faults.At(n.First, n.Last),
			Declined:        "what should be compared is not determined",
		})
	}
}

// mayBeOrdered reports whether t is too imprecise to reject a comparison.
func mayBeOrdered(t ir.Type) bool {
	return irutil.IsIndeterminate(t) || t.Kind() == ir.TopType || t.Kind() == ir.InterfaceType
}
