package check

import (
	"slices"
	"strings"

	"github.com/surelint/surelint/frontend/ir"
)

// Module is what a module declares. It does not change once declared.
type Module struct {
	path string
	// entities omits private functions, which importers cannot use.
	entities  map[string]*entity
	exports   []string
	isLibrary bool
	// file names a library module's signatures.
	file string
	// incomplete is set when a syntax error may have hidden a declaration.
	incomplete bool
	// hasDuplicateName is set if the module declares a name twice.
	hasDuplicateName bool
}

// entity is a top-level declaration or a variant.
type entity struct {
	ir.Symbol
	// params are a type's parameters.
	params []ir.Type
	// statics are the members of a library type's name.
	statics []ir.Field
	// pending is set until the entity has its type.
	pending *declaration
	// ambiguous is set when the module declares the name twice.
	ambiguous bool
}

// Exports lists the public names. Callers must not change the result.
func (m *Module) Exports() []string { return m.exports }

// HasMembers reports whether the export called name has all of members.
func (m *Module) HasMembers(name string, members []string) bool {
	e := m.lookupExport(name)
	return e != nil && !slices.ContainsFunc(members, func(member string) bool {
		_, found := e.valueType().Member(member)
		return !found && !slices.ContainsFunc(e.statics, func(static ir.Field) bool { return static.Name == member })
	})
}

// ListExports lists the public names of a tree, without resolving anything.
func ListExports(root *ir.Node, library *Library) []string {
	c := New(Source{Root: root, Library: library})
	defer c.Close()
	c.copyNames = true
	c.collectDeclarations()
	return c.module.exports
}

func (m *Module) lookupExport(name string) *entity {
	if e := m.entities[name]; e != nil && (e.Has(ir.Exported) || e.ambiguous) {
		return e
	}
	return nil
}

// resolveExport resolves n to an export of m. It returns nil if the export does
// not exist or is ambiguous.
func (c *Checker) resolveExport(m *Module, namespace *ir.Symbol, n *ir.Node) *entity {
	e := m.lookupExport(n.Name)
	if c.isLibrary {
		e = m.entities[n.Name] // a signature may name a type that its release does not export
	}
	switch {
	case e != nil && !e.ambiguous:
		n.Symbol = &e.Symbol
		return e
	case e != nil || m.incomplete || n.Name == "":
	case m.isLibrary && c.releases.IsOpen():
	default:
		detail := c.source.Library.describeLifetime(m.path, n.Name)
		c.reportAtName(n, ir.Fault{Kind: ir.NotExported, Symbol: namespace, Detail: detail, Candidates: m.exports})
	}
	return nil
}

func isLibraryPath(path string) bool { return path == "std" || strings.HasPrefix(path, "std/") }

func (c *Checker) resolveImport(path string) Resolution {
	library := c.source.Library
	if m := library.modules[path]; c.isLibrary && m != nil {
		return Resolution{Module: m.load()}
	}
	if !isLibraryPath(path) {
		return c.source.Import(path)
	}
	if m := library.Lookup(path); m != nil || c.releases.IsOpen() {
		return Resolution{Module: m}
	}
	return Resolution{Missing: true, Detail: library.describeLifetime(path, ""), Candidates: library.Paths()}
}

// bindImport resolves the import n and the names that it declares.
func (c *Checker) bindImport(n *ir.Node) {
	c.suppressErrors = n.Has(ir.Broken | ir.Garbled)
	var from Resolution
	if n.Name != "" && n.Name[0] != '.' {
		from = c.resolveImport(n.Name)
	}
	if from.Missing {
		c.reportAtName(n, ir.Fault{Kind: ir.UnknownModule, Detail: from.Detail, Candidates: from.Candidates})
	}
	path := c.retainName(n.Name)
	namespace := &ir.Symbol{Kind: ir.ModuleSymbol, Name: path[strings.LastIndexByte(path, '/')+1:], Module: path}
	if from.Module != nil && !from.Module.isLibrary {
		namespace.Flags = ir.InProject
	}
	if from.Missing || from.Undeclared {
		namespace.Flags = ir.NotLoaded
	}
	n.Symbol = namespace
	for name := n.First; name != nil; name = name.Next {
		if name.Kind != ir.ImportName || name.Name == "" {
			continue
		}
		var resolved binding
		switch {
		case name.Has(ir.Namespace):
			name.Symbol, resolved.module = namespace, from.Module
			if name.Name != namespace.Name {
				name.Symbol = &ir.Symbol{Kind: ir.ModuleSymbol, Flags: namespace.Flags, Name: c.retainName(name.Name), Module: path}
			}
		case from.Module != nil && !name.Has(ir.Default):
			resolved.entity = c.resolveExport(from.Module, namespace, name)
		default:
			name.Symbol = &ir.Symbol{Kind: ir.ExternalSymbol, Name: c.retainName(name.Name), Module: path}
		}
		if b := c.scope.find(name.Name, 0, false); b.unusedNode == name {
			b.symbol, b.entity, b.module, b.isNPMImport = name.Symbol, resolved.entity, resolved.module, from.Foreign
			// A name that failed to import is not also reported as unused.
			b.used = c.suppressErrors || from.Missing || name.Symbol == nil
		}
	}
	c.suppressErrors = false
}
