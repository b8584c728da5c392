package lower

import (
	"go/types"
	"strings"

	"github.com/surelint/surelint/frontend/ir"
)

// classifyMismatch classifies a value of the wrong type. go/types names the
// types only in its message, so they are derived from the value's context.
func (c *classifier) classifyMismatch(fault *ir.Fault, err typeError) {
	n := fault.Node
	if n.Parent.Is(ir.Spread) {
		n = n.Parent
	}
	var expected types.Type
	switch {
	case err.code == invalidCond:
		expected = types.Typ[types.Bool]
	case err.code == mismatchedTypes:
		n = findRightOperand(n)
		if n == nil {
			return
		}
		expected = getLeftType(n)
	case err.code == cannotInferTypeArgs && (n.Role != ir.Argument || !strings.Contains(err.Msg, "does not match")):
		return
	case err.code == cannotInferTypeArgs || strings.HasPrefix(err.Msg, "cannot use "):
		expected = findExpectedType(n)
	default:
		return
	}
	fault.Kind, fault.Node, fault.Span = ir.TypeMismatch, n, n.Span
	fault.Expected, fault.Actual = c.getType(expected), n.Type
	if n.Role == ir.Argument && n.Parent.Kind == ir.Call && err.code != mismatchedTypes {
		fault.Kind, fault.Symbol = ir.ArgumentMismatch, n.Parent.Symbol
	}
}

// findRightOperand returns the second of two mismatched operands, given the
// node at the error's position.
func findRightOperand(n *ir.Node) *ir.Node {
	switch {
	case n.Role == ir.Right || n.Role == ir.Value && n.Parent.Role == ir.Pattern:
		return n
	case n.Kind == ir.Binary || n.Kind == ir.Assign:
		return n.Last
	case n.Role == ir.Left || n.Role == ir.Target && n.Parent.Kind == ir.Assign:
		return n.Parent.Last
	}
	return nil
}

func getLeftType(right *ir.Node) types.Type {
	if right.Parent.Role == ir.Pattern {
		return unwrap(right.Parent.Type)
	}
	return unwrap(right.Parent.First.Type)
}

// findExpectedType returns the type that the context of n requires, or nil.
func findExpectedType(n *ir.Node) types.Type {
	parent := n.Parent
	if parent == nil {
		return nil
	}
	index := 0
	for sibling := parent.Child(n.Role); sibling != n && parent.Kind != ir.Array; sibling = sibling.Next {
		index++
	}
	switch parent.Kind {
	case ir.Call:
		return getParameterType(parent, index)
	case ir.Return:
		function := parent.Enclosing(ir.Func, ir.Lambda)
		signature, ok := getUnderlyingType(function).(*types.Signature)
		if ok && parent.Count(ir.Value) == signature.Results().Len() {
			return signature.Results().At(index).Type()
		}
		if ok {
			return signature.Results()
		}
	case ir.Let, ir.Assign:
		if declared := parent.Child(ir.Declared); declared != nil {
			return unwrap(declared.Type)
		}
		if parent.Count(ir.Target) != parent.Count(ir.Value) {
			return nil
		}
		target := parent.First
		for range index {
			target = target.Next
		}
		return unwrap(target.Type)
	case ir.Entry:
		if parent.Symbol != nil {
			return getFieldType(parent.Parent, parent.Name)
		}
		return getElementType(getLiteralType(parent.Parent), n.Role == ir.Key, 0)
	case ir.Object, ir.Array:
		return getElementType(getLiteralType(parent), false, index)
	case ir.Index:
		return getElementType(getUnderlyingType(parent.First), true, 0)
	case ir.Other:
		if channel, ok := getUnderlyingType(parent.First).(*types.Chan); ok && parent.Name == "send" {
			return channel.Elem()
		}
	default:
	}
	return nil
}

func getUnderlyingType(n *ir.Node) types.Type {
	if n == nil || n.Type == nil {
		return nil
	}
	return unwrap(n.Type).Underlying()
}

func getParameterType(call *ir.Node, index int) types.Type {
	signature, ok := getUnderlyingType(call.First).(*types.Signature)
	if !ok {
		return nil
	}
	params, last := signature.Params(), call.Last
	if last.TypeKind() == ir.TupleType {
		return params
	}
	if signature.Variadic() && index >= params.Len()-1 {
		rest := params.At(params.Len() - 1).Type()
		if last.Kind == ir.Spread {
			return rest
		}
		return getElementType(rest.Underlying(), false, 0)
	}
	if index < params.Len() {
		return params.At(index).Type()
	}
	return nil
}

// getFieldType returns the instantiated type of a literal's field, which may be
// promoted.
func getFieldType(literal *ir.Node, name string) types.Type {
	if literal.Type == nil {
		return nil
	}
	for _, member := range literal.Type.Members() {
		if member.Name == name && !member.Hidden {
			return unwrap(member.Type)
		}
	}
	return nil
}

func getElementType(underlying types.Type, key bool, index int) types.Type {
	switch underlying := underlying.(type) {
	case *types.Struct:
		if index < underlying.NumFields() {
			return underlying.Field(index).Type()
		}
	case *types.Map:
		if key {
			return underlying.Key()
		}
		return underlying.Elem()
	case interface{ Elem() types.Type }:
		if key {
			return types.Typ[types.Int]
		}
		return underlying.Elem()
	}
	return nil
}
