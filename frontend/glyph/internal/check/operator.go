package check

import (
	"github.com/surelint/surelint/frontend/glyph/internal/types"
	"github.com/surelint/surelint/frontend/ir"
)

func (c *Checker) checkUnary(n *ir.Node) *types.Type {
	t := c.checkExpr(n.Child(ir.Operand), expectation{}).Apparent()
	switch {
	case n.Name == "!":
		return types.Bool
	case t.Kind() == ir.BigIntType:
		return types.BigInt
	case t.IsResolved():
		return types.Number
	default:
		return nil
	}
}

// checkBinary checks a chain of operators iteratively from its leftmost
// operand, so that a long chain does not deepen the stack.
func (c *Checker) checkBinary(n *ir.Node) *types.Type {
	current := n
	for current.First.Is(ir.Binary) && current.First.Role == ir.Left {
		current = current.First
	}
	t := c.checkExpr(current.Child(ir.Left), expectation{})
	for {
		t = c.checkOperator(current, t)
		if current == n {
			return t
		}
		current.Type, current = t.IR(), current.Parent
	}
}

func (c *Checker) checkOperator(n *ir.Node, left *types.Type) *types.Type {
	operand := n.Child(ir.Right)
	switch n.Name {
	case "==", "!=":
		c.checkEquality(n, left, operand)
		return types.Bool
	case "<", "<=", ">", ">=":
		c.checkOrdering(n, left, operand)
		return types.Bool
	case "&&", "||":
		return types.Join(left, c.checkExpr(operand, expectation{}))
	case "??":
		if left.Kind() == ir.NullableType {
			left = left.Arg(0)
		}
		if kind := left.Kind(); kind == ir.OptionType || kind == ir.ResultType {
			left = nil
		}
		right := c.checkExpr(operand, expectation{typ: left})
		c.checkDefault(operand, right, left)
		if left.IsResolved() && right == nil {
			return nil
		}
		return types.Join(left, right)
	}
	left, right := left.Apparent(), c.checkExpr(operand, expectation{}).Apparent()
	if n.Name == "+" {
		if left.Kind() == ir.StringType || right.Kind() == ir.StringType {
			return types.String
		}
		if !left.IsResolved() || !right.IsResolved() {
			return nil
		}
	}
	if !c.checkNumericOperand(n.Child(ir.Left), left) || !c.checkNumericOperand(operand, right) {
		return nil
	}
	switch a, b := left.Kind(), right.Kind(); {
	case a != ir.BigIntType && b != ir.BigIntType && (a == ir.NumberType || b == ir.NumberType):
		return types.Number
	case a != ir.NumberType && b != ir.NumberType && (a == ir.BigIntType || b == ir.BigIntType):
		return types.BigInt
	default:
		return nil
	}
}

// checkNumericOperand reports an error and returns false unless t may be a
// number or a bigint.
func (c *Checker) checkNumericOperand(n *ir.Node, t *types.Type) bool {
	if kind := t.Kind(); !t.IsResolved() || kind == ir.NumberType || kind == ir.BigIntType || kind == ir.NeverType {
		return true
	}
	c.reportWrongType(n, t, types.Number)
	return false
}

// checkOrdering reports an ordering comparison of a scalar with a union or with
// another kind of scalar.
func (c *Checker) checkOrdering(n *ir.Node, left *types.Type, operand *ir.Node) {
	switch right := c.checkExpr(operand, expectation{}); {
	case left.IsTaggedUnion() && right.IsScalar():
		c.reportWrongType(n.Child(ir.Left), left, types.Widen(right))
	case left.IsScalar() && (right.IsTaggedUnion() || right.IsScalar() && areIncomparable(left, right)):
		c.reportWrongType(operand, types.Widen(right), types.Widen(left))
	}
}

// checkEquality reports a comparison of scalars that can never be equal. In an
// @example, the left operand is also the type hint for the right.
func (c *Checker) checkEquality(n *ir.Node, left *types.Type, operand *ir.Node) {
	var childExpected expectation
	if left.IsLiteralUnion() || c.function != nil && c.function.inExample {
		childExpected.typ = left
	}
	right := c.checkExpr(operand, childExpected)
	if !left.IsScalar() || !right.IsScalar() || n.Has(ir.Broken) || c.function != nil && c.function.inExample {
		return
	}
	if areIncomparable(left, right) || operand.Is(ir.String) && left.Symbol() != nil && !types.IsAssignable(right, left) {
		c.reportWrongType(operand, right, left)
	}
}

// areIncomparable reports whether two scalars are of kinds that cannot be compared.
func areIncomparable(a, b *types.Type) bool {
	isNumeric := func(t *types.Type) bool { return t.Kind() == ir.NumberType || t.Kind() == ir.BigIntType }
	return a.Kind() != b.Kind() && !(isNumeric(a) && isNumeric(b))
}
