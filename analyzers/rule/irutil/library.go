package irutil

import "github.com/surelint/surelint/frontend/ir"

// IsBuiltInMethod reports whether a Member names a method of an array, a string or a number.
func IsBuiltInMethod(member *ir.Node) bool {
	if !member.Symbol.Is(ir.MethodSymbol) {
		return false
	}
	receiver := NodeType(member.First)
	if ir.KindOf(receiver) == ir.NullableType {
		receiver = TypeArgument(receiver, 0)
	}
	kind := ir.KindOf(receiver)
	return kind == ir.ArrayType || kind == ir.StringType || kind == ir.NumberType || kind == ir.BigIntType
}

// SortsAsText reports whether a Call sorts, with no comparator, elements that are not strings.
func SortsAsText(unit *ir.Unit, call *ir.Node) bool {
	method := call.First
	if method != call.Last || !method.Is(ir.Member) || method.Name != "sort" && method.Name != "toSorted" || method.First.TypeKind() != ir.ArrayType {
		return false
	}
	element := ResolveBound(unit, TypeArgument(method.First.Type, 0))
	return ir.KindOf(element) == ir.ParameterType || !IsIndeterminate(element) && element.Kind() != ir.StringType
}
