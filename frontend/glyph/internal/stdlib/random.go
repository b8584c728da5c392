package stdlib

import (
	"math"

	"github.com/surelint/surelint/frontend/glyph/internal/js"
)

func (c call) callRandom() js.Value {
	if c.name != "seeded" {
		return c.abortUnsupported()
	}
	return c.newGenerator(uint32(c.numberArg(0).Int32()))
}

// newGenerator returns a random number generator that implements mulberry32.
func (l *Library) newGenerator(state uint32) js.Value {
	owner := l.Owner()
	return l.newHostObject("Rng", func(c call) js.Value {
		c.CheckOwner(owner)
		next := func() js.Number {
			state += 0x6D2B79F5
			mixed := (state ^ state>>15) * (state | 1)
			mixed ^= mixed + (mixed^mixed>>7)*(mixed|61)
			return js.Number(mixed^mixed>>14) / (1 << 32)
		}
		nextBelow := func(limit js.Number) js.Number { return js.Number(math.Floor(float64(next() * limit))) }
		switch c.name {
		case "next":
			return next()
		case "bool":
			if c.arg(0) == nil {
				return js.Bool(next() < 0.5)
			}
			return js.Bool(next() < c.numberArg(0))
		case "int":
			low, high := c.numberArg(0), c.numberArg(1)
			if !low.IsInteger() || !high.IsInteger() || low >= high {
				js.AbortUnsupported("Rng.int with fractional bounds or an empty range")
			}
			return low + nextBelow(high-low)
		case "pick":
			items := c.arrayArg(0).Items
			if !c.HasChange("0.1.308") {
				return c.Payload(c.getElementOption(c.arrayArg(0), nextBelow(js.Number(len(items)))))
			}
			if len(items) == 0 {
				return c.newOption(nil, false)
			}
			return c.newOption(items[int(nextBelow(js.Number(len(items))))], true)
		}
		return c.abortUnsupported()
	})
}
