package stdlib

import "github.com/surelint/surelint/frontend/glyph/internal/js"

func (c call) callTaint() js.Value {
	switch c.name {
	case "taint", "trust_unchecked":
		return c.NewObjectWith(js.Field{Key: "value", Value: c.arg(0)})
	case "sanitize":
		return c.NewObjectWith(js.Field{Key: "value", Value: c.Call(c.funcArg(1), c.Payload(c.arg(0)))})
	case "expose", "reveal_tainted":
		return c.Payload(c.arg(0))
	}
	return c.abortUnsupported()
}
