package interpreter

import (
	"github.com/surelint/surelint/frontend/glyph/internal/js"
	"github.com/surelint/surelint/frontend/ir"
)

// iterator gives the key and the item of each iteration.
type iterator func(iteration int) (key, item js.Value, more bool)

// compileLoopBody returns code that runs body once. If done is set, the loop ends
// with the returned value and completion.
func (c *compiler) compileLoopBody(body *ir.Node) func(frame) (v js.Value, status completion, done bool) {
	e := c.evaluator
	run, cost := c.compileRegion(body)
	return func(f frame) (js.Value, completion, bool) {
		e.ChargeSteps(cost + 2)
		v, status := run(f)
		if status == returnCompletion {
			return v, status, true
		}
		return nil, normalCompletion, status == breakCompletion
	}
}

func (c *compiler) compileFor(n *ir.Node) statement {
	target := n.Child(ir.Target)
	if target == nil || n.Has(ir.JSX) {
		return toStatement(compileAbort(invalidCodeReason))
	}
	hasKey := target.Next != nil && target.Next.Role == ir.Target
	start := c.compileIterator(n.Child(ir.Subject), hasKey)
	var matchesKey matcher
	if hasKey {
		matchesKey, target = c.compilePattern(target), target.Next
	}
	matchesItem, iterate := c.compilePattern(target), c.compileLoopBody(n.Child(ir.Body))
	return func(f frame) (js.Value, completion) {
		next := start(f)
		for i := 0; ; i++ {
			key, item, more := next(i)
			if !more {
				return nil, normalCompletion
			}
			if hasKey && !matchesKey(f, key) || !matchesItem(f, item) {
				js.AbortWrongType(item)
			}
			if v, status, done := iterate(f); done {
				return v, status
			}
		}
	}
}

func (c *compiler) compileIterator(subject *ir.Node, hasKey bool) func(frame) iterator {
	callee := subject.Child(ir.Callee)
	if !hasKey && callee.Is(ir.Member) && (isLibraryFunction(callee.Symbol, "std/array", "range") || isLibraryFunction(callee.Symbol, "std/array", "range_from")) {
		return c.compileCountingRange(subject)
	}
	e, value := c.evaluator, c.compileExpr(subject)
	return func(f frame) iterator { return e.newIterator(value(f), hasKey) }
}

// compileCountingRange compiles the call in `for i in array.range(n)`, which Glyph
// turns into a counting loop without an array.
func (c *compiler) compileCountingRange(call *ir.Node) func(frame) iterator {
	e, site, isCounterAssigned := c.evaluator, c.newCallSite(call), call.Parent.Child(ir.Target).Symbol.Has(ir.Reassigned)
	return func(f frame) iterator {
		e.usesLibrary = true
		var start, end js.Number
		for _, bound := range site.arguments {
			start, end = end, js.As[js.Number](bound(f))
		}
		if !start.IsInteger() || !end.IsInteger() {
			js.AbortUnsupported("a loop over a fractional range")
		}
		if isCounterAssigned {
			js.AbortUnsupported("a loop that assigns to its counter")
		}
		return func(i int) (_, _ js.Value, _ bool) { return nil, e.Box(start + js.Number(i)), start+js.Number(i) < end }
	}
}

func (e *evaluator) newIterator(subject js.Value, hasKey bool) iterator {
	var a *js.Array
	switch v := subject.(type) {
	case *js.Object:
		if !hasKey {
			js.AbortWrongType(v)
		}
		e.ChargeAllocation(32 * len(e.Fields(v)))
		fields := append([]js.Field(nil), e.Fields(v)...)
		return func(i int) (_, _ js.Value, _ bool) {
			if i >= len(fields) {
				return nil, nil, false
			}
			return e.NewString(fields[i].Key), fields[i].Value, true
		}
	case js.String:
		if hasKey {
			js.AbortWrongType(v)
		}
		a = e.SplitCodePoints(v)
	default:
		a = js.As[*js.Array](v)
	}
	return func(i int) (_, _ js.Value, _ bool) {
		if i >= len(a.Items) {
			return nil, nil, false
		}
		return e.Box(js.Number(i)), a.Items[i], true
	}
}
