package check

import (
	"github.com/surelint/surelint/frontend/glyph/internal/editdistance"
	"github.com/surelint/surelint/frontend/glyph/internal/types"
	"github.com/surelint/surelint/frontend/ir"
)

// sinceExactLiterals is the release from which every literal's keys are checked.
const sinceExactLiterals = "0.1.165"

func inferStringLiteral(n *ir.Node, expected expectation) *types.Type {
	target := expected.literalType()
	if !target.IsLiteralUnion() {
		if target == types.String {
			return target
		}
		return types.FreshString
	}
	if _, found := target.Variant(n.Name); found {
		return target
	}
	return types.NewStringLiteral(n.Name)
}

func (c *Checker) checkArray(n *ir.Node, expected expectation) *types.Type {
	target := expected.literalType()
	if target.Kind() != ir.ArrayType {
		target, expected = nil, expectation{}
	}
	var elements typeJoiner
	for element := n.First; element != nil; element = element.Next {
		if element.Kind != ir.Spread {
			elements.add(c.checkExpr(element, expected.forPart(target.Arg(0))))
			continue
		}
		operand := element.Child(ir.Operand)
		t := c.checkExpr(operand, expected.forPart(target).asHint()).Apparent()
		switch {
		case t.Kind() == ir.ArrayType:
			c.checkAssignable(operand, t, expected.forPart(target))
			t = t.Arg(0)
		case t.Kind() == ir.StringType:
			t = types.String
		case t.IsResolved() && t.Kind() != ir.OpaqueType && t != types.Never:
			c.reportWrongType(operand, t, types.NewContainer(ir.ArrayType, nil))
			fallthrough
		default:
			t = nil
		}
		elements.add(t)
	}
	if target != nil && (expected.fault != nil || elements.typ == target.Arg(0)) {
		return target
	}
	return types.NewContainer(ir.ArrayType, elements.typ)
}

// checkObject checks a record literal. It has the expected type if it is
// assignable to it, and otherwise an anonymous record type.
func (c *Checker) checkObject(n *ir.Node, expected expectation) *types.Type {
	target := expected.literalType()
	kind := target.Kind()
	if kind != ir.MapType && (kind != ir.RecordType && kind != ir.InterfaceType || len(target.DeclaredMembers()) == 0) {
		target, kind, expected = nil, ir.UnknownType, expectation{}
	}
	isAssignable, hasSpread, excessCount, declaredCount := true, false, 0, 0
	for entry := n.First; entry != nil; entry = entry.Next {
		if entry.Kind != ir.Entry {
			c.checkExpr(entry, expectation{})
			hasSpread = true
			continue
		}
		var fieldType *types.Type
		if kind == ir.MapType {
			fieldType = target.Arg(1)
		} else if field, found := target.Member(entry.Name); found {
			fieldType, entry.Symbol = types.FromIR(field.Type), field.Symbol
			declaredCount++
		} else {
			excessCount++
		}
		t := c.checkExpr(entry.Child(ir.Value), expected.forPart(fieldType))
		entry.Type = t.IR()
		isAssignable = isAssignable && (expected.fault != nil || types.IsAssignable(t, fieldType))
	}
	if n.Has(ir.Broken) {
		return nil
	}
	// If the expected type has unknown parts, the literal's own type is more
	// precise.
	isAssignable = isAssignable && (expected.fault != nil || target.IsComplete())
	if target == nil || kind == ir.MapType && (!isAssignable || hasSpread && expected.fault == nil) {
		return c.inferRecordType(n)
	}
	if kind == ir.MapType || isAssignable && excessCount == 0 && !hasSpread && declaredCount == len(target.DeclaredMembers()) {
		return target
	}
	inferred := c.inferRecordType(n)
	missing := types.ListMissingMembers(inferred, target)
	hasMissingFields := len(missing) > 0
	if excessCount > 0 && (expected.fault != nil || expected.rejectsExcessKeys(n, missing)) {
		c.reportExcessKeys(n, target, expected.skipsExcessCheck && !hasMissingFields)
		return target
	}
	if expected.fault != nil && !hasMissingFields || isAssignable && excessCount == 0 && inferred != nil && types.IsAssignable(inferred, target) {
		return target
	}
	if expected.fault != nil {
		// The fields that are present have been checked, so this reports only the
		// missing ones.
		c.reportMismatch(n, inferred, expected, "")
		return nil
	}
	return inferred
}

