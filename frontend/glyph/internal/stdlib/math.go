package stdlib

import (
	"math"

	"github.com/surelint/surelint/frontend/glyph/internal/js"
)

const maxSafeInteger = 1<<53 - 1

func mathConstant(name string) js.Number {
	if name == "PI" {
		return math.Pi
	}
	return math.E
}

func (c call) callMath() js.Value {
	x := float64(c.numberArg(0))
	switch c.name {
	case "abs":
		return js.Number(math.Abs(x))
	case "floor":
		return js.Number(math.Floor(x))
	case "ceil":
		return js.Number(math.Ceil(x))
	case "trunc":
		return js.Number(math.Trunc(x))
	case "sqrt":
		return js.Number(math.Sqrt(x))
	case "round":
		rounded := math.Floor(x)
		if x-rounded >= 0.5 {
			rounded++
		}
		return js.Number(math.Copysign(rounded, x))
	case "sign":
		if x == 0 || math.IsNaN(x) {
			return js.Number(x)
		}
		return js.Number(math.Copysign(1, x))
	case "min":
		return min(c.numberArg(0), c.numberArg(1))
	case "max":
		return max(c.numberArg(0), c.numberArg(1))
	case "clamp":
		return min(max(c.numberArg(0), c.numberArg(1)), c.numberArg(2))
	case "imul":
		return js.Number(c.numberArg(0).Int32() * c.numberArg(1).Int32())
	case "pow":
		return c.computePower(c.numberArg(0), c.numberArg(1))
	}
	return c.abortUnsupported()
}

// computePower implements math.pow for the arguments whose result is the same in every
// JavaScript engine, and aborts for others.
func (l *Library) computePower(base, exponent js.Number) js.Value {
	l.ChargeSteps(8)
	result := js.Number(math.Pow(float64(base), float64(exponent)))
	switch {
	case exponent == 0, exponent == 1, exponent == 0.5 && base > 0:
		return result
	case exponent == 2:
		return base * base
	case base == 2 && exponent.IsInteger() && math.Abs(float64(exponent)) < 1000,
		base.IsInteger() && exponent.IsInteger() && exponent > 0 && math.Abs(float64(result)) <= maxSafeInteger:
		return result
	}
	return js.AbortUnsupported("math.pow with implementation-defined rounding")
}
