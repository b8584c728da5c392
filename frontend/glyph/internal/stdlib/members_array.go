package stdlib

import (
	"slices"
	"strings"

	"github.com/surelint/surelint/frontend/glyph/internal/js"
)

func (c call) callArrayMethod(a *js.Array) js.Value {
	length := len(a.Items)
	callback := func(item js.Value, i int) js.Value { return c.Call(c.funcArg(0), item, c.Box(js.Number(i)), a) }
	satisfies := func(item js.Value, i int) bool { return bool(js.As[js.Bool](callback(item, i))) }
	switch c.name {
	case "map":
		return c.mapElements(a, callback)
	case "flatMap":
		return c.flatten(c.NewArray(length), 1, c.mapElements(a, callback).Items...)
	case "flat":
		return c.flatten(c.NewArray(length), c.intArg(0, 1), a.Items...)
	case "concat":
		return c.flatten(c.NewArrayWith(a.Items...), 1, c.args...)
	case "forEach":
		c.forEach(a, func(item js.Value, i int) { callback(item, i) })
		return nil
	case "filter":
		out := c.NewArray(length)
		c.forEach(a, func(item js.Value, i int) {
			if satisfies(item, i) {
				out.Items = append(out.Items, item)
			}
		})
		return out
	case "some":
		return js.Bool(c.findIndex(a, false, satisfies) >= 0)
	case "every":
		return js.Bool(c.findIndex(a, false, func(item js.Value, i int) bool { return !satisfies(item, i) }) < 0)
	case "findIndex", "findLastIndex":
		return js.Number(c.findIndex(a, c.name == "findLastIndex", satisfies))
	case "find", "findLast":
		if i := c.findIndex(a, c.name == "findLast", satisfies); i >= 0 {
			return a.Items[i]
		}
		return nil
	case "includes":
		from := c.relativeIndexArg(1, 0, length)
		return js.Bool(c.findIndex(a, false, func(item js.Value, i int) bool { return i >= from && c.SameValueZero(item, c.arg(0)) }) >= 0)
	case "indexOf":
		from := c.relativeIndexArg(1, 0, length)
		return js.Number(c.findIndex(a, false, func(item js.Value, i int) bool { return i >= from && c.StrictEqual(item, c.arg(0)) }))
	case "lastIndexOf":
		if len(c.args) == 1 {
			return js.Number(c.findIndex(a, true, func(item js.Value, _ int) bool { return c.StrictEqual(item, c.arg(0)) }))
		}
	case "reduce", "reduceRight":
		return c.reduce(a)
	case "at":
		if i, ok := c.resolveAtIndex(length); ok {
			return a.Items[i]
		}
		return nil
	case "slice":
		start := c.relativeIndexArg(0, 0, length)
		return c.NewArrayWith(a.Items[start:max(start, c.relativeIndexArg(1, length, length))]...)
	case "join", "toString":
		if c.arg(0) == nil {
			return c.ToString(a)
		}
		return c.Join(a, c.stringArg(0))
	case "toReversed":
		return c.redirect("reverse").callMutatingMethod(c.NewArrayWith(a.Items...))
	case "toSorted":
		return c.redirect("sort", c.args...).callMutatingMethod(c.NewArrayWith(a.Items...))
	case "push", "pop", "shift", "unshift", "splice", "sort", "reverse", "fill":
		c.CheckOwner(a.Owner)
		return c.callMutatingMethod(a)
	}
	return c.abortUnsupported()
}

// resolveAtIndex returns the index that the `at` method reads.
func (c call) resolveAtIndex(length int) (index int, inRange bool) {
	index = c.intArg(0, 0)
	if index < 0 {
		index += length
	}
	return index, 0 <= index && index < length
}

func (c call) reduce(a *js.Array) js.Value {
	total, started := c.arg(1), len(c.args) > 1
	c.findIndex(a, c.name == "reduceRight", func(item js.Value, i int) bool {
		if started {
			item = c.Call(c.funcArg(0), total, item, c.Box(js.Number(i)), a)
		}
		total, started = item, true
		return false
	})
	if !started {
		c.Throw("TypeError: reduce of an empty array with no initial value")
	}
	return total
}

func (c call) callMutatingMethod(a *js.Array) js.Value {
	length := len(a.Items)
	switch c.name {
	case "push":
		c.Append(a, c.args...)
		return js.Number(len(a.Items))
	case "pop", "shift":
		var item js.Value
		if length > 0 && c.name == "pop" {
			item, a.Items = a.Items[length-1], a.Items[:length-1]
		} else if length > 0 {
			item, a.Items = a.Items[0], a.Items[1:]
		}
		return item
	case "unshift":
		c.splice(a, 0, 0, c.args)
		return js.Number(len(a.Items))
	case "splice":
		start, count := c.relativeIndexArg(0, length, length), length
		if len(c.args) > 1 {
			count = max(c.intArg(1, 0), 0)
		}
		return c.splice(a, start, min(start+count, length), c.argsFrom(2))
	case "reverse":
		c.ChargeSteps(length)
		slices.Reverse(a.Items)
	case "fill":
		c.ChargeSteps(length)
		for i, end := c.relativeIndexArg(1, 0, length), c.relativeIndexArg(2, length, length); i < end; i++ {
			a.Items[i] = c.arg(0)
		}
	default:
		c.RunAsNewOwner(func() { c.sort(a.Items) })
	}
	return a
}

func (l *Library) splice(a *js.Array, start, end int, items []js.Value) js.Value {
	removed := l.NewArrayWith(a.Items[start:end]...)
	l.ChargeAllocation(32 * len(items))
	l.ChargeScan(len(a.Items))
	a.Items = slices.Replace(a.Items, start, end, items...)
	return removed
}

// sort is stable, like JavaScript's. All stable sorts agree if the comparator
// is consistent. Otherwise the order is implementation-defined, and the run
// aborts.
func (c call) sort(items []js.Value) {
	compare := func(a, b js.Value) int {
		if a == nil || b == nil {
			js.AbortUnsupported("the order of void")
		}
		if c.arg(0) == nil {
			left, right := c.ToString(a).Key(), c.ToString(b).Key()
			c.ChargeScan(len(left))
			return strings.Compare(left, right)
		}
		if js.As[js.Number](c.Call(c.funcArg(0), a, b)) < 0 {
			return -1
		}
		return 1
	}
	slices.SortStableFunc(items, compare)
	for i := 1; i < len(items); i++ {
		if compare(items[i], items[i-1]) < 0 && !c.Equal(items[i], items[i-1]) {
			js.AbortUnsupported("a sort whose comparator is inconsistent")
		}
	}
}

// flatten appends items to out, replacing arrays by their elements up to depth
// levels.
func (l *Library) flatten(out *js.Array, depth int, items ...js.Value) js.Value {
	l.Enter()
	for _, item := range items {
		if inner, ok := js.RequireKnown(item).(*js.Array); ok && depth > 0 {
			l.flatten(out, depth-1, inner.Items...)
		} else {
			l.Append(out, item)
		}
	}
	l.Leave()
	return out
}