// rejectsExcessKeys reports whether the hint e justifies reporting the
// undeclared keys of literal n, which lacks the fields in missing.
func (e expectation) rejectsExcessKeys(n *ir.Node, missing []string) bool {
	if e.hintKind != siblingHint {
		return e.hintKind == exactHint || len(missing) > 0
	}
	for entry := range n.Children(ir.Element) {
		if len(missing) == 1 && entry.Symbol == nil && editdistance.IsLikelyTypo(entry.Name, missing[0]) {
			return true
		}
	}
	return false
}

// reportExcessKeys reports the entries or attributes of n that target does not
// declare.
func (c *Checker) reportExcessKeys(n *ir.Node, target *types.Type, skipsExcessCheck bool) {
	fault := ir.Fault{Kind: ir.UnknownMember, Actual: target, Symbol: target.Symbol(), Candidates: target.MemberNames()}
	if skipsExcessCheck {
		fault.Since = sinceExactLiterals
	}
	for entry := n.First; entry != nil; entry = entry.Next {
		if entry.Kind != ir.Entry && (entry.Kind != ir.JSXAttribute || isReservedAttribute(entry.Name)) {
			continue
		}
		if _, found := target.Member(entry.Name); !found {
			c.reportAtName(entry, fault)
		}
	}
}

// maxSpreadFields limits the fields that one spread copies. Otherwise the size
// of a module's types could grow quadratically.
const maxSpreadFields = 256

// inferRecordType returns the record type of the fields that a checked literal
// or JSX element sets. It is unknown if n spreads anything other than a record.
func (c *Checker) inferRecordType(n *ir.Node) *types.Type {
	var list fieldList
	for entry := n.First; entry != nil; entry = entry.Next {
		switch {
		case entry.Kind == ir.Entry || entry.Kind == ir.JSXAttribute:
			list.set(ir.Field{Name: c.retainName(entry.Name), Type: entry.Type})
		case entry.Kind == ir.Spread:
			spread := getType(entry.Child(ir.Operand))
			if spread.Kind() != ir.RecordType || len(spread.DeclaredMembers()) > maxSpreadFields {
				return nil
			}
			for _, field := range spread.Members() {
				list.set(field)
			}
		case entry.Kind == ir.Bad:
			return nil
		case n.Kind == ir.JSXElement && entry.Role == ir.Element && c.releases.AnyHas(sinceChildrenProp):
			list.set(ir.Field{Name: "children"})
		}
	}
	return types.NewRecord(list.fields)
}

// fieldList collects fields. A later field replaces an earlier one of the same name.
type fieldList struct {
	fields []ir.Field
	// index is built when the list exceeds maxLinearSearch fields.
	index map[string]int
}

func (l *fieldList) find(name string) (int, bool) {
	const maxLinearSearch = 16
	if l.index == nil && len(l.fields) > maxLinearSearch {
		l.index = map[string]int{}
		for i := range l.fields {
			l.index[l.fields[i].Name] = i
		}
	}
	if l.index != nil {
		i, found := l.index[name]
		return i, found
	}
	for i := range l.fields {
		if l.fields[i].Name == name {
			return i, true
		}
	}
	return 0, false
}

func (l *fieldList) set(field ir.Field) {
	i, found := l.find(field.Name)
	if !found {
		if l.index != nil {
			l.index[field.Name] = len(l.fields)
		}
		if l.fields == nil {
			l.fields = make([]ir.Field, 0, 4)
		}
		l.fields = append(l.fields, field)
		return
	}
	earlier := l.fields[i]
	if field.Optional {
		field.Optional, field.Type = earlier.Optional, types.Join(types.FromIR(earlier.Type), types.FromIR(field.Type)).IR()
	} else if earlier.Symbol != nil && field.Symbol == nil && types.IsAssignable(types.FromIR(field.Type), types.FromIR(earlier.Type)) {
		// An update of a spread record keeps the declared field.
		field.Type, field.Symbol = earlier.Type, earlier.Symbol
	}
	l.fields[i] = field
}
