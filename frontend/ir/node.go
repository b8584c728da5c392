package ir

import (
	"iter"
	"slices"
)

// Pos is a byte position in a unit, whose files occupy consecutive ranges.
type Pos int32

// Span is the half-open range [Start, End) within one file.
type Span struct{ Start, End Pos }

// Contains reports whether other lies wholly inside s.
func (s Span) Contains(other Span) bool { return s.Start <= other.Start && other.End <= s.End }

// Edit replaces a span with text. An empty span inserts.
type Edit struct {
	Span Span
	Text string
}

// Node is a declaration, statement, expression, pattern or written type.
// Rules must not change it.
type Node struct {
	Kind  Kind
	Role  Role
	Flags Flags
	Span  Span

	// Name is the identifier, operator or decoded literal, depending on Kind.
	// NameSpan is its location.
	Name     string
	NameSpan Span

	// Type is an expression's type, the type that a written type denotes, or
	// the type of the value that a pattern is matched against. It is nil when unknown.
	Type Type
	// Symbol is what the node declares or refers to. It is nil when unknown.
	Symbol *Symbol

	// Children are linked in source order.
	Parent, First, Last, Next *Node
}

// Is reports whether n is present and of the given kind.
func (n *Node) Is(kind Kind) bool { return n != nil && n.Kind == kind }

// Has reports whether n is present and has any of the flags.
func (n *Node) Has(flags Flags) bool { return n != nil && n.Flags&flags != 0 }

// TypeKind is the kind of n's type, or [UnknownType] when n or its type is nil.
func (n *Node) TypeKind() TypeKind {
	if n == nil {
		return UnknownType
	}
	return KindOf(n.Type)
}

// Child returns the first child in the role, or nil. n may be nil.
func (n *Node) Child(role Role) *Node {
	if n == nil {
		return nil
	}
	for child := n.First; child != nil; child = child.Next {
		if child.Role == role {
			return child
		}
	}
	return nil
}

// Children yields the children in the role. n may be nil.
func (n *Node) Children(role Role) iter.Seq[*Node] {
	return func(yield func(*Node) bool) {
		for child := n.Child(role); child != nil; child = child.Next {
			if child.Role == role && !yield(child) {
				return
			}
		}
	}
}

// Count is the number of children in the role.
func (n *Node) Count(role Role) int {
	count := 0
	for range n.Children(role) {
		count++
	}
	return count
}

// Walk visits n and its descendants in source order, skipping the descendants
// of each node for which visit returns false. It does not recurse, so a long
// operator chain costs no stack.
func (n *Node) Walk(visit func(*Node) bool) {
	for at := n; at != nil; {
		at = n.nextInPreorder(at, visit(at))
	}
}

// Preorder yields n and all its descendants in source order.
func (n *Node) Preorder() iter.Seq[*Node] {
	return func(yield func(*Node) bool) {
		for at := n; at != nil && yield(at); {
			at = n.nextInPreorder(at, true)
		}
	}
}

// nextInPreorder returns the node that follows at within n, or nil.
func (n *Node) nextInPreorder(at *Node, descend bool) *Node {
	if descend && at.First != nil {
		return at.First
	}
	for ; at != n; at = at.Parent {
		if at.Next != nil {
			return at.Next
		}
	}
	return nil
}

// Enclosing returns the nearest proper ancestor of one of the kinds, or nil.
func (n *Node) Enclosing(kinds ...Kind) *Node {
	for at := n.Parent; at != nil; at = at.Parent {
		if slices.Contains(kinds, at.Kind) {
			return at
		}
	}
	return nil
}

// Unparen returns the expression inside any parentheses. n may be nil.
func (n *Node) Unparen() *Node {
	for n.Is(Paren) {
		n = n.First
	}
	return n
}
