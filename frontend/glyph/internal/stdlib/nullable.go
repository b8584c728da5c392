package stdlib

import "github.com/surelint/surelint/frontend/glyph/internal/js"

func (c call) callNullable() js.Value {
	null := js.RequireKnown(c.arg(0)) == js.Null{}
	switch c.name {
	case "to_option":
		return c.newOption(c.arg(0), !null)
	case "none":
		return js.Null{}
	case "of":
		return c.arg(0)
	case "is_null":
		return js.Bool(null)
	case "from_option":
		if c.Tag(c.arg(0)) == "Some" {
			return c.Payload(c.arg(0))
		}
		return js.Null{}
	}
	return c.abortUnsupported()
}
