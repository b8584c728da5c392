package stdlib

import "github.com/surelint/surelint/frontend/glyph/internal/js"

func (c call) callCollections() js.Value {
	if c.name != "deque" {
		return c.abortUnsupported()
	}
	items := c.copyInitialItems()
	return c.newHostObject("Deque", func(c call) js.Value { return c.callDequeMethod(items) })
}

func (c call) copyInitialItems() *js.Array {
	if c.arg(0) == nil {
		return c.NewArray(0)
	}
	return c.NewArrayWith(c.arrayArg(0).Items...)
}

func (c call) callDequeMethod(items *js.Array) js.Value {
	var item js.Value
	switch c.name {
	case "len":
		return js.Number(len(items.Items))
	case "values":
		return c.NewArrayWith(items.Items...)
	case "push_back":
		c.redirect("push", c.arg(0)).callArrayMethod(items)
		return nil
	case "push_front":
		c.redirect("unshift", c.arg(0)).callArrayMethod(items)
		return nil
	case "pop_back":
		item = c.redirect("pop").callArrayMethod(items)
	case "pop_front":
		item = c.redirect("shift").callArrayMethod(items)
	case "peek_back":
		item = c.redirect("at", js.Number(-1)).callArrayMethod(items)
	case "peek_front":
		item = c.redirect("at").callArrayMethod(items)
	default:
		c.abortUnsupported()
	}
	return c.newOption(item, item != nil)
}
