package stdlib

import (
	"strings"
	"unicode/utf8"

	"github.com/surelint/surelint/frontend/glyph/internal/js"
)

func (c call) bytesArg(i int) string {
	b := js.As[js.Bytes](c.arg(i))
	c.ChargeScan(len(b))
	return string(b)
}

func (l *Library) newBytes(b string) js.Value {
	l.ChargeAllocation(len(b))
	return js.Bytes(b)
}

func (c call) callBytes() js.Value {
	newError := func() js.Value { return c.Err(js.Opaque{Description: "the details of a BytesError"}) }
	switch c.name {
	case "from_text":
		return c.newBytes(c.utf8Arg(0))
	case "to_text":
		if !utf8.ValidString(c.bytesArg(0)) {
			return newError()
		}
		return c.Ok(c.NewString(strings.TrimPrefix(c.bytesArg(0), "\uFEFF")))
	case "from_array":
		var b []byte
		if c.findIndex(c.arrayArg(0), false, func(item js.Value, _ int) bool {
			b = append(b, byte(js.As[js.Number](item).Int()))
			return !js.As[js.Number](item).IsValidIndex(256)
		}) >= 0 {
			return newError()
		}
		return c.Ok(c.newBytes(string(b)))
	case "to_array":
		a := c.NewArray(len(c.bytesArg(0)))
		for _, b := range []byte(c.bytesArg(0)) {
			a.Items = append(a.Items, js.Number(b))
		}
		return a
	case "len":
		return js.Number(len(js.As[js.Bytes](c.arg(0))))
	case "get":
		if b := js.As[js.Bytes](c.arg(0)); c.numberArg(1).IsValidIndex(len(b)) {
			return c.newOption(js.Number(b[int(c.numberArg(1))]), true)
		}
		return c.newOption(nil, false)
	case "slice":
		b := js.As[js.Bytes](c.arg(0))
		start := c.relativeIndexArg(1, 0, len(b))
		return b[start:max(start, c.relativeIndexArg(2, len(b), len(b)))]
	case "concat":
		return c.redirect("join", c.NewArrayWith(c.args...)).callBytes()
	case "join":
		var b []byte
		c.forEach(c.arrayArg(0), func(part js.Value, _ int) {
			c.ChargeAllocation(2 * len(js.As[js.Bytes](part)))
			b = append(b, js.As[js.Bytes](part)...)
		})
		return c.newBytes(string(b))
	case "equals":
		return js.Bool(c.bytesArg(0) == c.bytesArg(1))
	case "starts_with":
		return js.Bool(strings.HasPrefix(c.bytesArg(0), c.bytesArg(1)))
	case "index_of":
		return c.indexToOption(js.Number(strings.Index(c.bytesArg(0), c.bytesArg(1))))
	}
	switch direction, format, _ := strings.Cut(c.name, "_"); direction {
	case "to":
		return c.encode(format, c.bytesArg(0))
	case "from":
		return c.Ok(c.newBytes(c.decode(format)))
	}
	return c.abortUnsupported()
}
