package errorflow

import (
	"fmt"
	"slices"
	"strings"

	"github.com/surelint/surelint/analyzers/rule"
	"github.com/surelint/surelint/analyzers/rule/irutil"
	"github.com/surelint/surelint/frontend/cfg"
	"github.com/surelint/surelint/frontend/ir"
)

// checkDereference reports the first dereference of result on a path where failure is untested or non-nil.
func checkDereference(pass *rule.Pass, graph *cfg.Graph, result, failure *cfg.Definition) bool {
	needsValue := slices.ContainsFunc(result.Uses, func(use *ir.Node) bool { return isDereferenced(use) || isConsumed(use, failure) })
	if !needsValue || isNeverNil(nonNilResults.Of(pass), result.Value, result.ResultIndex) {
		return false
	}
	var dereference, failedTest *ir.Node
	// The state is the test that found the error to be non-nil, or nil before any test.
	cfg.WalkNearby(graph, failure.Target, (*ir.Node)(nil), func(test *ir.Node, step cfg.Step) (*ir.Node, bool) {
		n := step.Node
		operand, state := step.NilTest()
		switch {
		case dereference != nil:
			return test, false
		case operand.Is(ir.Ident) && operand.Symbol == failure.Variable:
			return n, state == cfg.NonNil
		case step.Kind == cfg.True || step.Kind == cfg.False:
			// After a failure, any further condition may exclude it.
			return test, test == nil && irutil.FindReference(n, result.Variable) == nil
		case step.Kind == cfg.Write:
			return test, n.Symbol != result.Variable && n.Symbol != failure.Variable
		case n.Kind == ir.Ident && n.Symbol == result.Variable && (isDereferenced(n) || test == nil && isConsumed(n, failure)):
			dereference, failedTest = n, test
		case n.Kind == ir.Ident && n.Symbol == result.Variable:
			return test, isLogCall(n.Parent)
		case n.Kind == ir.Ident && n.Symbol == failure.Variable:
			return test, isNilComparison(n) || test != nil || isLogCall(n.Parent)
		case n.Kind == ir.Call && test != nil && n.Parent.Is(ir.ExprStmt) && isInTestedBranch(n, test):
			// An unknown call in the error branch may not return.
			return test, isLogCall(n) && !strings.Contains(strings.ToLower(pass.Text(n.First.Span)), "fatal") || n.Symbol.Address() == "net/http::Error"
		}
		return test, true
	})
	if dereference == nil {
		return false
	}
	statement, problem := result.Target.Parent, "before its error is tested"
	if failedTest != nil {
		problem = "on a path where the test on " + formatLine(pass, failedTest) + " has found an error"
	}
	irutil.Report(pass, dereference, rule.Finding{
		Message:  fmt.Sprintf("`%s` from %s on %s is used %s", result.Variable.Name, formatOrigin(pass, result.Value), formatLine(pass, result.Value), problem),
		Fixes:    insertErrorCheck(pass, statement.Span.End, statement, failure.Variable.Name, failure.Variable.Type),
		Declined: "what to do on failure is not determined",
	})
	return true
}

// isDereferenced reports whether use fails, or loses a deferred Close, when its value is nil.
func isDereferenced(use *ir.Node) bool {
	parent, kind := use.Parent, use.TypeKind()
	switch {
	case use.Role != ir.Operand:
		// `panic(result)` in place of `panic(err)` loses the cause.
		return parent.Has(ir.Panics) && kind == ir.PointerType
	case parent.Kind == ir.Index:
		return kind == ir.ArrayType && parent.Last.Kind == ir.Number && strings.HasPrefix(use.Type.String(), "[]")
	case parent.Kind == ir.Unary:
		return parent.Name == "*"
	case parent.Kind != ir.Member:
		return false
	case kind == ir.PointerType && parent.Symbol.Is(ir.MethodSymbol):
		// Many methods accept a nil receiver.
		return cfg.IsDeferred(parent.Parent) && parent.Name == "Close"
	}
	return kind == ir.PointerType || kind == ir.InterfaceType
}

// isConsumed reports whether use is the receiver or an argument of a call in the
// simple statement that follows the assignment of failure, and that statement ignores the error.
func isConsumed(use *ir.Node, failure *cfg.Definition) bool {
	call := irutil.FindMethodCall(use)
	if use.Role == ir.Argument {
		call = use.Parent
	}
	if call == nil || failure.ResultIndex != 1 || call.Symbol == nil || call.Symbol.Module == "" || isLogCall(call) || strings.HasPrefix(call.Symbol.Name, "Get") {
		return false
	}
	kind, statement := use.TypeKind(), call.Enclosing(ir.ExprStmt, ir.Let, ir.Assign, ir.Return)
	isObject := kind == ir.PointerType || kind == ir.RecordType || kind == ir.ArrayType && use.Type.Symbol() != nil
	return isObject && statement != nil && statement == failure.Target.Parent.Next && irutil.FindReference(statement, failure.Variable) == nil
}

// isInTestedBranch reports whether n is inside the `if` or switch that test belongs to.
func isInTestedBranch(n, test *ir.Node) bool {
	conditional := test.Enclosing(ir.If, ir.Match)
	return conditional != nil && conditional.Span.Contains(n.Span)
}
