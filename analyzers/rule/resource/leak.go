package resource

import (
	"slices"
	"strings"

	"golang.org/x/tools/go/analysis"

	"github.com/surelint/surelint/analyzers/rule"
	"github.com/surelint/surelint/analyzers/rule/irutil"
	"github.com/surelint/surelint/frontend/cfg"
	"github.com/surelint/surelint/frontend/ir"
)

// Requirements are the analyzers that a caller of [FindLeaks] must require.
var Requirements = []*analysis.Analyzer{cfg.Analyzer, Opens.Analyzer, Keeps.Analyzer}

// Leak is a resource that is still open where its variable is overwritten or goes out of scope.
type Leak struct {
	Definition *cfg.Definition
	// Exit is the Return, the function whose end is reached, or the target that overwrites the variable.
	Exit *ir.Node
	// IsNeverReleased is set when no path closes the resource or lets it escape.
	IsNeverReleased bool
	// CloseCall is the source text of a call that closes the resource.
	CloseCall string
}

// FindLeaks returns one leak for each resource that has one. It skips tests, the
// function main and the error returns of package main, where the process ends soon after.
func FindLeaks(pass *rule.Pass) []Leak {
	var leaks []Leak
	for _, call := range pass.Nodes(ir.Call) {
		statement := call.Parent
		if call.Role != ir.Value || statement.Kind != ir.Let && statement.Kind != ir.Assign || call.Symbol == nil || call.Symbol.Object == nil {
			continue
		}
		target := irutil.GetChild(statement, ir.Target, irutil.FindChildIndex(call))
		if target == nil || target.Kind == ir.Member || !target.Symbol.Has(ir.Local) || irutil.IsInTestFile(pass, call) || !isCloser(target.Type) {
			continue
		}
		graph := cfg.Of(pass).GraphAt(call)
		definition := graph.DefinitionAt(target)
		if definition == nil || definition.Escapes || graph.Function.Has(ir.Broken) || graph.Function.Name == "main" || !mustBeClosed(pass, definition) {
			continue
		}
		leak, found := findLeak(classifier{Keeps.Of(pass), graph}, definition)
		if !found || isResponse(target.Type) && mentionsHead(graph.Function) {
			continue
		}
		// Alternative calls that assign one variable are reported once.
		if last := len(leaks) - 1; last >= 0 && leaks[last].Exit == leak.Exit && leaks[last].Definition.Variable == definition.Variable {
			continue
		}
		endsProgram := pass.Analysis.Pkg.Name() == "main" && leak.Exit.Kind == ir.Return && leak.Exit.Last.TypeKind() == ir.ErrorType
		if leak.IsNeverReleased || !endsProgram {
			leaks = append(leaks, leak)
		}
	}
	return leaks
}

// mustBeClosed reports whether definition holds a new resource. For a fallible
// callee with no fact, the evidence is its name or a Close on another path.
func mustBeClosed(pass *rule.Pass, definition *cfg.Definition) bool {
	call := definition.Value
	// A function among the results closes the resource.
	if slices.ContainsFunc(irutil.SplitTuple(call.Type), func(t ir.Type) bool { return ir.KindOf(t) == ir.FunctionType }) {
		return false
	}
	if getOpensFact(Opens.Of(pass), call) != nil {
		return true
	}
	if ir.FailureIndex(call.Type) <= 0 {
		return false
	}
	// A codec and a command's pipe own no operating system resource, and closing a writer
	// after a failure would commit it.
	name, t := call.Symbol.Name, definition.Variable.Type
	if strings.HasSuffix(name, "Pipe") || isCodec(call.Symbol) {
		return false
	}
	isReader := irutil.HasMethod(t, "Read")
	isOpenName := strings.HasPrefix(name, "Dial") || name == "Listen" || (strings.HasPrefix(name, "Open") || name == "Create") && isReader
	return isOpenName || irutil.IsLibrary(ir.DeclarationOf(t), "io", "ReadCloser") || slices.ContainsFunc(definition.Uses, func(use *ir.Node) bool {
		closeCall := findClose(use)
		return closeCall != nil && (cfg.IsDeferred(closeCall) || isReader || strings.HasPrefix(name, "Open") || strings.HasPrefix(name, "New") && !isStream(t))
	})
}

// mentionsHead reports whether function names the HTTP method HEAD, whose response has no body.
func mentionsHead(function *ir.Node) bool {
	for n := range function.Preorder() {
		if n.Name == "HEAD" || n.Name == "MethodHead" {
			return true
		}
	}
	return false
}

