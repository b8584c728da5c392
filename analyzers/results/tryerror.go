package results

import (
	"fmt"
	"slices"

	"github.com/surelint/surelint/analyzers/rule"
	"github.com/surelint/surelint/analyzers/rule/irutil"
	"github.com/surelint/surelint/frontend/ir"
)

// TryError is E0203.
var TryError = rule.New(rule.Rule{
	Code: "E0203", Name: "tryerror", Title: "`?` propagates an error of another type",
	Explanation: "`?` returns the operand's `Err` unchanged, so its type must be the error type of the function around it. " +
		"Glyph never converts an error by itself.",
	Help:  "Convert the error first, with `.map_err(...)` before the `?`.",
	Stage: rule.Typecheck, Languages: ir.Glyph,
	Nodes: []ir.Kind{ir.Try},
	Examples: []rule.Example{rule.GlyphExample(`module main

import std/result { Result, Ok }

pub type Problem = BadCount(string)

pub fn doubled(count: Result<number, string>) -> Result<number, Problem> {
  let n = count?
  return Ok(n * 2)
}
`, "count?", "count.map_err(BadCount)?")},
	Run: checkTryError,
})

func checkTryError(pass *rule.Pass) {
	for _, try := range pass.Nodes(ir.Try) {
		operand, returned := irutil.NodeType(try.First), findReturnType(try)
		if ir.KindOf(operand) != ir.ResultType || ir.KindOf(returned) != ir.ResultType {
			continue
		}
		actual, expected := irutil.TypeArgument(operand, 1), irutil.TypeArgument(returned, 1)
		if irutil.IsAssignable(actual, expected) || !isFullyKnown(actual) || !isFullyKnown(expected) {
			continue
		}
		irutil.Report(pass, try, rule.Finding{
			Message:  fmt.Sprintf("`?` propagates an error of type `%s`, but the function's error type is `%s`", actual, expected),
			Expected: expected.String(), Actual: actual.String(),
			Alternatives: irutil.ListVariantNames(expected), Symbols: irutil.ListNamedSymbols(expected, actual),
			Constraints: []string{preserveErrorConstraint},
			Declined:    "how one error becomes the other is not determined",
		})
	}
}

// isFullyKnown reports whether every component of t is known, so that failed
// assignability is certainly a mismatch.
func isFullyKnown(t ir.Type) bool {
	const maxDepth = 8
	var known func(t ir.Type, depth int) bool
	known = func(t ir.Type, depth int) bool {
		if irutil.IsIndeterminate(t) || t.Kind() == ir.InterfaceType || t.Kind() == ir.FunctionType || depth > maxDepth {
			return false
		}
		if t.Kind() == ir.RecordType && t.Symbol() == nil {
			return !slices.ContainsFunc(t.Members(), func(field ir.Field) bool { return !known(field.Type, depth+1) })
		}
		return !slices.ContainsFunc(t.Args(), func(arg ir.Type) bool { return !known(arg, depth+1) })
	}
	return known(t, 0)
}
