package irutil

import (
	"slices"

	"github.com/surelint/surelint/frontend/ir"
)

// AreDisjoint reports whether a and b are known types that `==` may not compare,
// because they have no value in common or are two different declarations.
func AreDisjoint(unit *ir.Unit, a, b ir.Type) bool {
	a, b = findComparedType(unit, a), findComparedType(unit, b)
	switch {
	case a == nil || b == nil || a == b || a.AssignableTo(b) || b.AssignableTo(a):
		return false
	case a.Kind() != b.Kind():
		return !(IsNumeric(a) && IsNumeric(b)) && !(isObject(a) && isObject(b))
	case a.Kind() == ir.StringType:
		return a.Set() != nil && b.Set() != nil && !sharesLiteral(a.Set(), b.Set())
	case a.Kind() == ir.RecordType || a.Kind() == ir.UnionType:
		if a.Symbol() == nil || b.Symbol() == nil {
			return false
		}
		if a.Symbol().Address() != b.Symbol().Address() {
			return true
		}
	}
	for i, argument := range a.Args() {
		if AreDisjoint(unit, argument, TypeArgument(b, i)) {
			return true
		}
	}
	return false
}

// findComparedType resolves a bound and removes Nullable. It returns nil for a type that may overlap any other.
func findComparedType(unit *ir.Unit, t ir.Type) ir.Type {
	t = ResolveBound(unit, t)
	if ir.KindOf(t) == ir.NullableType {
		t = ResolveBound(unit, TypeArgument(t, 0))
	}
	switch ir.KindOf(t) {
	case ir.TopType, ir.VoidType, ir.InterfaceType, ir.NullableType:
		return nil
	default:
		if IsIndeterminate(t) || t.Kind() == ir.RecordType && len(t.Members()) == 0 {
			return nil
		}
		return t
	}
}

// IsNumeric reports whether t is a number or a bigint.
func IsNumeric(t ir.Type) bool { return ir.KindOf(t) == ir.NumberType || ir.KindOf(t) == ir.BigIntType }

// IsScalar reports whether t is a string, a number, a bigint or a bool.
func IsScalar(t ir.Type) bool {
	return IsNumeric(t) || ir.KindOf(t) == ir.StringType || ir.KindOf(t) == ir.BoolType
}

func isObject(t ir.Type) bool { return t.Kind() == ir.RecordType || t.Kind() == ir.MapType }

func sharesLiteral(a, b *ir.Set) bool {
	values := make(map[string]bool, len(a.Variants))
	for _, variant := range a.Variants {
		values[variant.Value] = true
	}
	return slices.ContainsFunc(b.Variants, func(variant ir.Variant) bool { return values[variant.Value] })
}
