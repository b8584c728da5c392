package unitcheck

import (
	"slices"
	"sort"
	"strings"

	"github.com/surelint/surelint/frontend/ir"
)

// UnusedDeclarationCode is staticcheck's check for unused declarations. A use on any
// platform invalidates its finding.
const UnusedDeclarationCode = "U1000"

// StaleSuppression is what the driver needs to decide whether a comment that
// suppresses nothing in this build is also stale in the others.
type StaleSuppression struct {
	Codes []string
	// References are the project's declarations that the suppressed code depends on.
	References []NameReference
}

// NameReference is a package-level name, a field or a method.
type NameReference struct{ Package, Name string }

func formatStaleMessage(codes []string) string {
	return "this suppression has no " + strings.Join(codes, " or ") + " to suppress"
}

// IntersectStaleCodes keeps the codes that are stale in other too, and reports whether any remain.
func (f *Finding) IntersectStaleCodes(other *Finding) bool {
	stale := &StaleSuppression{References: slices.Concat(f.StaleSuppression.References, other.StaleSuppression.References)}
	for _, code := range f.StaleSuppression.Codes {
		if slices.Contains(other.StaleSuppression.Codes, code) {
			stale.Codes = append(stale.Codes, code)
		}
	}
	f.StaleSuppression, f.Diagnostic.Message = stale, formatStaleMessage(stale.Codes)
	return len(stale.Codes) > 0
}

// referenceCollector lists the names that some declarations depend on.
type referenceCollector struct {
	unit       *ir.Unit
	visited    map[*ir.Symbol]bool
	references []NameReference
}

// listDeclarations returns the unit's top-level declarations in source order.
func listDeclarations(unit *ir.Unit) (declarations []*ir.Node) {
	for _, file := range unit.Files {
		if file.Root != nil {
			declarations = slices.AppendSeq(declarations, file.Root.Children(ir.Decl))
		}
	}
	return declarations
}

// listReferences returns the names that the declarations that overlap span depend on.
func listReferences(unit *ir.Unit, declarations []*ir.Node, span ir.Span) []NameReference {
	collector := referenceCollector{unit: unit, visited: map[*ir.Symbol]bool{}}
	first := sort.Search(len(declarations), func(i int) bool { return declarations[i].Span.End > span.Start })
	for _, declaration := range declarations[first:] {
		if declaration.Span.Start >= span.End {
			break
		}
		collector.addTree(declaration, true)
	}
	return collector.references
}

func (c *referenceCollector) addTree(root *ir.Node, includeBodies bool) {
	root.Walk(func(n *ir.Node) bool {
		c.addSymbol(n.Symbol)
		if n.Type != nil {
			c.addSymbol(n.Type.Symbol())
			for _, argument := range n.Type.Args() {
				if argument != nil {
					c.addSymbol(argument.Symbol())
				}
			}
		}
		return includeBodies || n.Kind != ir.Block
	})
}

// addSymbol also follows the declaration of symbol, since an alias, a variable
// or a signature passes on a type that differs by platform.
func (c *referenceCollector) addSymbol(symbol *ir.Symbol) {
	if !symbol.Has(ir.InProject) || symbol.Module == "" || c.visited[symbol] {
		return
	}
	c.visited[symbol] = true
	c.references = append(c.references, NameReference{symbol.Module, strings.Clone(symbol.Name)})
	if symbol.Kind == ir.TypeSymbol && symbol.Type != nil && symbol.Type.Kind() == ir.InterfaceType && symbol.Type.Set() != nil {
		// A type that declares the methods of a sealed interface is a new variant.
		for _, method := range symbol.Type.Members() {
			c.references = append(c.references, NameReference{symbol.Module, strings.Clone(method.Name)})
		}
	}
	declaration := c.unit.Declaration(symbol)
	if declaration == nil || declaration.Kind == ir.TypeDecl && symbol.Type != nil && symbol.Type.Symbol() == symbol {
		return // The fields of a defined type are followed where they are used.
	}
	for declaration.Kind == ir.BindingPattern && declaration.Parent != nil {
		declaration = declaration.Parent
	}
	c.addTree(declaration, false)
}
