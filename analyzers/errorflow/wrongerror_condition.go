package errorflow

import (
	"fmt"
	"slices"

	"github.com/surelint/surelint/analyzers/rule"
	"github.com/surelint/surelint/analyzers/rule/irutil"
	"github.com/surelint/surelint/frontend/cfg"
	"github.com/surelint/surelint/frontend/ir"
)

// findWrongTest checks a comparison in which use is the left operand.
func findWrongTest(pass *rule.Pass, use *ir.Node, precedingCalls map[*ir.Node]*ir.Node) (rule.Finding, bool) {
	comparison := use.Parent
	if use.Kind != ir.Ident || use != comparison.First {
		return rule.Finding{}, false
	}
	if comparison.Last.Is(ir.Ident) && comparison.Last.Symbol == use.Symbol && !irutil.IsInTestFile(pass, use) {
		return rule.Finding{
			Span:    comparison.Span,
			Message: fmt.Sprintf("`%s` is compared with itself, so the outcome never changes", use.Name),
			Fixes:   []rule.Fix{rule.Guess("compare it with nil", rule.Replace(comparison.Last.Span, "nil"))},
		}, true
	}
	if !isNilComparison(use) {
		return rule.Finding{}, false
	}
	conditional := use.Enclosing(ir.If, ir.Block)
	if statement := precedingCalls[conditional]; statement != nil && !statement.Span.Contains(use.Span) {
		if finding, found := findStaleTest(pass, use, statement, conditional); found {
			return finding, true
		}
	}
	return findDeferredTest(pass, use)
}

// findStaleTest checks a conditional that tests use, although statement has just produced another error.
func findStaleTest(pass *rule.Pass, use, statement, conditional *ir.Node) (rule.Finding, bool) {
	call := statement.Child(ir.Value)
	target := irutil.GetChild(statement, ir.Target, ir.FailureIndex(call.Type))
	if target != nil && irutil.FindReference(conditional.Child(ir.Condition), target.Symbol) != nil {
		return rule.Finding{}, false
	}
	graph := cfg.Of(pass).GraphAt(use)
	state, evidence := graph.NilState(use)
	// A cleanup call often comes between a failing call and the test of its error.
	isCleanup := state == cfg.NonNil && statement.Kind == ir.ExprStmt && statement.Role != ir.Init
	isKnown := state != cfg.MaybeNil && !isCleanup && !statement.Span.Contains(evidence.Span) && !conditional.Span.Contains(evidence.Span)
	if !isKnown && !isOnlyReportedIn(graph.DefinitionAt(target), conditional, use) {
		return rule.Finding{}, false
	}
	finding := rule.Finding{Message: fmt.Sprintf("this tests `%s`, not the error from %s on %s", use.Name, formatOrigin(pass, call), formatLine(pass, call))}
	if isKnown {
		finding.Message += fmt.Sprintf("; `%s` has been %s since %s", use.Name, state, formatLine(pass, evidence))
	}
	switch {
	case target == nil:
		finding.Fixes = []rule.Fix{bindError(statement, call, use.Name)}
	case target.Symbol == nil:
		finding.Fixes = []rule.Fix{rule.Guess("assign the error to `"+use.Name+"`", rule.Replace(target.Span, use.Name))}
	default:
		name := pass.Text(target.Span)
		finding.Fixes = []rule.Fix{rule.Guess("test `"+name+"`", rule.Replace(use.Span, name))}
	}
	return finding, true
}

// isOnlyReportedIn reports whether the error of definition is never tested, and
// is used only in the body of conditional, which tests use instead. definition may be nil.
func isOnlyReportedIn(definition *cfg.Definition, conditional, use *ir.Node) bool {
	body := conditional.Child(ir.Body)
	isWholeCondition := use.Parent.Role == ir.Condition && use.Parent.Name == "!="
	if definition == nil || len(definition.Uses) == 0 || !isWholeCondition || irutil.FindReference(body.First, use.Symbol) != nil {
		return false
	}
	return !slices.ContainsFunc(definition.Uses, func(other *ir.Node) bool { return isNilComparison(other) || !body.Span.Contains(other.Span) })
}

// indexPrecedingCalls maps each `if` to its Init, or else to the statement before
// it, if that statement is or assigns a call that can fail.
func indexPrecedingCalls(pass *rule.Pass) map[*ir.Node]*ir.Node {
	statements := map[*ir.Node]*ir.Node{}
	for _, call := range pass.Nodes(ir.Call) {
		statement := call.Parent
		if call != statement.Child(ir.Value) || statement.Kind == ir.Return || statement.Has(ir.Deferred|ir.Spawned) {
			continue
		}
		conditional := statement.Next
		if statement.Role == ir.Init {
			conditional = statement.Parent
		}
		if conditional.Is(ir.If) && (statement.Role == ir.Init || conditional.Child(ir.Init) == nil) && ir.FailureIndex(call.Type) >= 0 && !isLogCall(call) {
			statements[conditional] = statement
		}
	}
	return statements
}

// findDeferredTest checks a deferred closure that tests use to learn whether its
// function failed, although a Return yields an error while use is nil.
func findDeferredTest(pass *rule.Pass, use *ir.Node) (rule.Finding, bool) {
	// A variable with a more specific name, or beside a named result, tracks only some failures deliberately.
	closure, comparison := cfg.EnclosingFunction(use), use.Parent
	if !cfg.IsDeferred(closure) || use.Name != "err" || comparison.Name != "!=" || comparison.Parent.Name == "||" {
		return rule.Finding{}, false
	}
	function, declaration := cfg.EnclosingFunction(closure), pass.Declaration(use.Symbol)
	isPlainLocal := declaration.Is(ir.BindingPattern) && cfg.EnclosingFunction(declaration) == function
	isAssignedInClosure := len(cfg.Of(pass).Graph(closure).ReachingDefinitions(use)) > 0
	if !isPlainLocal || isAssignedInClosure || !returnsError(function) || function.Child(ir.Result).Is(ir.Param) || function.Has(ir.Broken) {
		return rule.Finding{}, false
	}
	graph := cfg.Of(pass).Graph(function)
	for statement := range irutil.ListReturns(function) {
		if statement.Span.Start < closure.Span.End || statement.Last == nil || !closure.Enclosing(ir.Block).Span.Contains(statement.Span) {
			continue
		}
		failure, _ := findBranch(statement).findFailure()
		isFailure := cfg.InferNilState(statement.Last) == cfg.NonNil || failure.Is(ir.Ident) && irutil.FindReference(statement.Last, failure.Symbol) != nil
		if state, _ := graph.NilStateAt(use.Symbol, statement); isFailure && state == cfg.Nil {
			return rule.Finding{
				Message: fmt.Sprintf("the deferred function tests `%s`, which is still nil when %s returns an error", use.Name, formatLine(pass, statement)),
				Help:    "Test a named result, which every `return` assigns.",
				Fixes:   nameResult(pass, closure, use.Symbol),
			}, true
		}
	}
	return rule.Finding{}, false
}
