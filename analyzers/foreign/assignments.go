package foreign

import (
	"slices"
	"strings"

	"github.com/surelint/surelint/frontend/ir"
)

// Predicates and the rewrite for compound assignments. Go, Rust, Python and
// TypeScript share this syntax, so a rewrite is exact only where all four
// agree.

func hasOperator(operators ...string) func(*site) bool {
	return func(s *site) bool { return slices.Contains(operators, s.Node.Name) }
}

func isShortCircuitAssignment(s *site) bool { return hasOperator("??=", "||=", "&&=")(s) }

// mayUpdateAbsentElement is true if another language defines the update for a
// key or an index that the target does not have.
func mayUpdateAbsentElement(s *site) bool {
	target := s.Node.First.Unparen()
	if target.Is(ir.Member) {
		return target.First.TypeKind() == mapKind && !isShortCircuitAssignment(s)
	}
	return target.Is(ir.Index) && (target.First.TypeKind() != arrayKind || isShortCircuitAssignment(s))
}

// valueMayAssignTarget is true if evaluating the right side may change the target.
// Any call may change a field or an element; only a closure can change a variable.
func valueMayAssignTarget(s *site) bool {
	target, value := s.Node.First.Unparen(), s.Node.Child(ir.Value)
	runsOtherCode := func(n *ir.Node) bool { return n.Kind == ir.Call || n.Kind == ir.Await || n.Kind == ir.Assign }
	if !mayContain(value, runsOtherCode) {
		return false
	}
	return !target.Is(ir.Ident) || mayContain(s.Node.Enclosing(ir.Func, ir.Root), func(n *ir.Node) bool {
		return n.Kind == ir.Assign && n.First.Is(ir.Ident) && n.First.Name == target.Name &&
			(n.Enclosing(ir.Lambda) != nil || value.Span.Contains(n.Span))
	})
}

// isUnambiguousUpdate is true if the target can be evaluated twice, and the operand
// types give the operator one meaning.
func isUnambiguousUpdate(s *site) bool {
	target, value := s.Node.First, s.Node.Child(ir.Value)
	if !isPurePath(target) {
		return false
	}
	switch s.Node.Name {
	case "++", "--", "*=":
		return isNumber(target)
	case "-=":
		return isNumber(target) || target.Type == nil && isNumber(value)
	case "+=":
		return isPrimitive(target) || target.Type == nil && isNumber(value)
	default:
		return isShortCircuitAssignment(s)
	}
}

func isNumber(n *ir.Node) bool { return n.TypeKind() == numberKind || n.TypeKind() == ir.BigIntType }

func rewriteAsAssignment(s *site) []ir.Edit {
	target, value := s.Node.First, s.Node.Child(ir.Value)
	if value == nil {
		return s.expandTemplate("mut $0 = $0 "+s.Node.Name[:1]+" 1", target)
	}
	return s.expandTemplate("mut $0 = $0 "+strings.TrimSuffix(s.Node.Name, "=")+" "+parenthesize(value, "$1"), target, value)
}
