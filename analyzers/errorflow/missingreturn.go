package errorflow

import (
	"fmt"
	"slices"

	"golang.org/x/tools/go/analysis"

	"github.com/surelint/surelint/analyzers/rule"
	"github.com/surelint/surelint/analyzers/rule/irutil"
	"github.com/surelint/surelint/frontend/cfg"
	"github.com/surelint/surelint/frontend/ir"
)

// MissingReturn is S0404.
var MissingReturn = rule.New(rule.Rule{
	Code: "S0404", Name: "missingreturn", Title: "handler continues after an error response",
	Explanation: "`http.Error` only writes the response. Without a `return` the handler continues to process the request that it has just rejected, " +
		"and appends a second response to the first.\n\n" +
		"An error response is `http.Error`, `http.NotFound`, a call that takes a status of 400 or more together with the response writer " +
		"or a framework's context, or a function of the project that makes one of those calls on every path. " +
		"Logging and cleanup after the response are not reported.",
	Help:      "Return after writing the error response.",
	Languages: ir.Go, WarnsIn: ir.Go, Fixes: rule.GuessFixes,
	Nodes: []ir.Kind{ir.ExprStmt},
	Needs: rule.Needs{Requires: []*analysis.Analyzer{cfg.Analyzer, errorResponses.Analyzer}},
	Examples: []rule.Example{rule.GoExample(`package main

import "net/http"

func reset(w http.ResponseWriter, r *http.Request) {
	if r.Method != http.MethodPost {
		http.Error(w, "use POST", http.StatusMethodNotAllowed)
	}
	w.WriteHeader(http.StatusNoContent)
}

func main() { http.HandleFunc("/reset", reset) }
`, "NotAllowed)\n", "NotAllowed)\n\t\treturn\n")},
	Run: checkMissingReturns,
})

func checkMissingReturns(pass *rule.Pass) {
	responses, reported := errorResponses.Of(pass), map[*ir.Node]bool{}
	for _, statement := range pass.Nodes(ir.ExprStmt) {
		call := statement.Child(ir.Value)
		if !call.Is(ir.Call) || statement.Has(ir.Deferred|ir.Spawned) || irutil.IsInTestFile(pass, call) || !writesErrorResponse(responses, call) {
			continue
		}
		branch := findBranch(statement)
		// A `continue` or `goto` says explicitly what comes next.
		if branch.body == nil || branch.body.Last.Is(ir.Continue) || branch.body.Last.Is(ir.Goto) || cfg.EnclosingFunction(call).Has(ir.Broken) {
			continue
		}
		next := findContinuation(pass, call, branch)
		if next == nil {
			continue
		}
		// One `return` fixes all the responses in one outer conditional.
		outer := branch.body
		for !outer.Parent.Span.Contains(next.Span) {
			outer = outer.Parent
		}
		if !reported[outer] {
			reported[outer] = true
			irutil.Report(pass, call, rule.Finding{
				Message:  fmt.Sprintf("%s writes an error response, and the handler continues with %s on %s", formatOrigin(pass, call), formatOrigin(pass, next), formatLine(pass, next)),
				Fixes:    insertReturn(pass, branch.body),
				Declined: "some of what follows may be meant to run after a failure too",
			})
		}
	}
}

// findContinuation returns the first call after branch that continues to handle the
// request although response has rejected it.
func findContinuation(pass *rule.Pass, response *ir.Node, branch branch) (next *ir.Node) {
	graph, responses := cfg.Of(pass).GraphAt(response), errorResponses.Of(pass)
	// After a bare status, the code that follows may write the body.
	isHeaderOnly := irutil.GetCalleeName(response) == "WriteHeader" && response.Parent.Next == nil
	if failure, _ := branch.findFailure(); isHeaderOnly && failure != nil && response.Parent == branch.body.First {
		isHeaderOnly = false
	}
	graph.SearchNearby(response, func(step cfg.Step) bool {
		n := step.Node
		if next != nil || branch.body.Span.Contains(n.Span) {
			// A flag set in the branch can guard the rest of the handler.
			return next == nil && (step.Kind != cfg.Write || n.Kind == ir.BindingPattern)
		}
		if step.Kind != cfg.Evaluate || n.Kind != ir.Call || cfg.IsDeferred(n) {
			return true
		}
		if setsStatus(n) || writesErrorResponse(responses, n) || !isHeaderOnly && (usesResponseWriter(n) || isRequestHandlingCall(n)) && isBeforeResponse(graph, responses, n) {
			next = n
		}
		return true
	})
	return next
}

// isBeforeResponse reports whether some path reaches call with no response
// written. After alternatives that each respond, only a second response is reported.
func isBeforeResponse(graph *cfg.Graph, responses *responseTable, call *ir.Node) bool {
	isReached := false
	graph.SearchNearby(nil, func(step cfg.Step) bool {
		n := step.Node
		isReached = isReached || n == call
		return !isReached && (n.Kind != ir.Call || !setsStatus(n) && !writesErrorResponse(responses, n) && irutil.GetCalleeName(n) != "ServeHTTP")
	})
	return isReached
}

var cleanupNames = []string{"Close", "Unlock", "RUnlock", "Done", "Inc", "Observe", "End", "Finish", "Stop", "Remove", "RemoveAll"}

// isRequestHandlingCall reports whether call is a statement or an assigned value, and neither logs nor cleans up.
func isRequestHandlingCall(call *ir.Node) bool {
	isCleanup := slices.Contains(cleanupNames, irutil.GetCalleeName(call))
	return call.Role == ir.Value && call.Parent.Kind != ir.Entry && call.Symbol != nil && call.Symbol.Module != "" && !isLogCall(call) && !isCleanup
}

// insertReturn returns a fix that ends body with `return`, if its function has no results.
func insertReturn(pass *rule.Pass, body *ir.Node) []rule.Fix {
	if irutil.FindEnclosingFunction(body).Child(ir.Result) != nil || body.Last.Has(ir.Diverges) {
		return nil
	}
	file, last := pass.FileAt(body.Span.Start), body.Last
	return []rule.Fix{rule.Guess("return after the response", rule.Insert(file.LineEnd(last.Span.End), file.Newline()+file.Indent(last.Span.Start)+"return"))}
}
