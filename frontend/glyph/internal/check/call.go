package check

import (
	"github.com/surelint/surelint/frontend/glyph/internal/types"
	"github.com/surelint/surelint/frontend/ir"
)

func (c *Checker) checkCall(n *ir.Node, expected expectation) *types.Type {
	callee := n.Child(ir.Callee)
	t := c.checkExpr(callee, expectation{}).Apparent()
	if callee != nil {
		n.Symbol = callee.Symbol
	}
	if n.Symbol.Has(ir.Mutates) && (n.Symbol.Name == "push" || n.Symbol.Name == "unshift") && c.findEvolvingArray(callee.Child(ir.Operand)) != nil {
		c.checkEvolvingPush(n, callee.Child(ir.Operand))
		return types.Number
	}
	signature := t.Signature()
	if signature == nil {
		c.checkNonFunctionCall(n, callee, t)
		return nil
	}

	var buffer [4]ir.Type
	typeArguments, argumentCount, hasSpread := buffer[:0], 0, false
	for child := n.First; child != nil; child = child.Next {
		if child.Role == ir.TypeArgument {
			typeArguments = append(typeArguments, c.resolveType(child, nil).IR())
		} else if child.Role == ir.Argument {
			argumentCount, hasSpread = argumentCount+1, hasSpread || child.Kind == ir.Spread
		}
	}
	params := t.TypeParams()
	parameterExpected := expectation{fault: ir.ArgumentMismatch, callee: n.Symbol}
	for len(typeArguments) > 0 && len(typeArguments) < len(params) {
		defaultArgument := types.FromIR(params[len(typeArguments)]).DefaultArgument()
		if defaultArgument == nil {
			break
		}
		typeArguments = append(typeArguments, defaultArgument)
	}
	if len(typeArguments) > 0 && len(typeArguments) != len(params) {
		if n.Symbol != nil {
			c.reportTypeArgumentCount(n, n.Symbol, params)
		}
		typeArguments = typeArguments[:0]
	}
	if len(typeArguments) > 0 && n.Symbol.Has(ir.InProject) {
		c.checkWrittenBounds(n, n.Symbol, params)
	}
	if hasSpread || !acceptsArgumentCount(signature, argumentCount) {
		if !hasSpread {
			c.report(ir.Fault{Kind: ir.ArgumentCount, Node: n, Symbol: n.Symbol, Expected: t})
		}
		// It is unknown which argument is missing or extra, so none is checked
		// against a parameter.
		for argument := range n.Children(ir.Argument) {
			c.checkExpr(argument, expectation{})
		}
		return types.Substitute(t.CallResult(), params, typeArguments)
	}
	if len(params) > 0 && len(typeArguments) == 0 {
		target := expected.literalType()
		if expected.fault == nil || !n.Symbol.Is(ir.VariantSymbol) || !types.SameConstructor(types.FromIR(signature.Result), target) {
			return c.checkGenericCall(n, t, expected, parameterExpected)
		}
		// The payload of `Ok(x)` is checked against the corresponding part of the
		// expected type.
		c.checkExpr(n.Child(ir.Argument), expected.forPart(types.Substitute(getParameterType(signature, 0), params, target.Args())))
		return target
	}
	i := 0
	for argument := n.First; argument != nil; argument = argument.Next {
		if argument.Role == ir.Argument {
			parameterExpected.typ = types.Substitute(getParameterType(signature, i), params, typeArguments)
			c.checkExpr(argument, parameterExpected)
			i++
		}
	}
	if n.Symbol != nil && n.Symbol.Name == "is" && n.Symbol.Module == "" {
		c.invalidateNarrowing(n.Child(ir.Argument))
	}
	return types.Substitute(t.CallResult(), params, typeArguments)
}

// checkNonFunctionCall checks a call of something that is not known to be a function.
func (c *Checker) checkNonFunctionCall(n, callee *ir.Node, t *types.Type) {
	switch {
	case callee.Is(ir.Ident) && isPrimitive(callee.Name) && (n.Symbol.Is(ir.TypeSymbol) || n.Symbol.Is(ir.ModuleSymbol)):
		// A conversion such as `int(s)`. Glyph has no such function.
		callee.Symbol, n.Symbol = nil, nil
		c.reportUnknownName(callee, false)
	case callee.Is(ir.Member) && callee.Name == "length" && !callee.Has(ir.Optional) && n.Child(ir.Argument) == nil && hasLength(getType(callee.First)):
		c.reportAtName(callee, ir.Fault{Kind: ir.UnknownMember, Actual: callee.First.Type})
	case t.IsResolved() && t != types.Never && t.Kind() != ir.NullableType:
		c.reportWrongType(callee, t, types.NewFunction(ir.Signature{}, nil))
	}
	c.checkUntypedArguments(n)
}

func hasLength(t *types.Type) bool { return t.Kind() == ir.ArrayType || t.Kind() == ir.StringType }

// findEvolvingArray returns the binding of n if it is an evolving array, or
// nil.
func (c *Checker) findEvolvingArray(n *ir.Node) *binding {
	if n.Is(ir.Ident) {
		if b := c.scope.find(n.Name, c.depth, false); b != nil && b.isEvolvingArray {
			return b
		}
	}
	return nil
}

// checkEvolvingPush checks a call that adds elements to an evolving array, and
// updates its type.
func (c *Checker) checkEvolvingPush(call, array *ir.Node) {
	element := getType(array).Arg(0)
	elements := typeJoiner{typ: element, seen: element != nil}
	for argument := range call.Children(ir.Argument) {
		elements.add(c.checkExpr(argument, expectation{typ: element, hintKind: siblingHint}))
	}
	if b := c.findEvolvingArray(array); b != nil {
		b.isEvolvingArray, b.typ = elements.typ != nil, types.NewContainer(ir.ArrayType, elements.typ)
	}
}

func acceptsArgumentCount(signature *ir.Signature, count int) bool {
	if count < len(signature.Params) {
		return signature.Params[count].Optional
	}
	return count == len(signature.Params) || signature.Variadic
}

func getParameterType(signature *ir.Signature, i int) *types.Type {
	return types.FromIR(signature.Params[min(i, len(signature.Params)-1)].Type)
}

// checkUntypedArguments checks the arguments of a callee that is not known.
func (c *Checker) checkUntypedArguments(n *ir.Node) {
	for child := n.First; child != nil; child = child.Next {
		if child.Role == ir.TypeArgument {
			c.resolveType(child, nil)
		} else if child.Role == ir.Argument {
			c.checkExpr(child, expectation{})
			// The callee may be a type guard or an assertion.
			c.invalidateNarrowing(child)
		}
	}
}

// invalidateNarrowing stops checking n, an expression of type `unknown`,
// because TypeScript may have narrowed it in a way that the checker does not
// track.
func (c *Checker) invalidateNarrowing(n *ir.Node) {
	if getType(n) != types.Top {
		return
	}
	if !n.Is(ir.Ident) {
		c.mayBeNarrowed = true
	} else if b := c.scope.find(n.Name, c.depth, false); b != nil {
		b.typ = nil
	}
}
