package lower

import (
	"cmp"
	"go/token"
	"go/types"
	"slices"
	"sort"

	"github.com/surelint/surelint/frontend/ir"
)

// cursor finds the nodes at spans that come in order. Each search starts where
// the last one ended, so many errors in one long list do not take quadratic time.
type cursor struct{ at *ir.Node }

// seek returns the innermost node of the tree at root that contains span.
func (c *cursor) seek(root *ir.Node, span ir.Span) *ir.Node {
	inner, next := root, root.First
	if c.at != nil && root.Span.Contains(c.at.Span) {
		for inner, next = c.at, c.at.First; inner != root && !inner.Span.Contains(span); {
			inner, next = inner.Parent, inner
		}
	}
	for next != nil && next.Span.Start <= span.Start {
		if next.Span.Contains(span) {
			inner, next = next, next.First
		} else {
			next = next.Next
		}
	}
	c.at = inner
	return inner
}

// findEnclosingValue returns the whole value or argument that starts with n.
func findEnclosingValue(n *ir.Node) *ir.Node {
	for n.Role != ir.Value && n.Role != ir.Argument && n.Parent != nil && n.Parent.Span.Start == n.Span.Start {
		n = n.Parent
	}
	return n
}

// scopeIndex finds scopes by bisection, where go/types tries each in turn.
type scopeIndex map[*types.Scope][]*types.Scope

// findInnermost returns the smallest scope of pkg around pos, which may be the package's own.
func (index scopeIndex) findInnermost(pkg *types.Package, pos token.Pos) *types.Scope {
	scope := pkg.Scope()
	for {
		children, known := index[scope]
		if !known {
			// The scope of a function type has no extent.
			children = slices.DeleteFunc(slices.Collect(scope.Children()), func(s *types.Scope) bool { return !s.Pos().IsValid() })
			slices.SortFunc(children, func(a, b *types.Scope) int { return cmp.Compare(a.Pos(), b.Pos()) })
			index[scope] = children
		}
		after := sort.Search(len(children), func(i int) bool { return children[i].Pos() > pos })
		if after == 0 || !children[after-1].Contains(pos) {
			return scope
		}
		scope = children[after-1]
	}
}
