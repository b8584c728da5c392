package check

import (
	"github.com/surelint/surelint/frontend/glyph/internal/types"
	"github.com/surelint/surelint/frontend/ir"
)

// expectation is what the surrounding code expects of an expression: its type,
// and how its value is used.
type expectation struct {
	// typ is the expected type, or nil if it is unknown.
	typ *types.Type
	// fault is the kind to report if the value is not assignable. If it is nil,
	// typ is only a hint, as for an argument whose parameter type is still being
	// inferred.
	fault *ir.FaultKind
	// callee is the function or component that an argument is for.
	callee *ir.Symbol
	use    valueUse
	// acceptsPromise is set if a promise of typ is also accepted.
	acceptsPromise bool
	// hintKind says where a hint comes from, and so how strictly it applies.
	hintKind hintKind
	// skipsExcessCheck is set where TypeScript does not check an object literal
	// for excess properties.
	skipsExcessCheck bool
}

// valueUse says how the value of an expression is used.
type valueUse uint8

const (
	valueRequired valueUse = iota
	// valueOptional means that a value is used if there is one, as in the body of
	// a lambda without a result type.
	valueOptional
	valueDiscarded
)

type hintKind uint8

const (
	// minimumHint lists the required fields. The value may have more.
	minimumHint hintKind = iota
	// siblingHint is the type of a sibling expression, such as an earlier arm.
	siblingHint
	// exactHint was inferred from other arguments, and allows no other field.
	exactHint
)

// forPart returns the expectation for a part of the value, such as a field, of
// type t.
func (e expectation) forPart(t *types.Type) expectation {
	return expectation{typ: t, fault: e.fault, callee: e.callee, hintKind: e.hintKind, skipsExcessCheck: e.skipsExcessCheck}
}

// asHint returns e with mismatch reporting disabled.
func (e expectation) asHint() expectation {
	e.fault = nil
	return e
}

// literalType returns the contextual type for a literal: e.typ without Nullable
// or Awaitable.
func (e expectation) literalType() *types.Type {
	t := e.typ
	if t.Kind() == ir.NullableType {
		t = t.Arg(0)
	}
	if t.Kind() == ir.PromiseType && types.IsAssignable(t.Arg(0), t) {
		t = t.Arg(0)
	}
	if !t.IsResolved() {
		return nil
	}
	return t
}

// checkAssignable reports a fault if t, the type of n, is not assignable to
// expected.typ.
func (c *Checker) checkAssignable(n *ir.Node, t *types.Type, expected expectation) {
	if expected.fault == nil || t == expected.typ || t == nil || expected.typ == nil {
		return
	}
	if expected.acceptsPromise {
		t = t.Awaited()
	}
	rejected, since := types.IsRejected(t, expected.typ)
	if rejected && !(c.mayBeNarrowed && t == types.Top) {
		c.reportMismatch(n, t, expected, since)
	}
}

func (c *Checker) reportMismatch(n *ir.Node, t *types.Type, expected expectation, since string) {
	c.report(ir.Fault{
		Kind: expected.fault, Node: n, Symbol: expected.callee, Expected: expected.typ.IR(), Actual: t.IR(),
		Candidates: types.ListMissingMembers(t, expected.literalType()), Since: since,
	})
}

// reportWrongType reports that n has type actual where expected is required.
func (c *Checker) reportWrongType(n *ir.Node, actual, expected *types.Type) {
	if !c.mayBeNarrowed || actual != types.Top {
		c.reportMismatch(n, actual, expectation{typ: expected, fault: ir.TypeMismatch}, "")
	}
}

// widenForBinding returns the type of a variable that is initialized with a t.
func widenForBinding(t *types.Type) *types.Type {
	if t == types.Never {
		return nil
	}
	return types.Widen(t)
}

// typeJoiner computes the common supertype of several types.
type typeJoiner struct {
	typ  *types.Type
	seen bool
}

func (j *typeJoiner) add(t *types.Type) {
	switch {
	case t == types.Never:
	case !j.seen:
		j.typ, j.seen = t, true
	case t != j.typ:
		j.typ = types.Join(j.typ, t)
	}
}

func (j *typeJoiner) joinedType() *types.Type {
	if !j.seen {
		return types.Never
	}
	return j.typ
}
