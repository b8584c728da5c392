package stdlib

import (
	"unicode/utf16"

	"github.com/surelint/surelint/frontend/glyph/internal/js"
)

func (c call) callString() js.Value {
	method := func(name string) js.Value { return c.redirect(name, c.argsFrom(1)...).callStringMethod(c.stringArg(0)) }
	switch c.name {
	case "from":
		return c.ToString(c.arg(0))
	case "join":
		return c.Join(c.arrayArg(0), c.stringArg(1))
	case "len":
		return js.Number(c.stringArg(0).Len())
	case "chars":
		return c.SplitCodePoints(c.stringArg(0))
	case "split":
		if c.stringArg(1).Len() == 0 {
			if points := c.SplitCodePoints(c.stringArg(0)); len(points.Items) == c.stringArg(0).Len() || c.HasChange("0.1.298") {
				return points
			}
		}
		return method(c.name)
	case "trim", "slice":
		return method(c.name)
	case "lower":
		return method("toLowerCase")
	case "upper":
		return method("toUpperCase")
	case "contains":
		return method("includes")
	case "starts_with":
		return method("startsWith")
	case "ends_with":
		return method("endsWith")
	case "pad_start":
		return method("padStart")
	case "pad_end":
		return method("padEnd")
	case "replace_all":
		return method("replaceAll")
	case "trim_start":
		return method("trimStart")
	case "trim_end":
		return method("trimEnd")
	case "index_of":
		return c.indexToOption(method("indexOf"))
	case "repeat":
		return c.repeat(c.stringArg(0), max(c.numberArg(1), 0))
	case "char_at":
		point, ok := c.codePointAt(c.stringArg(0), c.numberArg(1))
		return c.newOption(js.FromCodePoint(point), ok)
	case "code_point_at":
		point, ok := c.codePointAt(c.stringArg(0), c.numberArg(1))
		return c.newOption(js.Number(point), ok)
	}
	return c.abortUnsupported()
}

// SplitCodePoints is `Array.from(s)`.
func (l *Library) SplitCodePoints(s js.String) *js.Array {
	a := l.NewArray(s.Len())
	l.ChargeAllocation(32 * s.Len())
	for point := range s.CodePoints() {
		a.Items = append(a.Items, js.FromCodePoint(point))
	}
	return a
}

// codePointAt returns the code point at index. ok is false for an unpaired
// surrogate or an index out of range.
func (l *Library) codePointAt(s js.String, index js.Number) (point rune, ok bool) {
	if !index.IsValidIndex(s.Len()) {
		return 0, false
	}
	for point = range l.Slice(s, int(index), min(int(index)+2, s.Len())).CodePoints() {
		break
	}
	return point, !utf16.IsSurrogate(point)
}
