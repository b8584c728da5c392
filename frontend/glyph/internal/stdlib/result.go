package stdlib

import "github.com/surelint/surelint/frontend/glyph/internal/js"

func (c call) callResult() js.Value {
	if c.name != "all" {
		return c.abortUnsupported()
	}
	values := c.NewArray(len(c.arrayArg(0).Items))
	for _, result := range c.arrayArg(0).Items {
		if c.Tag(result) == "Err" {
			return c.Err(c.Payload(result))
		}
		c.Append(values, c.Payload(result))
	}
	return c.Ok(values)
}

// Payload returns the `value` field of a variant.
func (l *Library) Payload(variant js.Value) js.Value {
	return l.Get(js.As[*js.Object](variant), "value")
}

// Ok returns a successful Result.
func (l *Library) Ok(v js.Value) js.Value { return l.newResult("Ok", "map", v) }

// Err returns a failed Result.
func (l *Library) Err(v js.Value) js.Value { return l.newResult("Err", "map_err", v) }

func (l *Library) newResult(tag, mapper string, v js.Value) js.Value {
	return l.newHostObject("Result", func(c call) js.Value {
		switch c.name {
		case mapper:
			return l.newResult(tag, mapper, l.Call(c.funcArg(0), v))
		case "map", "map_err":
			return l.newResult(tag, mapper, v)
		}
		return c.abortUnsupported()
	}, js.Field{Key: "tag", Value: js.FromUTF8(tag)}, js.Field{Key: "value", Value: v})
}
