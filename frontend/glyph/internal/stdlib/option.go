package stdlib

import "github.com/surelint/surelint/frontend/glyph/internal/js"

var someTag js.Value = js.FromUTF8("Some")

func (c call) callOption() js.Value {
	if c.name == "from_optional" {
		return c.newOption(c.arg(0), js.RequireKnown(c.arg(0)) != nil)
	}
	isSome := c.Tag(c.objectArg(0)) == "Some"
	switch {
	case c.name == "map" && isSome:
		return c.newOption(c.Call(c.funcArg(1), c.Payload(c.arg(0))), true)
	case c.name == "map":
		return c.newOption(nil, false)
	case c.name == "ok_or" && isSome:
		return c.Ok(c.Payload(c.arg(0)))
	case c.name == "ok_or":
		return c.Err(c.arg(1))
	case c.name == "unwrap_or" && isSome:
		return c.Payload(c.arg(0))
	case c.name == "unwrap_or":
		return c.arg(1)
	}
	return c.abortUnsupported()
}

func (l *Library) newOption(v js.Value, present bool) js.Value {
	if present {
		return l.NewVariant(someTag, v)
	}
	return l.UnitVariant("None")
}

// indexToOption returns None for the index -1, and Some(index) otherwise.
func (l *Library) indexToOption(index js.Value) js.Value {
	return l.newOption(index, js.As[js.Number](index) >= 0)
}
