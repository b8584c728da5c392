// Package js implements the JavaScript semantics that a Glyph program can
// observe: doubles, UTF-16 strings, key order, equality and JSON.
//
// Every operation whose cost grows with its input goes through a [Machine],
// which charges for it before doing the work. Time and memory are therefore
// limited by counters, and a result is the same on every computer. An operation
// that cannot be reproduced exactly aborts the run instead of being
// approximated.
//
// An abort or a JavaScript exception is a Go panic that [Machine.Run] recovers.
// That keeps error handling out of every operator, but nothing in this package
// may be called outside Run.
package js

import "fmt"

const (
	// MaxBytes limits the total allocation of one run, including garbage.
	MaxBytes = 256 << 20
	// maxAllocationBytes limits one allocation.
	maxAllocationBytes = 32 << 20
	// MaxDepth bounds nested expressions, calls and values together.
	MaxDepth = 100_000

	// wordSize is the size of a Value in bytes, and the number of bytes that cost
	// one step.
	wordSize = 16
	// enterCost is the number of steps charged to visit a nested value or type.
	enterCost = 6
	// unwindCost is the number of steps charged to unwind one level of nesting.
	unwindCost = 64
)

// Machine enforces the budgets of a run, and tracks which values the running
// code may mutate.
type Machine struct {
	steps, bytes, depth int
	owner, lastOwner    Owner
	throwing            bool
	awaitCount          int
	unitVariants        map[string]*Object
	// stack holds arguments and locals, up to the index top.
	stack         []Value
	top           int
	smallIntegers [256]Value

	// SharedStateMutated is set once any run has tried to mutate a value that it
	// does not own.
	SharedStateMutated bool
}

// Halt is why a run did not finish.
type Halt struct {
	// Thrown is set if the program throws an exception. Otherwise the run was
	// aborted and its result is unknown.
	Thrown bool
	// Reason is the error, or a clause such as "it calls io.println".
	Reason string
}

// Run calls body with a budget, and returns the steps that it took.
func (m *Machine) Run(steps int, body func()) (stepCount int, halt *Halt) {
	m.steps, m.bytes, m.depth, m.top, m.throwing = steps, MaxBytes, 0, 0, false
	m.owner = m.newOwner()
	defer func() {
		stepCount = steps - m.steps + unwindCost*m.depth
		if r := recover(); r != nil {
			var isHalt bool
			halt, isHalt = r.(*Halt)
			if !isHalt {
				panic(r)
			}
		}
	}()
	body()
	return
}

// Abort ends the run without a result.
func Abort(format string, args ...any) { panic(&Halt{Reason: fmt.Sprintf(format, args...)}) }

// AbortUnsupported aborts the run at an operation that cannot be reproduced
// exactly. It does not return.
func AbortUnsupported(what string) Value {
	Abort("it needs %s, which the interpreter does not support", what)
	return nil
}

// Throw raises a JavaScript exception.
func (m *Machine) Throw(format string, args ...any) {
	m.Rethrow(&Halt{Thrown: true, Reason: fmt.Sprintf(format, args...)})
}

// Rethrow raises what [Machine.Catch] returned.
func (m *Machine) Rethrow(thrown *Halt) {
	m.throwing = true
	panic(thrown)
}

// Catch calls body and returns the exception that it threw, if any. It does not
// catch an abort.
func (m *Machine) Catch(body func()) (thrown *Halt) {
	depth := m.depth
	defer func() {
		if m.throwing {
			thrown, m.throwing, m.depth = recover().(*Halt), false, depth
		}
	}()
	body()
	return nil
}

// ChargeSteps charges n steps for work that is about to be done.
func (m *Machine) ChargeSteps(n int) {
	if n > m.steps {
		m.abortOutOfSteps()
	}
	m.steps -= n
}

//go:noinline
func (m *Machine) abortOutOfSteps() { Abort("it exceeded the step limit") }

// ChargeScan charges for a pass over n bytes.
func (m *Machine) ChargeScan(n int) { m.ChargeSteps(1 + n/wordSize) }

// ChargeAllocation charges for n bytes that are about to be allocated.
func (m *Machine) ChargeAllocation(n int) {
	if n > min(m.bytes, maxAllocationBytes) {
		m.abortOutOfMemory()
	}
	m.bytes -= n
	m.ChargeScan(n)
}

