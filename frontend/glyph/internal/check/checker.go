// Package check resolves the names of a Glyph module and infers its types,
// annotating the parser's tree in place.
//
// A module is processed in two steps. [Declare] resolves its declarations and
// produces a [Module], which is all that importers see and which retains no
// node and no source text. [Checker.Check] then walks each body once, resolving
// names and inferring types together. Checking is bidirectional: each
// expression receives its expected type, which types a lambda's parameters and
// locates a mismatch at the arm or field that causes it.
//
// There is no global inference. A call of a function without a result type has
// an unknown type, so that an edit to a body never affects an importer.
package check

import (
	"strings"
	"sync"

	"github.com/surelint/surelint/frontend/glyph/internal/types"
	"github.com/surelint/surelint/frontend/glyph/release"
	"github.com/surelint/surelint/frontend/ir"
)

// Source is a parsed module and the inputs needed to check it.
type Source struct {
	Path string
	Root *ir.Node
	// Import looks up a path outside the standard library.
	Import func(path string) Resolution
	// Declared is the result of an earlier [Declare] of the same text, or nil.
	// Its symbols and types are reused, so that each declaration has one
	// identity.
	Declared *Module
	// Shared is set when the module's exports will outlive its text.
	Shared bool
	// Library also gives the releases that the module is checked against.
	Library *Library
}

// Resolution is the result of resolving an import path. The zero value is an
// unknown module for which no error is reported.
type Resolution struct {
	Module *Module
	// Foreign is set for an npm package or hand-written TypeScript.
	Foreign bool
	// Missing is set when there is certainly no such module.
	Missing bool
	// Undeclared is set for a foreign module that may not exist.
	Undeclared bool
	// Detail and Candidates are those of an [ir.UnknownModule] fault.
	Detail     string
	Candidates []string
}

// Checker checks one module.
type Checker struct {
	source   Source
	module   *Module
	releases release.Range
	// isLibrary is set for a file of signatures.
	isLibrary bool
	scope     scope
	// declarations are the top-level ones, in source order.
	declarations []declaration
	faults       []ir.Fault

	context
	// copyNames is set while names may end up in the module's exports.
	copyNames  bool
	nameBuffer strings.Builder
	symbols    []ir.Symbol
	// completionDepth is the number of declarations that are being completed
	// recursively.
	completionDepth int
	// suggestionCount is the number of candidates considered for unknown names so
	// far.
	suggestionCount int
	// lastMismatchedMatch is the last Match with a pattern of the wrong type.
	lastMismatchedMatch *ir.Node
	// applications are the generic types whose arguments have yet to be compared with their bounds.
	applications []application
}

// context is the state that depends on the position in the tree.
type context struct {
	function *functionState
	// depth counts the enclosing functions.
	depth int32
	// suppressErrors is set inside text with a syntax error, where no fault is recorded.
	suppressErrors bool
	// mayMissDeclaration is set where a syntax error may have hidden a declaration.
	mayMissDeclaration bool
	// mayBeNarrowed is set where TypeScript may have narrowed an expression other
	// than a plain name, such as the subject of an `is` arm.
	mayBeNarrowed bool
	// hasBreak is set once the innermost loop is known to have a `break`.
	hasBreak bool
}

var checkers = sync.Pool{New: func() any { return new(Checker) }}

// New returns a checker for source. Other modules can import from its
// [Checker.Module] once [Declare] has begun.
func New(source Source) *Checker {
	c := checkers.Get().(*Checker)
	if source.Declared != nil && source.Declared.hasDuplicateName {
		source.Declared = nil // a name no longer tells which declaration is which
	}
	c.source, c.module, c.releases = source, source.Declared, source.Library.releases
	if c.module == nil {
		c.module = &Module{path: source.Path, entities: map[string]*entity{}, incomplete: source.Root.Has(ir.Garbled)}
	}
	return c
}

// Module returns what importers see.
func (c *Checker) Module() *Module { return c.module }

// Close recycles the checker, and with it the symbols of locals.
func (c *Checker) Close() {
	c.scope.reset()
	clear(c.declarations)
	clear(c.symbols)
	*c = Checker{scope: c.scope, declarations: c.declarations[:0], symbols: c.symbols[:0]}
	checkers.Put(c)
}

// Check annotates the whole tree, after [Declare], and returns the faults.
func (c *Checker) Check() []ir.Fault {
	for i := range c.declarations {
		if d := &c.declarations[i]; d.entity.pending != nil {
			d.entity.complete()
		} else if d.reused {
			c.declare(d)
		}
	}
	for i := range c.declarations {
		c.checkBodies(&c.declarations[i])
	}
	for n := c.source.Root.First; n != nil; n = n.Next {
		if n.Kind == ir.ModuleDecl {
			c.checkAnnotations(n)
		}
	}
	c.checkApplications()
	// Another rule reports a file that contains only imports.
	if len(c.declarations) > 0 {
		c.reportUnused(0)
	}
	c.reportNewerSyntax()
	return c.filterCascadingErrors()
}

func (c *Checker) report(fault ir.Fault) {
	if c.suppressErrors {
		return
	}
	if fault.Span == (ir.Span{}) {
		fault.Span = fault.Node.Span
	}
	c.faults = append(c.faults, fault)
}

// reportAtName reports fault at the name of n.
func (c *Checker) reportAtName(n *ir.Node, fault ir.Fault) {
	fault.Node, fault.Name, fault.Span = n, n.Name, n.NameSpan
	c.report(fault)
}

// retainName returns name, copied if necessary so that it does not keep the
// source text alive.
func (c *Checker) retainName(name string) string {
	if !c.copyNames {
		return name
	}
	if c.nameBuffer.Cap()-c.nameBuffer.Len() < len(name) {
		c.nameBuffer.Reset()
		c.nameBuffer.Grow(max(len(name), 256))
	}
	start := c.nameBuffer.Len()
	c.nameBuffer.WriteString(name)
	return c.nameBuffer.String()[start:]
}

// newLocalSymbol returns a symbol that is valid until Close. No export may
// refer to it.
func (c *Checker) newLocalSymbol(kind ir.SymbolKind, name string, t *types.Type) *ir.Symbol {
	if len(c.symbols) == cap(c.symbols) {
		c.symbols = make([]ir.Symbol, 0, max(2*len(c.symbols), 64))
	}
	c.symbols = c.symbols[:len(c.symbols)+1]
	symbol := &c.symbols[len(c.symbols)-1]
	symbol.Kind, symbol.Flags, symbol.Name, symbol.Type = kind, ir.Local|ir.InProject, name, t.IR()
	return symbol
}

// newSymbol returns the symbol for a declaration in the module.
func (c *Checker) newSymbol(kind ir.SymbolKind, name string, public bool) ir.Symbol {
	symbol := ir.Symbol{Kind: kind, Name: c.retainName(name), Module: c.module.path}
	if public {
		symbol.Flags |= ir.Exported
	}
	if !c.isLibrary {
		symbol.Flags |= ir.InProject
	}
	return symbol
}

func getType(n *ir.Node) *types.Type {
	if n == nil {
		return nil
	}
	return types.FromIR(n.Type)
}
