package stdlib

import (
	"math"
	"strings"

	"github.com/surelint/surelint/frontend/glyph/internal/js"
)

func (c call) callNumber() js.Value {
	switch c.name {
	case "to_string":
		return c.ToString(c.arg(0))
	case "parse":
		n := c.ToNumber(c.stringArg(0))
		if math.IsNaN(float64(n)) || strings.TrimFunc(c.stringArg(0).Key(), js.IsSpace) == "" {
			return c.Err(js.FromUTF8("not a number"))
		}
		return c.Ok(n)
	}
	return c.abortUnsupported()
}
