package stdlib

import (
	"math/big"

	"github.com/surelint/surelint/frontend/glyph/internal/js"
)

func (c call) callBigInt() js.Value {
	switch c.name {
	case "from_number":
		if n := c.numberArg(0); !n.IsInteger() {
			return c.Err(js.Opaque{Description: "the text of bigint's error"})
		}
		return c.Ok(js.BigInt{Int: c.bigIntArg(0)})
	case "to_number":
		if n := js.As[js.BigInt](c.arg(0)); n.BitLen() <= 53 {
			return c.Ok(js.Number(n.Int64()))
		}
		return c.Err(js.Opaque{Description: "the text of bigint's error"})
	}
	return c.abortUnsupported()
}

// bigIntArg converts argument i as `BigInt(argument)` does.
func (c call) bigIntArg(i int) *big.Int {
	if !c.numberArg(i).IsInteger() {
		c.Throw("RangeError: %v is not an integer", c.numberArg(i))
	}
	c.ChargeBigInt(1024)
	integer, _ := big.NewFloat(float64(c.numberArg(i))).Int(nil)
	return integer
}
