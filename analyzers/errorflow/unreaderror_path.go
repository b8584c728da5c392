package errorflow

import (
	"fmt"
	"slices"

	"github.com/surelint/surelint/analyzers/rule"
	"github.com/surelint/surelint/analyzers/rule/irutil"
	"github.com/surelint/surelint/frontend/cfg"
	"github.com/surelint/surelint/frontend/ir"
)

// formatLossOnPath describes how an error that one path reads is lost on another, or returns "".
func formatLossOnPath(pass *rule.Pass, graph *cfg.Graph, definition *cfg.Definition) string {
	if !mustBeReadOnEveryPath(pass, graph, definition) {
		return ""
	}
	name := definition.Variable.Name
	switch end := findUnreadEnd(pass, graph, definition); {
	case end == nil:
		return ""
	case end.Kind == ir.Return:
		return fmt.Sprintf("a path returns success on %s without reading `%s`", formatLine(pass, end), name)
	case end == definition.Target:
		return fmt.Sprintf("the next iteration overwrites `%s` before %s reads it", name, formatLine(pass, definition.Uses[0]))
	default:
		return fmt.Sprintf("a path overwrites `%s` on %s without reading it", name, formatLine(pass, end))
	}
}

// mustBeReadOnEveryPath excludes the errors that code skips on some paths deliberately.
func mustBeReadOnEveryPath(pass *rule.Pass, graph *cfg.Graph, definition *cfg.Definition) bool {
	statement, call := definition.Target.Parent, definition.Value
	isCaptured := slices.ContainsFunc(definition.Uses, func(use *ir.Node) bool { return cfg.EnclosingFunction(use) != graph.Function })
	if !call.Is(ir.Call) || isCaptured || pass.FileAt(statement.Span.Start).DocComment(statement) != "" {
		return false
	}
	if cfg.InferNilState(call) == cfg.NonNil {
		// An error created unconditionally or in a loop is a default, kept in case nothing succeeds.
		return statement.Kind == ir.Assign && statement.Parent.Parent.Is(ir.If) && statement.Enclosing(ir.For, ir.Loop) == nil
	}
	// The caller of Read processes the data first, and that may fail too.
	return !isConstructor(call) && irutil.GetCalleeName(call) != "Read"
}

// findUnreadEnd returns the successful Return or the overwriting target that a
// path reaches without reading the error of definition, or nil.
func findUnreadEnd(pass *rule.Pass, graph *cfg.Graph, definition *cfg.Definition) (end *ir.Node) {
	isCreated, siblings := cfg.InferNilState(definition.Value) == cfg.NonNil, findSiblings(graph, definition)
	mentionsSibling := func(n *ir.Node) bool {
		return slices.ContainsFunc(siblings, func(sibling *cfg.Definition) bool { return irutil.FindReference(n, sibling.Variable) != nil })
	}
	graph.SearchNearby(definition.Target, func(step cfg.Step) bool {
		n := step.Node
		switch {
		case end != nil || step.Kind == cfg.Evaluate && n.Kind == ir.Ident && n.Symbol == definition.Variable:
			return false
		case step.Kind == cfg.True || step.Kind == cfg.False:
			// A branch on another result may imply success, and a short circuit skips the error deliberately.
			condition := n.Enclosing(ir.If, ir.Block).Child(ir.Condition)
			return !mentionsSibling(n) && irutil.FindReference(condition, definition.Variable) == nil
		case step.Kind == cfg.Exit && isCreated && isSuccess(n):
			end = n
		case step.Kind == cfg.Write && n.Symbol == definition.Variable:
			// A call that also replaces the other results is an alternative to the first.
			isAlternative := n != definition.Target && mentionsSibling(n.Parent.First)
			if !isCreated && !isAlternative && losesError(pass, definition, graph.DefinitionAt(n)) {
				end = n
			}
			return false
		}
		return true
	})
	return end
}

// losesError reports whether overwrite replaces the error of definition with one that may be nil.
func losesError(pass *rule.Pass, definition, overwrite *cfg.Definition) bool {
	if overwrite == nil || overwrite.Target == pass.Declaration(overwrite.Variable) {
		return false
	}
	// Unless it is directly in the body of a range loop, a repeated call retries or keeps the last candidate.
	if overwrite == definition && !definition.Target.Parent.Parent.Parent.Is(ir.For) {
		return false
	}
	return overwrite.Value.Is(ir.Call) && !isConstructor(overwrite.Value)
}
