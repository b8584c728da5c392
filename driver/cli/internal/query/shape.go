package query

import (
	"fmt"
	"slices"
	"strings"

	"github.com/surelint/surelint/frontend/ir"
)

// shape is a type in a form that can be compared across units, which do not
// share their types. The zero value represents a type parameter or an unknown
// type, and matches any shape.
type shape struct {
	constructor string
	parts       []shape
}

func (s shape) matches(other shape) bool {
	return s.constructor == "" || other.constructor == "" ||
		s.constructor == other.constructor && slices.EqualFunc(s.parts, other.parts, shape.matches)
}

func newShape(t ir.Type) shape {
	if t == nil || t.Kind() == ir.ParameterType {
		return shape{}
	}
	text := t.String()
	// Args also gives the element type of a named container, which can be recursive.
	if address := t.Symbol().Address(); address != "" {
		if !strings.ContainsAny(text, "[<") {
			return shape{constructor: address}
		}
		return newCompositeShape(address, t.Args()...)
	}
	if signature := t.Signature(); signature != nil {
		parts := []ir.Type{signature.Result}
		for _, param := range signature.Params {
			parts = append(parts, param.Type)
		}
		return newCompositeShape(fmt.Sprint("function", signature.Variadic, signature.Async), parts...)
	}
	switch kind, args := t.Kind(), t.Args(); {
	case len(args) == 1 && args[0] != nil && strings.HasSuffix(text, args[0].String()):
		// The prefix has what the kind omits, such as an array's length or a channel's direction.
		return newCompositeShape(strings.TrimSuffix(text, args[0].String()), args...)
	case len(args) > 0:
		return newCompositeShape(fmt.Sprint(kind), args...)
	case kind == ir.RecordType || kind == ir.InterfaceType:
		return newStructuralShape(t)
	case text == "byte":
		text = "uint8"
	case text == "rune":
		text = "int32"
	}
	return shape{constructor: strings.Clone(text)}
}

func newCompositeShape(constructor string, parts ...ir.Type) shape {
	composite := shape{constructor: constructor}
	for _, part := range parts {
		composite.parts = append(composite.parts, newShape(part))
	}
	return composite
}

// newStructuralShape describes a record or interface that has no name.
func newStructuralShape(t ir.Type) shape {
	members := slices.SortedFunc(slices.Values(t.Members()), func(a, b ir.Field) int { return strings.Compare(a.Name, b.Name) })
	structure := shape{constructor: "members"}
	for _, member := range members {
		structure.parts = append(structure.parts, newCompositeShape(strings.Clone(member.Name), member.Type))
	}
	return structure
}
