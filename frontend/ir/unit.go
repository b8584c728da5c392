package ir

import (
	"iter"
	"slices"
	"sort"
	"sync"
	"sync/atomic"
)

// Language is a set of source languages.
type Language uint8

// The languages. Rules declare those that they apply to and never branch on them.
const (
	Glyph Language = 1 << iota
	Go
)

// Names lists the languages in the set.
func (l Language) Names() []string {
	var names []string
	for bit, name := range []string{"glyph", "go"} {
		if l&(1<<bit) != 0 {
			names = append(names, name)
		}
	}
	return names
}

// Unit is what is checked in one pass: a Glyph module or a Go package. Once its
// frontend has returned it, any number of goroutines may read it.
type Unit struct {
	Language Language
	// Path is what an importer writes, and the part of an address before `::`.
	Path string
	// Files are in order of position.
	Files  []*File
	Faults []Fault
	// Dialect supplies the language-specific terms and edits.
	Dialect Dialect
	// Version is the Glyph release that the project configures, installs or pins, if any.
	Version string
	// Imported is set when another Glyph module of the project imports this one.
	Imported bool
	// Bans are the imports that the project's manifest forbids this unit.
	Bans []Ban

	project     Project
	usedProject atomic.Bool
	load        func(path string) *Unit
	// loadMutex guards loaded and serializes the calls of load.
	loadMutex sync.Mutex
	loaded    []string

	byKind [kindCount][]*Node
	lazy   lazyIndexes
}

// lazyIndexes are built on first use, because most units never need them.
type lazyIndexes struct {
	declarationsOnce sync.Once
	declarations     map[*Symbol]*Node

	scopesOnce sync.Once
	scopes     map[string][]scopedName

	siblingsMutex sync.Mutex
	siblings      map[*Node][]*Node
}

// Ban forbids importing Path and the paths under it, except Use.
type Ban struct{ Path, Use, Reason string }

// Nodes returns the nodes of a kind in source order, outer before inner.
// Callers must not change the slice.
func (u *Unit) Nodes(kind Kind) []*Node { return u.byKind[kind] }

// FaultsOf yields the faults of the given kinds.
func (u *Unit) FaultsOf(kinds ...*FaultKind) iter.Seq[*Fault] {
	return func(yield func(*Fault) bool) {
		for i := range u.Faults {
			if slices.Contains(kinds, u.Faults[i].Kind) && !yield(&u.Faults[i]) {
				return
			}
		}
	}
}

// Declaration returns the node of this unit that declares symbol, or nil.
func (u *Unit) Declaration(symbol *Symbol) *Node {
	u.lazy.declarationsOnce.Do(u.indexDeclarations)
	return u.lazy.declarations[symbol]
}

func (u *Unit) indexDeclarations() {
	declarations := map[*Symbol]*Node{}
	for _, kind := range []Kind{Func, Param, TypeParam, TypeDecl, VariantDecl, FieldDecl, BindingPattern} {
		for _, n := range u.byKind[kind] {
			if n.Symbol != nil && declarations[n.Symbol] == nil {
				declarations[n.Symbol] = n
			}
		}
	}
	u.lazy.declarations = declarations
}

// FileAt returns the file that holds pos.
func (u *Unit) FileAt(pos Pos) *File {
	after := sort.Search(len(u.Files), func(i int) bool { return u.Files[i].Base > pos })
	return u.Files[max(after-1, 0)]
}

// Text returns the source of a span.
func (u *Unit) Text(span Span) string {
	file := u.FileAt(span.Start)
	return file.Source[span.Start-file.Base : span.End-file.Base]
}

// NodeAt returns the innermost node that contains span, or nil in a file with no tree.
func (u *Unit) NodeAt(span Span) *Node {
	file := u.FileAt(span.Start)
	if file.Root == nil {
		return nil
	}
	inner := file.Root
	for child := inner; child != nil; child = u.findChildAt(inner, span) {
		inner = child
	}
	return inner
}

// findChildAt returns the child of n that contains span. It uses binary search
// on a node with many children, so that many findings in one list do not take
// quadratic time.
func (u *Unit) findChildAt(n *Node, span Span) *Node {
	const fewChildren = 16
	child := n.First
	for range fewChildren {
		if child == nil || child.Span.Contains(span) {
			return child
		}
		child = child.Next
	}
	rest := u.lazy.listSiblings(child)
	after := sort.Search(len(rest), func(i int) bool { return rest[i].Span.Start > span.Start })
	if after > 0 && rest[after-1].Span.Contains(span) {
		return rest[after-1]
	}
	return nil
}

// listSiblings returns first and the nodes after it, as a slice that is built once.
func (l *lazyIndexes) listSiblings(first *Node) []*Node {
	l.siblingsMutex.Lock()
	defer l.siblingsMutex.Unlock()
	siblings, listed := l.siblings[first]
	if !listed {
		for n := first; n != nil; n = n.Next {
			siblings = append(siblings, n)
		}
		if l.siblings == nil {
			l.siblings = map[*Node][]*Node{}
		}
		l.siblings[first] = siblings
	}
	return siblings
}

// Entity returns the symbol of the top-level declaration around span, or nil.
func (u *Unit) Entity(span Span) *Symbol {
	var entity *Symbol
	for n := u.NodeAt(span); n != nil; n = n.Parent {
		named := n
		if n.Kind == Let {
			named = n.Child(Target)
		} else if n.Kind != Func && n.Kind != TypeDecl {
			continue
		}
		if named != nil && named.Symbol.Address() != "" {
			entity = named.Symbol
		}
	}
	return entity
}
