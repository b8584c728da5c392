package check

import (
	"github.com/surelint/surelint/frontend/glyph/internal/types"
	"github.com/surelint/surelint/frontend/ir"
)

// sinceCheckedGenericResult is the release that stopped casting the value that a
// generic function returns.
const sinceCheckedGenericResult = "0.1.10"

// functionState is the state of the function body being checked.
type functionState struct {
	result   expectation
	returned typeJoiner
	// inExample is set inside an @example or @doc.
	inExample bool
}

// checkFunctionBody checks the body of a Func or Lambda whose signature is
// resolved, and returns the type of its return values. A lambda's omitted
// parameter types come from expectedSignature, and its omitted result type from
// result.
func (c *Checker) checkFunctionBody(n *ir.Node, expectedSignature *ir.Signature, result expectation) *types.Type {
	typeNode, body := n.Child(ir.Result), n.Child(ir.Body)
	result.use, result.acceptsPromise = valueOptional, n.Has(ir.Async)
	if typeNode != nil {
		result = expectation{typ: getType(typeNode), fault: ir.TypeMismatch, acceptsPromise: result.acceptsPromise}
		if result.typ == types.Void || result.typ == nil {
			result.use = valueOptional
		}
	}
	if result.typ.HasInferOutput() || result.typ.IsGeneric() && !c.releases.AllHave(sinceCheckedGenericResult) {
		result = result.asHint()
	}
	if n.Has(ir.Garbled) {
		result = expectation{use: valueOptional}
	}
	f := &functionState{result: result, inExample: c.function != nil && c.function.inExample}
	outer, mark := c.context, c.scope.mark()
	c.function, c.depth = f, c.depth+1
	i := 0
	for param := n.First; param != nil; param = param.Next {
		if param.Kind != ir.Param {
			continue
		}
		t := getType(param)
		if param.Child(ir.Declared) == nil && expectedSignature != nil && i < len(expectedSignature.Params) && !param.Has(ir.Garbled) {
			t = types.Widen(types.FromIR(expectedSignature.Params[i].Type))
		}
		c.bind(param, ir.ParamSymbol, t)
		i++
	}
	tail := result
	if typeNode != nil && (result.typ == types.Void || result.typ == types.Never) {
		tail = expectation{use: valueDiscarded}
	}
	if !body.Is(ir.Block) {
		f.returned.add(c.checkExpr(body, tail))
	} else if t, hasValue := c.checkBlock(body, tail); hasValue || typeNode == nil {
		f.returned.add(t)
	} else if tail.use == valueRequired && tail.fault != nil && result.typ.IsResolved() && result.typ != types.Top {
		c.reportMismatch(typeNode, types.Void, result, "")
	}
	c.scope.pop(mark)
	c.context = outer
	if n.Has(ir.Async) {
		return f.returned.joinedType().Awaited()
	}
	return f.returned.joinedType()
}

func (c *Checker) checkReturn(n *ir.Node) {
	f, value := c.function, n.Child(ir.Value)
	switch {
	case f == nil:
		c.checkExpr(value, expectation{})
	case value != nil:
		f.returned.add(c.checkExpr(value, f.result))
	default:
		c.checkAssignable(n, types.Void, f.result)
		f.returned.add(types.Void)
	}
}

// resolveLambdaSignature resolves and caches the declared signature of lambda
// n.
func (c *Checker) resolveLambdaSignature(n *ir.Node) *types.Type {
	if n.Type == nil {
		mark := c.scope.mark()
		n.Type = c.resolveSignature(n, nil).IR()
		c.scope.pop(mark)
	}
	return getType(n)
}

// returnsOneLiteral reports whether the body of lambda is only a string literal.
func returnsOneLiteral(lambda *ir.Node) bool {
	body := lambda.Child(ir.Body)
	if body.Is(ir.Block) && body.First == body.Last {
		body = body.First.Child(ir.Value)
	}
	return body.Is(ir.String)
}

func (c *Checker) checkLambda(n *ir.Node, expected expectation) *types.Type {
	header := c.resolveLambdaSignature(n)
	expectedSignature := expected.literalType().Signature()
	var result expectation
	if expectedSignature != nil {
		result = expected.forPart(types.FromIR(expectedSignature.Result))
		result.skipsExcessCheck = true
		if result.typ == types.Void {
			result = expectation{}
		} else if expectedSignature.Async != n.Has(ir.Async) {
			result = expectation{typ: result.typ.Awaited()}
		}
	}
	mark := c.scope.mark()
	c.bindTypeParams(n, header.TypeParams(), true)
	returned := c.checkFunctionBody(n, expectedSignature, result)
	c.scope.pop(mark)
	if header == nil || n.Has(ir.Garbled) {
		return nil
	}
	signature, inferred := *header.Signature(), false
	i := 0
	for param := range n.Children(ir.Parameter) {
		if signature.Params[i].Type != param.Type {
			signature.Params[i].Type, inferred = param.Type, true
		}
		i++
	}
	if n.Child(ir.Result) == nil {
		// Every returned value has been checked already, except the implicit void
		// at the end of the body.
		if result.fault != nil && returned != types.Void && !types.IsAssignable(returned, result.typ) {
			returned = result.typ
		}
		if returned == types.FreshString && expectedSignature == nil && !returnsOneLiteral(n) {
			returned = nil // a union of literals does not widen, and their text is not tracked
		}
		signature.Result, inferred = returned.IR(), true
	}
	if !inferred {
		return header
	}
	return types.NewFunction(signature, header.TypeParams())
}
