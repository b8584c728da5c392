package interpreter

import (
	"slices"
	"strings"

	"github.com/surelint/surelint/frontend/glyph/internal/js"
	"github.com/surelint/surelint/frontend/ir"
)

// module is the evaluator's index of a unit, built once.
type module struct {
	*ir.Unit
	declarations map[string]*ir.Node
	// hasError holds the top-level declarations and annotations that have an error.
	hasError map[*ir.Node]bool
	// hoisted maps the value of a statement or arm to its `?`s, in the order of evaluation.
	hoisted map[*ir.Node][]*ir.Node
	// constants are those that have been evaluated.
	constants map[*ir.Node]*global
	// mutatedConstants names the constants that some statement writes through.
	mutatedConstants map[string]bool
}

func newModule(unit *ir.Unit) *module {
	m := &module{
		Unit:         unit,
		declarations: make(map[string]*ir.Node, len(unit.Nodes(ir.Func))+len(unit.Nodes(ir.TypeDecl))),
		hasError:     map[*ir.Node]bool{},
		hoisted:      map[*ir.Node][]*ir.Node{},
		constants:    map[*ir.Node]*global{},
	}
	for _, root := range unit.Nodes(ir.Root) {
		for decl := range root.Children(ir.Decl) {
			m.addDeclaration(decl)
		}
	}
	for i := range unit.Faults {
		// Code that only later releases reject still runs in the earlier ones.
		if fault := &unit.Faults[i]; fault.Kind.Class != ir.Unused && fault.Since == "" {
			m.hasError[findEnclosingDeclaration(unit.NodeAt(fault.Span))] = true
		}
	}
	for _, try := range unit.Nodes(ir.Try) {
		m.hoistTry(try)
	}
	return m
}

func (m *module) addDeclaration(decl *ir.Node) {
	name := decl.Name
	if target := decl.Child(ir.Target); decl.Kind == ir.Let && target != nil {
		name = target.Name
	} else if decl.Kind != ir.Func && decl.Kind != ir.TypeDecl {
		return
	}
	if m.declarations[name] != nil {
		m.hasError[decl] = true
	}
	m.declarations[name] = decl
}

// findEnclosingDeclaration returns the annotation, or else the top-level
// declaration, that contains n.
func findEnclosingDeclaration(n *ir.Node) *ir.Node {
	for n != nil && n.Kind != ir.Annotation && n.Role != ir.Decl {
		n = n.Parent
	}
	return n
}

// hoistTry records a `?` under the statement before which Glyph unwraps it. It
// omits one on the right of a short-circuit operator, since releases evaluate
// that differently.
func (m *module) hoistTry(try *ir.Node) {
	const maxDepth = 256
	root := try
	for depth := 0; root.Parent.Role != ir.Statement && root.Parent.Kind != ir.Arm; depth++ {
		parent := root.Parent
		if depth == maxDepth || parent.Role == ir.Decl || parent.Kind == ir.Match || parent.Kind == ir.Annotation ||
			root.Role == ir.Right && isShortCircuit(parent.Name) {
			return
		}
		root = parent
	}
	// Nodes are listed in preorder, but an inner `?` is evaluated before the one
	// that contains it.
	tries := m.hoisted[root]
	index := len(tries)
	for index > 0 && tries[index-1].Span.Contains(try.Span) {
		index--
	}
	m.hoisted[root] = slices.Insert(tries, index, try)
}

// mutatesConstant reports whether any code in the module mutates the constant
// called name.
func (m *module) mutatesConstant(name string) bool {
	if m.mutatedConstants == nil {
		m.mutatedConstants = map[string]bool{}
		markMutated := func(target *ir.Node) {
			for target.Is(ir.Member) || target.Is(ir.Index) || target.Is(ir.Paren) {
				target = target.Child(ir.Operand)
			}
			if target != nil && target.Symbol.Is(ir.ConstSymbol) {
				m.mutatedConstants[target.Name] = true
			}
		}
		for _, assign := range m.Nodes(ir.Assign) {
			markMutated(assign.Child(ir.Target))
		}
		for _, member := range m.Nodes(ir.Member) {
			if member.Symbol.Has(ir.Mutates) {
				markMutated(member)
			}
		}
	}
	return m.mutatedConstants[name]
}

