package types

import (
	"slices"

	"github.com/surelint/surelint/frontend/ir"
)

// Substitute replaces each of params in t by the argument at the same index.
// A parameter with no argument becomes unknown.
func Substitute(t *Type, params, args []ir.Type) *Type {
	if !t.IsGeneric() || len(params) == 0 {
		return t
	}
	if t.kind != ir.ParameterType {
		return t.mapParts(func(part *Type) *Type { return Substitute(part, params, args) })
	}
	switch i := findTypeParameter(params, t); {
	case i < 0:
		return t
	case i < len(args):
		return FromIR(args[i])
	default:
		return nil
	}
}

func findTypeParameter(params []ir.Type, param *Type) int {
	for i := range params {
		if FromIR(params[i]) == param {
			return i
		}
	}
	return -1
}

// Widen turns the fresh string literals in t into plain strings, as a `let` does.
func Widen(t *Type) *Type {
	switch {
	case t == nil || t.flags&fresh == 0:
		return t
	case t.kind == ir.StringType && t.declaredBody().len() > 1:
		return nil // whether inferred literals widen depends on where each came from
	case t.kind == ir.StringType:
		return String
	default:
		return t.mapParts(Widen)
	}
}

// mapParts returns t with transform applied to each of its direct parts.
func (t *Type) mapParts(transform func(*Type) *Type) *Type {
	switch {
	case len(t.args) > 0:
		var buffer [4]ir.Type
		args, same := buffer[:0], true
		for _, arg := range t.args {
			changed := transform(FromIR(arg))
			args, same = append(args, changed.IR()), same && changed == FromIR(arg)
		}
		if same {
			return t
		}
		return t.withArgs(args)
	case t.kind == ir.FunctionType:
		signature := *t.Signature()
		signature.Params = slices.Clone(signature.Params)
		for i := range signature.Params {
			signature.Params[i].Type = transform(FromIR(signature.Params[i].Type)).IR()
		}
		signature.Result = transform(FromIR(signature.Result)).IR()
		return NewFunction(signature, t.TypeParams())
	case t.kind == ir.RecordType && t.origin == nil:
		fields := slices.Clone(t.declaredBody().fields)
		for i := range fields {
			fields[i].Type = transform(FromIR(fields[i].Type)).IR()
		}
		return NewRecord(fields)
	default:
		return t
	}
}

// Join returns the common supertype of a and b, or unknown if there is none. An
// unknown part of one type is filled in from the other.
func Join(a, b *Type) *Type {
	if a == nil || b == nil {
		return nil
	}
	joined, _ := join(a, b)
	return joined
}

func join(a, b *Type) (*Type, bool) {
	switch {
	case a == b || b == nil || b == Never:
		return a, true
	case a == nil || a == Never:
		return b, true
	case !a.IsResolved() || !b.IsResolved():
		return nil, false
	case a == Int && b == Number:
		return Number, true
	case a.kind == ir.StringType && b.kind == ir.StringType && (a == FreshString || b == FreshString):
		// The literal's text is not known, so it may or may not be in the other's set.
		if a == String || b == String {
			return String, true
		}
		return FreshString, true
	case len(a.args) > 0 && SameConstructor(a, b):
		var buffer [4]ir.Type
		args, same := buffer[:0], true
		for i := range a.args {
			arg, ok := join(a.Arg(i), b.Arg(i))
			if !ok {
				return nil, false
			}
			args, same = append(args, arg.IR()), same && arg == a.Arg(i)
		}
		if same {
			return a, true
		}
		return a.withArgs(args), true
	case a.kind == ir.RecordType && b.kind == ir.RecordType && a.origin == nil && b.origin == nil:
		return joinRecords(a, b)
	case isThunk(a) && isThunk(b) && a.Signature().Async != b.Signature().Async:
		result, ok := join(a.CallResult().Awaited(), b.CallResult().Awaited())
		if !ok {
			return nil, false
		}
		return NewFunction(ir.Signature{Result: NewAwaitable(result).IR()}, nil), true
	case (a.origin != nil || b.origin == nil) && IsAssignable(b, a):
		return a, true
	case IsAssignable(a, b):
		return b, true
	case IsAssignable(b, a):
		return a, true
	case a.kind == ir.StringType && b.kind == ir.StringType:
		return FreshString, true
	default:
		return nil, false
	}
}

// isThunk reports whether t is a function without parameters.
func isThunk(t *Type) bool { return t.kind == ir.FunctionType && len(t.Signature().Params) == 0 }

func joinRecords(a, b *Type) (*Type, bool) {
	fields := slices.Clone(a.declaredBody().fields)
	if len(fields) != len(b.declaredBody().fields) {
		return nil, false
	}
	for i := range fields {
		other, found := b.Member(fields[i].Name)
		if !found {
			return nil, false
		}
		joined, _ := join(FromIR(fields[i].Type), FromIR(other.Type))
		fields[i].Type, fields[i].Optional = joined.IR(), fields[i].Optional || other.Optional
	}
	return NewRecord(fields), true
}

// Refine returns inferred, with its unknown parts filled in from contextual if
// the two are compatible.
func Refine(inferred, contextual *Type) *Type {
	switch {
	case inferred == nil:
		return contextual
	case contextual == nil || inferred == contextual || inferred.IsComplete() && inferred.flags&fresh == 0 || !contextual.IsResolved() || !IsAssignable(inferred, contextual):
		return inferred
	case contextual.IsComplete():
		return contextual
	default:
		return Join(inferred, contextual)
	}
}

// eraseTypeParams returns function t with its type parameters replaced by
// unknown.
func (t *Type) eraseTypeParams() *Type { return Substitute(t, t.TypeParams(), nil) }
