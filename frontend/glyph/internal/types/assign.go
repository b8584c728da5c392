package types

import "github.com/surelint/surelint/frontend/ir"

// The first releases that reject certain values that TypeScript accepts. They
// have the same number of digits, so they can be compared as strings.
const (
	sinceExactKeys = "0.1.153"
	sinceAsyncVoid = "0.1.159"
	sinceNominal   = "0.1.130"
	sinceClosedMap = "0.1.132"
	sinceFullMap   = "0.1.235"
	sinceOpaqueTag = "0.1.277"
)

// maxSteps and maxDepth limit one structural comparison.
const (
	maxSteps = 20000
	maxDepth = 8
)

// IsAssignable reports whether actual is assignable to expected in every
// release, as far as is known.
func IsAssignable(actual, expected *Type) bool {
	rejected, _ := IsRejected(actual, expected)
	return !rejected
}

// IsRejected reports whether actual is certainly not assignable to expected. If
// only later releases reject it, since is the first of them.
func IsRejected(actual, expected *Type) (rejected bool, since string) {
	if actual == expected || actual == nil || expected == nil {
		return false, ""
	}
	r := relation{}
	if !r.isAssignable(actual, expected) {
		return true, ""
	}
	return r.since != "", r.since
}

// relation is the state of one comparison. Its methods return the result for
// the oldest release, and set since if a later release rejects the assignment.
type relation struct {
	since        string
	assumed      bool
	steps, depth int
}

func (r *relation) acceptUntil(release string) bool {
	r.since = max(r.since, release)
	return true
}

func (r *relation) assumeAssignable() bool {
	r.assumed = true
	return true
}

func (r *relation) isAssignable(a, b *Type) bool {
	switch {
	case a == b && a != nil, b == Top, a == Never:
		return true
	case !a.IsResolved() || !b.IsResolved():
		return r.assumeAssignable()
	case b.flags&awaitable != 0:
		return r.isAssignable(a.Awaited(), b.Arg(0))
	case b.kind == ir.NullableType && a.Apparent().Kind() != ir.NullableType:
		return r.isAssignable(a, b.Arg(0))
	case a.kind == ir.ParameterType:
		if a.Apparent() == nil {
			return r.assumeAssignable()
		}
		return a.Bound() != nil && r.isAssignable(a.Bound(), b)
	case SameConstructor(a, b):
		return r.compareTypeArguments(a, b)
	}
	switch b.kind {
	case ir.VoidType, ir.BoolType, ir.NumberType, ir.BigIntType:
		return a.kind == b.kind
	case ir.StringType:
		return a.kind == ir.StringType && r.compareLiterals(a, b)
	case ir.MapType:
		return r.isAssignableToMap(a, b)
	case ir.RecordType, ir.InterfaceType:
		return r.isAssignableToRecord(a, b)
	case ir.UnionType, ir.OptionType, ir.ResultType:
		return r.isAssignableToUnion(a, b) && r.compareNominally(a, b)
	case ir.FunctionType:
		return a.kind == ir.FunctionType && r.compareFunctions(a.eraseTypeParams(), b.eraseTypeParams())
	default:
		return false
	}
}

func (r *relation) compareTypeArguments(a, b *Type) bool {
	if a.kind == ir.MapType {
		if !r.isAssignable(a.Arg(0), b.Arg(0)) || !r.isAssignable(b.Arg(0), a.Arg(0)) {
			r.acceptUntil(sinceExactKeys)
		}
		return r.isAssignable(a.Arg(1), b.Arg(1))
	}
	for i := range a.args {
		if r.isAssignable(a.Arg(i), b.Arg(i)) {
			continue
		}
		// A declaration may use its parameter only as an input, or not at all.
		switch a.kind {
		case ir.RecordType, ir.InterfaceType:
			return r.compareMembers(a, b)
		case ir.UnionType:
			return r.isAssignableToUnion(a, b)
		default:
			return false
		}
	}
	return true
}

func (r *relation) compareLiterals(a, b *Type) bool {
	switch {
	case !b.IsLiteralUnion():
		return true
	case a == FreshString:
		return r.assumeAssignable()
	case !a.IsLiteralUnion():
		return false
	}
	for _, literal := range a.declaredBody().set.Variants {
		if _, found := b.Variant(literal.Name); !found {
			return false
		}
	}
	return true
}

// compareNominally compares two distinct declarations with the same structure.
// Every release rejects them if they are in the same module.
func (r *relation) compareNominally(a, b *Type) bool {
	if a.origin != nil && a.symbol.Module == b.symbol.Module && a.symbol.Has(ir.InProject) {
		return false
	}
	return r.acceptUntil(sinceNominal)
}

func (r *relation) isAssignableToMap(a, b *Type) bool {
	values := b.Arg(1)
	if a.IsTaggedUnion() || a.kind == ir.OpaqueType {
		return (values == Top || !values.IsResolved()) && r.acceptUntil(sinceClosedMap)
	}
	if a.kind != ir.RecordType {
		return false
	}
	if a.symbol.Has(ir.IsOpen) && values != Top && values.IsResolved() {
		r.acceptUntil(sinceClosedMap)
	}
	if !HasExactKeys(a, b) {
		r.acceptUntil(sinceFullMap)
	}
	for _, field := range a.Members() {
		if !r.isAssignable(FromIR(field.Type), values) {
			return false
		}
	}
	return true
}

