// Package irbuild links IR nodes. It is internal so that only frontends can change a tree.
package irbuild

import "github.com/surelint/surelint/frontend/ir"

// Add makes child the last child of parent, in the given role. A nil child is skipped.
func Add(parent *ir.Node, role ir.Role, child *ir.Node) {
	if child == nil {
		return
	}
	child.Role, child.Parent = role, parent
	if parent.Last == nil {
		parent.First = child
	} else {
		parent.Last.Next = child
	}
	parent.Last = child
}
