package stdlib

import (
	"math"
	"strings"

	"github.com/surelint/surelint/frontend/glyph/internal/js"
)

func (c call) callArray() js.Value {
	switch c.name {
	case "range":
		return c.newRange(0, c.numberArg(0))
	case "range_from":
		return c.newRange(c.numberArg(0), c.numberArg(1))
	}
	a := c.arrayArg(0)
	method := func(name string) js.Value { return c.redirect(name, c.argsFrom(1)...).callArrayMethod(a) }
	switch c.name {
	case "filter", "map", "slice", "concat":
		return method(c.name)
	case "any":
		return method("some")
	case "all":
		return method("every")
	case "contains":
		return method("includes")
	case "flat_map":
		return method("flatMap")
	case "reverse":
		return method("toReversed")
	case "sort":
		return method("toSorted")
	case "index_of":
		return c.indexToOption(method("indexOf"))
	case "find":
		return c.getElementOption(a, js.As[js.Number](method("findIndex")))
	case "find_last":
		return c.getElementOption(a, js.As[js.Number](method("findLastIndex")))
	case "get":
		return c.getElementOption(a, c.numberArg(1))
	case "len":
		return c.Box(js.Number(len(a.Items)))
	case "push":
		extended := c.NewArray(len(a.Items) + 1)
		extended.Items = append(append(extended.Items, a.Items...), c.arg(1))
		return extended
	case "zip":
		b := c.arrayArg(1).Items
		return c.mapElements(c.NewArrayWith(a.Items[:min(len(a.Items), len(b))]...), func(item js.Value, i int) js.Value {
			return c.Call(c.funcArg(2), item, b[i])
		})
	case "fold":
		return c.redirect("reduce", c.arg(2), c.arg(1)).callArrayMethod(a)
	case "fold_while":
		total := c.arg(1)
		for i := 0; i < len(a.Items) && !c.callPredicate(c.funcArg(3), total); i++ {
			total = c.Call(c.funcArg(2), total, a.Items[i])
		}
		return total
	case "try_fold":
		result := c.Ok(c.arg(1))
		for i := 0; i < len(a.Items) && c.Tag(result) == "Ok"; i++ {
			result = c.Call(c.funcArg(2), c.Payload(result), a.Items[i])
		}
		return result
	case "sum":
		var total js.Number
		c.forEach(a, func(item js.Value, _ int) { total += js.As[js.Number](item) })
		return total
	case "max", "min", "max_by", "min_by":
		return c.findMinOrMax(a)
	}
	return c.abortUnsupported()
}

func (l *Library) newRange(start, end js.Number) js.Value {
	first := js.Number(math.Trunc(float64(start)))
	count := max((js.Number(math.Trunc(float64(end))) - first).Int(), 0)
	a := l.NewArray(count)
	l.ChargeAllocation(8 * count)
	for i := range count {
		a.Items = append(a.Items, l.Box(first+js.Number(i)))
	}
	return a
}

func (l *Library) getElementOption(a *js.Array, index js.Number) js.Value {
	if !index.IsValidIndex(len(a.Items)) {
		return l.newOption(nil, false)
	}
	return l.newOption(a.Items[int(index)], true)
}

// findMinOrMax returns the first item with the greatest or least key.
func (c call) findMinOrMax(a *js.Array) js.Value {
	var best js.Value
	var bestKey js.Number
	c.forEach(a, func(item js.Value, i int) {
		keyValue := item
		if strings.HasSuffix(c.name, "_by") {
			keyValue = c.Call(c.funcArg(1), item)
		}
		key := js.As[js.Number](keyValue)
		if math.IsNaN(float64(key)) {
			js.AbortUnsupported(c.qualifiedName() + " of NaN")
		}
		if greatest := strings.HasPrefix(c.name, "max"); i == 0 || greatest && key > bestKey || !greatest && key < bestKey {
			best, bestKey = item, key
		}
	})
	return c.newOption(best, len(a.Items) > 0)
}

// findIndex returns the index of the first element for which visit returns
// true, or -1.
func (l *Library) findIndex(a *js.Array, reverse bool, visit func(item js.Value, i int) bool) int {
	length := len(a.Items)
	for step := range length {
		i := step
		if reverse {
			i = length - 1 - step
		}
		l.ChargeSteps(1)
		found := visit(a.Items[i], i)
		if len(a.Items) != length {
			js.AbortUnsupported("an array that is resized by its own callback")
		}
		if found {
			return i
		}
	}
	return -1
}

func (l *Library) forEach(a *js.Array, visit func(item js.Value, i int)) {
	l.findIndex(a, false, func(item js.Value, i int) bool {
		visit(item, i)
		return false
	})
}

func (l *Library) mapElements(a *js.Array, f func(item js.Value, i int) js.Value) *js.Array {
	out := l.NewArray(len(a.Items))
	l.forEach(a, func(item js.Value, i int) { out.Items = append(out.Items, f(item, i)) })
	return out
}