// HasExactKeys reports whether record has each key of mapType as a required
// field, and no other. It is true unless the key type is a union of literals.
func HasExactKeys(record, mapType *Type) bool {
	keys := mapType.Arg(0)
	if !keys.IsLiteralUnion() || keys.Set() == nil {
		return true
	}
	for _, field := range record.DeclaredMembers() {
		if _, isKey := keys.Variant(field.Name); !isKey || field.Optional {
			return false
		}
	}
	return len(record.DeclaredMembers()) == len(keys.Set().Variants)
}

func (r *relation) isAssignableToRecord(a, b *Type) bool {
	isNamed := b.kind == ir.RecordType && b.origin != nil
	switch {
	case a.kind == ir.TopType || a.kind == ir.VoidType || a.kind == ir.NullableType:
		return false
	case len(b.declaredBody().fields) == 0:
		return true
	case a.kind == ir.OpaqueType && a.symbol.Has(ir.IsOpen) && !isNamed:
		return r.assumeAssignable()
	case !r.compareMembers(a, b):
		return false
	case isNamed && a.kind != ir.InterfaceType && a.kind != ir.RecordType:
		return r.acceptUntil(sinceNominal)
	case isNamed && a.kind == ir.RecordType && a.origin != nil:
		return r.compareNominally(a, b)
	default:
		return true
	}
}

// descend counts one more level of a possibly recursive comparison, and reports
// whether it is within the limits.
func (r *relation) descend() bool {
	r.depth++
	r.steps++
	return r.depth <= maxDepth && r.steps <= maxSteps
}

func (r *relation) compareMembers(a, b *Type) bool {
	defer func() { r.depth-- }()
	if !r.descend() {
		return r.assumeAssignable()
	}
	hasCommonMember := false
	for _, expected := range b.Members() {
		r.steps++
		actual, found := a.Member(expected.Name)
		if !found && a.IsTaggedUnion() && expected.Name == "tag" {
			actual, found = ir.Field{Type: FreshString}, r.acceptUntil(sinceOpaqueTag)
		}
		if !found && expected.Optional {
			continue
		}
		if !found || actual.Optional && !expected.Optional || !r.compareMember(actual, expected) {
			return false
		}
		hasCommonMember = true
	}
	return hasCommonMember || a.kind == ir.MapType || a.memberOwner() != nil && len(a.DeclaredMembers()) == 0
}

// compareMember compares two members. Method parameters are bivariant, as in
// TypeScript.
func (r *relation) compareMember(actual, expected ir.Field) bool {
	a, b := FromIR(actual.Type), FromIR(expected.Type)
	if r.isAssignable(a, b) {
		return true
	}
	return (actual.Method || expected.Method) && a.Kind() == ir.FunctionType && b.Kind() == ir.FunctionType &&
		r.compareSignatures(a.eraseTypeParams(), b.eraseTypeParams(), true)
}

func (r *relation) isAssignableToUnion(a, b *Type) bool {
	if a.kind == ir.RecordType {
		_, tagged := a.Member("tag")
		return tagged && b.kind != ir.ResultType
	}
	if !a.IsTaggedUnion() || b.kind == ir.ResultType {
		return false
	}
	defer func() { r.depth-- }()
	if !r.descend() || a.Set() == nil {
		return r.assumeAssignable()
	}
	for _, actual := range a.Set().Variants {
		r.steps++
		expected, found := b.Variant(actual.Name)
		if !found || expected.HasPayload && (!actual.HasPayload || !r.isAssignable(FromIR(actual.Type), FromIR(expected.Type))) {
			return false
		}
	}
	return true
}

func (r *relation) compareFunctions(a, b *Type) bool { return r.compareSignatures(a, b, false) }

func (r *relation) compareSignatures(a, b *Type, bivariant bool) bool {
	actual, expected := a.Signature(), b.Signature()
	if actual == nil || expected == nil {
		return r.assumeAssignable()
	}
	for i, param := range actual.Params {
		if i >= len(expected.Params) {
			if !param.Optional && !expected.Variadic && !actual.Variadic {
				return false
			}
			break
		}
		argumentType, parameterType := FromIR(expected.Params[i].Type), FromIR(param.Type)
		if !r.isAssignable(argumentType, parameterType) && !(bivariant && r.isAssignable(parameterType, argumentType)) {
			return false
		}
	}
	if FromIR(expected.Result) == Void && !expected.Async {
		return !actual.Async || r.acceptUntil(sinceAsyncVoid)
	}
	return r.isAssignable(a.CallResult(), b.CallResult())
}

// ListMissingMembers returns the names of the required members of expected that
// actual lacks.
func ListMissingMembers(actual, expected *Type) []string {
	if actual.Kind() == ir.RecordType && expected.Kind() == ir.MapType && expected.Arg(0).Set() != nil {
		return listMissingKeys(actual, expected.Arg(0).Set())
	}
	if actual.Kind() != ir.RecordType || expected.Kind() != ir.RecordType && expected.Kind() != ir.InterfaceType {
		return nil
	}
	var names []string
	for _, field := range expected.DeclaredMembers() {
		if _, found := actual.Member(field.Name); !found && !field.Optional {
			names = append(names, field.Name)
		}
	}
	return names
}

func listMissingKeys(record *Type, keys *ir.Set) (names []string) {
	for _, key := range keys.Variants {
		if _, found := record.Member(key.Name); !found {
			names = append(names, key.Name)
		}
	}
	return names
}