// isLibrarySymbol reports whether a symbol is the standard library's or the prelude's.
func isLibrarySymbol(symbol *ir.Symbol) bool {
	return !symbol.Has(ir.InProject) && symbol.Kind != ir.ExternalSymbol && (symbol.Module == "" || strings.HasPrefix(symbol.Module, "std/"))
}

// findDeclaration finds a top-level symbol of the project, loading its module if need be.
func (e *evaluator) findDeclaration(symbol *ir.Symbol) (*ir.Node, *module) {
	declaringModule, loaded := e.modules[symbol.Module]
	if !loaded && symbol.Has(ir.InProject) {
		if unit := e.unit.Load(symbol.Module); unit != nil {
			declaringModule = newModule(unit)
		}
		e.modules[symbol.Module] = declaringModule
	}
	if declaringModule == nil || declaringModule.declarations[symbol.Name] == nil {
		js.Abort("it needs %s, which is not Glyph code in this project", symbol.Name)
	}
	decl := declaringModule.declarations[symbol.Name]
	if declaringModule.hasError[decl] {
		js.Abort("it reaches %s, which has an error", symbol.Name)
	}
	return decl, declaringModule
}

func isLibraryFunction(symbol *ir.Symbol, module, name string) bool {
	return symbol != nil && symbol.Name == name && symbol.Module == module && !symbol.Has(ir.Local|ir.InProject)
}

// global is the value of a symbol that is not local.
type global struct {
	value js.Value
	// isShared is set for a constant that can be mutated. usesLibrary is set if the
	// value is the library's, or was computed with it.
	isShared, usesLibrary bool
}

// compileGlobal compiles a use of a symbol that is not local. It is resolved when first reached.
func (c *compiler) compileGlobal(symbol *ir.Symbol) expression {
	e := c.evaluator
	var g *global
	return func(frame) js.Value {
		if g == nil {
			g = e.loadGlobal(symbol)
		}
		e.usesLibrary = e.usesLibrary || g.usesLibrary
		if g.isShared {
			e.current.readsSharedConstant = true
		}
		return g.value
	}
}

func (e *evaluator) loadGlobal(symbol *ir.Symbol) *global {
	if symbol.Kind == ir.ConstSymbol && !isLibrarySymbol(symbol) {
		return e.loadConstant(symbol)
	}
	if g := e.globals[symbol]; g != nil {
		return g
	}
	g := &global{}
	switch {
	case symbol.Kind == ir.VariantSymbol:
		g.value = e.newConstructor(symbol)
	case isLibrarySymbol(symbol):
		g.value, g.usesLibrary = e.LookupExport(symbol.Module, symbol.Name), !isLibraryFunction(symbol, "", "assert")
	default:
		decl, declaringModule := e.findDeclaration(symbol)
		if decl.Kind != ir.Func || decl.Has(ir.Component) {
			js.AbortUnsupported(symbol.Name + " as a value")
		}
		g.value = e.newCompiler(declaringModule).compileFunction(decl)(nil)
	}
	e.globals[symbol] = g
	return g
}

func (e *evaluator) loadConstant(symbol *ir.Symbol) *global {
	decl, declaringModule := e.findDeclaration(symbol)
	g := declaringModule.constants[decl]
	if g == nil {
		c, usedLibrary := e.newCompiler(declaringModule), e.usesLibrary
		g, e.usesLibrary = &global{}, false
		e.RunAsNewOwner(func() { g.value = c.runInFrame(c.compileExpr(decl.Child(ir.Value))) })
		g.usesLibrary, e.usesLibrary = e.usesLibrary, usedLibrary
		declaringModule.constants[decl] = g
	}
	switch g.value.(type) {
	case js.Bool, js.Number, js.String, js.BigInt:
	default:
		if declaringModule.mutatesConstant(symbol.Name) || e.modules[e.unit.Path].mutatesConstant(symbol.Name) {
			js.AbortOnSharedState()
		}
		g.isShared = true
	}
	return g
}
