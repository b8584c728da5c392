package irutil

import (
	"slices"

	"github.com/surelint/surelint/frontend/ir"
)

// VisitDuplicateNames calls visit for each child of a parentKind node that has
// itemKind and repeats the name of an earlier one. For a Let, it is given the
// target. Methods, which may be overloaded, and `_` are skipped.
func VisitDuplicateNames(unit *ir.Unit, parentKind, itemKind ir.Kind, visit func(duplicate *ir.Node)) {
	var names nameSet
	for _, parent := range unit.Nodes(parentKind) {
		if parent.First == parent.Last || parent.Has(ir.Broken) {
			continue
		}
		names.reset()
		for item := parent.First; item != nil; item = item.Next {
			if item.Kind != itemKind || item.Has(ir.Method) {
				continue
			}
			named := item
			if item.Kind == ir.Let {
				named = item.Child(ir.Target)
			}
			if named.Name != "" && named.Name != "_" && !names.add(named.Name) {
				visit(named)
			}
		}
	}
}

// nameSet is a set that allocates no map for short lists, which are the common
// case.
type nameSet struct {
	inline   [12]string
	count    int
	overflow map[string]bool
}

func (s *nameSet) reset() { s.count, s.overflow = 0, nil }

// add reports whether the name is new.
func (s *nameSet) add(name string) bool {
	if slices.Contains(s.inline[:s.count], name) || s.overflow[name] {
		return false
	}
	switch {
	case s.count < len(s.inline):
		s.inline[s.count] = name
		s.count++
	case s.overflow == nil:
		s.overflow = map[string]bool{name: true}
	default:
		s.overflow[name] = true
	}
	return true
}
