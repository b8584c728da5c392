package stdlib

import "github.com/surelint/surelint/frontend/glyph/internal/js"

func (c call) callTest() js.Value {
	if c.name != "property" {
		return c.abortUnsupported()
	}
	sample := js.As[*js.Func](c.Get(c.objectArg(1), "sample"))
	count := c.intArg(2, 100)
	if size, ok := c.Get(c.objectArg(1), "size").(js.Number); ok {
		count = min(count, size.Int())
	}
	for i := range count {
		if x := c.Call(sample, js.Number(i)); !c.callPredicate(c.funcArg(0), x) {
			return c.Err(c.Concat(js.FromUTF8("property failed for "), c.ToString(c.Stringify(x, 0))))
		}
	}
	return c.Ok(nil)
}
