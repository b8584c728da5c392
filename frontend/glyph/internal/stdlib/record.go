package stdlib

import "github.com/surelint/surelint/frontend/glyph/internal/js"

func (c call) callRecord() js.Value {
	o := c.objectArg(0)
	switch c.name {
	case "get":
		return c.newOption(c.Lookup(o, c.ToPropertyKey(c.arg(1))))
	case "has":
		_, present := c.Lookup(o, c.ToPropertyKey(c.arg(1)))
		return js.Bool(present)
	case "keys", "values":
		fields := c.Fields(o)
		a := c.NewArray(len(fields))
		for _, field := range fields {
			if c.name == "keys" {
				field.Value = c.NewString(field.Key)
			}
			a.Items = append(a.Items, field.Value)
		}
		return a
	case "set", "remove":
		changed := c.NewObject(1)
		c.Spread(changed, o)
		if c.name == "set" {
			c.Set(changed, c.ToPropertyKey(c.arg(1)), c.arg(2))
		} else {
			c.Delete(changed, c.ToPropertyKey(c.arg(1)))
		}
		return changed
	}
	return c.abortUnsupported()
}

// ToPropertyKey converts a string or a number to an object key.
func (l *Library) ToPropertyKey(v js.Value) string {
	if n, ok := v.(js.Number); ok {
		return l.ToString(n).Key()
	}
	return js.As[js.String](v).Key()
}
