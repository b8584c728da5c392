package interpreter

import (
	"slices"

	"github.com/surelint/surelint/frontend/glyph/internal/js"
	"github.com/surelint/surelint/frontend/ir"
)

// frame holds the locals of one call, by slot.
type frame []js.Value

// expression is a compiled expression that cannot return, break or continue.
type expression func(frame) js.Value

// compiler translates one function into Go closures.
type compiler struct {
	*evaluator
	*module
	// outer compiles the enclosing function, if any.
	outer *compiler
	// isTest is set within the text of an example.
	isTest bool

	variables map[*ir.Symbol]variable
	// trySlots holds the slot of each `?` that is unwrapped ahead of its statement.
	trySlots  map[*ir.Node]int
	captures  []capture
	slotCount int
	// cost is the number of nodes compiled so far in the current region.
	cost int
	// depth is the current nesting of nodes, and maxDepth the greatest so far.
	depth, maxDepth int
}

// variable is a local. A closure copies its slot, so one that changes after it
// is bound is stored in a [js.Cell].
type variable struct {
	slot   int
	isCell bool
}

// capture is a slot that a closure copies from the enclosing frame into its own.
type capture struct{ outerSlot, slot int }

func (e *evaluator) newCompiler(m *module) *compiler {
	return &compiler{evaluator: e, module: m, variables: map[*ir.Symbol]variable{}}
}

func (c *compiler) newSlot() int {
	c.slotCount++
	return c.slotCount - 1
}

// enterNode counts n, which is about to be compiled, until leaveNode.
func (c *compiler) enterNode(n *ir.Node) {
	if n == nil {
		abortOnInvalidCode()
	}
	c.cost++
	c.depth++
	c.maxDepth = max(c.maxDepth, c.depth)
}

func (c *compiler) leaveNode() { c.depth-- }

// compileRegion compiles the body of a function, a loop or an arm. The caller
// charges cost, a step for each node outside nested regions, whenever it runs.
func (c *compiler) compileRegion(body *ir.Node) (run statement, cost int) {
	outerCost := c.cost
	c.cost = 0
	run = c.compileBody(body)
	cost, c.cost = c.cost, outerCost
	return run, cost
}

// declare allocates a local.
func (c *compiler) declare(symbol *ir.Symbol, isCell bool) variable {
	c.cost++
	v := variable{c.newSlot(), isCell || symbol.Has(ir.Reassigned)}
	c.variables[symbol] = v
	return v
}

// bind gives the local v its first value.
func (e *evaluator) bind(f frame, v variable, value js.Value) {
	if v.isCell {
		value = &js.Cell{Value: value, Owner: e.Owner()}
	}
	f[v.slot] = value
}

// resolve finds a local that has been declared, and captures it if it belongs to
// an enclosing function.
func (c *compiler) resolve(symbol *ir.Symbol) (variable, bool) {
	v, found := c.variables[symbol]
	if found || c.outer == nil {
		return v, found
	}
	outer, found := c.outer.resolve(symbol)
	if found {
		v = variable{c.newSlot(), outer.isCell}
		c.variables[symbol], c.captures = v, append(c.captures, capture{outer.slot, v.slot})
	}
	return v, found
}

// runInFrame runs code, which is all that c compiled, in a new frame.
func (c *compiler) runInFrame(code expression) js.Value {
	c.ChargeSteps(c.cost)
	c.EnterLevels(c.maxDepth)
	f, mark := c.PushValues(c.slotCount)
	v := code(f)
	c.PopValues(mark)
	c.LeaveLevels(c.maxDepth)
	return v
}

// compileFunction compiles the Func or Lambda n to an expression that creates its closure.
func (c *compiler) compileFunction(n *ir.Node) expression {
	inner := c.newCompiler(c.module)
	inner.outer, inner.isTest = c, c.isTest
	var params []variable
	for param := range n.Children(ir.Parameter) {
		params = append(params, inner.declare(param.Symbol, false))
	}
	body, cost := inner.compileRegion(n.Child(ir.Body))
	e, captures, slotCount, levels := c.evaluator, inner.captures, inner.slotCount, inner.maxDepth
	cost += 1 + len(params) + len(captures)
	// The arguments can be the frame if nothing else is stored there.
	usesOnlyArgs := slotCount == len(params) && !slices.ContainsFunc(params, func(param variable) bool { return param.isCell })
	result := n.Child(ir.Result)
	returnsVoid, hidesLastValue, isAsync := result.TypeKind() == ir.VoidType, result == nil && n.Kind == ir.Func, n.Has(ir.Async)

	return func(outer frame) js.Value {
		e.ChargeAllocation(32 * len(captures))
		captured := make([]js.Value, len(captures))
		for i, capture := range captures {
			captured[i] = outer[capture.outerSlot]
		}
		closure := e.NewFunc(func(args []js.Value) js.Value {
			if len(args) < len(params) {
				js.Abort("it makes a call with too few arguments")
			}
			e.ChargeSteps(cost)
			e.EnterLevels(levels)
			var v js.Value
			var status completion
			if usesOnlyArgs {
				v, status = body(args)
			} else {
				f, mark := e.PushValues(slotCount)
				for i, param := range params {
					e.bind(f, param, args[i])
				}
				for i, capture := range captures {
					f[capture.slot] = captured[i]
				}
				v, status = body(f)
				e.PopValues(mark)
			}
			e.LeaveLevels(levels)
			switch {
			case status == returnCompletion:
				return v
			case status != normalCompletion:
				js.Abort("it leaves a loop that it is not in")
			case returnsVoid:
				return nil
			case hidesLastValue && v != nil:
				return js.Opaque{Description: "the last value of a function with no return type"}
			}
			return v
		})
		closure.Async, closure.BorrowsArgs = isAsync, true
		return closure
	}
}

// compileAbort returns an expression that aborts the run if it is reached.
func compileAbort(format string, args ...any) expression {
	return func(frame) js.Value {
		js.Abort(format, args...)
		return nil
	}
}

func compileUnsupported(what string) expression {
	return func(frame) js.Value { return js.AbortUnsupported(what) }
}

const invalidCodeReason = "it reaches code that has an error"

func abortOnInvalidCode() { js.Abort(invalidCodeReason) }