func findLeak(c classifier, definition *cfg.Definition) (leak Leak, found bool) {
	leak = Leak{Definition: definition, IsNeverReleased: true, CloseCall: definition.Variable.Name + ".Close()"}
	if isResponse(definition.Variable.Type) {
		leak.CloseCall = definition.Variable.Name + ".Body.Close()"
	}
	// A use inside a closure takes effect where the closure is created.
	releases := map[*ir.Node]bool{}
	for _, use := range definition.Uses {
		if closure := findOutermostClosure(use, c.graph.Function); closure != nil && (!cfg.IsDeferred(closure) || c.releases(use, 0)) {
			if closure.Span.Start < definition.Target.Span.Start {
				return leak, false
			}
			releases[closure] = true
		} else if closure == nil && c.releases(use, 0) {
			releases[use] = true
		}
	}
	leak.IsNeverReleased = len(releases) == 0

	lastTarget := definition.Target
	for lastTarget.Next != nil && lastTarget.Next.Role == ir.Target {
		lastTarget = lastTarget.Next
	}
	failure, initial := lastTarget.Symbol, errorUntested
	if lastTarget == definition.Target || failure == nil {
		lastTarget, failure, initial = definition.Target, nil, errorOverwritten
	}
	cfg.WalkNearby(c.graph, lastTarget, initial, func(state errorState, step cfg.Step) (errorState, bool) {
		n := step.Node
		switch step.Kind {
		case cfg.Evaluate:
			return state, !releases[n]
		case cfg.Write:
			// An error derived from the untested one still tells whether the call failed.
			if n.Symbol == failure && failure != nil && (state != errorUntested || !mentions(n.Parent.Last, failure)) {
				state = errorOverwritten
			}
			if n.Symbol != definition.Variable {
				return state, true
			}
		case cfg.True, cfg.False:
			if state == errorUntested && isNilBranch(step, failure) {
				return errorNil, true
			}
			return state, !isWithoutResource(step, definition.Variable) && (state == errorOverwritten || !isFailureBranch(step, failure)) && !guardsRelease(step, releases)
		case cfg.Exit:
			if state == errorUntested && n.Kind == ir.Return && mentions(n, failure) {
				return state, false
			}
		}
		if leak.Exit == nil || getPosition(n) < getPosition(leak.Exit) {
			leak.Exit = n
		}
		return state, false
	})
	return leak, leak.Exit != nil
}

// errorState is the state, on one path, of the variable that received the error of the opening call.
type errorState uint8

const (
	errorUntested errorState = iota
	errorNil
	errorOverwritten
)

// getPosition returns where control leaves at exit, which for a function is its end.
func getPosition(exit *ir.Node) ir.Pos {
	if exit.Kind == ir.Func || exit.Kind == ir.Lambda {
		return exit.Span.End
	}
	return exit.Span.Start
}

func findOutermostClosure(use, function *ir.Node) (closure *ir.Node) {
	for n := use; n != function; n = n.Parent {
		if n.Kind == ir.Lambda {
			closure = n
		}
	}
	return closure
}

func isNilBranch(step cfg.Step, variable *ir.Symbol) bool {
	operand, state := step.NilTest()
	return state == cfg.Nil && operand.Is(ir.Ident) && operand.Symbol == variable
}

// isWithoutResource reports whether step starts a branch on which variable is nil or has closed itself.
func isWithoutResource(step cfg.Step, variable *ir.Symbol) bool {
	if operand, state := step.NilTest(); operand != nil {
		return state == cfg.Nil && mentions(operand, variable) && isCloser(operand.Type)
	}
	return step.Kind == cfg.False && step.Node.Symbol.Address() == "database/sql::Rows.Next" && mentions(step.Node, variable)
}

// isFailureBranch reports whether step starts a branch on which the error variable failure is not nil.
func isFailureBranch(step cfg.Step, failure *ir.Symbol) bool {
	if operand, state := step.NilTest(); operand != nil {
		return state == cfg.NonNil && mentions(operand, failure)
	}
	// Any other test of the error, such as errors.Is, holds only for a failure.
	test, holds := step.Node, step.Kind == cfg.True != (step.Node.Name == "!=")
	if test.Role == ir.Pattern {
		test = test.Parent.Parent.Child(ir.Subject)
	}
	return holds && mentions(test, failure)
}

// guardsRelease reports whether step skips an `if` that only releases the
// resource. Its condition usually repeats the one under which the resource was opened.
func guardsRelease(step cfg.Step, releases map[*ir.Node]bool) bool {
	conditional := step.Node.Enclosing(ir.If, ir.Block)
	if !conditional.Is(ir.If) || conditional.Child(ir.Alternative) != nil || conditional.Child(ir.Body).Has(ir.Diverges) {
		return false
	}
	for n := range conditional.Child(ir.Body).Preorder() {
		if releases[n] && (n.Kind == ir.Lambda || findClose(n) != nil) {
			return true
		}
	}
	return false
}

// mentions reports whether n contains a reference to variable. Either may be nil.
func mentions(n *ir.Node, variable *ir.Symbol) bool { return irutil.FindReference(n, variable) != nil }
