package types

import (
	"slices"

	"github.com/surelint/surelint/frontend/ir"
)

// Candidates holds the bounds that a call's arguments give one type parameter.
type Candidates struct {
	// lower is the common supertype of the values that are passed in, and upper
	// the narrowest type that a callback declares for its parameter.
	lower, upper *Type
	// isUndecided is set if an untyped value reaches the parameter, for which
	// TypeScript infers `any`.
	isUndecided bool
	// hasConflict is set if the values have no common supertype. lower is then
	// the first, so that the others are reported.
	hasConflict bool
}

// Resolve returns the inferred type argument, which may be unknown.
func (c *Candidates) Resolve() *Type {
	switch {
	case c.isUndecided:
		return nil
	case c.upper != nil && !c.upper.IsResolved() && c.lower.IsResolved():
		return nil
	case c.lower == nil, c.hasConflict && c.upper != nil:
		return c.upper
	case c.upper == nil, c.lower.IsComplete() && c.lower.flags&fresh == 0:
		return c.lower
	case c.lower == FreshString && c.upper.IsLiteralUnion():
		return c.upper
	}
	if joined, ok := join(c.lower, c.upper); ok {
		return joined
	}
	return c.lower
}

func (c *Candidates) addLower(t *Type) {
	switch known := c.lower; {
	case known == nil, known == FreshString && t.IsLiteralUnion():
		c.lower = t
	case known == t, known.IsLiteralUnion() && t == FreshString:
	case !known.IsResolved() || !t.IsResolved():
		c.isUndecided = c.isUndecided || known.symbol == nil || known.symbol != t.symbol
	default:
		joined, ok := join(known, t)
		switch {
		case !ok:
			c.hasConflict = true
		case joined == FreshString && known.IsLiteralUnion() && t.IsLiteralUnion():
			c.lower = uniteLiterals(known, t)
		default:
			c.lower = joined
		}
	}
}

// uniteLiterals returns the union of two unions of string literals. It is fresh if either is.
func uniteLiterals(a, b *Type) *Type {
	var texts []string
	for _, literal := range slices.Concat(a.declaredBody().set.Variants, b.declaredBody().set.Variants) {
		texts = append(texts, literal.Name)
	}
	union := NewLiteralUnion(texts, false)
	union.flags |= (a.flags | b.flags) & fresh
	return union
}

func (c *Candidates) addUpper(t *Type) {
	if c.upper == nil || !c.upper.IsComplete() || t.IsComplete() && IsAssignable(t, c.upper) {
		c.upper = t
	}
}

// Inference infers the type parameters Params. Candidates has an element for each.
type Inference struct {
	Params     []ir.Type
	Candidates []Candidates
	steps      int
}

// Infer infers params by unifying pattern with actual, and stores those that are
// still unknown in args.
func Infer(pattern, actual *Type, params, args []ir.Type) {
	var buffer [4]Candidates
	in := Inference{Params: params, Candidates: append(buffer[:0], make([]Candidates, len(params))...)}
	in.unify(pattern, actual, false)
	for i := range args {
		args[i] = Refine(FromIR(args[i]), in.Candidates[i].Resolve()).IR()
	}
}

// AddArgument adds the candidates of an argument of type actual, whose parameter
// has the type pattern.
func (in *Inference) AddArgument(pattern, actual *Type) {
	in.steps = 0
	if actual == nil {
		in.markUndecided(pattern)
	}
	in.unify(pattern, actual, false)
}

// markUndecided records that an untyped value has the type pattern. It does not
// constrain a callback's types, as in TypeScript.
func (in *Inference) markUndecided(pattern *Type) {
	if !pattern.IsGeneric() || !pattern.IsResolved() {
		return
	}
	if i := findTypeParameter(in.Params, pattern); i >= 0 {
		in.Candidates[i].isUndecided = true
	}
	for i := range pattern.args {
		in.markUndecided(pattern.Arg(i))
	}
}

// unify collects candidates from actual. isInput is set within the type of a
// callback's parameter.
func (in *Inference) unify(pattern, actual *Type, isInput bool) {
	in.steps++
	if !pattern.IsGeneric() || actual == nil || in.steps > maxSteps {
		return
	}
	if pattern.kind == ir.ParameterType {
		if i := findTypeParameter(in.Params, pattern); i >= 0 && isInput {
			in.Candidates[i].addUpper(actual)
		} else if i >= 0 {
			in.Candidates[i].addLower(actual)
		}
		return
	}
	actual = actual.Apparent()
	switch {
	case !actual.IsResolved():
		if !isInput {
			in.markUndecided(pattern)
		}
	case pattern.flags&awaitable != 0:
		in.unify(pattern.Arg(0), actual.Awaited(), isInput)
	case SameConstructor(pattern, actual):
		for i := range pattern.args {
			in.unify(pattern.Arg(i), actual.Arg(i), isInput)
		}
	case pattern.kind == ir.NullableType:
		in.unify(pattern.Arg(0), actual, isInput)
	case pattern.kind == ir.FunctionType && actual.kind == ir.FunctionType:
		actual = actual.eraseTypeParams()
		patternSignature, actualSignature := pattern.Signature(), actual.Signature()
		if actualSignature == nil {
			return
		}
		for i := range min(len(patternSignature.Params), len(actualSignature.Params)) {
			in.unify(FromIR(patternSignature.Params[i].Type), FromIR(actualSignature.Params[i].Type), !isInput)
		}
		in.unify(pattern.CallResult(), actual.CallResult(), isInput)
	case pattern.kind == ir.MapType && actual.kind == ir.RecordType:
		var values *Type
		for i, field := range actual.Members() {
			if i == 0 {
				values = FromIR(field.Type)
			}
			values = Join(values, FromIR(field.Type))
		}
		in.unify(pattern.Arg(1), values, isInput)
	case pattern.kind == ir.RecordType || pattern.kind == ir.InterfaceType:
		for _, field := range pattern.Members() {
			if actual, found := actual.Member(field.Name); found {
				in.unify(FromIR(field.Type), FromIR(actual.Type), isInput)
			}
		}
	}
}
