package js

import (
	"cmp"
	"math"
	"slices"
	"strconv"
)

// Object is a record, a map or a variant. Fields are found by linear search,
// since nearly all objects are small and a slice is cheap to copy.
type Object struct {
	fields []Field
	Owner  Owner
	// Methods calls the function-valued properties of a library object, such as
	// a Set or a Result. They take no part in equality or JSON.
	Methods func(name string, args []Value) Value
}

// Field is one property. Key is in the form of [String.Key].
type Field struct {
	Key   string
	Value Value
}

const fieldSize = 2 * wordSize

// NewObject returns an object with capacity for n fields.
func (m *Machine) NewObject(n int) *Object {
	m.ChargeAllocation(3*wordSize + n*fieldSize)
	if n > 2 {
		return &Object{fields: make([]Field, 0, n), Owner: m.owner}
	}
	// Variants are the most common objects, and take one allocation.
	storage := &struct {
		Object
		inline [2]Field
	}{}
	storage.fields, storage.Owner = storage.inline[:0], m.owner
	return &storage.Object
}

// NewObjectWith returns an object with the fields, whose keys differ.
func (m *Machine) NewObjectWith(fields ...Field) *Object {
	o := m.NewObject(len(fields))
	o.fields = append(o.fields, fields...)
	return o
}

// NewVariant returns a variant that keeps its payload under `value`.
func (m *Machine) NewVariant(tag, payload Value) *Object {
	return m.NewObjectWith(Field{"tag", tag}, Field{"value", payload})
}

// UnitVariant returns the singleton for a variant without a payload.
func (m *Machine) UnitVariant(tag string) *Object {
	o := m.unitVariants[tag]
	if o == nil {
		if m.unitVariants == nil {
			m.unitVariants = map[string]*Object{}
		}
		o = &Object{fields: []Field{{"tag", FromUTF8(tag)}}}
		m.unitVariants[tag] = o
	}
	return o
}

// Tag is the name of the variant v, or empty for any other value.
func (m *Machine) Tag(v Value) string {
	o, ok := v.(*Object)
	if !ok {
		RequireKnown(v)
		return ""
	}
	if len(o.fields) > 0 && o.fields[0].Key == "tag" {
		if tag, isString := o.fields[0].Value.(String); isString {
			return tag.key
		}
	}
	tag, _ := RequireKnown(m.Get(o, "tag")).(String)
	return tag.Key()
}

func (m *Machine) find(o *Object, key string) int {
	m.ChargeSteps(len(o.fields) * (1 + len(key)/64) / 4)
	for i := range o.fields {
		if o.fields[i].Key == key {
			return i
		}
	}
	return -1
}

// Lookup returns an own property.
func (m *Machine) Lookup(o *Object, key string) (Value, bool) {
	if i := m.find(o, key); i >= 0 {
		return o.fields[i].Value, true
	}
	return nil, false
}

// Get is `o[key]`.
func (m *Machine) Get(o *Object, key string) Value {
	v, own := m.Lookup(o, key)
	if !own && isPrototypeProperty(key) {
		AbortUnsupported("an object's prototype")
	}
	return v
}

func isPrototypeProperty(key string) bool {
	switch key {
	case "constructor", "hasOwnProperty", "isPrototypeOf", "propertyIsEnumerable", "toLocaleString", "toString", "valueOf",
		"__proto__", "__defineGetter__", "__defineSetter__", "__lookupGetter__", "__lookupSetter__":
		return true
	}
	return false
}

// Set is `o[key] = v`.
func (m *Machine) Set(o *Object, key string, v Value) {
	if key == "__proto__" {
		AbortUnsupported("an object's prototype")
	}
	if i := m.find(o, key); i >= 0 {
		o.fields[i].Value = v
		return
	}
	if len(o.fields) == cap(o.fields) {
		m.ChargeAllocation(2 * (len(o.fields) + 1) * fieldSize)
	}
	o.fields = append(o.fields, Field{key, v})
}

// Spread copies the fields of from into o.
func (m *Machine) Spread(o, from *Object) {
	fields := m.Fields(from)
	if len(o.fields) == 0 {
		m.ChargeAllocation((len(fields) + cap(o.fields)) * fieldSize)
		o.fields = append(make([]Field, 0, len(fields)+cap(o.fields)), fields...)
		return
	}
	for _, field := range fields {
		m.Set(o, field.Key, field.Value)
	}
}

// Delete removes a field.
func (m *Machine) Delete(o *Object, key string) {
	if i := m.find(o, key); i >= 0 {
		o.fields = slices.Delete(o.fields, i, i+1)
	}
}

// Fields is `Object.entries(o)`. The result is valid until o changes.
func (m *Machine) Fields(o *Object) []Field {
	if o.Methods != nil {
		AbortUnsupported("the keys of a library object")
	}
	return m.orderFields(o)
}

// orderFields puts keys that are array indices first, ascending, and leaves the
// rest in the order of their insertion.
func (m *Machine) orderFields(o *Object) []Field {
	m.ChargeSteps(len(o.fields))
	if !slices.ContainsFunc(o.fields, func(f Field) bool { return parseArrayIndex(f.Key) != math.MaxUint32 }) {
		return o.fields
	}
	m.ChargeAllocation(len(o.fields) * fieldSize)
	fields := slices.Clone(o.fields)
	slices.SortStableFunc(fields, func(a, b Field) int {
		m.ChargeSteps(1)
		return cmp.Compare(parseArrayIndex(a.Key), parseArrayIndex(b.Key))
	})
	return fields
}

// parseArrayIndex returns key as an array index, or math.MaxUint32 if it is not
// one.
func parseArrayIndex(key string) uint64 {
	if key == "" || len(key) > 10 || key[0] < '0' || key[0] > '9' || key[0] == '0' && len(key) > 1 {
		return math.MaxUint32
	}
	index, err := strconv.ParseUint(key, 10, 32)
	if err != nil {
		return math.MaxUint32
	}
	return index
}
