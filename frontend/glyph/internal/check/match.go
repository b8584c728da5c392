package check

import (
	"github.com/surelint/surelint/frontend/glyph/internal/types"
	"github.com/surelint/surelint/frontend/ir"
)

func (c *Checker) checkMatch(n *ir.Node, expected expectation) *types.Type {
	subject := n.Child(ir.Subject)
	subjectType := c.checkExpr(subject, expectation{})
	if subjectType.Kind() == ir.PromiseType {
		// No pattern matches a promise. Report the subject once, rather than each
		// arm.
		if first := n.Child(ir.Case).Child(ir.Pattern); first.Is(ir.VariantPattern) || first.Is(ir.ConstantPattern) {
			c.reportWrongType(subject, subjectType, subjectType.Awaited())
			subjectType, subject.Type = nil, nil
		}
	}
	if subjectType.IsFreshString() && subject.Unparen().Is(ir.Call) {
		subjectType, subject.Type = nil, nil // its literals are not tracked as a set
	}
	if n.Has(ir.JSX) {
		expected = expectation{}
	}
	expected.skipsExcessCheck = expected.skipsExcessCheck || n.Parent.Kind != ir.Return && n.Parent.Kind != ir.ExprStmt
	var values typeJoiner
	suppressErrors, mayBeNarrowed := c.suppressErrors, c.mayBeNarrowed
	hasValue, hasTypePattern, hasDivergingArm := true, false, false
	for arm := n.First; arm != nil; arm = arm.Next {
		if arm.Role != ir.Case {
			if arm != subject {
				c.markNamesUsed(arm)
			}
			continue
		}
		mark := c.scope.mark()
		c.suppressErrors = suppressErrors || arm.Has(ir.Garbled)
		t, armHasValue := c.checkArm(arm, subject, subjectType, expected)
		c.scope.pop(mark)
		if !armHasValue && expected.use == valueRequired {
			t = nil
		}
		values.add(t)
		if expected.typ == nil && t.Kind() == ir.RecordType && t.Symbol() != nil {
			expected = expectation{typ: t, use: expected.use, hintKind: siblingHint}
		}
		hasValue = hasValue && armHasValue
		hasTypePattern, hasDivergingArm = hasTypePattern || arm.First.Is(ir.TypePattern), hasDivergingArm || t == types.Never
	}
	c.suppressErrors, c.mayBeNarrowed = suppressErrors, mayBeNarrowed
	if hasTypePattern && hasDivergingArm {
		c.invalidateNarrowing(subject)
	}
	if expected.use == valueRequired || expected.use == valueOptional && hasValue {
		n.Flags |= ir.Yields
	}
	t := values.joinedType()
	if c.lastMismatchedMatch == n {
		n.Flags |= ir.Broken // its patterns have the wrong type, so coverage is not checked
	}
	switch {
	case t == types.Never && !n.Has(ir.Broken) && n.Child(ir.Case) != nil:
		n.Flags |= ir.Diverges
	case t == types.Never || n.Has(ir.Broken):
		return nil
	case expected.fault != nil && expected.typ != nil && !expected.acceptsPromise && (t == nil || !types.IsAssignable(t, expected.typ)):
		return expected.typ // each arm has been checked against it
	}
	return t
}

func (c *Checker) checkArm(n, subject *ir.Node, subjectType *types.Type, expected expectation) (t *types.Type, hasValue bool) {
	if n.Kind != ir.Arm {
		c.markNamesUsed(n)
		return nil, true
	}
	hasValue = true
	for part := n.First; part != nil; part = part.Next {
		switch {
		case part.Role == ir.Pattern:
			c.checkPattern(part, subjectType)
			if part.Kind == ir.TypePattern {
				c.narrowSubject(subject, getType(part.Child(ir.Declared)))
			}
		case part.Role != ir.Body:
			c.markNamesUsed(part)
		case part.Kind == ir.Block:
			t, hasValue = c.checkBlock(part, expected)
		default:
			t = c.checkExpr(part, expected)
		}
	}
	return t, hasValue
}

// narrowSubject narrows the subject of an `is` arm to type t for the rest of
// the scope.
func (c *Checker) narrowSubject(subject *ir.Node, t *types.Type) {
	subject = subject.Unparen()
	if !subject.Is(ir.Ident) || subject.Symbol == nil {
		c.mayBeNarrowed = true
		return
	}
	// A test for a wider type, such as `is Array<unknown>`, keeps the known type.
	if known := getType(subject); known.IsResolved() && known != types.Top && types.IsAssignable(known, t) {
		return
	}
	c.scope.push(binding{name: subject.Name, symbol: subject.Symbol, typ: t})
}
