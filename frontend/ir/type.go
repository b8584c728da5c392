package ir

// Type is a rule's view of a type of either language. Aliases are transparent,
// type arguments are substituted, and nil stands for an unknown type, also
// inside results. Callers must not change what the methods return.
type Type interface {
	Kind() TypeKind
	// String formats the type in its language's syntax.
	String() string
	// Symbol is the declaration that names the type, or nil.
	Symbol() *Symbol
	// Args are the component types: an element, a key and a value, a Result's
	// value and error, a tuple's elements, or a generic type's arguments.
	Args() []Type
	// Members are the fields and methods that a value has, fields in declared order.
	Members() []Field
	// Set returns the type's variants, or nil if it is not a closed set.
	Set() *Set
	// Signature is nil unless the kind is [FunctionType].
	Signature() *Signature
	// AssignableTo reports whether a value of this type is certainly assignable to target.
	AssignableTo(target Type) bool
}

// TypeKind is a type's underlying shape.
type TypeKind uint8

const (
	// UnknownType is the kind of a nil Type.
	UnknownType TypeKind = iota
	// TopType is Glyph's `unknown` and Go's `any`.
	TopType
	VoidType
	NeverType
	BoolType
	NumberType
	BigIntType
	StringType
	// ArrayType is `Array<T>`, a slice or an array.
	ArrayType
	// MapType is `Record<K, V>` or a map.
	MapType
	// RecordType is a record or a struct.
	RecordType
	// UnionType is a tagged union other than Option and Result.
	UnionType
	InterfaceType
	FunctionType
	OptionType
	ResultType
	NullableType
	// PromiseType is the value of an async call that has not been awaited.
	PromiseType
	// ParameterType is a type parameter.
	ParameterType
	// ErrorType is Go's `error`.
	ErrorType
	// TupleType is the several results of a Go call.
	TupleType
	PointerType
	// OpaqueType is known by name alone: a host handle, `extern_ts`, a channel.
	OpaqueType
)

// KindOf is t.Kind, or [UnknownType] for nil.
func KindOf(t Type) TypeKind {
	if t == nil {
		return UnknownType
	}
	return t.Kind()
}

// Field is a field or method of a type.
type Field struct {
	Name     string
	Type     Type
	Symbol   *Symbol
	Optional bool
	Method   bool
	// Hidden is set when the member is inaccessible from the current unit.
	Hidden bool
}

// Signature is a function's parameters and result.
type Signature struct {
	Params []FuncParam
	// Result is a [TupleType] for several results. For an async function it is
	// the awaited type.
	Result   Type
	Async    bool
	Variadic bool
}

// FuncParam is one parameter of a [Signature].
type FuncParam struct {
	Name     string
	Type     Type
	Optional bool
	Owned    bool
}

// Set is a closed set: a tagged union, a union of string literals, a Go enum
// or a sealed Go interface.
type Set struct {
	// Variants are in declared order.
	Variants []Variant
	// Own is set when the project being checked declares the set.
	Own bool
	// Enforced is set when the language admits no other value. Go's sets are
	// closed by convention only.
	Enforced bool
}

// Variant is one case of a [Set].
type Variant struct {
	// Name is bare. For a string literal it is the unquoted text.
	Name   string
	Form   VariantForm
	Symbol *Symbol
	// Value identifies a constant: a string's text, "true" or "false", or a
	// number in its shortest decimal form.
	Value string
	// Aliases are later names of the same Go constant value.
	Aliases []string
	// Type is a tagged variant's payload, or the Go type that implements the
	// interface, which may be a pointer.
	Type Type
	// HasPayload distinguishes a payload of unknown type from no payload.
	HasPayload bool
	// Hidden is set when the variant is inaccessible from the current unit.
	Hidden bool
}

// VariantForm says which pattern tests for a variant.
type VariantForm uint8

const (
	// TaggedVariant is tested by a [VariantPattern].
	TaggedVariant VariantForm = iota
	// LiteralVariant is tested by a [ConstantPattern], and has no name but its text.
	LiteralVariant
	// ConstantVariant is a named constant, tested by a [ConstantPattern].
	ConstantVariant
	// TypeVariant is tested by a [TypePattern].
	TypeVariant
)
