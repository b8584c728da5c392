package interpreter

import (
	"github.com/surelint/surelint/frontend/glyph/internal/js"
	"github.com/surelint/surelint/frontend/ir"
)

// completion is the way in which a statement ended.
type completion uint8

const (
	normalCompletion completion = iota
	returnCompletion
	breakCompletion
	continueCompletion
)

// statement is compiled code that control may leave: a body, an arm, a statement or its value.
type statement func(frame) (js.Value, completion)

func toStatement(value expression) statement {
	return func(f frame) (js.Value, completion) { return value(f), normalCompletion }
}

// replaceValue returns run, with replacement as the value of a normal completion.
func replaceValue(run statement, replacement js.Value) statement {
	return func(f frame) (js.Value, completion) {
		if v, status := run(f); status != normalCompletion {
			return v, status
		}
		return replacement, normalCompletion
	}
}

// compileBody compiles n where control may leave it.
func (c *compiler) compileBody(n *ir.Node) statement {
	c.enterNode(n)
	defer c.leaveNode()
	switch n.Kind {
	case ir.Block:
		if n.Has(ir.Broken) {
			return toStatement(compileAbort(invalidCodeReason))
		}
		return c.compileStatements(n.First)
	case ir.Match:
		return c.compileMatch(n)
	case ir.Return, ir.Break, ir.Continue, ir.Assign, ir.ExprStmt:
		return c.compileStatement(n)
	default:
		var steps []statement
		for _, try := range c.hoisted[n] {
			steps = append(steps, c.compileHoistedTry(try))
		}
		return joinStatements(append(steps, toStatement(c.compileExpr(n))))
	}
}

// compileHoistedTry compiles a `?` to a statement that stores the Ok value or returns the Err.
func (c *compiler) compileHoistedTry(try *ir.Node) statement {
	e, operand, slot := c.evaluator, c.compileExpr(try.First), c.newSlot()
	if c.trySlots == nil {
		c.trySlots = map[*ir.Node]int{}
	}
	c.trySlots[try] = slot
	resultKind := try.Enclosing(ir.Func, ir.Lambda).Child(ir.Result).TypeKind()
	return func(f frame) (js.Value, completion) {
		switch result := operand(f); e.Tag(result) {
		case "Err":
			if resultKind != ir.ResultType && resultKind != ir.UnknownType && resultKind != ir.TopType {
				abortOnInvalidCode()
			}
			return e.Err(e.Payload(result)), returnCompletion
		case "Ok":
			f[slot] = e.Payload(result)
		default:
			js.AbortWrongType(result)
		}
		return nil, normalCompletion
	}
}

// compileStatements compiles n and those after it.
func (c *compiler) compileStatements(n *ir.Node) statement {
	var steps []statement
	for ; n != nil; n = n.Next {
		if n.Has(ir.Deferred) {
			return joinStatements(append(steps, c.compileDefer(n)))
		}
		steps = append(steps, c.compileStatement(n))
	}
	return joinStatements(steps)
}

func joinStatements(steps []statement) statement {
	if len(steps) == 1 {
		return steps[0]
	}
	return func(f frame) (v js.Value, status completion) {
		for i := 0; i < len(steps) && status == normalCompletion; i++ {
			v, status = steps[i](f)
		}
		return v, status
	}
}

// compileDefer compiles the rest of the block, followed by the deferred
// expression, which runs even after a throw.
func (c *compiler) compileDefer(n *ir.Node) statement {
	c.enterNode(n)
	defer c.leaveNode()
	e, deferred, rest := c.evaluator, c.compileBody(n.Child(ir.Value)), c.compileStatements(n.Next)
	return func(f frame) (v js.Value, status completion) {
		thrown := e.Catch(func() { v, status = rest(f) })
		if deferredValue, deferredStatus := deferred(f); deferredStatus != normalCompletion {
			if thrown != nil {
				js.AbortUnsupported("a `defer` that discards an exception")
			}
			v, status = deferredValue, deferredStatus
		}
		if thrown != nil {
			e.Rethrow(thrown)
		}
		return v, status
	}
}

