package stdlib

import "github.com/surelint/surelint/frontend/glyph/internal/js"

func (c call) callPar() js.Value {
	switch c.name {
	case "all":
		return &js.Promise{Value: c.mapElements(c.arrayArg(0), func(item js.Value, _ int) js.Value { return c.Await(item) })}
	case "all_ok":
		return c.redirect("all", c.args...).callResult()
	}
	return c.abortUnsupported()
}
