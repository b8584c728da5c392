package stdlib

import (
	"strings"

	"github.com/surelint/surelint/frontend/glyph/internal/js"
)

func (c call) callTask() js.Value {
	tasks := 0
	switch c.name {
	case "all", "all_settled":
	case "pool", "pool_settled":
		tasks = 1
	default:
		return c.abortUnsupported()
	}
	return &js.Promise{Value: c.mapElements(c.arrayArg(tasks), func(task js.Value, _ int) js.Value {
		value := c.Await(c.Call(&js.Func{Run: js.As[*js.Func](task).Run, Async: true}))
		if strings.HasSuffix(c.name, "settled") {
			return c.NewObjectWith(js.Field{Key: "ok", Value: js.Bool(true)}, js.Field{Key: "value", Value: value})
		}
		return value
	})}
}
