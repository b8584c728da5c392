package types

import (
	"slices"
	"strings"

	"github.com/surelint/surelint/frontend/ir"
)

// addPart adds the size and the inherited flags of part to t.
func (t *Type) addPart(part ir.Type) {
	partType := FromIR(part)
	if partType == nil {
		t.flags |= hasUnknownPart
		return
	}
	t.flags |= partType.flags & inheritedFlags
	t.size = min(t.size+partType.size, maxSize+1)
}

func (t *Type) unknownIfTooLarge() *Type {
	if t.size > maxSize {
		return nil
	}
	return t
}

func newInstance(kind ir.TypeKind, origin *Type, args []ir.Type) *Type {
	var t *Type
	switch len(args) {
	case 1:
		storage := &struct {
			Type
			args [1]ir.Type
		}{args: [1]ir.Type(args)}
		t, storage.Type.args = &storage.Type, storage.args[:]
	case 2:
		storage := &struct {
			Type
			args [2]ir.Type
		}{args: [2]ir.Type(args)}
		t, storage.Type.args = &storage.Type, storage.args[:]
	default:
		t = &Type{args: append([]ir.Type(nil), args...)}
	}
	t.kind, t.origin, t.symbol, t.size = kind, origin, origin.Symbol(), 1
	for _, arg := range args {
		t.addPart(arg)
	}
	return t.unknownIfTooLarge()
}

// The most common container types are preallocated.
var (
	stringArray  = newInstance(ir.ArrayType, nil, []ir.Type{String})
	numberArray  = newInstance(ir.ArrayType, nil, []ir.Type{Number})
	intArray     = newInstance(ir.ArrayType, nil, []ir.Type{Int})
	unknownArray = newInstance(ir.ArrayType, nil, []ir.Type{nil})
)

// NewContainer returns the array, Nullable or promise of element.
func NewContainer(kind ir.TypeKind, element *Type) *Type {
	if kind == ir.ArrayType {
		switch element {
		case String:
			return stringArray
		case Number:
			return numberArray
		case Int:
			return intArray
		case nil:
			return unknownArray
		}
	}
	return newInstance(kind, nil, []ir.Type{element.IR()})
}

// NewMap returns `Record<key, value>`.
func NewMap(key, value *Type) *Type {
	return newInstance(ir.MapType, nil, []ir.Type{key.IR(), value.IR()})
}

// NewAwaitable returns a parameter type that accepts value or a promise of
// value.
func NewAwaitable(value *Type) *Type {
	t := newInstance(ir.PromiseType, nil, []ir.Type{value.IR()})
	if t != nil {
		t.flags |= awaitable
	}
	return t
}

// The type operators, which are evaluated when their argument is substituted.
var (
	inferOutput = Declare(ir.OpaqueType, &ir.Symbol{Kind: ir.TypeSymbol, Name: "infer_output"}, nil)
	noInfer     = Declare(ir.OpaqueType, &ir.Symbol{Kind: ir.TypeSymbol, Name: "NoInfer"}, nil)
	stringKey   = Declare(ir.OpaqueType, &ir.Symbol{Kind: ir.TypeSymbol, Name: "StringKey"}, nil)
)

// deferOperator returns operator applied to the type parameter param, unevaluated.
func deferOperator(operator, param *Type) *Type {
	t := newInstance(ir.OpaqueType, operator, []ir.Type{param})
	t.flags |= external
	return t
}

// NoInfer returns a use of the type parameter param from which [Inference] infers nothing.
func NoInfer(param *Type) *Type { return deferOperator(noInfer, param) }

// StringKey returns the run-time type of the keys of a Record whose key type is
// param: its argument if that is a string type, and otherwise string.
func StringKey(param *Type) *Type { return deferOperator(stringKey, param) }

// InferOutput returns `infer_output<schemas>`: the record of the types that the
// fields of schemas parse.
func InferOutput(schemas *Type) *Type {
	if schemas.Kind() == ir.ParameterType {
		t := deferOperator(inferOutput, schemas)
		t.flags |= hasInferOutput
		return t
	}
	if schemas.Kind() != ir.RecordType {
		return nil
	}
	fields := slices.Clone(schemas.Members())
	for i, field := range fields {
		fields[i] = ir.Field{Name: field.Name, Optional: field.Optional}
		parse, _ := FromIR(field.Type).Member("parse")
		if signature := FromIR(parse.Type).Signature(); signature != nil && ir.KindOf(signature.Result) == ir.ResultType {
			fields[i].Type = signature.Result.Args()[0]
		}
	}
	return NewRecord(fields)
}

