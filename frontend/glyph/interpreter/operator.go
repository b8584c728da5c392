package interpreter

import (
	"cmp"
	"math"
	"math/big"

	"github.com/surelint/surelint/frontend/glyph/internal/js"
	"github.com/surelint/surelint/frontend/ir"
)

func isShortCircuit(operator string) bool {
	return operator == "&&" || operator == "||" || operator == "??"
}

func (e *evaluator) evalUnary(operator string, v js.Value) js.Value {
	if operator == "!" {
		return !js.As[js.Bool](v)
	}
	if integer, ok := v.(js.BigInt); ok {
		e.ChargeAllocation(integer.BitLen() / 8)
		if operator == "-" {
			return js.BigInt{Int: new(big.Int).Neg(integer.Int)}
		}
		return js.BigInt{Int: new(big.Int).Not(integer.Int)}
	}
	if operator == "-" {
		return -js.As[js.Number](v)
	}
	return js.Number(^js.As[js.Number](v).Int32())
}

func (c *compiler) compileBinary(n *ir.Node) expression {
	e, left, right := c.evaluator, c.compileExpr(n.First), c.compileExpr(n.First.Next)
	switch n.Name {
	case "&&", "||":
		decidingValue := js.Bool(n.Name == "||")
		return func(f frame) js.Value {
			if v := left(f); js.As[js.Bool](v) == decidingValue {
				return v
			}
			return right(f)
		}
	case "??":
		return func(f frame) js.Value {
			if v := left(f); !js.IsNullish(v) {
				return v
			}
			return right(f)
		}
	}
	applyToNumbers := numberOperators[n.Name]
	if applyToNumbers == nil {
		return compileUnsupported("the operator " + n.Name)
	}
	return func(f frame) js.Value {
		leftValue, rightValue := left(f), right(f)
		a, leftIsNumber := leftValue.(js.Number)
		b, rightIsNumber := rightValue.(js.Number)
		if leftIsNumber && rightIsNumber {
			return applyToNumbers(e.Machine, a, b)
		}
		return e.applyOperator(n, leftValue, rightValue)
	}
}

// applyOperator applies the operator of n to operands that are not both numbers.
func (e *evaluator) applyOperator(n *ir.Node, left, right js.Value) js.Value {
	switch n.Name {
	case "==", "!=":
		return js.Bool(e.Equal(left, right) == (n.Name == "=="))
	case "<", "<=", ">", ">=":
		return numberOperators[n.Name](e.Machine, e.compareValues(left, right), 0)
	}
	_, leftIsText := left.(js.String)
	_, rightIsText := right.(js.String)
	if n.Name == "+" && (leftIsText || rightIsText) {
		return e.Concat(e.ToString(left), e.ToString(right))
	}
	return e.applyBigIntOperator(n.Name, js.As[js.BigInt](left).Int, js.As[js.BigInt](right).Int)
}

var numberOperators = map[string]func(m *js.Machine, a, b js.Number) js.Value{
	"+":  func(m *js.Machine, a, b js.Number) js.Value { return m.Box(a + b) },
	"-":  func(m *js.Machine, a, b js.Number) js.Value { return m.Box(a - b) },
	"*":  func(m *js.Machine, a, b js.Number) js.Value { return m.Box(a * b) },
	"/":  func(m *js.Machine, a, b js.Number) js.Value { return m.Box(a / b) },
	"%":  func(m *js.Machine, a, b js.Number) js.Value { return m.Box(m.Remainder(a, b)) },
	"==": func(_ *js.Machine, a, b js.Number) js.Value { return js.Bool(a == b) },
	"!=": func(_ *js.Machine, a, b js.Number) js.Value { return js.Bool(a != b) },
	"<":  func(_ *js.Machine, a, b js.Number) js.Value { return js.Bool(a < b) },
	"<=": func(_ *js.Machine, a, b js.Number) js.Value { return js.Bool(a <= b) },
	">":  func(_ *js.Machine, a, b js.Number) js.Value { return js.Bool(a > b) },
	">=": func(_ *js.Machine, a, b js.Number) js.Value { return js.Bool(a >= b) },
	"&":  func(m *js.Machine, a, b js.Number) js.Value { return m.Box(js.Number(a.Int32() & b.Int32())) },
	"|":  func(m *js.Machine, a, b js.Number) js.Value { return m.Box(js.Number(a.Int32() | b.Int32())) },
	"^":  func(m *js.Machine, a, b js.Number) js.Value { return m.Box(js.Number(a.Int32() ^ b.Int32())) },
	"<<": func(m *js.Machine, a, b js.Number) js.Value { return m.Box(js.Number(a.Int32() << (b.Int32() & 31))) },
	">>": func(m *js.Machine, a, b js.Number) js.Value { return m.Box(js.Number(a.Int32() >> (b.Int32() & 31))) },
	">>>": func(m *js.Machine, a, b js.Number) js.Value {
		return m.Box(js.Number(uint32(a.Int32()) >> (b.Int32() & 31)))
	},
}

// compareValues compares two strings, or a bigint with a bigint or a number. It is NaN if they have no order.
func (e *evaluator) compareValues(left, right js.Value) js.Number {
	if a, ok := left.(js.String); ok {
		e.ChargeScan(len(a.Key()))
		return js.Number(cmp.Compare(a.Key(), js.As[js.String](right).Key()))
	}
	a, b := e.toBigFloat(left), e.toBigFloat(right)
	if a == nil || b == nil {
		return js.Number(math.NaN())
	}
	return js.Number(a.Cmp(b))
}

func (e *evaluator) toBigFloat(v js.Value) *big.Float {
	n, isNumber := v.(js.Number)
	if !isNumber {
		integer := js.As[js.BigInt](v)
		e.ChargeAllocation(64 + integer.BitLen()/8)
		return new(big.Float).SetInt(integer.Int)
	}
	if math.IsNaN(float64(n)) {
		return nil
	}
	return big.NewFloat(float64(n))
}

func (e *evaluator) applyBigIntOperator(operator string, a, b *big.Int) js.Value {
	e.ChargeBigInt(a.BitLen() + b.BitLen())
	result := new(big.Int)
	switch operator {
	case "+":
		result.Add(a, b)
	case "-":
		result.Sub(a, b)
	case "*":
		result.Mul(a, b)
	case "&":
		result.And(a, b)
	case "|":
		result.Or(a, b)
	case "^":
		result.Xor(a, b)
	case "/", "%":
		if b.Sign() == 0 {
			e.Throw("RangeError: division by zero")
		}
		if operator == "/" {
			result.Quo(a, b)
		} else {
			result.Rem(a, b)
		}
	case "<<", ">>":
		distance, _ := b.Float64()
		bits := js.Number(math.Abs(distance)).Int()
		if (operator == "<<") == (distance < 0) {
			result.Rsh(a, uint(bits))
		} else {
			e.ChargeBigInt(bits)
			result.Lsh(a, uint(bits))
		}
	default:
		js.AbortWrongType(nil)
	}
	return js.BigInt{Int: result}
}
