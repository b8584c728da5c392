package check

import (
	"slices"

	"github.com/surelint/surelint/frontend/glyph/internal/types"
	"github.com/surelint/surelint/frontend/ir"
)

// declaration is a top-level Func, TypeDecl or Let.
type declaration struct {
	checker *Checker
	node    *ir.Node
	entity  *entity
	// variants are those of a union, in order.
	variants []*entity
	// reused is set when the entity was declared earlier, and the node only needs annotating.
	reused bool
}

// Declare resolves the type of every export of the modules in group. Modules
// that import each other must be declared together.
func Declare(group ...*Checker) {
	for _, c := range group {
		c.copyNames = c.source.Shared
		c.collectDeclarations()
	}
	for _, c := range group {
		for n := c.source.Root.First; n != nil; n = n.Next {
			if n.Kind == ir.Import {
				c.bindImport(n)
			}
		}
	}
	// A constant's value may be of any type, so types come first.
	for _, kind := range [...]ir.SymbolKind{ir.TypeSymbol, ir.FuncSymbol, ir.ConstSymbol} {
		for _, c := range group {
			for i := range c.declarations {
				if e := c.declarations[i].entity; e.Kind == kind && (kind != ir.FuncSymbol || e.Has(ir.Exported)) {
					e.complete()
				}
			}
		}
	}
	for _, c := range group {
		c.copyNames = false
	}
}

// collectDeclarations binds every top-level name.
func (c *Checker) collectDeclarations() {
	for n := c.source.Root.First; n != nil; n = n.Next {
		c.suppressErrors = n.Has(ir.Garbled)
		switch n.Kind {
		case ir.Import:
			for name := n.First; name != nil; name = name.Next {
				if name.Kind == ir.ImportName && name.Name != "" {
					c.bindTopLevel(name, binding{name: name.Name, unusedNode: name})
				}
			}
		case ir.Func:
			e, reused := c.newEntity(n, ir.FuncSymbol, c.isExported(n) || n.Name == "main")
			if n.Has(ir.Component) && !reused {
				e.Flags |= ir.IsComponent
			}
			c.declarations = append(c.declarations, declaration{node: n, entity: e, reused: reused})
		case ir.Let:
			target := n.Child(ir.Target)
			if !target.Is(ir.BindingPattern) {
				c.bindUnresolved(target)
				target = &ir.Node{}
			}
			e, reused := c.newEntity(target, ir.ConstSymbol, c.isExported(n))
			c.declarations = append(c.declarations, declaration{node: n, entity: e, reused: reused})
		case ir.TypeDecl:
			c.collectType(n)
		default:
		}
	}
	c.suppressErrors = false
	c.scope.hiddenStart = c.scope.mark()
	for i := range c.declarations {
		if d := &c.declarations[i]; !d.reused {
			d.checker, d.entity.pending = c, d
		}
	}
}

func (c *Checker) isExported(declaration *ir.Node) bool {
	return declaration.Has(ir.Public) || !c.isLibrary && !c.releases.AllHave(sincePub)
}

// bindUnresolved binds the names in an invalid top-level pattern, without
// symbols.
func (c *Checker) bindUnresolved(pattern *ir.Node) {
	pattern.Walk(func(n *ir.Node) bool {
		if n.Kind == ir.BindingPattern {
			c.scope.push(binding{name: n.Name})
		}
		return true
	})
}

// bindTopLevel binds a top-level name, and reports whether it is unique. A
// duplicate name resolves to neither declaration.
func (c *Checker) bindTopLevel(n *ir.Node, b binding) bool {
	previous := c.scope.find(b.name, 0, false)
	if previous == nil {
		c.scope.push(b)
		return true
	}
	c.reportAtName(n, ir.Fault{Kind: ir.DuplicateName, Symbol: previous.symbol})
	c.module.hasDuplicateName = true
	if previous.entity != nil {
		previous.entity.ambiguous = true
	}
	previous.symbol, previous.entity, previous.unusedNode = nil, nil, nil
	return false
}

