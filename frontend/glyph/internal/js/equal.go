package js

import (
	"math"
	"strconv"
)

// StrictEqual implements `a === b`.
func (m *Machine) StrictEqual(a, b Value) bool {
	m.ChargeSteps(1)
	RequireKnown(b)
	switch a := RequireKnown(a).(type) {
	case String:
		m.ChargeScan(len(a.key) / 4)
	case BigInt:
		m.ChargeScan(a.BitLen() / 8)
		b, ok := b.(BigInt)
		return ok && a.Cmp(b.Int) == 0
	case Bytes:
		AbortUnsupported("the identity of bytes")
	case *Object:
		// Glyph allocates a variant without a payload once, so all references to it
		// are identical.
		if b, ok := b.(*Object); ok && a != b && len(a.fields) == 1 && m.Tag(a) != "" && m.Tag(a) == m.Tag(b) {
			AbortUnsupported("the identity of a variant that was copied")
		}
	default:
	}
	return a == b
}

// SameValueZero implements the equality of `includes` and of sets, in which NaN
// equals NaN.
func (m *Machine) SameValueZero(a, b Value) bool { return m.StrictEqual(a, b) || isNaN(a) && isNaN(b) }

func isNaN(v Value) bool {
	n, ok := v.(Number)
	return ok && math.IsNaN(float64(n))
}

// Equal implements Glyph's `==`: deep equality that ignores key order and
// function-valued fields.
func (m *Machine) Equal(a, b Value) bool { return m.equal(a, b, nil) }

// Compare is [Machine.Equal], and also gives the path to the first difference,
// such as `.rows[2]`.
func (m *Machine) Compare(a, b Value) (equal bool, path string) {
	var innermostFirst []string
	equal = m.equal(a, b, &innermostFirst)
	for _, step := range innermostFirst[max(len(innermostFirst)-32, 0):] {
		path = step + path
	}
	return equal, path
}

func (m *Machine) equal(a, b Value, path *[]string) bool {
	switch a := a.(type) {
	case *Array:
		b, ok := RequireKnown(b).(*Array)
		return ok && (a == b || m.equalArrays(a, b, path))
	case *Object:
		b, ok := RequireKnown(b).(*Object)
		return ok && (a == b || m.equalObjects(a, b, path))
	case Bytes:
		m.ChargeScan(len(a))
		return a == RequireKnown(b)
	case *Promise:
		AbortUnsupported("a promise that is not awaited")
	default:
	}
	return m.StrictEqual(a, b)
}

func (m *Machine) equalArrays(a, b *Array, path *[]string) bool {
	m.Enter()
	equal := len(a.Items) == len(b.Items)
	for i := 0; equal && i < len(a.Items); i++ {
		m.ChargeSteps(1)
		equal = m.equal(a.Items[i], b.Items[i], path)
		if !equal && path != nil {
			*path = append(*path, "["+strconv.Itoa(i)+"]")
		}
	}
	m.Leave()
	return equal
}

func (m *Machine) equalObjects(a, b *Object, path *[]string) bool {
	m.Enter()
	m.ChargeSteps(len(a.fields) + len(b.fields))
	equal := a.countDataFields() == b.countDataFields() && m.Tag(a) == m.Tag(b)
	for i := 0; equal && i < len(a.fields); i++ {
		field := a.fields[i]
		if isFunc(field.Value) {
			continue
		}
		other, present := m.Lookup(b, field.Key)
		equal = present && m.equal(field.Value, other, path)
		if !equal && path != nil && (field.Key != "value" || m.Tag(a) == "") {
			*path = append(*path, "."+formatKey(field.Key))
		}
	}
	m.Leave()
	return equal
}

func (o *Object) countDataFields() int {
	count := 0
	for _, field := range o.fields {
		if !isFunc(field.Value) {
			count++
		}
	}
	return count
}

func isFunc(v Value) bool {
	_, ok := v.(*Func)
	return ok
}
