// Package types represents Glyph's types and decides assignability between
// them.
//
// One struct represents every type. A nil *Type is the unknown type: all
// methods accept it, and it is assignable to and from every type. Types are not
// interned, so constructing one needs no lock, but equal types must be compared
// structurally. A type is immutable once its module is declared, so modules
// that are checked in parallel can share it.
//
// Every operation is bounded. A type with more than [maxSize] composite parts
// becomes unknown, a generic declaration is expanded lazily, one level at a
// time, and a comparison that exceeds its step limit succeeds.
package types

import (
	"sync/atomic"

	"github.com/surelint/surelint/frontend/ir"
)

const maxSize = 1000

// Type implements [ir.Type].
type Type struct {
	kind   ir.TypeKind
	flags  typeFlags
	size   uint16
	symbol *ir.Symbol
	// origin is the generic declaration that a named type instantiates with args.
	// A declaration is its own origin, and its args are its type parameters.
	origin *Type
	args   []ir.Type
	body   atomic.Pointer[body]
}

type typeFlags uint8

const (
	// A type has each of the first four flags if any of its parts does.
	generic        typeFlags = 1 << iota // mentions a type parameter
	fresh                                // a string literal that a `let` widens
	hasUnknownPart                       // has an unknown part
	hasInferOutput                       // contains an `infer_output` that is not yet instantiated

	external  // defined in TypeScript, so its structure is unknown
	awaitable // a promise or its value

	inheritedFlags = generic | fresh | hasUnknownPart | hasInferOutput
)

// The types with no parts.
var (
	Top    = &Type{kind: ir.TopType}
	Void   = &Type{kind: ir.VoidType}
	Never  = &Type{kind: ir.NeverType}
	Bool   = &Type{kind: ir.BoolType}
	Number = &Type{kind: ir.NumberType}
	// Int is a Number that is declared to be whole. Each is assignable to the other.
	Int    = &Type{kind: ir.NumberType}
	BigInt = &Type{kind: ir.BigIntType}
	String = &Type{kind: ir.StringType}
	// FreshString is the type of a string literal that has no expected type. It
	// is assignable to every union of literals, until [Widen] converts it to
	// String.
	FreshString = &Type{kind: ir.StringType, flags: fresh}
	// Foreign is an `extern_ts` or `typeof` type that has no name.
	Foreign = &Type{kind: ir.OpaqueType, flags: external}
)

// FromIR is the inverse of [Type.IR].
func FromIR(t ir.Type) *Type {
	own, _ := t.(*Type)
	return own
}

// IR returns t as an [ir.Type]. The unknown type becomes a nil interface.
func (t *Type) IR() ir.Type {
	if t == nil {
		return nil
	}
	return t
}

// Kind implements [ir.Type].
func (t *Type) Kind() ir.TypeKind {
	if t == nil {
		return ir.UnknownType
	}
	return t.kind
}

// Symbol implements [ir.Type].
func (t *Type) Symbol() *ir.Symbol {
	if t == nil {
		return nil
	}
	return t.symbol
}

// Args implements [ir.Type].
func (t *Type) Args() []ir.Type {
	if t == nil {
		return nil
	}
	return t.args
}

// Arg is the argument at index i, or unknown.
func (t *Type) Arg(i int) *Type {
	if t == nil || i >= len(t.args) {
		return nil
	}
	return FromIR(t.args[i])
}

// Signature implements [ir.Type].
func (t *Type) Signature() *ir.Signature {
	if t.Kind() != ir.FunctionType {
		return nil
	}
	return t.body.Load().signature
}

// TypeParams are a generic function's own parameters.
func (t *Type) TypeParams() []ir.Type {
	if t.Kind() != ir.FunctionType {
		return nil
	}
	return t.body.Load().typeParams
}

// AssignableTo implements [ir.Type].
func (t *Type) AssignableTo(target ir.Type) bool {
	r := relation{}
	return r.isAssignable(t, FromIR(target)) && !r.assumed && r.since == ""
}

// IsResolved reports whether t is neither unknown nor defined in TypeScript, so
// that its uses can be checked.
func (t *Type) IsResolved() bool { return t != nil && t.flags&external == 0 }

// IsGeneric reports whether t mentions a type parameter.
func (t *Type) IsGeneric() bool { return t != nil && t.flags&generic != 0 }

// IsComplete reports whether no part of t is unknown.
func (t *Type) IsComplete() bool { return t != nil && t.flags&hasUnknownPart == 0 }

// HasInferOutput reports whether t contains `infer_output`. Glyph casts the
// return value of a function with such a result type.
func (t *Type) HasInferOutput() bool { return t != nil && t.flags&hasInferOutput != 0 }

// IsScalar reports whether t is a string, number, bigint or bool.
func (t *Type) IsScalar() bool {
	kind := t.Kind()
	return kind == ir.StringType || kind == ir.NumberType || kind == ir.BigIntType || kind == ir.BoolType
}

// IsTaggedUnion reports whether t is a tagged union, Option and Result included.
func (t *Type) IsTaggedUnion() bool {
	kind := t.Kind()
	return kind == ir.UnionType || kind == ir.OptionType || kind == ir.ResultType
}

// IsLiteralUnion reports whether t is a union of string literals.
func (t *Type) IsLiteralUnion() bool { return t.Kind() == ir.StringType && t.declaredBody().set != nil }

// IsFreshString reports whether t is the type of string literals that a `let` widens.
func (t *Type) IsFreshString() bool { return t.Kind() == ir.StringType && t.flags&fresh != 0 }

// Apparent returns the bound of a bounded type parameter, and any other type
// unchanged.
func (t *Type) Apparent() *Type {
	for steps := 0; t.Kind() == ir.ParameterType; steps++ {
		b := t.body.Load()
		if b == nil {
			break
		}
		if steps == 64 {
			return nil // the bounds form a cycle
		}
		t = b.bound
	}
	return t
}

// Bound is a type parameter's bound, or nil.
func (t *Type) Bound() *Type { return t.declaredBody().bound }

// DefaultArgument is a type parameter's default, or nil.
func (t *Type) DefaultArgument() *Type { return t.declaredBody().defaultArgument }

// Awaited returns the value type of a promise, and any other type unchanged.
func (t *Type) Awaited() *Type {
	if t.Kind() == ir.PromiseType {
		return t.Arg(0)
	}
	return t
}

// CallResult returns the type of a call of function t, which is a promise if t
// is async.
func (t *Type) CallResult() *Type {
	signature := t.Signature()
	if signature.Async {
		return NewContainer(ir.PromiseType, FromIR(signature.Result))
	}
	return FromIR(signature.Result)
}

// SameConstructor reports whether a and b differ at most in their type
// arguments.
func SameConstructor(a, b *Type) bool {
	if a == nil || b == nil || a.kind != b.kind || len(a.args) != len(b.args) {
		return false
	}
	if a.origin == nil || b.origin == nil {
		return a.origin == b.origin && len(a.args) > 0
	}
	// A module with a syntax error is declared twice, for itself and for its
	// importers. In an import cycle, types from both declarations are compared.
	return a.origin == b.origin || a.symbol.Name == b.symbol.Name && a.symbol.Module == b.symbol.Module
}
