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

// isError reports whether n is a Go error or a Glyph Result. n may be nil.
func isError(n *ir.Node) bool { return n.TypeKind() == ir.ErrorType || n.TypeKind() == ir.ResultType }

// isLocalError reports whether n reads a local variable or parameter that holds an error.
func isLocalError(n *ir.Node) bool { return n.Is(ir.Ident) && n.Symbol.Has(ir.Local) && isError(n) }

// findGraphsWithErrors returns the graphs of the functions that write to a local error.
func findGraphsWithErrors(pass *rule.Pass) []*cfg.Graph {
	var graphs []*cfg.Graph
	isListed := map[*ir.Node]bool{}
	add := func(target *ir.Node) {
		if !isError(target) || !target.Symbol.Has(ir.Local) {
			return
		}
		if function := cfg.EnclosingFunction(target); !isListed[function] && function.Child(ir.Body) != nil && !function.Has(ir.Broken) {
			isListed[function] = true
			graphs = append(graphs, cfg.Of(pass).Graph(function))
		}
	}
	for _, target := range slices.Concat(pass.Nodes(ir.BindingPattern), pass.Nodes(ir.Param)) {
		add(target)
	}
	for _, assignment := range pass.Nodes(ir.Assign) {
		for target := range assignment.Children(ir.Target) {
			add(target)
		}
	}
	return graphs
}

// returnsError reports whether the last result of function is an error.
func returnsError(function *ir.Node) bool {
	results := irutil.SplitTuple(function.ResultType())
	return len(results) > 0 && ir.KindOf(results[len(results)-1]) == ir.ErrorType
}

// isSuccess reports whether n is a Return whose error is a literal nil.
func isSuccess(n *ir.Node) bool {
	return n.Is(ir.Return) && cfg.IsNil(n.Last) && returnsError(cfg.EnclosingFunction(n))
}

// isPlaceholder reports whether value is what a function returns in place of a
// result when it fails: nil, 0, -1, an empty string or an empty literal.
func isPlaceholder(value *ir.Node) bool {
	value = value.Unparen()
	switch value.Kind {
	case ir.Number:
		return value.Name == "0"
	case ir.Unary:
		return value.Name == "-" && value.First.Name == "1" || value.Name == "&" && isPlaceholder(value.First)
	case ir.String:
		return value.Name == ""
	case ir.Object, ir.Array:
		return value.Child(ir.Element) == nil
	case ir.Void:
		return true
	default:
		return cfg.IsNil(value)
	}
}

// isNilComparison reports whether use is an operand of `== nil` or `!= nil`.
func isNilComparison(use *ir.Node) bool {
	comparison := irutil.IncludeParens(use).Parent
	return comparison.Is(ir.Binary) && (cfg.IsNil(comparison.First) || cfg.IsNil(comparison.Last))
}

// findSiblings returns the definitions of the other results of the call that definition is a result of.
func findSiblings(graph *cfg.Graph, definition *cfg.Definition) []*cfg.Definition {
	var siblings []*cfg.Definition
	for target := range definition.Target.Parent.Children(ir.Target) {
		if sibling := graph.DefinitionAt(target); sibling != nil && sibling != definition && sibling.Value == definition.Value {
			siblings = append(siblings, sibling)
		}
	}
	return siblings
}

// isLogCall reports whether call prints or logs its arguments, based on its name.
func isLogCall(call *ir.Node) bool {
	if !call.Is(ir.Call) || isError(call) {
		return false
	}
	name := strings.ToLower(irutil.GetCalleeName(call))
	return slices.ContainsFunc([]string{"log", "print", "fprint", "debug", "info", "warn", "error", "trace", "verbose", "msg", "fatal", "panic"},
		func(prefix string) bool {
			return strings.HasPrefix(name, prefix) && !strings.HasPrefix(name, "logi") && !strings.HasPrefix(name, "logo")
		})
}

// formatLine names the line of n for a message.
func formatLine(pass *rule.Pass, n *ir.Node) string {
	position := n.Span.Start
	if n.Kind == ir.Func || n.Kind == ir.Lambda {
		position = n.Span.End
	}
	return fmt.Sprintf("line %d", irutil.GetLineNumber(pass, position))
}

// formatOrigin names the expression that an error comes from: the callee of a call, or else its text.
func formatOrigin(pass *rule.Pass, value *ir.Node) string {
	if callee := value.Child(ir.Callee); callee != nil && callee.Kind != ir.Lambda {
		value = callee
		if len(pass.Text(callee.Span)) > 40 && callee.Kind == ir.Member {
			return "`" + callee.Name + "`"
		}
	}
	return "`" + irutil.FormatExcerpt(pass, value) + "`"
}

func containsAny(text string, words ...string) bool {
	return slices.ContainsFunc(words, func(word string) bool { return strings.Contains(text, word) })
}

// isConstructor reports whether call makes or converts an error, based on its name and arguments.
func isConstructor(call *ir.Node) bool {
	name := irutil.GetCalleeName(call)
	return call.TypeKind() != ir.TupleType && (strings.HasPrefix(strings.ToLower(name), "new") || strings.Contains(name, "Err")) ||
		slices.ContainsFunc(slices.Collect(call.Children(ir.Argument)), isError)
}
