package stdlib

import (
	"strings"

	"github.com/surelint/surelint/frontend/glyph/internal/js"
)

func (c call) callHTML() js.Value {
	newHTML := func(markup js.String) js.Value { return c.NewObjectWith(js.Field{Key: "markup", Value: markup}) }
	switch c.name {
	case "escape":
		return c.escapeHTML(c.stringArg(0))
	case "text":
		return newHTML(c.escapeHTML(c.stringArg(0)))
	case "markup":
		return newHTML(c.stringArg(0))
	case "raw":
		return newHTML(js.As[js.String](c.Payload(c.arg(0))))
	case "join":
		b := c.Builder()
		c.forEach(c.arrayArg(0), func(part js.Value, _ int) {
			b.Write(js.As[js.String](c.Get(js.As[*js.Object](part), "markup")).Key())
		})
		return newHTML(b.String())
	}
	return c.abortUnsupported()
}

func (l *Library) escapeHTML(text js.String) js.String {
	l.ChargeAllocation(6 * len(text.Key()))
	return l.NewString(strings.NewReplacer("&", "&amp;", "<", "&lt;", ">", "&gt;", `"`, "&quot;", "'", "&#39;").Replace(text.Key()))
}
