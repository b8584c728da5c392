package check

import (
	"github.com/surelint/surelint/frontend/glyph/internal/types"
	"github.com/surelint/surelint/frontend/ir"
)

// checkBlock checks a block, and its last statement against expected. It
// returns never if the block diverges. hasValue is false if the block does not
// end in an expression.
func (c *Checker) checkBlock(n *ir.Node, expected expectation) (t *types.Type, hasValue bool) {
	mark, suppressErrors, mayMissDeclaration := c.scope.mark(), c.suppressErrors, c.mayMissDeclaration
	c.mayMissDeclaration = mayMissDeclaration || n.Has(ir.Garbled)
	for statement := n.First; statement != nil; statement = statement.Next {
		if target := getHoistedTarget(statement); target != nil {
			c.bind(target, ir.VarSymbol, nil).hoistedDepth = max(c.depth, 1)
		}
	}
	nextLet := mark
	for statement := n.First; statement != nil; statement = statement.Next {
		c.suppressErrors = statement.Has(ir.Garbled)
		switch {
		case statement.Kind == ir.ExprStmt:
			childExpected := expectation{use: valueDiscarded}
			if statement.Next == nil && !statement.Has(ir.Mut|ir.Deferred) && !n.Has(ir.Diverges) {
				childExpected, hasValue = expected, true
			}
			t = c.checkExprStatement(statement, childExpected)
		case statement.Kind == ir.Let:
			c.checkLet(statement, nextLet)
			if getHoistedTarget(statement) != nil {
				nextLet++
			}
		default:
			c.checkStatement(statement)
		}
		n.Flags |= statement.Flags & ir.Diverges
	}
	c.suppressErrors, c.mayMissDeclaration = suppressErrors, mayMissDeclaration
	c.leaveScope(mark)
	switch {
	case n.Has(ir.Diverges):
		t, hasValue = types.Never, true
	case n.Has(ir.Broken) && (!hasValue || n.Last.Has(ir.Garbled)):
		t, hasValue = nil, true
	case !hasValue:
		t = types.Void
	}
	if expected.use == valueRequired || expected.use == valueOptional && hasValue {
		n.Flags |= ir.Yields
	}
	n.Type = t.IR()
	return t, hasValue
}

// getHoistedTarget returns the one name that a statement declares with `let`, or nil.
func getHoistedTarget(statement *ir.Node) *ir.Node {
	if statement.Kind != ir.Let {
		return nil
	}
	if target := statement.Child(ir.Target); target.Is(ir.BindingPattern) {
		return target
	}
	return nil
}

func (c *Checker) checkExprStatement(n *ir.Node, expected expectation) *types.Type {
	if expected.use != valueDiscarded {
		n.Flags |= ir.Yields
	}
	t := c.checkExpr(n.Child(ir.Value), expected)
	if t == types.Never && !n.Has(ir.Deferred) {
		n.Flags |= ir.Diverges
	}
	return t
}

// checkLet checks a `let`. If it declares a single name, bindingIndex is the
// index of its hoisted binding.
func (c *Checker) checkLet(n *ir.Node, bindingIndex int) {
	target, typeNode, value := n.Child(ir.Target), n.Child(ir.Declared), n.Child(ir.Value)
	var t *types.Type
	if typeNode != nil {
		t = c.resolveType(typeNode, nil)
		if target.Is(ir.BindingPattern) {
			c.scope.bindings[bindingIndex].typ = t
		}
		c.checkExpr(value, expectation{typ: t, fault: ir.TypeMismatch})
	} else {
		t = widenForBinding(c.checkExpr(value, expectation{}))
	}
	if n.Has(ir.Garbled) {
		t = nil
	}
	// Another rule reports an unused owned value.
	reportIfUnused := !n.Has(ir.Garbled|ir.Owned) && (c.function == nil || !c.function.inExample)
	if target.Is(ir.BindingPattern) {
		b := &c.scope.bindings[bindingIndex]
		b.hoistedDepth, b.typ, b.symbol.Type, target.Type = 0, t, t.IR(), t.IR()
		b.isEvolvingArray = typeNode == nil && value.Is(ir.Array) && value.First == nil
		if reportIfUnused {
			b.unusedNode = target
		}
		return
	}
	if target.Is(ir.ArrayPattern) && t.Kind() != ir.ArrayType {
		t = nil // another rule reports destructuring a non-array
	}
	c.checkPattern(target, t)
	target.Walk(func(part *ir.Node) bool {
		if part.Kind == ir.BindingPattern && part.Symbol != nil && reportIfUnused {
			c.scope.find(part.Name, c.depth, false).unusedNode = part
		}
		return true
	})
}