func (c *compiler) compileStatement(n *ir.Node) statement {
	c.cost++
	switch n.Kind {
	case ir.ExprStmt:
		if n.Has(ir.Mut) {
			return replaceValue(c.compileBody(n.First), nil)
		}
		return c.compileBody(n.First)
	case ir.Let:
		return c.compileLet(n)
	case ir.Assign:
		return c.compileAssign(n)
	case ir.Return:
		if n.First == nil {
			return func(frame) (js.Value, completion) { return nil, returnCompletion }
		}
		value := c.compileBody(n.First)
		return func(f frame) (js.Value, completion) {
			v, status := value(f)
			return v, max(status, returnCompletion)
		}
	case ir.Break:
		return func(frame) (js.Value, completion) { return nil, breakCompletion }
	case ir.Continue:
		return func(frame) (js.Value, completion) { return nil, continueCompletion }
	case ir.For:
		return c.compileFor(n)
	case ir.Loop:
		iterate := c.compileLoopBody(n.Child(ir.Body))
		return func(f frame) (js.Value, completion) {
			for {
				if v, status, done := iterate(f); done {
					return v, status
				}
			}
		}
	default:
		return toStatement(compileAbort(invalidCodeReason))
	}
}

func (c *compiler) compileLet(n *ir.Node) statement {
	e, target, valueNode := c.evaluator, n.Child(ir.Target), n.Child(ir.Value)
	if !target.Is(ir.BindingPattern) {
		value, matches := c.compileBody(valueNode), c.compilePattern(target)
		return func(f frame) (js.Value, completion) {
			v, status := value(f)
			if status != normalCompletion {
				return v, status
			}
			if !matches(f, v) {
				js.AbortWrongType(v)
			}
			return nil, normalCompletion
		}
	}
	// A cell exists before the value does, so that a lambda can call itself.
	local := c.declare(target.Symbol, refersTo(valueNode, target.Symbol))
	value := c.compileBody(valueNode)
	return func(f frame) (js.Value, completion) {
		e.bind(f, local, js.Opaque{Description: "a name before its value"})
		v, status := value(f)
		switch {
		case status != normalCompletion:
			return v, status
		case local.isCell:
			f[local.slot].(*js.Cell).Value = v
		default:
			f[local.slot] = v
		}
		return nil, normalCompletion
	}
}

func refersTo(n *ir.Node, symbol *ir.Symbol) (found bool) {
	if n != nil {
		n.Walk(func(part *ir.Node) bool {
			found = found || part.Symbol == symbol
			return !found
		})
	}
	return found
}

func (c *compiler) compileAssign(n *ir.Node) statement {
	e, target := c.evaluator, n.Child(ir.Target).Unparen()
	if target == nil || !n.Has(ir.Mut) {
		return toStatement(compileAbort(invalidCodeReason))
	}
	if target.Kind == ir.Ident {
		return c.compileVariableAssign(target, c.compileBody(n.Child(ir.Value)))
	}
	var name js.Value = js.FromUTF8(target.Name)
	container, key := c.compileExpr(target.First), func(frame) js.Value { return name }
	if target.Kind == ir.Index {
		key = c.compileExpr(target.Child(ir.Argument))
	}
	value := c.compileBody(n.Child(ir.Value))
	return func(f frame) (js.Value, completion) {
		containerValue, keyValue := container(f), key(f)
		v, status := value(f)
		if status != normalCompletion {
			return v, status
		}
		e.storeElement(containerValue, keyValue, v)
		return nil, normalCompletion
	}
}

func (c *compiler) compileVariableAssign(target *ir.Node, value statement) statement {
	e := c.evaluator
	local, _ := c.resolve(target.Symbol)
	if !local.isCell {
		return toStatement(compileAbort(invalidCodeReason))
	}
	return func(f frame) (js.Value, completion) {
		v, status := value(f)
		if status != normalCompletion {
			return v, status
		}
		cell := f[local.slot].(*js.Cell)
		e.CheckOwner(cell.Owner)
		cell.Value = v
		return nil, normalCompletion
	}
}

func (e *evaluator) storeElement(container, key, v js.Value) {
	a, isArray := container.(*js.Array)
	if !isArray {
		o := js.As[*js.Object](container)
		e.CheckOwner(o.Owner)
		e.Set(o, e.ToPropertyKey(key), v)
		return
	}
	e.CheckOwner(a.Owner)
	switch index := js.As[js.Number](key); {
	case index.IsValidIndex(len(a.Items)):
		a.Items[int(index)] = v
	case index == js.Number(len(a.Items)):
		e.Append(a, v)
	default:
		js.AbortUnsupported("an array with holes")
	}
}
