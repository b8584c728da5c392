package stdlib

import (
	"math"

	"github.com/surelint/surelint/frontend/glyph/internal/js"
)

func (c call) callStream() js.Value {
	switch c.name {
	case "ints":
		return c.newStream(func(i int) js.Value {
			if i%2 == 1 {
				i = -i - 1
			}
			return js.Number(i / 2)
		})
	case "bools":
		return c.newStream(func(i int) js.Value { return js.Bool(i%2 == 0) })
	case "from":
		values := c.arrayArg(0)
		if len(values.Items) == 0 && c.HasChange("0.1.307") {
			empty := c.newStream(func(int) js.Value {
				c.Throw("RangeError: an empty stream has no sample")
				return nil
			})
			c.Set(empty, "size", js.Number(0))
			return empty
		}
		return c.newStream(func(i int) js.Value {
			if len(values.Items) == 0 {
				return nil
			}
			return values.Items[i%len(values.Items)]
		})
	}
	return c.abortUnsupported()
}

func (c call) newStream(sample func(i int) js.Value) *js.Object {
	return c.NewObjectWith(js.Field{Key: "sample", Value: c.NewFunc(func(args []js.Value) js.Value {
		index := c.redirect("sample", args...).numberArg(0)
		if !index.IsValidIndex(math.MaxInt32) {
			js.AbortUnsupported("that sample of a stream")
		}
		return sample(int(index))
	})})
}
