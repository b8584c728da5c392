package types

import (
	"sync/atomic"

	"github.com/surelint/surelint/frontend/ir"
)

// body holds the parts of a type other than its arguments.
type body struct {
	fields     []ir.Field
	set        *ir.Set
	signature  *ir.Signature
	typeParams []ir.Type
	// bound and defaultArgument are those of a type parameter.
	bound, defaultArgument *Type
	// index maps the name of a field or variant to its index, in long lists only.
	index map[string]int
	names atomic.Pointer[[]string]
}

// maxLinearSearch is the longest list that is searched without an index.
const maxLinearSearch = 16

var emptyBody body

func (b *body) len() int {
	if b.set != nil {
		return len(b.set.Variants)
	}
	return len(b.fields)
}

func (b *body) name(i int) string {
	if b.set != nil {
		return b.set.Variants[i].Name
	}
	return b.fields[i].Name
}

func (b *body) buildIndex() {
	if b.len() <= maxLinearSearch {
		return
	}
	b.index = make(map[string]int, b.len())
	for i := b.len() - 1; i >= 0; i-- {
		b.index[b.name(i)] = i
	}
}

func (b *body) find(name string) (int, bool) {
	if b.index != nil {
		i, found := b.index[name]
		return i, found
	}
	for i := range b.len() {
		if b.name(i) == name {
			return i, true
		}
	}
	return 0, false
}

// declaredBody returns the body of t's declaration, with its type parameters
// not substituted.
func (t *Type) declaredBody() *body {
	if t == nil {
		return &emptyBody
	}
	if t.origin != nil {
		t = t.origin
	}
	if b := t.body.Load(); b != nil {
		return b
	}
	return &emptyBody
}

// LookupBuiltin returns the declaration that lists the members of a built-in
// kind of type, or nil. Package check sets it, because it loads the standard
// library.
var LookupBuiltin func(kind ir.TypeKind) *Type

// memberOwner returns the declaration that lists t's members.
func (t *Type) memberOwner() *Type {
	switch t.Kind() {
	case ir.RecordType, ir.InterfaceType:
		if t.origin != nil {
			return t.origin
		}
		return t
	case ir.ArrayType, ir.StringType, ir.NumberType, ir.BigIntType, ir.BoolType, ir.ResultType:
		return LookupBuiltin(t.kind)
	default:
		return nil
	}
}

// Member finds a field or method.
func (t *Type) Member(name string) (ir.Field, bool) {
	owner := t.memberOwner()
	b := owner.declaredBody()
	i, found := b.find(name)
	if !found {
		return ir.Field{}, false
	}
	field := b.fields[i]
	if owner != t {
		field.Type = Substitute(FromIR(field.Type), owner.args, t.args).IR()
	}
	return field, true
}

// MemberNames lists the fields and methods. Callers must not change the result.
func (t *Type) MemberNames() []string {
	b := t.memberOwner().declaredBody()
	if names := b.names.Load(); names != nil {
		return *names
	}
	names := make([]string, len(b.fields))
	for i := range names {
		names[i] = b.fields[i].Name
	}
	b.names.Store(&names)
	return names
}

// DeclaredMembers is like [Type.Members], but does not substitute type
// parameters and so does not allocate.
func (t *Type) DeclaredMembers() []ir.Field { return t.memberOwner().declaredBody().fields }

// Members implements [ir.Type].
func (t *Type) Members() []ir.Field {
	t = t.Apparent()
	owner := t.memberOwner()
	declared := owner.declaredBody().fields
	if owner == t || len(owner.Args()) == 0 {
		return declared
	}
	fields := make([]ir.Field, len(declared))
	for i, field := range declared {
		field.Type = Substitute(FromIR(field.Type), owner.args, t.args).IR()
		fields[i] = field
	}
	return fields
}

// Variant finds a variant of a tagged union, or a literal of a union of strings.
func (t *Type) Variant(name string) (ir.Variant, bool) {
	b := t.declaredBody()
	if b.set == nil {
		return ir.Variant{}, false
	}
	i, found := b.find(name)
	if !found {
		return ir.Variant{}, false
	}
	variant := b.set.Variants[i]
	if t.origin != t && len(t.args) > 0 {
		variant.Type = Substitute(FromIR(variant.Type), t.origin.args, t.args).IR()
	}
	return variant, true
}

// Set implements [ir.Type].
func (t *Type) Set() *ir.Set {
	t = t.Apparent()
	declared := t.declaredBody().set
	if t.IsFreshString() {
		return nil
	}
	if declared == nil || t.origin == t || len(t.args) == 0 {
		return declared
	}
	if b := t.body.Load(); b != nil {
		return b.set
	}
	storage := &struct {
		body body
		set  ir.Set
	}{set: *declared}
	storage.set.Variants = make([]ir.Variant, len(declared.Variants))
	for i, variant := range declared.Variants {
		variant.Type = Substitute(FromIR(variant.Type), t.origin.args, t.args).IR()
		storage.set.Variants[i] = variant
	}
	storage.body.set = &storage.set
	t.body.CompareAndSwap(nil, &storage.body)
	return t.body.Load().set
}
