package check

import (
	"github.com/surelint/surelint/frontend/glyph/internal/types"
	"github.com/surelint/surelint/frontend/ir"
)

// checkExpr infers the type of n, checks it against expected, and stores it in
// n.
func (c *Checker) checkExpr(n *ir.Node, expected expectation) *types.Type {
	if n == nil {
		return nil
	}
	var t *types.Type
	switch n.Kind {
	case ir.Ident:
		t = instantiateGenericValue(c.checkIdent(n), n, expected)
	case ir.Member:
		t = instantiateGenericValue(c.checkMember(n), n, expected)
	case ir.Call:
		t = c.checkCall(n, expected)
	case ir.String:
		t = inferStringLiteral(n, expected)
	case ir.Number:
		t = types.Number
	case ir.Bool:
		t = types.Bool
	case ir.BigInt:
		t = types.BigInt
	case ir.Void:
		t = types.Void
	case ir.Template:
		for part := n.First; part != nil; part = part.Next {
			c.checkExpr(part, expectation{})
		}
		t = types.String
	case ir.Binary:
		t = c.checkBinary(n)
	case ir.Unary:
		t = c.checkUnary(n)
	case ir.Index:
		t = c.checkIndex(n)
	case ir.Array:
		t = c.checkArray(n, expected)
	case ir.Object:
		t = c.checkObject(n, expected)
	case ir.Lambda:
		t = c.checkLambda(n, expected)
	case ir.Await:
		t = c.checkExpr(n.Child(ir.Operand), expectation{}).Awaited()
	case ir.Try:
		if operand := c.checkOperand(n).Apparent(); operand.Kind() == ir.ResultType {
			t = operand.Arg(0)
		}
	case ir.New:
		c.checkExpr(n.Child(ir.Callee), expectation{})
		c.checkUntypedArguments(n)
	case ir.Extern:
		c.markWordsUsed(n.Name)
	case ir.JSXElement:
		c.checkJSXElement(n)
	case ir.For:
		c.checkFor(n)
	case ir.Spread:
		c.checkSpread(n)
	case ir.JSXText:
	// These pass the expectation on to their nested expressions.
	case ir.Match:
		t, expected = c.checkMatch(n, expected), expectation{}
	case ir.Paren:
		t, expected = c.checkExpr(n.First, expected), expectation{}
	case ir.Block:
		t, _ = c.checkBlock(n, expected)
		expected = expectation{}
	default:
		c.markNamesUsed(n)
	}
	n.Type = t.IR()
	c.checkAssignable(n, t, expected)
	c.checkLiteralValue(n, t, expected)
	return t
}

func (c *Checker) checkIdent(n *ir.Node) *types.Type {
	b := c.resolveName(n, false)
	if b == nil {
		return nil
	}
	if b.entity == nil {
		return b.typ
	}
	return b.entity.valueType()
}

// valueType returns the type of the entity's name in an expression.
func (e *entity) valueType() *types.Type {
	if e.Kind == ir.TypeSymbol {
		return nil
	}
	e.complete()
	return types.FromIR(e.Type)
}

// instantiateGenericValue instantiates a generic value, such as `None` or a generic
// function, with the expected type.
func instantiateGenericValue(t *types.Type, n *ir.Node, expected expectation) *types.Type {
	if expected.typ == nil || t == nil {
		return t
	}
	target := expected.literalType()
	if n.Symbol.Is(ir.VariantSymbol) && types.SameConstructor(t, target) {
		return target
	}
	params, expectedSignature := t.TypeParams(), target.Signature()
	if len(params) == 0 || expectedSignature == nil {
		return t
	}
	args := make([]ir.Type, len(params))
	signature := t.Signature()
	for i := range min(len(signature.Params), len(expectedSignature.Params)) {
		types.Infer(types.FromIR(signature.Params[i].Type), types.FromIR(expectedSignature.Params[i].Type), params, args)
	}
	return types.Substitute(types.NewFunction(*signature, nil), params, args)
}

// checkOperand infers the operand of a postfix operator. `await a().b()` awaits
// the promise at any position in the chain.
func (c *Checker) checkOperand(n *ir.Node) *types.Type {
	return unwrapIfAwaited(n, c.checkExpr(n.Child(ir.Operand), expectation{}))
}

func unwrapIfAwaited(n *ir.Node, t *types.Type) *types.Type {
	if t.Kind() != ir.PromiseType {
		return t
	}
	for link := n; link.Role == ir.Operand || link.Role == ir.Callee; link = link.Parent {
		switch link.Parent.Kind {
		case ir.Await:
			return t.Awaited()
		case ir.Member, ir.Call, ir.Index, ir.Try:
		default:
			return t
		}
	}
	return t
}
