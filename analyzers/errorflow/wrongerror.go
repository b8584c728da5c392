package errorflow

import (
	"slices"

	"github.com/surelint/surelint/analyzers/rule"
	"github.com/surelint/surelint/analyzers/rule/irutil"
	"github.com/surelint/surelint/frontend/cfg"
	"github.com/surelint/surelint/frontend/ir"
)

// WrongError is S0402.
var WrongError = rule.New(rule.Rule{
	Code: "S0402", Name: "wrongerror", Title: "the wrong error is tested or reported",
	Explanation: "Several errors are in scope, and the code names the wrong one. The rule reports:\n\n" +
		"- a branch that tests one error, and returns, wraps or logs another without mentioning the first;\n" +
		"- an error that is nil on every path, used as a cause or returned from a failure branch;\n" +
		"- a test of an error whose value is already known, just after a call whose own error it does not test;\n" +
		"- a deferred function that tests a local variable, although a `return` yields an error without assigning it;\n" +
		"- `fmt.Errorf` around an error that was never tested;\n" +
		"- an error compared with itself.",
	Help:      "Name the error that this branch is about, or create one that describes the failure.",
	Languages: ir.Go, WarnsIn: ir.Go, Fixes: rule.GuessFixes,
	Nodes: []ir.Kind{ir.Block}, Needs: cfg.Needs,
	Examples: []rule.Example{rule.GoExample(`package main

import "os"

func replace(from, to string) error {
	err := os.Rename(from, to)
	if err != nil {
		return err
	}
	if chmodErr := os.Chmod(to, 0o600); chmodErr != nil {
		return err
	}
	return nil
}

func main() { println(replace("a", "b")) }
`, "return err\n\t}\n\treturn nil", "return chmodErr\n\t}\n\treturn nil")},
	Run: checkWrongErrors,
})

func checkWrongErrors(pass *rule.Pass) {
	precedingCalls := indexPrecedingCalls(pass)
	// One bug often repeats within a block, as in a log line and a return.
	isReportedIn := map[*ir.Node]bool{}
	for _, use := range slices.Concat(pass.Nodes(ir.Ident), pass.Nodes(ir.Call)) {
		if !isLocalError(use) && !isErrorGetter(use) || cfg.EnclosingFunction(use).Has(ir.Broken) {
			continue
		}
		var finding rule.Finding
		var found bool
		if block := use.Enclosing(ir.Block); use.Parent.Kind == ir.Binary {
			finding, found = findWrongTest(pass, use, precedingCalls)
		} else if isReported(use) && !isReportedIn[block] {
			finding, found = findWrongReport(pass, use)
			isReportedIn[block] = found
		}
		if found {
			finding.Declined = "which error is meant is not determined"
			irutil.Report(pass, use, finding)
		}
	}
}

// findWrongReport checks an error that is returned, wrapped or logged.
func findWrongReport(pass *rule.Pass, use *ir.Node) (rule.Finding, bool) {
	if finding, found := findOtherError(pass, use); found || irutil.IsInTestFile(pass, use) {
		return finding, found
	}
	if finding, found := findNilCause(pass, use); found {
		return finding, true
	}
	if finding, found := findUntestedWrap(pass, use); found {
		return finding, true
	}
	return findSharedBranch(pass, use)
}

// isErrorGetter reports whether n is a call such as `rows.Err()`.
func isErrorGetter(n *ir.Node) bool {
	return n.Is(ir.Call) && irutil.GetCalleeName(n) == "Err" && n.Child(ir.Argument) == nil && isError(n)
}

// isReported reports whether use is returned, passed on, stored in a literal, sent, or
// has its Error method called.
func isReported(use *ir.Node) bool {
	parent := use.Parent
	isSent := parent.Kind == ir.Other && parent.Name == "send"
	return parent.Kind == ir.Return || use.Role == ir.Argument || parent.Kind == ir.Entry || isSent || use.Selected() == "Error"
}
