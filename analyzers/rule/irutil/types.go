package irutil

import "github.com/surelint/surelint/frontend/ir"

// NodeType is n's type, or nil. n may be nil.
func NodeType(n *ir.Node) ir.Type {
	if n == nil {
		return nil
	}
	return n.Type
}

// TypeArgument is the i-th of t's [ir.Type.Args], or nil. t may be nil.
func TypeArgument(t ir.Type, i int) ir.Type {
	if t == nil || i >= len(t.Args()) {
		return nil
	}
	return t.Args()[i]
}

// TypeSymbol is the declaration that names t, or nil. t may be nil.
func TypeSymbol(t ir.Type) *ir.Symbol {
	if t == nil {
		return nil
	}
	return t.Symbol()
}

// ListNamedSymbols lists the declarations that can be described among those that name
// the types and their direct arguments.
func ListNamedSymbols(types ...ir.Type) []*ir.Symbol {
	var symbols []*ir.Symbol
	for _, t := range types {
		if t == nil {
			continue
		}
		for _, part := range append([]ir.Type{t}, t.Args()...) {
			if symbol := TypeSymbol(part); symbol.Address() != "" {
				symbols = append(symbols, symbol)
			}
		}
	}
	return symbols
}

// FormatType is t as source text, or empty if it is unknown.
func FormatType(t ir.Type) string {
	if t == nil {
		return ""
	}
	return t.String()
}

// IsAssignable reports whether both types are known and value is certainly assignable to target.
func IsAssignable(value, target ir.Type) bool {
	return value != nil && target != nil && value.AssignableTo(target)
}

// IsIndeterminate reports whether a type's kind allows no conclusion: it is
// unknown, opaque, a type parameter or `never`. A promise counts too, because
// the error to report is the missing `await`.
func IsIndeterminate(t ir.Type) bool {
	switch ir.KindOf(t) {
	case ir.UnknownType, ir.OpaqueType, ir.ParameterType, ir.NeverType, ir.PromiseType:
		return true
	default:
		return false
	}
}

// ResolveBound follows a type parameter of unit to the type that bounds it, which
// may be unknown. An unbounded parameter, like any other type, is returned as it is.
func ResolveBound(unit *ir.Unit, t ir.Type) ir.Type {
	// A chain longer than the unit's parameters is a cycle.
	for range len(unit.Nodes(ir.TypeParam)) + 1 {
		if ir.KindOf(t) != ir.ParameterType {
			return t
		}
		declaration := unit.Declaration(t.Symbol())
		if declaration == nil {
			return nil
		}
		bound := declaration.Child(ir.Declared)
		if bound == nil {
			return t
		}
		t = bound.Type
	}
	return nil
}

// IsLibrary reports whether symbol is the name that a standard module declares.
func IsLibrary(symbol *ir.Symbol, module, name string) bool {
	return symbol != nil && symbol.Name == name && symbol.Module == module
}

// ListVariantNames lists the cases of t that the unit can name, if t is a closed set.
func ListVariantNames(t ir.Type) []string {
	if t == nil || t.Set() == nil {
		return nil
	}
	var names []string
	for _, variant := range t.Set().Variants {
		if !variant.Hidden {
			names = append(names, variant.Name)
		}
	}
	return names
}

// FindSignature is the signature of what a Call calls, or nil.
func FindSignature(call *ir.Node) *ir.Signature {
	if callee := NodeType(call.Child(ir.Callee)); callee != nil {
		return callee.Signature()
	}
	return nil
}

// FindParameter is the parameter that an argument of a Call fills, if that is known.
func FindParameter(argument *ir.Node) (ir.FuncParam, bool) {
	if signature := FindSignature(argument.Parent); signature != nil {
		at := argument.Parent.Child(ir.Argument)
		for _, param := range signature.Params {
			if at == argument {
				return param, true
			}
			at = at.Next
		}
	}
	return ir.FuncParam{}, false
}

// FindExpectedType returns the declared type that value must have as an
// argument, the initializer of an annotated `let` or a returned value. It is
// nil elsewhere.
func FindExpectedType(value *ir.Node) ir.Type {
	value = IncludeParens(value)
	switch parent := value.Parent; {
	case parent.Kind == ir.Call && value.Role == ir.Argument:
		param, _ := FindParameter(value)
		return param.Type
	case parent.Kind == ir.Let:
		return NodeType(parent.Child(ir.Declared))
	case IsReturned(value):
		return NodeType(FindEnclosingFunction(value).Child(ir.Result))
	}
	return nil
}

// IsReturned reports whether a value follows `return` or ends a function's body.
func IsReturned(value *ir.Node) bool {
	statement := value.Parent
	if statement.Kind != ir.ExprStmt || statement.Has(ir.Mut|ir.Deferred) || !IsLastStatement(statement) {
		return statement.Kind == ir.Return
	}
	owner := statement.Parent.Parent
	return owner.Is(ir.Func) || owner.Is(ir.Lambda)
}

// FindTestedType is the type that a TypePattern tests for, or nil.
func FindTestedType(pattern *ir.Node) ir.Type {
	written := pattern.Child(ir.Declared)
	if written != nil && written.Type == nil && written.Symbol != nil {
		return written.Symbol.Type
	}
	return NodeType(written)
}

// IsGenericUnion reports whether t is a tagged union with type parameters.
func IsGenericUnion(t ir.Type) bool { return ir.KindOf(t) == ir.UnionType && len(t.Args()) > 0 }

// LacksAwait reports whether a type mismatch is caused by using a promise
// without `await`.
func LacksAwait(fault *ir.Fault) bool {
	return fault.Node != nil && ir.KindOf(fault.Actual) == ir.PromiseType && ir.KindOf(fault.Expected) != ir.PromiseType
}
