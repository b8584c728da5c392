package effects

import (
	"fmt"

	"github.com/surelint/surelint/analyzers/rule"
	"github.com/surelint/surelint/analyzers/rule/irutil"
	"github.com/surelint/surelint/frontend/ir"
)

// Unawaited is E0238.
var Unawaited = rule.New(rule.Rule{
	Code: "E0238", Name: "unawaited", Title: "async call is never awaited",
	Explanation: "Calling an async function only starts it. Unless something waits, the program goes on before the work is done " +
		"and a failure is lost. The promise may be awaited, returned from an async function, " +
		"bound by an unannotated `let` that is read later, or passed to a function with no known signature.\n\n" +
		"Using it as if it were the result is always an error; discarding it is an error from Glyph 0.1.154 on. " +
		"Adding `await` is a guess, since it changes the order of execution.",
	Help:  "Wait for it with `await`, or run it in the background with `task.detach`.",
	Stage: rule.Typecheck, Languages: ir.Glyph, Fixes: rule.GuessFixes,
	Supersedes: []string{mismatch, argumentMismatch},
	Nodes:      []ir.Kind{ir.Call}, Faults: []*ir.FaultKind{ir.TypeMismatch, ir.ArgumentMismatch},
	Examples: []rule.Example{rule.GlyphExample(`module main

pub async fn finish(save: async fn() -> void) -> void {
  save()
  print("saved")
}
`, "  save()", "  await save()")},
	Run: checkUnawaited,
})

// The codes that report a promise where another type is expected.
const (
	mismatch         = "E0204"
	argumentMismatch = "E0211"
)

func checkUnawaited(pass *rule.Pass) {
	var rejected map[*ir.Node]bool
	for fault := range pass.FaultsOf(ir.TypeMismatch, ir.ArgumentMismatch) {
		if !irutil.LacksAwait(fault) {
			continue
		}
		if rejected == nil {
			rejected = map[*ir.Node]bool{}
		}
		rejected[fault.Node.Unparen()] = true
		finding := newUnawaitedFinding(pass, fault.Node, fault.Actual)
		finding.Span, finding.Fault, finding.Expected, finding.Supersedes = fault.Span, fault, irutil.FormatType(fault.Expected), mismatch
		if fault.Kind == ir.ArgumentMismatch {
			finding.Supersedes = argumentMismatch
		}
		pass.Report(finding)
	}

	// bound has the calls that a `let` holds, until its name is read.
	var bound map[*ir.Symbol]*ir.Node
	reportUnawaited := func(value *ir.Node) {
		if !rejected[value] {
			finding := newUnawaitedFinding(pass, value, value.Type)
			if value.Parent.Kind != ir.Try { // TypeScript has always rejected `?` on one.
				finding.Since = "0.1.154"
			}
			irutil.Report(pass, value, finding)
		}
	}
	for _, call := range pass.Nodes(ir.Call) {
		if call.TypeKind() != ir.PromiseType {
			continue
		}
		if at := findValueUse(call); !isAwaitable(at) {
			reportUnawaited(call)
		} else if at.Parent.Kind == ir.Let && !at.Parent.Parent.Has(ir.Broken) && at.Parent.Parent.Kind != ir.Root {
			if bound == nil {
				bound = map[*ir.Symbol]*ir.Node{}
			}
			bound[at.Parent.Child(ir.Target).Symbol] = call
		}
	}
	if bound == nil {
		return
	}
	for _, ident := range pass.Nodes(ir.Ident) {
		if _, promise := bound[ident.Symbol]; promise && ident.Role != ir.Target {
			bound[ident.Symbol] = nil
			if ident.TypeKind() == ir.PromiseType && !isAwaitable(findValueUse(ident)) {
				reportUnawaited(ident)
			}
		}
	}
	for _, call := range bound {
		if call != nil {
			reportUnawaited(call)
		}
	}
}

// findValueUse returns the outermost expression whose value is n's, through
// parentheses and the arms and blocks that end in n.
func findValueUse(n *ir.Node) *ir.Node {
	for {
		n = irutil.IncludeParens(n)
		switch parent := n.Parent; {
		case parent.Kind == ir.Arm && n.Role == ir.Body:
			n = parent.Parent
		case parent.Kind == ir.ExprStmt && irutil.IsLastStatement(parent) && !parent.Has(ir.Mut|ir.Deferred) && parent.Parent.Parent.Is(ir.Arm):
			n = parent.Parent
		default:
			return n
		}
	}
}

// isAwaitable reports whether the promise n is awaited, or is stored or passed
// where it can be awaited later.
func isAwaitable(n *ir.Node) bool {
	if ir.KindOf(irutil.FindExpectedType(n)) == ir.PromiseType {
		return true
	}
	switch parent := n.Parent; parent.Kind {
	case ir.Await, ir.New, ir.Annotation:
		return true
	case ir.Let:
		return parent.Child(ir.Declared) == nil && parent.Child(ir.Target).Is(ir.BindingPattern)
	case ir.Return, ir.ExprStmt:
		function := irutil.FindEnclosingFunction(n)
		return irutil.IsReturned(n) && function.Has(ir.Async) && (parent.Kind == ir.Return || function.Child(ir.Result).TypeKind() != ir.VoidType)
	case ir.Array:
		return parent.Role == ir.Argument && irutil.TypeArgument(irutil.FindExpectedType(parent), 0) == nil || ir.KindOf(irutil.TypeArgument(irutil.FindExpectedType(parent), 0)) == ir.PromiseType
	case ir.Call:
		if n.Role == ir.Argument {
			return irutil.IsIndeterminate(irutil.FindExpectedType(n)) && ir.KindOf(irutil.FindExpectedType(n)) != ir.ParameterType
		}
	default:
	}
	// `await` reaches the call at the head of its operand.
	for n.Role == ir.Operand || n.Role == ir.Callee || n.Role == ir.Left {
		n = n.Parent
		if n.Kind == ir.Await {
			return true
		}
	}
	return false
}

func newUnawaitedFinding(pass *rule.Pass, value *ir.Node, promise ir.Type) rule.Finding {
	finding := rule.Finding{
		Message: fmt.Sprintf("`%s` is never awaited", irutil.FormatExcerpt(pass, value)),
		Actual:  promise.String(), Cause: value.Symbol,
		Constraints: []string{"preserve the result: `let _ =` does not await the call, and loses its error"},
		Declined:    "adding `await` changes the order of execution",
	}
	if irutil.FindEnclosingFunction(value).Has(ir.Async) {
		edits := ir.Insertion(value.Span.Start, "await ")
		if value.Role == ir.Left || value.Role == ir.Right || value.Role == ir.Operand && value.Parent.Kind == ir.Unary {
			edits = irutil.WrapNode(value, "(await ", ")")
		}
		finding.Fixes = []rule.Fix{rule.Guess("await it", edits...)}
	} else {
		finding.Help = "Make this function `async` and `await` the call, or run it in the background with `task.detach`."
	}
	return finding
}