// withArgs returns the type constructor of t applied to args.
func (t *Type) withArgs(args []ir.Type) *Type {
	switch {
	case t.kind == ir.ArrayType:
		return NewContainer(ir.ArrayType, FromIR(args[0]))
	case t.origin == inferOutput:
		return InferOutput(FromIR(args[0]))
	case t.origin == stringKey && args[0] != nil && FromIR(args[0]).Apparent().Kind() != ir.StringType:
		return String
	case t.origin == stringKey, t.origin == noInfer:
		return FromIR(args[0])
	case t.flags&awaitable != 0:
		return NewAwaitable(FromIR(args[0]))
	}
	result := newInstance(t.kind, t.origin, args)
	if result != nil {
		result.flags |= t.flags & external
	}
	return result
}

// NewFunction returns a function type. It retains signature.Params, so the
// caller must not modify them.
func NewFunction(signature ir.Signature, typeParams []ir.Type) *Type {
	storage := &struct {
		Type
		body      body
		signature ir.Signature
	}{signature: signature}
	t := &storage.Type
	t.kind, t.size = ir.FunctionType, 1
	storage.body.signature, storage.body.typeParams = &storage.signature, typeParams
	t.body.Store(&storage.body)
	for i := range signature.Params {
		t.addPart(signature.Params[i].Type)
	}
	t.addPart(signature.Result)
	return t.unknownIfTooLarge()
}

// NewRecord returns a record type with no name.
func NewRecord(fields []ir.Field) *Type {
	storage := &struct {
		Type
		body body
	}{}
	t := &storage.Type
	t.kind, t.size = ir.RecordType, 1
	storage.body.fields = fields
	storage.body.buildIndex()
	t.body.Store(&storage.body)
	for i := range fields {
		t.addPart(fields[i].Type)
	}
	return t.unknownIfTooLarge()
}

// NewLiteralUnion returns a union of string literals with no name.
func NewLiteralUnion(texts []string, inProject bool) *Type {
	t := &Type{kind: ir.StringType}
	t.DefineLiterals(texts, inProject)
	return t
}

// NewStringLiteral returns the type of one string literal. A `let` widens it,
// and a match on it is not checked for exhaustiveness.
func NewStringLiteral(text string) *Type {
	t := NewLiteralUnion([]string{strings.Clone(text)}, false)
	t.flags |= fresh
	return t
}

// NewTypeParameter returns the type parameter that symbol declares.
func NewTypeParameter(symbol *ir.Symbol) *Type {
	return &Type{kind: ir.ParameterType, flags: generic, symbol: symbol}
}

// DefineBound sets the bound of a type parameter. A nil bound is unknown.
func (t *Type) DefineBound(bound *Type) { t.body.Store(&body{bound: bound}) }

// DefineDefault sets the default argument of a type parameter that has no bound.
func (t *Type) DefineDefault(argument *Type) { t.body.Store(&body{defaultArgument: argument}) }

// Declare returns a named type. It can be referred to at once, and gets its
// content from one of the Define methods.
func Declare(kind ir.TypeKind, symbol *ir.Symbol, params []ir.Type) *Type {
	t := &Type{kind: kind, symbol: symbol, args: params}
	t.origin = t
	if len(params) > 0 {
		t.flags, t.size = generic, 1
	}
	return t
}

// DeclareForeign returns a named type that is defined in TypeScript.
func DeclareForeign(symbol *ir.Symbol, params []ir.Type) *Type {
	t := Declare(ir.OpaqueType, symbol, params)
	t.flags |= external
	return t
}

// DefineFields sets the members of a record or interface.
func (t *Type) DefineFields(fields []ir.Field) { t.define(&body{fields: fields}) }

// DefineVariants sets the variants of a union.
func (t *Type) DefineVariants(variants []ir.Variant, inProject bool) {
	t.define(&body{set: &ir.Set{Variants: variants, Own: inProject, Enforced: true}})
}

// DefineLiterals sets the literals of a string union, without duplicates.
func (t *Type) DefineLiterals(texts []string, inProject bool) {
	variants := make([]ir.Variant, 0, len(texts))
	seen := make(map[string]bool, len(texts))
	for _, text := range texts {
		if !seen[text] {
			seen[text] = true
			variants = append(variants, ir.Variant{Name: text, Value: text, Form: ir.LiteralVariant})
		}
	}
	t.DefineVariants(variants, inProject)
}

func (t *Type) define(b *body) {
	b.buildIndex()
	t.body.Store(b)
}
