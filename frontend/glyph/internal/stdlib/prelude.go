package stdlib

import "github.com/surelint/surelint/frontend/glyph/internal/js"

// AssertionFailed is what a false `assert` throws.
const AssertionFailed = "assertion failed"

func (c call) callPrelude() js.Value {
	switch c.name {
	case "print":
		return c.abortSideEffect()
	case "assert":
		if !js.As[js.Bool](c.arg(0)) {
			c.Throw(AssertionFailed)
		}
		return nil
	case "to_string", "parse":
		return c.callNumber()
	case "all", "all_ok":
		return c.callPar()
	}
	return c.abortUnsupported()
}