// newEntity declares the name of n, or returns its entity from
// [Source.Declared].
func (c *Checker) newEntity(n *ir.Node, kind ir.SymbolKind, public bool) (e *entity, reused bool) {
	earlier := c.module.entities[n.Name]
	reused = c.source.Declared != nil && earlier != nil && earlier.Kind == kind
	e = earlier
	if !reused {
		e = &entity{Symbol: c.newSymbol(kind, n.Name, public)}
	}
	n.Symbol = &e.Symbol
	if n.Name == "" {
		return e, false
	}
	isUnique := c.bindTopLevel(n, binding{name: n.Name, symbol: n.Symbol, entity: e})
	if c.source.Declared != nil || kind == ir.FuncSymbol && !public {
		return e, reused
	}
	if earlier == nil {
		c.module.entities[e.Name] = e
		if !isUnique {
			e.ambiguous = true
		}
	}
	if public && (isUnique || !slices.Contains(c.module.exports, e.Name)) {
		c.module.exports = append(c.module.exports, e.Name)
	}
	return e, reused
}

// maxCompletionDepth limits a chain of declarations that each depend on a later
// one.
const maxCompletionDepth = 5000

// complete resolves the type of e. A reference to e during its own completion,
// as in a recursive alias, has the unknown type.
func (e *entity) complete() {
	if d := e.pending; d != nil && d.checker.completionDepth < maxCompletionDepth {
		e.pending = nil
		d.checker.completionDepth++
		d.checker.declare(d)
		d.checker.completionDepth--
	}
}

// declare resolves all of d except its body.
func (c *Checker) declare(d *declaration) {
	outer, hiddenEnd, mark := c.context, c.scope.hiddenEnd, c.scope.mark()
	c.context, c.scope.hiddenEnd = context{suppressErrors: d.node.Has(ir.Garbled)}, mark
	var t *types.Type
	if d.reused {
		t = types.FromIR(d.entity.Type)
	}
	switch d.node.Kind {
	case ir.TypeDecl:
		t = c.declareType(d, t)
	case ir.Func:
		t = c.resolveSignature(d.node, t)
	default:
		t = c.declareConst(d.node, t)
	}
	if d.node.Has(ir.Garbled) || c.isSignatureUnknown(d.entity) {
		t = nil
	}
	if !d.reused {
		d.entity.Type = t.IR()
	}
	if d.node.Kind != ir.Let {
		d.node.Type = d.entity.Type
	} else if target := d.node.Child(ir.Target); target != nil {
		target.Type = d.entity.Type
	}
	c.scope.pop(mark)
	c.context, c.scope.hiddenEnd = outer, hiddenEnd
}

func (c *Checker) declareConst(n *ir.Node, known *types.Type) *types.Type {
	if typeNode := n.Child(ir.Declared); typeNode != nil {
		return c.resolveType(typeNode, known)
	}
	value := n.Child(ir.Value)
	t := c.checkExpr(value, expectation{})
	if value.Is(ir.String) {
		return types.NewStringLiteral(value.Name)
	}
	if t.IsFreshString() {
		return nil // a constant keeps its literals, which are not tracked as a set
	}
	return widenForBinding(t)
}

// checkBodies checks the code in a declaration.
func (c *Checker) checkBodies(d *declaration) {
	n, mark := d.node, c.scope.mark()
	c.checkAnnotations(n)
	c.suppressErrors = n.Has(ir.Garbled)
	for child := n.First; child != nil; child = child.Next {
		if child.Kind == ir.TypeParam && child.Symbol != nil {
			c.scope.push(binding{name: child.Name, symbol: child.Symbol})
		}
	}
	switch n.Kind {
	case ir.Func:
		c.checkFunctionBody(n, nil, expectation{})
	case ir.TypeDecl:
		if predicate := n.Child(ir.Condition); predicate != nil {
			base := getType(n.Child(ir.Declared))
			c.scope.push(binding{name: "value", symbol: c.newLocalSymbol(ir.ParamSymbol, "value", base), typ: base})
			c.checkExpr(predicate, expectation{})
		}
	default:
		if typeNode := n.Child(ir.Declared); typeNode != nil {
			c.checkExpr(n.Child(ir.Value), expectation{typ: getType(typeNode), fault: ir.TypeMismatch})
		}
	}
	c.scope.pop(mark)
	c.suppressErrors = false
}

// checkAnnotations checks the code in @example and @doc.
func (c *Checker) checkAnnotations(n *ir.Node) {
	for annotation := n.First; annotation != nil; annotation = annotation.Next {
		if annotation.Kind != ir.Annotation {
			continue
		}
		c.context = context{suppressErrors: annotation.Has(ir.Broken | ir.Garbled), function: &functionState{inExample: true}, depth: 1}
		for part := annotation.First; part != nil; part = part.Next {
			if part.Role == ir.Value {
				c.checkExpr(part, expectation{})
			} else if part.Kind == ir.Block {
				c.checkBlock(part, expectation{use: valueDiscarded})
			}
		}
	}
	c.context = context{}
}
