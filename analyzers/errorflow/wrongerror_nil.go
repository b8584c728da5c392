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

// findNilCause checks an error that is nil on every path to a use that requires a non-nil error.
func findNilCause(pass *rule.Pass, use *ir.Node) (rule.Finding, bool) {
	state, evidence := cfg.Of(pass).GraphAt(use).NilState(use)
	branch := findBranch(use)
	if state != cfg.Nil || !requiresNonNilError(pass, use, branch, evidence) {
		return rule.Finding{}, false
	}
	finding := rule.Finding{Message: fmt.Sprintf("`%s` is used as a failure, but it has been nil since %s", use.Name, formatLine(pass, evidence))}
	if evidence.Name == "==" && branch.body != nil && evidence.Parent == branch.body.Parent {
		finding.Fixes = []rule.Fix{rule.Guess("invert the test", rule.Replace(evidence.NameSpan, "!="))}
	}
	return finding, true
}

// requiresNonNilError reports whether the use of a nil error makes sense only for a non-nil one.
func requiresNonNilError(pass *rule.Pass, use *ir.Node, branch branch, evidence *ir.Node) bool {
	consumer := use.Parent
	// The arguments of a deferred call are evaluated at the `defer`, before the error is assigned.
	isEvaluatedEarly := cfg.IsDeferred(consumer) && use.Symbol.Has(ir.Reassigned)
	if use.Selected() == "Error" || isCauseParameter(consumer) || isEvaluatedEarly {
		return true
	}
	// The remaining forms are valid on the success path, so they are reported only in a
	// branch after the nil test or assignment.
	statement := use.Enclosing(ir.Return, ir.ExprStmt, ir.Assign, ir.Let)
	if branch.body == nil || statement == nil || statement.Parent != branch.body || evidence.Span.Start > branch.body.Span.Start {
		return false
	}
	isFirst := statement == branch.body.First
	if consumer.Kind == ir.Call {
		return describesFailure(consumer) && (isError(consumer) && isFirst || isLogCall(consumer))
	}
	isGuardClause := consumer.Kind == ir.Return && isFirst && branch.body.Role == ir.Body && branch.body.Parent.Is(ir.If)
	if !isGuardClause || branch.hasComment(pass) {
		return false
	}
	for value := consumer.First; value != use; value = value.Next {
		if !isPlaceholder(value) {
			return false
		}
	}
	returnsNoResult := consumer.First != use && !documentsNilResult(pass, use)
	return returnsNoResult || evidence.Parent == branch.body.Parent && isInverted(pass, use)
}

// isCauseParameter reports whether call is a library function that is useless with a nil error.
func isCauseParameter(call *ir.Node) bool {
	return slices.Contains([]string{
		"fmt::Errorf", "errors::Is", "errors::As", "errors::AsType", "errors::Unwrap", "os::IsNotExist", "os::IsExist", "os::IsPermission", "os::IsTimeout",
	}, call.Symbol.Address()) || call.Has(ir.Panics)
}

// describesFailure reports whether call wraps its error or has a message that announces one.
func describesFailure(call *ir.Node) bool {
	if name := irutil.GetCalleeName(call); strings.HasPrefix(name, "Wrap") && call.Count(ir.Argument) > 1 || strings.HasPrefix(strings.ToLower(name), "fatal") {
		return true
	}
	for argument := range call.Children(ir.Argument) {
		if argument.Kind == ir.String && containsAny(strings.ToLower(argument.Name), "fail", "unable", "cannot", "can't", "could not", "couldn't", "invalid", "error ") {
			return true
		}
	}
	return false
}

// isInverted reports whether the error that use returns under `== nil` has no other use than that test.
func isInverted(pass *rule.Pass, use *ir.Node) bool {
	definitions := cfg.Of(pass).GraphAt(use).ReachingDefinitions(use)
	return len(definitions) == 1 && len(definitions[0].Uses) == 2 && use.Enclosing(ir.For, ir.Loop) == nil
}

// documentsNilResult reports whether the doc comment of the function around n mentions nil.
func documentsNilResult(pass *rule.Pass, n *ir.Node) bool {
	return strings.Contains(pass.FileAt(n.Span.Start).DocComment(cfg.EnclosingFunction(n)), "nil")
}

// findUntestedWrap checks a returned fmt.Errorf that wraps the error of the previous statement without a test.
func findUntestedWrap(pass *rule.Pass, use *ir.Node) (rule.Finding, bool) {
	statement := use.Parent.Parent
	if !irutil.IsLibrary(use.Parent.Symbol, "fmt", "Errorf") || !statement.Is(ir.Return) || findBranch(use).body != nil {
		return rule.Finding{}, false
	}
	definitions := cfg.Of(pass).GraphAt(use).ReachingDefinitions(use)
	if len(definitions) != 1 || len(definitions[0].Uses) != 1 || definitions[0].Target.Parent.Next != statement {
		return rule.Finding{}, false
	}
	// Calls such as ListenAndServe return only when they fail.
	call := definitions[0].Value
	if !call.Is(ir.Call) || containsAny(irutil.GetCalleeName(call), "Serve", "Run", "Wait", "Exec") || isConstructor(call) {
		return rule.Finding{}, false
	}
	return rule.Finding{
		Message: fmt.Sprintf("`%s` from %s on %s is wrapped without a test, so success is reported as a failure", use.Name, formatOrigin(pass, call), formatLine(pass, call)),
		Help:    "Wrap the error only if it is not nil.",
	}, true
}

// findSharedBranch checks `if err != nil || other { return nil, err }`, which returns two nils when only other holds.
func findSharedBranch(pass *rule.Pass, use *ir.Node) (rule.Finding, bool) {
	statement := use.Parent
	if statement.Kind != ir.Return || !cfg.IsNil(statement.First) || statement.First.Next != use {
		return rule.Finding{}, false
	}
	branch := findBranch(use)
	if len(branch.tests) != 1 || branch.tests[0].Node.Name != "||" || branch.body.First != statement {
		return rule.Finding{}, false
	}
	test, other := branch.tests[0].Node.First, branch.tests[0].Node.Last
	if irutil.FindReference(test, use.Symbol) == nil {
		test, other = other, test
	}
	operand, state := cfg.Step{Kind: cfg.True, Node: test}.NilTest()
	if state != cfg.NonNil || operand.Symbol != use.Symbol || irutil.FindReference(other, use.Symbol) != nil {
		return rule.Finding{}, false
	}
	// Passing on an absent or empty result is deliberate.
	result := ir.KindOf(irutil.SplitTuple(cfg.EnclosingFunction(use).ResultType())[0])
	testsForEmpty := other.Kind == ir.Binary && (cfg.IsNil(other.Last) || other.Last.Kind == ir.Number)
	if result != ir.PointerType && result != ir.InterfaceType || testsForEmpty || branch.hasComment(pass) || documentsNilResult(pass, use) {
		return rule.Finding{}, false
	}
	return rule.Finding{
		Message: fmt.Sprintf("`%s` is nil when only `%s` on %s holds, so this returns neither a result nor an error", use.Name, irutil.FormatExcerpt(pass, other), formatLine(pass, other)),
		Help:    "Test the two conditions separately, and create an error for the second.",
	}, true
}
