package ir

import (
	"math"
	"sort"
)

// scopedName is a declaration and the text in which its name is visible.
type scopedName struct {
	declaration *Node
	scope       Span
}

// unitScope is the scope of a top-level declaration.
var unitScope = Span{Start: -1, End: math.MaxInt32}

// Lookup returns the node that declares what name would refer to at pos: an
// ImportName, Func, TypeDecl, TypeParam, VariantDecl, Param or BindingPattern.
// It is nil if the unit declares no such name there, so also for a predeclared
// name and for one from a Go dot import.
func (u *Unit) Lookup(name string, pos Pos) *Node {
	u.lazy.scopesOnce.Do(u.indexScopes)
	candidates := u.lazy.scopes[name]
	// Scopes nest, so the last one that starts before pos and contains it is the innermost.
	for i := sort.Search(len(candidates), func(i int) bool { return candidates[i].scope.Start > pos }) - 1; i >= 0; i-- {
		if pos <= candidates[i].scope.End {
			return candidates[i].declaration
		}
	}
	return nil
}

func (u *Unit) indexScopes() {
	scopes := map[string][]scopedName{}
	for _, kind := range []Kind{ImportName, Func, TypeDecl, TypeParam, VariantDecl, Param, BindingPattern} {
		for _, n := range u.byKind[kind] {
			if scope, ok := u.findScope(n); ok && n.Name != "" && n.Name != "_" {
				scopes[n.Name] = append(scopes[n.Name], scopedName{n, scope})
			}
		}
	}
	for _, names := range scopes {
		sort.SliceStable(names, func(i, j int) bool { return names[i].scope.Start < names[j].scope.Start })
	}
	u.lazy.scopes = scopes
}

// findScope returns where the name that n declares is visible. A method and a
// parameter of a function type have no scope.
func (u *Unit) findScope(n *Node) (scope Span, ok bool) {
	switch n.Kind {
	case ImportName:
		file := u.FileAt(n.Span.Start)
		return Span{file.Base, file.Base + Pos(len(file.Source))}, true
	case TypeParam:
		return n.Parent.Span, true
	case Param:
		return findBodySpan(n.Parent)
	case BindingPattern:
		return findBindingScope(n)
	default:
		return extendToBlockEnd(n, n.Span.Start), n.Child(Receiver) == nil
	}
}

func findBindingScope(binding *Node) (scope Span, ok bool) {
	switch owner := binding.Enclosing(Let, For, Arm, Match); {
	case owner.Is(Let):
		return extendToBlockEnd(owner, owner.Span.End), true
	case owner.Is(Match) && owner.Child(Subject) != nil:
		return Span{owner.Child(Subject).Span.End, owner.Span.End}, true
	default:
		return findBodySpan(owner)
	}
}

func findBodySpan(owner *Node) (span Span, ok bool) {
	body := owner.Child(Body)
	if body == nil {
		return Span{}, false
	}
	return body.Span, true
}

// extendToBlockEnd returns the span from start to the end of the block, or of
// the statement with an initializer, that contains declaration.
func extendToBlockEnd(declaration *Node, start Pos) Span {
	if block := declaration.Enclosing(Block, If, Loop, Match, SelectCase); block != nil {
		return Span{start, block.Span.End}
	}
	return unitScope
}
