package library

import (
	"fmt"

	"github.com/surelint/surelint/analyzers/rule"
	"github.com/surelint/surelint/analyzers/rule/irutil"
	"github.com/surelint/surelint/frontend/ir"
)

// EmptyRange is E0280.
var EmptyRange = rule.New(rule.Rule{
	Code: "E0280", Name: "emptyrange", Title: "random range is empty",
	Explanation: "`rng.int(low, high)` draws an integer from `low` up to but excluding `high`, and throws if there is none. This " +
		"is checked when both bounds are literals.",
	Help:  "Pass an upper bound that is greater than the lower bound.",
	Stage: rule.Typecheck, Languages: ir.Glyph, Since: "0.1.309",
	Nodes: []ir.Kind{ir.Call},
	Examples: []rule.Example{rule.GlyphExample(`module main

import std/random

pub fn roll(rng: random.Rng) -> int {
  return rng.int(6, 1)
}
`, "6, 1", "1, 7")},
	Run: checkEmptyRanges,
})

func checkEmptyRanges(pass *rule.Pass) {
	for _, call := range pass.Nodes(ir.Call) {
		if !irutil.IsLibrary(call.Symbol, "std/random", "int") || call.Count(ir.Argument) != 2 {
			continue
		}
		low, isLowConstant := irutil.ParseNumber(call.Child(ir.Argument))
		high, isHighConstant := irutil.ParseNumber(call.Last)
		if isLowConstant && isHighConstant && low >= high {
			irutil.Report(pass, call, rule.Finding{
				Message:  fmt.Sprintf("no integer is at least %v and less than %v, so this call throws", low, high),
				Declined: "which bound is wrong is not determined",
			})
		}
	}
}
