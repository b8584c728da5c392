package rename

import (
	"iter"
	"slices"

	"github.com/surelint/surelint/frontend/ir"
)

// bindings indexes the declarations of one name in a unit.
type bindings struct {
	unit *ir.Unit
	name string
	// locals maps a scope to its first local declaration of name.
	locals     map[*ir.Node]*ir.Node
	isTopLevel bool
}

var scopeKinds = []ir.Kind{ir.Block, ir.Func, ir.Lambda, ir.TypeFunc, ir.Arm, ir.For, ir.Loop, ir.If, ir.Match, ir.SelectCase}

func newBindings(unit *ir.Unit, name string) *bindings {
	b := &bindings{unit: unit, name: name, locals: map[*ir.Node]*ir.Node{}}
	for _, kind := range []ir.Kind{ir.Param, ir.TypeParam, ir.BindingPattern, ir.TypeDecl, ir.Func, ir.VariantDecl} {
		for _, n := range unit.Nodes(kind) {
			if n.Name != name || n.Symbol.Is(ir.MethodSymbol) {
				continue
			}
			scope := n.Enclosing(scopeKinds...)
			if kind == ir.TypeParam {
				scope = n.Parent
			}
			if scope == nil {
				b.isTopLevel = true
			} else if first := b.locals[scope]; first == nil || n.Span.Start < first.Span.Start {
				b.locals[scope] = n
			}
		}
	}
	// The type arguments of a receiver declare its method's type parameters.
	for _, n := range unit.Nodes(ir.TypeName) {
		if n.Name == name && n.Parent.Is(ir.TypeName) && isInReceiver(n) {
			b.locals[n.Enclosing(ir.Func)] = n
		}
	}
	return b
}

func isInReceiver(n *ir.Node) bool {
	param := n.Enclosing(ir.Param)
	return param != nil && param.Role == ir.Receiver
}

// isShadowed reports whether the name, written at n, may refer to a local declaration.
func (b *bindings) isShadowed(n *ir.Node) bool {
	inClosure := false
	for scope := n.Parent; scope != nil; scope = scope.Parent {
		if declaration := b.locals[scope]; declaration != nil {
			// A variable's scope starts after its statement, except that a Glyph closure sees all of its block.
			let := declaration.Enclosing(ir.Let, scope.Kind)
			if !let.Is(ir.Let) || let.Span.End <= n.Span.Start || inClosure {
				return true
			}
		}
		inClosure = inClosure || scope.Kind == ir.Lambda
	}
	return false
}

// findImport returns the ImportName that binds the name in file, or nil.
func (b *bindings) findImport(file *ir.File) *ir.Node {
	for n := range iterateImportNames(file) {
		if n.Name == b.name {
			return n
		}
	}
	return nil
}

// wouldConflict reports whether importing the name into file, and writing it at
// uses, could fail or change what any identifier refers to.
func (b *bindings) wouldConflict(file *ir.File, uses []*ir.Node) bool {
	if b.isTopLevel || b.findImport(file) != nil || slices.ContainsFunc(uses, b.isShadowed) {
		return true
	}
	// The import would hide a predeclared name.
	for n := range file.Root.Preorder() {
		if n.Name == b.name && isUnqualifiedUse(n) && n.Symbol != nil && n.Symbol.Module == "" && !n.Symbol.Has(ir.Local) && b.unit.Declaration(n.Symbol) == nil {
			return true
		}
	}
	return false
}

func iterateImportNames(file *ir.File) iter.Seq[*ir.Node] {
	return func(yield func(*ir.Node) bool) {
		for declaration := range file.Root.Children(ir.Decl) {
			if !declaration.Is(ir.Import) && !declaration.Is(ir.ImportGroup) {
				continue
			}
			for n := range declaration.Preorder() {
				if n.Is(ir.ImportName) && !yield(n) {
					return
				}
			}
		}
	}
}

// listUses returns the identifiers in file that refer to the ImportName n, which did not resolve.
func listUses(file *ir.File, n *ir.Node) []*ir.Node {
	var uses []*ir.Node
	for use := range file.Root.Preorder() {
		// A qualifier has no symbol in code that go/types skipped.
		isSkipped := use.Symbol == nil && (use.Role == ir.Qualifier || use.Role == ir.Operand && use.Parent.Is(ir.Member))
		if use.Name == n.Name && isUnqualifiedUse(use) && (use.Symbol == n.Symbol || isSkipped) {
			uses = append(uses, use)
		}
	}
	return uses
}

// isUnqualifiedUse reports whether n is a name that is looked up in the enclosing scopes.
func isUnqualifiedUse(n *ir.Node) bool {
	switch n.Kind {
	case ir.Ident:
		isFieldList := n.Parent.Is(ir.Annotation) && n.Role == ir.Element
		return !isFieldList && !n.Parent.Is(ir.Bad)
	case ir.TypeName, ir.VariantPattern:
		return n.Child(ir.Qualifier) == nil
	default:
		return false
	}
}
