package stdlib

import (
	"math/big"
	"strings"

	"github.com/surelint/surelint/frontend/glyph/internal/js"
)

// decimal is the value units / 10^scale. Equality compares both fields, so 1.0
// differs from 1.00.
type decimal struct {
	units *big.Int
	scale int
}

const maxScale = 1000

func (c call) callDecimal() js.Value {
	switch c.name {
	case "from_int":
		return c.newDecimalObject(decimal{c.bigIntArg(0), c.scaleArg(1)})
	case "decimal":
		integer, fraction, hasPoint := strings.Cut(strings.TrimPrefix(c.chargeDecode(c.stringArg(0)), "-"), ".")
		if !isAllDigits(integer) || hasPoint && !isAllDigits(fraction) {
			return c.Err(c.Concat(js.FromUTF8("not a decimal: "), c.jsonQuotedArg(0)))
		}
		return c.Ok(c.parseDecimal(c.stringArg(0).Key()))
	}
	return c.abortUnsupported()
}

func isAllDigits(text string) bool { return text != "" && strings.Trim(text, "0123456789") == "" }

// jsonQuotedArg returns string argument i as a JSON string.
func (c call) jsonQuotedArg(i int) js.String { return js.As[js.String](c.Stringify(c.stringArg(i), 0)) }

func (l *Library) parseDecimal(text string) js.Value {
	l.ChargeBigInt(4 * len(text))
	integer, fraction, _ := strings.Cut(text, ".")
	units, _ := new(big.Int).SetString(integer+fraction, 10)
	return l.newDecimalObject(decimal{units, len(fraction)})
}

func (c call) scaleArg(i int) int {
	if !c.numberArg(i).IsValidIndex(maxScale) {
		js.AbortUnsupported("a decimal of that scale")
	}
	return int(c.numberArg(i))
}

func (c call) decimalArg(i int) decimal {
	o := c.objectArg(i)
	return decimal{js.As[js.BigInt](c.Get(o, "_u")).Int, js.As[js.Number](c.Get(o, "_s")).Int()}
}

func (l *Library) newDecimalObject(d decimal) js.Value {
	if d.scale >= maxScale {
		js.AbortUnsupported("a decimal of that scale")
	}
	return l.newHostObject("Decimal", func(c call) js.Value { return c.callDecimalMethod(d) },
		js.Field{Key: "_u", Value: js.BigInt{Int: d.units}}, js.Field{Key: "_s", Value: js.Number(d.scale)})
}

func (c call) callDecimalMethod(d decimal) js.Value {
	c.ChargeBigInt(d.units.BitLen() + 4*d.scale)
	switch c.name {
	case "neg":
		return c.newDecimalObject(decimal{new(big.Int).Neg(d.units), d.scale})
	case "abs":
		return c.newDecimalObject(decimal{new(big.Int).Abs(d.units), d.scale})
	case "round":
		return c.newDecimalObject(c.roundDecimal(d.toRat(), c.scaleArg(0)))
	case "is_zero":
		return js.Bool(d.units.Sign() == 0)
	case "is_negative":
		return js.Bool(d.units.Sign() < 0)
	case "scale":
		return js.Number(d.scale)
	case "to_string":
		return c.NewString(d.toRat().FloatString(d.scale))
	case "to_number":
		return c.ToNumber(js.FromUTF8(d.toRat().FloatString(d.scale)))
	case "add", "sub", "mul", "div", "cmp", "eq":
		return c.decimalArithmetic(d, c.decimalArg(0))
	}
	return c.abortUnsupported()
}

func (c call) decimalArithmetic(d, other decimal) js.Value {
	c.ChargeBigInt(4 * (d.units.BitLen() + other.units.BitLen() + 4*(d.scale+other.scale)))
	a, b, scale := d.toRat(), other.toRat(), max(d.scale, other.scale)
	switch c.name {
	case "cmp":
		return js.Number(a.Cmp(b))
	case "eq":
		return js.Bool(a.Cmp(b) == 0)
	case "add":
		a.Add(a, b)
	case "sub":
		a.Sub(a, b)
	case "mul":
		a, scale = a.Mul(a, b), d.scale+other.scale
	default:
		if b.Sign() == 0 {
			c.Throw("RangeError: division by zero")
		}
		a, scale = a.Quo(a, b), c.scaleArg(1)
	}
	return c.newDecimalObject(c.roundDecimal(a, scale))
}

func (d decimal) toRat() *big.Rat {
	return new(big.Rat).SetFrac(d.units, new(big.Int).Exp(big.NewInt(10), big.NewInt(int64(d.scale)), nil))
}

// roundDecimal rounds r to scale digits, with halves away from zero.
func (l *Library) roundDecimal(r *big.Rat, scale int) decimal {
	l.ChargeSteps(100 + scale)
	units, _ := new(big.Int).SetString(strings.Replace(r.FloatString(scale), ".", "", 1), 10)
	return decimal{units, scale}
}
