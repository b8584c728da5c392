package interpreter

import (
	"github.com/surelint/surelint/frontend/glyph/internal/js"
	"github.com/surelint/surelint/frontend/ir"
)

// matcher tests a value against a pattern, and stores the pattern's bindings in the frame.
type matcher func(frame, js.Value) bool

func (c *compiler) compileMatch(n *ir.Node) statement {
	if n.Has(ir.JSX) {
		return toStatement(compileUnsupported("JSX"))
	}
	type compiledArm struct {
		matches matcher
		body    statement
		cost    int
	}
	e, subject := c.evaluator, c.compileExpr(n.Child(ir.Subject))
	var arms []compiledArm
	for arm := n.Child(ir.Case); arm != nil; arm = arm.Next {
		pattern, body := arm.Child(ir.Pattern), arm.Child(ir.Body)
		matches := c.compilePattern(pattern)
		run, cost := c.compileRegion(body)
		switch {
		case arm.Next != nil && (pattern.Kind == ir.WildcardPattern || pattern.Kind == ir.BindingPattern):
			run = toStatement(compileAbort(invalidCodeReason)) // Arms follow a catch-all.
		case n.Has(ir.Yields) && body.Kind == ir.Block && !body.Last.Is(ir.ExprStmt):
			run = replaceValue(run, js.Opaque{Description: "the value of an arm that has no value"})
		}
		arms = append(arms, compiledArm{matches, run, cost})
	}
	return func(f frame) (js.Value, completion) {
		v := subject(f)
		for i := range arms {
			if arm := &arms[i]; arm.matches(f, v) {
				e.ChargeSteps(arm.cost)
				return arm.body(f)
			}
		}
		// Another rule reports the missing arm.
		js.Abort("it reaches a match that has no arm for its value")
		return nil, normalCompletion
	}
}

func (c *compiler) compilePattern(pattern *ir.Node) matcher {
	c.enterNode(pattern)
	defer c.leaveNode()
	e := c.evaluator
	switch pattern.Kind {
	case ir.WildcardPattern:
		return func(frame, js.Value) bool { return true }
	case ir.BindingPattern:
		local := c.declare(pattern.Symbol, false)
		return func(f frame, v js.Value) bool {
			e.bind(f, local, v)
			return true
		}
	case ir.ConstantPattern:
		return c.compileConstantPattern(pattern.First)
	case ir.VariantPattern:
		return c.compileVariantPattern(pattern)
	case ir.RecordPattern:
		return c.compileRecordPattern(pattern)
	case ir.ArrayPattern:
		return c.compileArrayPattern(pattern)
	case ir.TypePattern:
		t := typeExpr{pattern.First, c.module, nil}
		return func(_ frame, v js.Value) bool { return e.matchTypePattern(v, t) }
	default:
		return matchInvalidPattern
	}
}

func matchInvalidPattern(frame, js.Value) bool {
	abortOnInvalidCode()
	return false
}

func (c *compiler) compileConstantPattern(literal *ir.Node) matcher {
	e, constant := c.evaluator, c.compileExpr(literal)
	if literal.Kind != ir.Bool {
		return func(f frame, v js.Value) bool { return e.StrictEqual(constant(f), v) }
	}
	// Glyph has no `if`, so this is the most common pattern.
	expected := js.Bool(literal.Name == "true")
	return func(_ frame, v js.Value) bool {
		actual, isBool := v.(js.Bool)
		if !isBool {
			js.RequireKnown(v)
		}
		return isBool && actual == expected
	}
}

func (c *compiler) compileVariantPattern(pattern *ir.Node) matcher {
	e, name := c.evaluator, pattern.Name
	var matchesPayload matcher
	isInline := false
	if payload := pattern.Child(ir.Payload); payload != nil {
		matchesPayload = c.compilePattern(payload)
		if pattern.Symbol == nil || pattern.Symbol.Type == nil {
			matchesPayload, isInline = matchInvalidPattern, true
		} else {
			isInline = getLayout(pattern.Symbol) == inlineLayout
		}
	}
	return func(f frame, v js.Value) bool {
		switch tag := e.Tag(v); {
		case tag == "":
			js.AbortWrongType(v)
		case tag != name:
			return false
		case matchesPayload == nil:
			return true
		case !isInline:
			v = e.Payload(v)
		}
		return matchesPayload(f, v)
	}
}

func (c *compiler) compileRecordPattern(pattern *ir.Node) matcher {
	var names []string
	var matchers []matcher
	for field := pattern.First; field != nil; field = field.Next {
		names, matchers = append(names, field.Name), append(matchers, c.compilePattern(field.First))
	}
	e := c.evaluator
	return func(f frame, v js.Value) bool {
		o := js.As[*js.Object](v)
		for i, matches := range matchers {
			if !matches(f, e.Get(o, names[i])) {
				return false
			}
		}
		return true
	}
}

func (c *compiler) compileArrayPattern(pattern *ir.Node) matcher {
	var matchers []matcher
	var matchesRest matcher
	element := pattern.First
	for ; element != nil && element.Kind != ir.RestPattern; element = element.Next {
		matchers = append(matchers, c.compilePattern(element))
	}
	e, hasRest := c.evaluator, element != nil
	if hasRest && element.First.Is(ir.BindingPattern) {
		matchesRest = c.compilePattern(element.First)
	}
	return func(f frame, v js.Value) bool {
		items := js.As[*js.Array](v).Items
		if len(items) < len(matchers) || !hasRest && len(items) > len(matchers) {
			return false
		}
		for i, matches := range matchers {
			if !matches(f, items[i]) {
				return false
			}
		}
		return matchesRest == nil || matchesRest(f, e.NewArrayWith(items[len(matchers):]...))
	}
}
