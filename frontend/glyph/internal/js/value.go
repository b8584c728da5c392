package js

import (
	"math"
	"math/big"
)

// Value is a JavaScript value. Nil is `undefined`, which Glyph calls `void`.
type Value interface{ isValue() }

type (
	// Null is JSON's null.
	Null struct{}
	// Bool is a boolean.
	Bool bool
	// Number is a double.
	Number float64
	// BigInt is an integer of any size. It is never changed.
	BigInt struct{ *big.Int }
	// Bytes is a Uint8Array that is never changed.
	Bytes string
	// Promise is a promise that has been fulfilled.
	Promise struct{ Value Value }
	// Opaque is a value that exists but is not known, such as the text of a
	// JavaScript engine's error. It can be passed around, but inspecting it
	// aborts the run.
	Opaque struct{ Description string }
	// Array is a list with no holes.
	Array struct {
		Items []Value
		Owner Owner
	}
	// Func is a function. Run may keep its arguments but not change them.
	Func struct {
		Run   func(args []Value) Value
		Async bool
		// BorrowsArgs is set if Run does not keep the slice, so that it may be reused.
		BorrowsArgs bool
	}
	// Cell holds a variable that changes. It is never the value of an expression.
	Cell struct {
		Value Value
		Owner Owner
	}
)

func (Null) isValue()     {}
func (Bool) isValue()     {}
func (Number) isValue()   {}
func (BigInt) isValue()   {}
func (Bytes) isValue()    {}
func (String) isValue()   {}
func (Opaque) isValue()   {}
func (*Promise) isValue() {}
func (*Array) isValue()   {}
func (*Object) isValue()  {}
func (*Func) isValue()    {}
func (*Cell) isValue()    {}

// Box returns n as a Value, without allocating if it is a small integer.
func (m *Machine) Box(n Number) Value {
	// The comparison of bits excludes fractions and negative zero.
	i := int(n) & (len(m.smallIntegers) - 1)
	if math.Float64bits(float64(i)) != math.Float64bits(float64(n)) {
		m.ChargeSteps(4)
		return n
	}
	if m.smallIntegers[i] == nil {
		m.smallIntegers[i] = n
	}
	return m.smallIntegers[i]
}

// As returns v as a T. A well-typed program never needs coercion, so any other
// value aborts the run.
func As[T Value](v Value) T {
	t, ok := v.(T)
	if !ok {
		AbortWrongType(v)
	}
	return t
}

// AbortWrongType aborts the run because v has the wrong type. It does not
// return.
func AbortWrongType(v Value) Value {
	RequireKnown(v)
	Abort("it uses a value of the wrong type")
	return nil
}

// RequireKnown returns v, or aborts the run if v is [Opaque].
func RequireKnown(v Value) Value {
	if opaque, ok := v.(Opaque); ok {
		AbortUnsupported(opaque.Description)
	}
	return v
}

// IsNullish reports whether v is `undefined` or `null`.
func IsNullish(v Value) bool { return RequireKnown(v) == nil || v == Null{} }

// NewArray returns an array with capacity for n items.
func (m *Machine) NewArray(n int) *Array {
	m.ChargeAllocation((n + 2) * wordSize)
	return &Array{Items: make([]Value, 0, n), Owner: m.owner}
}

// NewArrayWith returns an array that holds a copy of items.
func (m *Machine) NewArrayWith(items ...Value) *Array {
	a := m.NewArray(len(items))
	a.Items = append(a.Items, items...)
	return a
}

// Append adds items to the end of a.
func (m *Machine) Append(a *Array, items ...Value) {
	if len(a.Items)+len(items) > cap(a.Items) {
		capacity := max(2*cap(a.Items), len(a.Items)+len(items))
		m.ChargeAllocation(capacity * wordSize)
		a.Items = append(make([]Value, 0, capacity), a.Items...)
	}
	m.ChargeSteps(len(items))
	a.Items = append(a.Items, items...)
}

// NewFunc returns a function.
func (m *Machine) NewFunc(run func(args []Value) Value) *Func {
	m.ChargeAllocation(16 * wordSize)
	return &Func{Run: run}
}

// ChargeBigInt charges for arithmetic, which may take quadratic time, on
// integers with this total number of bits.
func (m *Machine) ChargeBigInt(bits int) {
	words := 1 + bits/64
	m.ChargeAllocation(words*8 + 2*wordSize)
	m.ChargeSteps(words * words / 8)
}
