// Package examples runs the tests in @example and @doc annotations.
//
// The rules share one evaluation of each module, in which every example ends as
// passed, failed or not run. Evaluation has no side effects and is limited by
// step and memory budgets: see package interpreter.
package examples

import (
	"slices"
	"strings"
	"sync"

	"golang.org/x/tools/go/analysis"

	"github.com/surelint/surelint/analyzers/rule"
	"github.com/surelint/surelint/frontend/glyph/interpreter"
	"github.com/surelint/surelint/frontend/ir"
)

// Rules are the family's analyzers.
var Rules = []*analysis.Analyzer{
	FalseExample, FailedDoc, BadExample, BadTest, NotRun, CommentedExample,
}

// evaluation holds the results of a module's examples.
type evaluation struct {
	results []interpreter.Result
	// invalidCount is the number of tests that E0402 or E0403 reports, which have
	// no result.
	invalidCount int
	countOnce    sync.Once
}

var (
	sharedEvaluation = rule.NewShared("exampleverdicts", rule.Needs{}, evaluate)
	needs            = rule.Needs{Requires: []*analysis.Analyzer{sharedEvaluation.Analyzer}}
	annotationKinds  = []ir.Kind{ir.Annotation}
)

func evaluate(pass *rule.Pass) *evaluation {
	isInvalid := map[*ir.Node]bool{}
	for fault := range pass.FaultsOf(ir.UnparsableExample) {
		isInvalid[fault.Node] = true
	}
	for _, try := range findTriesOutsideFunctions(pass.Unit) {
		isInvalid[try.Enclosing(ir.Annotation)] = true
	}
	evaluated := &evaluation{}
	var tests []*ir.Node
	for _, annotation := range pass.Nodes(ir.Annotation) {
		if isInvalid[annotation] {
			evaluated.invalidCount += len(listTests(annotation))
		} else {
			tests = append(tests, listTests(annotation)...)
		}
	}
	if len(tests) > 0 {
		evaluated.results = interpreter.Run(pass.Unit, tests)
	}
	return evaluated
}

func listTests(annotation *ir.Node) []*ir.Node {
	if annotation.Name == "example" {
		return slices.Collect(annotation.Children(ir.Value))
	}
	return slices.Collect(annotation.Children(ir.Body))
}

// filterResults returns the results with the given outcome. The first rule that
// calls it for a unit also records the counts, so the summary does not depend
// on which rules are selected.
func filterResults(pass *rule.Pass, outcome interpreter.Outcome) []interpreter.Result {
	recordCounts(pass)
	return slices.DeleteFunc(slices.Clone(sharedEvaluation.Of(pass).results), func(v interpreter.Result) bool { return v.Outcome != outcome })
}

func recordCounts(pass *rule.Pass) {
	evaluated := sharedEvaluation.Of(pass)
	evaluated.countOnce.Do(func() {
		counts := [...]int{interpreter.NotRun: evaluated.invalidCount, interpreter.Passed: 0, interpreter.Failed: 0}
		for _, result := range evaluated.results {
			counts[result.Outcome]++
		}
		if len(evaluated.results)+evaluated.invalidCount > 0 {
			pass.Count("examples passed", counts[interpreter.Passed])
			pass.Count("examples failed", counts[interpreter.Failed])
			pass.Count("examples not run", counts[interpreter.NotRun])
		}
	})
}

// newFailureFinding returns the finding for a test that ran and failed.
func newFailureFinding(result interpreter.Result, span ir.Span, message string) rule.Finding {
	if result.Path != "" {
		message += "; they first differ at `" + result.Path + "`"
	}
	return rule.Finding{
		Span:     span,
		Message:  message,
		Cause:    getAnnotatedSymbol(result.Test.Parent),
		Expected: result.Expected,
		Actual:   result.Actual,
		Constraints: []string{
			"fix the function, or justify changing the expected value; do not delete or weaken the example",
		},
		Declined: "either the code or the example may be wrong",
	}
}

// getAnnotatedSymbol returns the symbol of the declaration that annotation is
// attached to.
func getAnnotatedSymbol(annotation *ir.Node) *ir.Symbol {
	if annotation.Parent.Kind == ir.Let {
		if target := annotation.Parent.Child(ir.Target); target != nil {
			return target.Symbol
		}
	}
	return annotation.Parent.Symbol
}

// truncate shortens text to 80 characters and an ellipsis.
func truncate(text string) string {
	const maxLength = 80
	if runes := []rune(text); len(runes) > maxLength {
		return string(runes[:maxLength]) + "…"
	}
	return text
}

func quoteSource(unit *ir.Unit, n *ir.Node) string {
	return "`" + truncate(strings.Join(strings.Fields(unit.Text(n.Span)), " ")) + "`"
}