// abortOutOfMemory also uses up the run's steps, so that a module's budget ends a
// series of such runs early.
//
//go:noinline
func (m *Machine) abortOutOfMemory() {
	m.steps = 0
	Abort("it exceeded the memory limit")
}

// Enter charges for one level of nesting, which [Machine.Leave]
// releases.
func (m *Machine) Enter() {
	m.ChargeSteps(enterCost)
	m.EnterLevels(1)
}

// EnterLevels charges n levels of nesting, which [Machine.LeaveLevels] releases.
func (m *Machine) EnterLevels(n int) {
	m.depth += n
	if m.depth > MaxDepth {
		abortTooDeep()
	}
}

//go:noinline
func abortTooDeep() { Abort("it exceeded the recursion depth limit") }

// LeaveLevels undoes [Machine.EnterLevels].
func (m *Machine) LeaveLevels(n int) { m.depth -= n }

// PushValues returns n values with arbitrary contents. They are the caller's
// until it passes mark to [Machine.PopValues].
func (m *Machine) PushValues(n int) (values []Value, mark int) {
	mark = m.top
	m.top += n
	if m.top > len(m.stack) {
		m.growStack()
	}
	return m.stack[mark:m.top:m.top], mark
}

// growStack does not copy, since the values in use keep referring to the old stack.
func (m *Machine) growStack() {
	m.ChargeAllocation(2 * m.top * wordSize)
	m.stack = make([]Value, 2*m.top+64)
}

// PopValues undoes the call of [Machine.PushValues] that returned mark, and all later ones.
func (m *Machine) PopValues(mark int) { m.top = mark }

// Leave undoes [Machine.Enter].
func (m *Machine) Leave() { m.depth-- }

// Owner identifies the example, constant or task that created a mutable value.
// Only its owner may mutate a value, so no result depends on the order in which
// examples or tasks run.
type Owner uint32

func (m *Machine) newOwner() Owner {
	m.lastOwner++
	return m.lastOwner
}

// Owner returns the owner of newly created values.
func (m *Machine) Owner() Owner { return m.owner }

// CheckOwner aborts the run unless the running code may mutate a value of that
// owner.
func (m *Machine) CheckOwner(owner Owner) {
	if owner != m.owner {
		m.SharedStateMutated = true
		AbortOnSharedState()
	}
}

// SharedStateReason is the [Halt.Reason] of [AbortOnSharedState].
const SharedStateReason = "it uses state that another example or task can change"

// AbortOnSharedState aborts a run whose result could depend on other runs.
func AbortOnSharedState() { Abort(SharedStateReason) }

// RunAsNewOwner calls body with a new current [Owner].
func (m *Machine) RunAsNewOwner(body func()) {
	outer := m.owner
	m.owner = m.newOwner()
	defer func() { m.owner = outer }()
	body()
}

// Call calls f without awaiting it. An async function runs to its end at once,
// which matches the event loop as long as neither side changes what the other sees.
func (m *Machine) Call(f *Func, args ...Value) Value {
	m.ChargeSteps(1)
	// Copying args keeps the caller's slice from escaping to the heap.
	copied, mark := m.PushValues(len(args))
	if !f.BorrowsArgs {
		copied = make([]Value, len(args))
	}
	copy(copied, args)
	var v Value
	if f.Async {
		v = m.callAsync(f, copied)
	} else {
		v = f.Run(copied)
	}
	m.PopValues(mark)
	return v
}

func (m *Machine) callAsync(f *Func, args []Value) *Promise {
	awaitCount, promise := m.awaitCount, &Promise{}
	if m.Catch(func() { m.RunAsNewOwner(func() { promise.Value = f.Run(args) }) }) != nil {
		AbortUnsupported("a rejected promise")
	}
	if m.awaitCount != awaitCount {
		m.owner = m.newOwner()
	}
	return promise
}

// Await yields a promise's value, and any other value unchanged.
func (m *Machine) Await(v Value) Value {
	m.awaitCount++
	for {
		promise, ok := v.(*Promise)
		if !ok {
			return v
		}
		m.ChargeSteps(1)
		v = promise.Value
	}
}
