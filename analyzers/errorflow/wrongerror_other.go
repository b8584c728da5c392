package errorflow

import (
	"fmt"
	"slices"

	"github.com/surelint/surelint/analyzers/rule"
	"github.com/surelint/surelint/analyzers/rule/irutil"
	"github.com/surelint/surelint/frontend/cfg"
	"github.com/surelint/surelint/frontend/ir"
)

// findOtherError checks an error that is returned, wrapped or logged in the failure branch of another.
func findOtherError(pass *rule.Pass, use *ir.Node) (rule.Finding, bool) {
	branch := findBranch(use)
	failure, test := branch.findFailure()
	if failure == nil || pass.Text(failure.Span) == pass.Text(use.Span) || !isUsedInsteadOf(pass, use, failure, branch) {
		return rule.Finding{}, false
	}
	message := fmt.Sprintf("%s tests `%s`, but this reports `%s`", formatLine(pass, test), irutil.FormatExcerpt(pass, failure), irutil.FormatExcerpt(pass, use))
	if state, evidence := cfg.Of(pass).GraphAt(use).NilState(use); state == cfg.Nil {
		message += ", which has been nil since " + formatLine(pass, evidence)
	}
	return rule.Finding{Message: message, Fixes: reportTestedError(pass, use, failure, test)}, true
}

// isUsedInsteadOf reports whether use, in the branch where failure is non-nil, should have been failure.
func isUsedInsteadOf(pass *rule.Pass, use, failure *ir.Node, branch branch) bool {
	graph := cfg.Of(pass).GraphAt(use)
	state, evidence := graph.NilState(use)
	if state == cfg.Nil {
		// Returning a nil error that was assigned before the failure is wrong even if the failure is logged.
		isPropagated := use.Parent.Kind == ir.Return || isCauseParameter(use.Parent)
		return !branch.body.Span.Contains(evidence.Span) && (isPropagated || !isRepeatedIn(pass, branch.body, failure))
	}
	if len(branch.tests) > 1 || isRepeatedIn(pass, branch.body, failure) {
		return false
	}
	if isErrorGetter(use) || isErrorGetter(failure) {
		return isErrorGetter(use) && isErrorGetter(failure) && failure.Symbol.Address() != "context::Context.Err"
	}
	if !isOnlyTested(graph, failure) || branch.hasComment(pass) {
		return false
	}
	// An error that is never tested was created or passed in to be returned here.
	isTested := false
	for _, definition := range graph.ReachingDefinitions(use) {
		if definition.Target.Span.Start > failure.Span.Start {
			return false
		}
		isTested = isTested || slices.ContainsFunc(definition.Uses, isNilComparison)
	}
	if call := use.Enclosing(ir.Call, ir.Block); isLogCall(call) || isLogCall(call.Parent) {
		return isTested || graph.IsShared(use.Symbol)
	}
	// After a failed fallback, returning the original error is usual.
	return isTested && state != cfg.NonNil
}

// isOnlyTested reports whether failure is a variable whose assigned value has no other use.
func isOnlyTested(graph *cfg.Graph, failure *ir.Node) bool {
	return failure.Kind == ir.Ident && !slices.ContainsFunc(graph.ReachingDefinitions(failure), func(definition *cfg.Definition) bool {
		return definition.Value == nil || len(definition.Uses) > 1
	})
}

// isRepeatedIn reports whether body repeats the expression failure.
func isRepeatedIn(pass *rule.Pass, body, failure *ir.Node) bool {
	for n := range body.Preorder() {
		if n.Kind == failure.Kind && n.Symbol == failure.Symbol && pass.Text(n.Span) == pass.Text(failure.Span) {
			return true
		}
	}
	return false
}

// reportTestedError returns a fix that makes use name failure, which test compares with nil.
func reportTestedError(pass *rule.Pass, use, failure, test *ir.Node) []rule.Fix {
	if name := pass.Text(failure.Span); failure.Kind != ir.Call || isErrorGetter(failure) {
		return []rule.Fix{rule.Guess("report `"+name+"`", rule.Replace(use.Span, name))}
	}
	if test.Role != ir.Condition || test.Parent.Child(ir.Init) != nil || failure != test.First {
		return nil
	}
	return []rule.Fix{rule.Guess("bind the error that is tested", irutil.WrapNode(failure, use.Name+" := ", "; "+use.Name)...)}
}
