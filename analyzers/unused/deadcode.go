package unused

import (
	"fmt"
	"strings"

	"github.com/surelint/surelint/analyzers/rule"
	"github.com/surelint/surelint/analyzers/rule/irutil"
	"github.com/surelint/surelint/frontend/cfg"
	"github.com/surelint/surelint/frontend/ir"
)

// DeadCode is E0108.
var DeadCode = rule.New(rule.Rule{
	Code:  "E0108",
	Name:  "deadcode",
	Title: "statement is unreachable",
	Explanation: "Statements follow one that never completes: a `return`, a `break`, an endless loop, or a call that " +
		"never returns, such as `os.Exit`, `log.Fatal`, `t.Fatal` or the project's wrapper of one. Consecutive unreachable " +
		"statements are reported once.\n\n" +
		"In Go a lone `panic` there is an assertion and is not reported. Nor are the exits that follow a call that never " +
		"returns, which the compiler may require, or the rest of a test after `t.Skip`.\n\n" +
		"Removal is a guess: the early exit may be the bug.",
	Help:    "Remove the statements, or move them before the exit.",
	Stage:   rule.Lint,
	WarnsIn: ir.Glyph | ir.Go,
	Fixes:   rule.GuessFixes,
	Nodes:   []ir.Kind{ir.Block},
	Needs:   cfg.Needs,
	Examples: []rule.Example{rule.GlyphExample(`module main

pub fn one() -> number {
  return 1
  print("done")
}
`, "return 1\n  print(\"done\")", "print(\"done\")\n  return 1"), rule.GoExample(`package main

func main() {
	return
	println("done")
}
`, "\treturn\n", "")},
	Run: checkDeadCode,
})

func checkDeadCode(pass *rule.Pass) {
	flow := cfg.Of(pass)
	exitCalls, sharedLines := findExitCalls(pass, flow), map[*ir.Node]string{}
	for fault := range pass.FaultsOf(ir.SharedLine) {
		sharedLines[fault.Node] = fault.Since
	}
	for _, block := range pass.Nodes(ir.Block) {
		for exit := block.First; exit != nil && exit.Next != nil && !block.Has(ir.Broken); exit = exit.Next {
			// This test avoids building a graph for most functions.
			if !exit.Has(ir.Diverges) && exitCalls[exit] == nil {
				continue
			}
			first, last := findUnreachableRun(flow.GraphAt(exit), exit)
			if first == nil || isDeliberate(flow, exit, exitCalls[exit], first, last) {
				continue
			}
			// In `return Order { id: 1 }` the braces parse as a statement, and the error is the type name.
			until, isSameLine := sharedLines[exit]
			if value := exit.Child(ir.Value); isSameLine && value != nil && value.Symbol.Is(ir.TypeSymbol) {
				continue
			}
			reason := "the statement before it never completes"
			if !exit.Has(ir.Diverges) && exitCalls[exit].Parent == exit {
				reason = fmt.Sprintf("`%s` never returns", irutil.FormatExcerpt(pass, exitCalls[exit].First))
			}
			span := ir.Span{Start: first.Span.Start, End: last.Span.End}
			pass.Report(rule.Finding{
				Until:    until,
				Span:     span,
				Message:  "this code is unreachable: " + reason,
				Fixes:    []rule.Fix{rule.Guess("remove the unreachable code", pass.FileAt(span.Start).Erase(span)...)},
				Declined: "the early exit may be the bug, rather than the code after it",
			})
		}
	}
}

// findExitCalls maps each statement to a call in it that never returns.
func findExitCalls(pass *rule.Pass, flow *cfg.Flow) map[*ir.Node]*ir.Node {
	calls := map[*ir.Node]*ir.Node{}
	for _, statement := range pass.Nodes(ir.ExprStmt) {
		call := statement.Child(ir.Value).Unparen()
		// A Glyph call whose type is `never` already has Diverges where the language counts it.
		if !call.Is(ir.Call) || call.TypeKind() == ir.NeverType || !flow.NeverReturns(call) || cfg.IsAssumedExit(call) {
			continue
		}
		for n := statement; n != nil && n.Kind != ir.Lambda && calls[n] == nil; n = n.Parent {
			calls[n] = call
			if n.Role == ir.Body && n.Parent.Is(ir.If) && n.Next == nil {
				break
			}
		}
	}
	return calls
}

// findUnreachableRun returns the unreachable statements directly after exit, if exit itself is reachable.
func findUnreachableRun(graph *cfg.Graph, exit *ir.Node) (first, last *ir.Node) {
	// A goto may be in text that did not parse.
	isUnreachable := func(n *ir.Node) bool { return n != nil && !n.Has(ir.JumpTarget) && !graph.IsReachable(n) }
	if !isUnreachable(exit.Next) || !graph.IsReachable(exit) {
		return nil, nil
	}
	for last = exit.Next; isUnreachable(last.Next); {
		last = last.Next
	}
	return exit.Next, last
}

// isDeliberate reports whether the statements from first to last are meant not
// to run after exit. exitCall is a call in exit that never returns, or nil.
func isDeliberate(flow *cfg.Flow, exit, exitCall, first, last *ir.Node) bool {
	if exit.Has(ir.Diverges) {
		return first == last && first.Child(ir.Value).Has(ir.Panics)
	}
	if strings.Contains(strings.ToLower(irutil.GetCalleeName(exitCall)), "skip") {
		return true
	}
	for n := first; n != last.Next; n = n.Next {
		if !n.Has(ir.Diverges) && !(n.Kind == ir.ExprStmt && flow.NeverReturns(n.First.Unparen())) {
			return false
		}
	}
	return true
}
