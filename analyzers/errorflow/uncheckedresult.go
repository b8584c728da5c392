package errorflow

import (
	"fmt"
	"slices"
	"strings"

	"golang.org/x/tools/go/analysis"

	"github.com/surelint/surelint/analyzers/rule"
	"github.com/surelint/surelint/analyzers/rule/irutil"
	"github.com/surelint/surelint/frontend/cfg"
	"github.com/surelint/surelint/frontend/ir"
)

// UncheckedResult is S0403.
var UncheckedResult = rule.New(rule.Rule{
	Code: "S0403", Name: "uncheckedresult", Title: "result is used although its call may have failed",
	Explanation: "A call that fails usually returns nil beside its error. The rule reports a result that is:\n\n" +
		"- dereferenced, indexed, passed to the next call or given a deferred `Close` before the error is tested;\n" +
		"- dereferenced in the error branch, or after an error branch that does not leave;\n" +
		"- used only where the call has failed, which suggests an inverted test.\n\n" +
		"A function of the project that never returns nil is exempt, and so is a result that is itself tested.",
	Help:      "Test the error first, and leave the function or skip the use when it is not nil.",
	Languages: ir.Go, WarnsIn: ir.Go, Fixes: rule.GuessFixes,
	Nodes: []ir.Kind{ir.Let, ir.Assign},
	Needs: rule.Needs{Requires: []*analysis.Analyzer{cfg.Analyzer, nonNilResults.Analyzer}},
	Examples: []rule.Example{rule.GoExample(`package main

import "os"

func size(name string) (int64, error) {
	info, err := os.Stat(name)
	return info.Size(), err
}

func main() { println(size("a")) }
`, "return info.Size(), err", "if err != nil {\n\t\treturn 0, err\n\t}\n\treturn info.Size(), nil")},
	Run: checkUncheckedResults,
})

func checkUncheckedResults(pass *rule.Pass) {
	for _, graph := range findGraphsWithErrors(pass) {
		for _, failure := range graph.Definitions() {
			// S0400 reports an error that nothing reads.
			if failure.ResultIndex == 0 || !isError(failure.Target) || !failure.Value.Is(ir.Call) || len(failure.Uses) == 0 || irutil.IsInTestFile(pass, failure.Target) {
				continue
			}
			for _, result := range findSiblings(graph, failure) {
				if checkInvertedTest(pass, graph, result, failure) || checkDereference(pass, graph, result, failure) {
					break
				}
			}
		}
	}
}

// checkInvertedTest reports a result that is used only in an error branch which ignores the error.
func checkInvertedTest(pass *rule.Pass, graph *cfg.Graph, result, failure *cfg.Definition) bool {
	// Logging the result does not indicate an inverted test, and a command's output is valid
	// after a failure.
	uses := slices.DeleteFunc(slices.Clone(result.Uses), func(use *ir.Node) bool {
		return isLogCall(use.Enclosing(ir.Call, ir.Block)) && use.Span.Start < findFirstTest(failure)
	})
	isOutput := strings.HasSuffix(irutil.GetCalleeName(result.Value), "Output")
	if len(uses) == 0 || isOutput || slices.ContainsFunc(uses, isNilComparison) || failure.ResultIndex != 1 || result.Escapes {
		return false
	}
	_, test := graph.NilStateAt(failure.Variable, uses[0])
	if !test.Is(ir.Binary) || !test.Enclosing(ir.If, ir.Block).Is(ir.If) {
		return false
	}
	conditional := test.Enclosing(ir.If)
	if irutil.FindReference(conditional.Child(ir.Body), failure.Variable) != nil || irutil.FindReference(conditional.Child(ir.Alternative), failure.Variable) != nil {
		return false
	}
	// A bool result may tell the error branch how to handle the error.
	isFlag := result.Target.TypeKind() == ir.BoolType && conditional.Child(ir.Body).Has(ir.Diverges)
	if isFlag || irutil.HasComment(pass, conditional.Span.Start, uses[0].Span.Start) {
		return false
	}
	for _, use := range uses {
		state, evidence := graph.NilStateAt(failure.Variable, use)
		if state != cfg.NonNil || evidence != test || len(graph.ReachingDefinitions(use)) != 1 || !conditional.Span.Contains(use.Span) && len(failure.Uses) > 1 {
			return false
		}
	}
	inverse := map[string]string{"!=": "==", "==": "!="}[test.Name]
	irutil.Report(pass, test, rule.Finding{
		Message: fmt.Sprintf("`%s` from %s is used only on %s, where the call has failed",
			result.Variable.Name, formatOrigin(pass, result.Value), formatLine(pass, uses[0])),
		Help:     "Invert the test, so that the result is used when the call succeeds.",
		Fixes:    []rule.Fix{rule.Guess("invert the test", rule.Replace(test.NameSpan, inverse))},
		Declined: "the call may return a partial result",
	})
	return true
}

// findFirstTest returns the position of the first comparison of failure with nil, or 0.
func findFirstTest(failure *cfg.Definition) ir.Pos {
	if index := slices.IndexFunc(failure.Uses, isNilComparison); index >= 0 {
		return failure.Uses[index].Span.Start
	}
	return 0
}
