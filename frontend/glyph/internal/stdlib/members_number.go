package stdlib

import (
	"math"
	"strconv"

	"github.com/surelint/surelint/frontend/glyph/internal/js"
)

func (c call) callNumberMethod(n js.Number) js.Value {
	switch c.name {
	case "valueOf":
		return n
	case "toFixed":
		digits := c.intArg(0, 0)
		if digits < 0 || digits > 100 {
			c.Throw("RangeError: toFixed takes 0 to 100 digits")
		}
		c.ChargeSteps(100)
		return c.NewString(n.ToFixed(digits))
	case "toString":
		radix := c.intArg(0, 10)
		if radix == 10 {
			return c.ToString(n)
		}
		if 2 <= radix && radix <= 36 && n.IsInteger() && math.Abs(float64(n)) <= maxSafeInteger {
			return c.NewString(strconv.FormatInt(int64(n), radix))
		}
	}
	return c.abortUnsupported()
}
