package irutil

import (
	"slices"

	"github.com/surelint/surelint/frontend/ir"
)

// IsOptionalRead reports whether n reads a field declared `name?:`, with a dot or a literal index.
func IsOptionalRead(n *ir.Node) bool {
	switch {
	case n.Is(ir.Member):
		return n.Symbol.Has(ir.IsOptional) && IsOptionalField(n.First.Type, n.Name)
	case n.Is(ir.Index):
		return n.Last.Is(ir.String) && IsOptionalField(n.First.Type, n.Last.Name)
	default:
		return false
	}
}

// IsOptionalField reports whether t, or the type in a Nullable t, declares name as optional.
func IsOptionalField(t ir.Type, name string) bool {
	if ir.KindOf(t) == ir.NullableType {
		t = TypeArgument(t, 0)
	}
	return t != nil && slices.ContainsFunc(t.Members(), func(field ir.Field) bool { return field.Optional && field.Name == name })
}

// MayBeUndefined reports whether n reads an optional field or is a chain with a
// `?.`. Its type then describes only the value when there is one.
func MayBeUndefined(n *ir.Node) bool {
	n = n.Unparen()
	if IsOptionalRead(n) {
		return true
	}
	for ; n != nil; n = PreviousInChain(n) {
		if n.Has(ir.Optional) {
			return true
		}
	}
	return false
}
