package stdlib

import "github.com/surelint/surelint/frontend/glyph/internal/js"

func (c call) callSet() js.Value {
	switch c.name {
	case "unique":
		return c.removeDuplicates(c.arrayArg(0))
	case "create":
		members := c.removeDuplicates(c.copyInitialItems())
		return c.newHostObject("Set", func(c call) js.Value { return c.callSetMethod(members) })
	}
	return c.abortUnsupported()
}

func (c call) callSetMethod(members *js.Array) js.Value {
	switch c.name {
	case "has":
		return js.Bool(c.findInSet(members, c.arg(0)) >= 0)
	case "size":
		return js.Number(len(members.Items))
	case "values":
		return c.NewArrayWith(members.Items...)
	case "add":
		c.CheckOwner(members.Owner)
		c.addToSet(members, c.arg(0))
		return nil
	case "remove":
		c.CheckOwner(members.Owner)
		at := c.findInSet(members, c.arg(0))
		if at >= 0 {
			c.splice(members, at, at+1, nil)
		}
		return js.Bool(at >= 0)
	}
	return c.abortUnsupported()
}

func (l *Library) removeDuplicates(a *js.Array) *js.Array {
	members := l.NewArray(len(a.Items))
	for _, item := range a.Items {
		l.addToSet(members, item)
	}
	return members
}

func (l *Library) addToSet(members *js.Array, item js.Value) {
	if item == js.Number(0) {
		item = js.Number(0) // A set holds no negative zero.
	}
	if l.findInSet(members, item) < 0 {
		l.Append(members, item)
	}
}

func (l *Library) findInSet(members *js.Array, target js.Value) int {
	return l.findIndex(members, false, func(item js.Value, _ int) bool { return l.SameValueZero(item, target) })
}
