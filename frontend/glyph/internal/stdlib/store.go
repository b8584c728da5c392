package stdlib

import "github.com/surelint/surelint/frontend/glyph/internal/js"

func (c call) callStore() js.Value {
	if c.name != "create" {
		return c.abortUnsupported()
	}
	return c.newStore(c.arg(0))
}

// newStore returns a Store. Only its owner may access it, even to read, because
// a store is shared mutable state.
func (l *Library) newStore(value js.Value) js.Value {
	owner := l.Owner()
	return l.newHostObject("Store", func(c call) js.Value {
		c.CheckOwner(owner)
		switch c.name {
		case "get":
			return value
		case "set":
			value = c.arg(0)
		case "update":
			value = c.Call(c.funcArg(0), value)
		default:
			c.abortUnsupported()
		}
		return nil
	})
}
