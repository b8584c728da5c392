package results

import (
	"fmt"

	"github.com/surelint/surelint/analyzers/rule"
	"github.com/surelint/surelint/analyzers/rule/irutil"
	"github.com/surelint/surelint/frontend/ir"
)

// TryOutside is E0201.
var TryOutside = rule.New(rule.Rule{
	Code: "E0201", Name: "tryoutside", Title: "`?` in a function that does not return a Result",
	Explanation: "`?` returns an `Err` from the innermost function or lambda, which must therefore return a `Result`. " +
		"From Glyph 0.1.305 a function must declare that result. From 0.1.304 a lambda without one is checked against " +
		"its expected type, or else the type of its body.",
	Help:  "Return a `Result` from this function, or handle both cases here with `match`.",
	Stage: rule.Typecheck, Languages: ir.Glyph,
	Nodes: []ir.Kind{ir.Try},
	Examples: []rule.Example{rule.GlyphExample(`module main

import std/result { Result }

pub fn doubled(count: Result<number, string>) -> number {
  return count? * 2
}
`, "number {\n  return count? * 2", "Result<number, string> {\n  return count.map(fn(n: number) -> number { return n * 2 })")},
	Run: checkTryOutside,
})

func checkTryOutside(pass *rule.Pass) {
	for _, try := range pass.Nodes(ir.Try) {
		if hasInvalidOperand(try) {
			continue
		}
		if !cannotReturn(try) {
			checkImplicitResult(pass, try)
			continue
		}
		finding := rule.Finding{
			Message:     "`?` has no function to return an `Err` from",
			Help:        "Handle both cases here with `match`.",
			Constraints: []string{preserveErrorConstraint},
			Declined:    "what should happen on `Err` is not determined",
		}
		if returned := findReturnType(try); returned != nil {
			finding.Message = fmt.Sprintf("`?` returns an `Err`, but the function around it returns `%s`", returned)
			finding.Help, finding.Actual = "", returned.String()
		}
		irutil.Report(pass, try, finding)
	}
}

// checkImplicitResult checks a `?` in a function or lambda that has no written result type.
func checkImplicitResult(pass *rule.Pass, try *ir.Node) {
	function := irutil.FindEnclosingFunction(try)
	if function == nil || function.Child(ir.Result) != nil {
		return
	}
	finding := rule.Finding{
		Message: "`?` returns an `Err`, but the function around it declares no result type",
		Since:   "0.1.305", Constraints: []string{preserveErrorConstraint},
		Declined: "what should happen on `Err` is not determined",
	}
	if function.Kind == ir.Lambda {
		returned := findImplicitResult(function)
		if !isNonResult(returned) || returned.Kind() == ir.TopType {
			return
		}
		finding.Message = fmt.Sprintf("`?` returns an `Err`, but the lambda around it returns `%s`", returned)
		finding.Since, finding.Actual = "0.1.304", returned.String()
	}
	irutil.Report(pass, try, finding)
}

// findImplicitResult returns the result of lambda's expected type, or else its inferred result.
func findImplicitResult(lambda *ir.Node) ir.Type {
	for _, t := range []ir.Type{irutil.FindExpectedType(lambda), lambda.Type} {
		if ir.KindOf(t) == ir.FunctionType && !irutil.IsIndeterminate(t.Signature().Result) {
			return t.Signature().Result
		}
	}
	return nil
}

const preserveErrorConstraint = "propagate or handle the `Err`; do not discard it"

// findReturnType is the written return type of the function that a `?` leaves, or nil.
func findReturnType(try *ir.Node) ir.Type {
	return irutil.NodeType(irutil.FindEnclosingFunction(try).Child(ir.Result))
}

func cannotReturn(try *ir.Node) bool {
	if irutil.FindEnclosingFunction(try) == nil {
		return try.Enclosing(ir.Annotation) == nil
	}
	return isNonResult(findReturnType(try))
}

func isNonResult(t ir.Type) bool { return !irutil.IsIndeterminate(t) && t.Kind() != ir.ResultType }
