package check

import (
	"github.com/surelint/surelint/frontend/glyph/internal/types"
	"github.com/surelint/surelint/frontend/ir"
)

// binding associates a name in scope with its symbol.
type binding struct {
	name string
	// symbol is nil for an ambiguous or unresolved name.
	symbol *ir.Symbol
	// typ is the current type of a local, which `is` may have narrowed.
	typ *types.Type
	// entity is set for a top-level declaration, imported or not.
	entity *entity
	// module is set for the namespace of a module whose exports are known.
	module *Module
	// unusedNode is the node to report if nothing refers to the name.
	unusedNode *ir.Node

	hash         uint32
	nextInBucket int32
	// hoistedDepth is the function depth of a `let` that the walk has not reached
	// yet, or 0. Until then only a nested function may refer to it.
	hoistedDepth int32
	used         bool
	// isEvolvingArray is set for `let xs = []`, whose element type is inferred
	// from the elements added later.
	isEvolvingArray bool
	// isNPMImport is set for a name imported from an npm package.
	isNPMImport bool
}

// scope holds all visible bindings in one stack, indexed by one chained hash
// table, so that entering a block does not allocate and a lookup takes constant
// time.
type scope struct {
	bindings []binding
	// buckets and binding.shadowed hold an index plus one.
	buckets []int32
	// The bindings from hiddenStart to hiddenEnd belong to a declaration that is
	// suspended while another is completed, and are not visible.
	hiddenStart, hiddenEnd int
}

func hashName(name string) uint32 {
	hash := uint32(len(name))
	for i := range len(name) {
		hash = hash*31 + uint32(name[i])
	}
	return hash ^ hash>>9
}

func (s *scope) bucket(hash uint32) *int32 { return &s.buckets[hash&uint32(len(s.buckets)-1)] }

// push binds a name. The result is valid until the next push.
func (s *scope) push(b binding) *binding {
	if len(s.bindings) >= len(s.buckets)/2 {
		s.buckets = make([]int32, max(512, 4*len(s.buckets)))
		for i := range s.bindings {
			s.insertIntoBucket(i)
		}
	}
	b.hash = hashName(b.name)
	s.bindings = append(s.bindings, b)
	return s.insertIntoBucket(len(s.bindings) - 1)
}

func (s *scope) insertIntoBucket(i int) *binding {
	b := &s.bindings[i]
	head := s.bucket(b.hash)
	b.nextInBucket, *head = *head, int32(i+1)
	return b
}

func (s *scope) mark() int { return len(s.bindings) }

// pop unbinds every name bound since mark.
func (s *scope) pop(mark int) {
	for i := len(s.bindings) - 1; i >= mark; i-- {
		*s.bucket(s.bindings[i].hash) = s.bindings[i].nextInBucket
	}
	clear(s.bindings[mark:])
	s.bindings = s.bindings[:mark]
}

func (s *scope) reset() {
	s.pop(0)
	s.hiddenStart, s.hiddenEnd = 0, 0
}

func (s *scope) isVisible(i int, depth int32) bool {
	return (i < s.hiddenStart || i >= s.hiddenEnd) && s.bindings[i].hoistedDepth < max(depth, 1)
}

// find returns the innermost binding of name, or nil. If asType is set it skips
// values, so that neither `import std/string` nor a local shadows a type.
func (s *scope) find(name string, depth int32, asType bool) *binding {
	if len(s.buckets) == 0 {
		return nil
	}
	hash := hashName(name)
	for entry := *s.bucket(hash); entry != 0; {
		b := &s.bindings[entry-1]
		if b.hash == hash && b.name == name && s.isVisible(int(entry-1), depth) && (!asType || b.mayBeType()) {
			return b
		}
		entry = b.nextInBucket
	}
	return nil
}

func (b *binding) mayBeType() bool {
	if b.symbol == nil {
		return true
	}
	kind := b.symbol.Kind
	return kind == ir.TypeSymbol || kind == ir.TypeParamSymbol || kind == ir.ExternalSymbol
}

// lookup resolves a name, in scope or in the prelude, and counts it as used.
func (c *Checker) lookup(name string, asType bool) *binding {
	if c.isLibrary && asType && builtinTypes()[name] != nil {
		return builtinTypes()[name] // the library declares the members of Array under that name
	}
	b := c.scope.find(name, c.depth, false)
	if b != nil && asType && !b.mayBeType() {
		// Glyph has one namespace, so the type `string` is a use of `import std/string`.
		b.used = true
		b = c.scope.find(name, c.depth, true)
	}
	if b != nil {
		b.used = true
		return b
	}
	return c.source.Library.lookupPrelude(name, asType)
}

// bind declares the local that n names.
func (c *Checker) bind(n *ir.Node, kind ir.SymbolKind, t *types.Type) *binding {
	n.Symbol, n.Type = c.newLocalSymbol(kind, n.Name, t), t.IR()
	return c.scope.push(binding{name: n.Name, symbol: n.Symbol, typ: t})
}

// suggestionBudget limits the candidates for unknown names in one module, which
// would otherwise grow quadratically.
const suggestionBudget = 1 << 20

// reportUnknownName reports that the name n is not in scope.
func (c *Checker) reportUnknownName(n *ir.Node, asType bool) {
	if c.suppressErrors || c.mayMissDeclaration || c.module.incomplete {
		return
	}
	var names []string
	for i := len(c.scope.bindings) - 1; i >= 0 && (c.suggestionCount < suggestionBudget || i >= len(c.scope.bindings)-32); i-- {
		c.suggestionCount++
		if b := &c.scope.bindings[i]; c.scope.isVisible(i, c.depth) && c.scope.find(b.name, c.depth, asType) == b {
			names = append(names, b.name)
		}
	}
	for _, name := range listPreludeNames(asType) {
		if c.scope.find(name, c.depth, asType) == nil && name != n.Name {
			names = append(names, name)
		}
	}
	c.reportAtName(n, ir.Fault{Kind: ir.UnknownName, Candidates: names})
}
