package coverage

import (
	"cmp"
	"slices"
	"strconv"

	"github.com/surelint/surelint/analyzers/rule/irutil"
	"github.com/surelint/surelint/frontend/cfg"
	"github.com/surelint/surelint/frontend/ir"
)

// isExcluded reports whether the tests on every path to match rule out that its subject is variant.
func isExcluded(graph *cfg.Graph, match *ir.Node, set *ir.Set, variant ir.Variant) bool {
	subject := match.Child(ir.Subject).Unparen()
	root := subject
	for root.Is(ir.Member) {
		root = root.First.Unparen()
	}
	if !root.Is(ir.Ident) || root.Symbol == nil || graph.Function.Has(ir.Broken) {
		return false
	}
	isPrivate := subject == root && !graph.IsShared(root.Symbol)
	isReached := false
	cfg.Walk(graph, nil, true, func(isPossible bool, step cfg.Step) (bool, bool) {
		switch {
		case step.Node == subject:
			isReached = isReached || isPossible
		case step.Kind == cfg.Write:
			isPossible = isPossible || isPrefixPath(step.Node, subject)
		case step.Kind == cfg.True || step.Kind == cfg.False:
			outcome, isKnown := evaluateTest(step.Node, subject, set, variant)
			isPossible = isPossible && (!isKnown || outcome == (step.Kind == cfg.True))
		case step.Node.Kind == ir.Call && !isPossible && !isPrivate:
			// A callee can change a variable that is not local, or a field of its argument.
			isPossible = subject == root || !root.Symbol.Has(ir.Local) || irutil.FindReference(step.Node, root.Symbol) != nil
		}
		return isPossible, !isReached
	})
	return !isReached
}

// isSamePath reports whether a and b are the same variable, or the same fields of it.
func isSamePath(a, b *ir.Node) bool {
	for a, b = a.Unparen(), b.Unparen(); a.Is(ir.Member) && b.Is(ir.Member) && a.Name == b.Name; {
		a, b = a.First.Unparen(), b.First.Unparen()
	}
	return a != nil && b != nil && a.Kind != ir.Member && a.Kind != ir.Call && b.Kind == ir.Ident && a.Symbol == b.Symbol
}

// isPrefixPath reports whether a write to target changes the value of path.
func isPrefixPath(target, path *ir.Node) bool {
	if target.Is(ir.Unary) {
		target = target.First
	}
	for !isSamePath(target, path) && path.Is(ir.Member) {
		path = path.First.Unparen()
	}
	return isSamePath(target, path)
}

// evaluateTest returns the outcome of a condition or a case when subject is variant.
func evaluateTest(test, subject *ir.Node, set *ir.Set, variant ir.Variant) (outcome, isKnown bool) {
	if test.Role == ir.Pattern {
		return Matches(test, variant), isSamePath(test.Parent.Parent.Child(ir.Subject), subject) && isVariantPattern(test, set)
	}
	if test.Kind != ir.Binary {
		return false, false
	}
	operand, sign := test.Last.Unparen(), 1
	if !isSamePath(test.First, subject) {
		if !isSamePath(operand, subject) {
			return false, false
		}
		operand, sign = test.First.Unparen(), -1
	}
	index := slices.IndexFunc(set.Variants, func(v ir.Variant) bool {
		return operand.Symbol.Is(ir.ConstSymbol) && v.Symbol != nil && v.Symbol.Module == operand.Symbol.Module &&
			(v.Name == operand.Symbol.Name || slices.Contains(v.Aliases, operand.Symbol.Name))
	})
	if index < 0 {
		return false, false
	}
	other := set.Variants[index]
	if test.Name == "==" || test.Name == "!=" {
		return (other.Name == variant.Name) == (test.Name == "=="), true
	}
	left, leftErr := strconv.Atoi(variant.Value)
	right, rightErr := strconv.Atoi(other.Value)
	order := sign * cmp.Compare(left, right)
	outcome, isKnown = map[string]bool{"<": order < 0, "<=": order <= 0, ">": order > 0, ">=": order >= 0}[test.Name]
	return outcome, isKnown && leftErr == nil && rightErr == nil && subject.TypeKind() == ir.NumberType
}
