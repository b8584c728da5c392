package library

import (
	"fmt"

	"github.com/surelint/surelint/analyzers/rule"
	"github.com/surelint/surelint/analyzers/rule/irutil"
	"github.com/surelint/surelint/frontend/ir"
)

// TextSort is E0243.
var TextSort = rule.New(rule.Rule{
	Code: "E0243", Name: "textsort", Title: "non-string values are sorted with no comparator",
	Explanation: "With no comparator, `sort` and `toSorted` compare elements as strings, which puts 100 before 25. " +
		"Only an array of strings may go without one.\n\n" +
		"The comparator offered for numbers is a guess, since it changes the order that the program gives today.",
	Help:  "Pass a comparator that is negative when its first argument comes first.",
	Stage: rule.Typecheck, Languages: ir.Glyph, Since: "0.1.177", Fixes: rule.GuessFixes,
	Nodes: []ir.Kind{ir.Member},
	Examples: []rule.Example{rule.GlyphExample(`module main

pub fn rank(scores: Array<number>) -> void {
  mut scores.sort()
}
`, "sort()", "sort("+ascendingComparator+")")},
	Run: checkDefaultSorts,
})

const ascendingComparator = "fn(a: number, b: number) -> number { return a - b }"

func checkDefaultSorts(pass *rule.Pass) {
	for _, call := range pass.Nodes(ir.Call) {
		if !irutil.SortsAsText(pass.Unit, call) {
			continue
		}
		element := irutil.TypeArgument(call.First.First.Type, 0)
		finding := rule.Finding{
			Message:  fmt.Sprintf("`%s` with no comparator orders `%s` values as strings", call.First.Name, element),
			Expected: fmt.Sprintf("fn(%s, %[1]s) -> number", element), Symbols: irutil.ListNamedSymbols(element),
			Declined: "which order is intended is not determined",
		}
		if element.Kind() == ir.NumberType {
			finding.Fixes = []rule.Fix{rule.Guess("sort in ascending order", rule.Insert(call.Span.End-1, ascendingComparator))}
		}
		irutil.Report(pass, call, finding)
	}
}