func (c *Checker) checkStatement(n *ir.Node) {
	switch n.Kind {
	case ir.Assign:
		c.checkAssign(n)
	case ir.Return:
		c.checkReturn(n)
		n.Flags |= ir.Diverges
	case ir.Break:
		c.hasBreak = true
		n.Flags |= ir.Diverges
	case ir.Continue:
		n.Flags |= ir.Diverges
	case ir.For:
		c.checkFor(n)
	case ir.Loop:
		if hasBreak := c.checkLoopBody(n.Child(ir.Body)); !hasBreak && !n.Has(ir.Broken) {
			n.Flags |= ir.Diverges
		}
	case ir.Block:
		c.checkBlock(n, expectation{use: valueDiscarded})
	default:
		c.markNamesUsed(n)
	}
}

func (c *Checker) checkAssign(n *ir.Node) {
	target := n.Child(ir.Target)
	if target.Is(ir.Ident) && !n.Has(ir.Mut) && c.lookup(target.Name, false) == nil {
		// The parser has already reported the missing `let`.
		c.bind(target, ir.VarSymbol, widenForBinding(c.checkExpr(n.Child(ir.Value), expectation{})))
		return
	}
	if b := c.findEvolvingArray(target.Child(ir.Operand)); b != nil && target.Kind == ir.Index {
		b.isEvolvingArray, b.typ = false, types.NewContainer(ir.ArrayType, nil)
	}
	t := c.checkExpr(target, expectation{})
	if target.Is(ir.Ident) && target.Symbol != nil {
		t = types.FromIR(target.Symbol.Type)
		if !target.Symbol.Has(ir.Local) {
			t = nil // another rule reports assigning to a constant
		}
	}
	childExpected := expectation{typ: t, fault: ir.TypeMismatch}
	if n.Name != "=" {
		childExpected = expectation{}
	}
	value := c.checkExpr(n.Child(ir.Value), childExpected)
	if target.Is(ir.Ident) && target.Symbol.Has(ir.Local) && !target.Symbol.Is(ir.TypeParamSymbol) {
		target.Symbol.Flags |= ir.Reassigned
		if b := c.scope.find(target.Name, c.depth, false); b.isEvolvingArray {
			b.typ = types.Join(b.typ, value)
			b.isEvolvingArray = b.typ != nil
		} else if b.typ != t {
			b.typ = nil // the assignment invalidates the narrowing by `is`
		}
	}
}

func (c *Checker) checkLoopBody(body *ir.Node) (hasBreak bool) {
	outer := c.hasBreak
	c.hasBreak = false
	if body.Is(ir.Block) {
		c.checkBlock(body, expectation{use: valueDiscarded})
	} else {
		c.checkExpr(body, expectation{})
	}
	hasBreak, c.hasBreak = c.hasBreak, outer
	return hasBreak
}

func (c *Checker) checkFor(n *ir.Node) {
	subject := n.Child(ir.Subject)
	t := types.Widen(c.checkExpr(subject, expectation{}).Apparent())
	hasKey := n.Count(ir.Target) > 1
	var key, element *types.Type
	switch kind := t.Kind(); {
	case !t.IsResolved() || kind == ir.NeverType || kind == ir.OpaqueType || n.Has(ir.Garbled):
	case kind == ir.ArrayType:
		key, element = types.Number, t.Arg(0)
	case kind == ir.StringType:
		element = types.String
	case kind == ir.MapType && hasKey:
		key, element = types.String, t.Arg(1)
	case (kind == ir.RecordType || kind == ir.InterfaceType) && hasKey:
		key = types.String
	case !hasKey:
		c.reportWrongType(subject, t, types.NewContainer(ir.ArrayType, nil))
	}
	mark := c.scope.mark()
	for target := n.First; target != nil; target = target.Next {
		if target.Role != ir.Target {
			continue
		}
		targetType := element
		if hasKey {
			targetType, hasKey = key, false
		}
		if target.Kind == ir.BindingPattern {
			c.bind(target, ir.VarSymbol, targetType)
		} else {
			c.checkPattern(target, targetType)
		}
	}
	c.checkLoopBody(n.Child(ir.Body))
	c.scope.pop(mark)
}

// markNamesUsed marks the names in n as used. It replaces checking for a
// construct in an invalid position.
func (c *Checker) markNamesUsed(n *ir.Node) {
	n.Walk(func(part *ir.Node) bool {
		if part.Kind == ir.Ident || part.Kind == ir.TypeName || part.Kind == ir.VariantPattern {
			c.markWordsUsed(part.Name)
		}
		return true
	})
}
