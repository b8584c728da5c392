package stdlib

import "github.com/surelint/surelint/frontend/glyph/internal/js"

func (c call) callJSON() js.Value {
	switch c.name {
	case "parse":
		return c.Decode(c.arg(0), c.Ok)
	case "parse_with":
		return c.Decode(c.arg(0), func(v js.Value) js.Value { return c.invoke(c.objectArg(1), "parse", []js.Value{v}) })
	case "stringify":
		indent := 0
		if c.arg(1) != nil {
			indent = c.redirect(c.name, c.Get(c.objectArg(1), "indent")).intArg(0, 0)
		}
		return c.Stringify(c.arg(0), indent)
	case "discriminant":
		var field js.Value
		switch container := js.RequireKnown(c.arg(0)).(type) {
		case *js.Object:
			field = c.Get(container, c.stringArg(1).Key())
		case *js.Array:
			if index := c.ToNumber(c.stringArg(1)); index.IsValidIndex(len(container.Items)) && index.String() == c.stringArg(1).Key() {
				field = container.Items[int(index)]
			}
		default:
		}
		_, isText := js.RequireKnown(field).(js.String)
		return c.newOption(field, isText)
	}
	return c.abortUnsupported()
}

// Decode reads JSON text and returns check's Result for its value.
func (l *Library) Decode(text js.Value, check func(js.Value) js.Value) js.Value {
	if v, ok := l.ParseJSON(js.As[js.String](text)); ok {
		return check(v)
	}
	return l.Err(l.NewArrayWith(l.NewObjectWith(
		js.Field{Key: "path", Value: l.NewArray(0)},
		js.Field{Key: "message", Value: js.Opaque{Description: "the engine's message for text that is not JSON"}},
	)))
}

// invoke calls the method name of o, or the function in its field of that name.
func (l *Library) invoke(o *js.Object, name string, args []js.Value) js.Value {
	if o.Methods != nil {
		return o.Methods(name, args)
	}
	return l.Call(js.As[*js.Func](l.Get(o, name)), args...)
}
