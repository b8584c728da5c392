package coverage

import (
	"slices"

	"github.com/surelint/surelint/frontend/ir"
)

func isRecord(t ir.Type) bool {
	return ir.KindOf(t) == ir.RecordType || ir.KindOf(t) == ir.InterfaceType
}

// expandFields replaces the first column, a record, with a column for each field that a row tests.
func (a *analysis) expandFields(rows []*row) constructor {
	rows = slices.DeleteFunc(slices.Clone(rows), func(r *row) bool { return r.head != nil && !testsRequiredFields(r.head) })
	c := constructor{open: "{ ", close: " }"}
	columns := map[string]int{}
	for _, r := range rows {
		for field := range r.head.Children(ir.Element) {
			if _, isKnown := columns[field.Name]; !isKnown && !isIrrefutable(field.Child(ir.Pattern)) {
				columns[field.Name], c.fields = len(c.fields), append(c.fields, field.Name)
			}
		}
	}
	c.arity = len(c.fields)
	if c.arity == 0 {
		c.open, c.close = "_", ""
	}
	for _, r := range rows {
		a.steps -= c.arity
		if a.steps < 0 {
			break
		}
		parts := make([]*ir.Node, c.arity)
		for field := range r.head.Children(ir.Element) {
			if pattern := field.Child(ir.Pattern); !isIrrefutable(pattern) {
				parts[columns[field.Name]] = pattern
			}
		}
		c.rows = append(c.rows, pushAll(parts, r.tail))
	}
	return c
}

// testsRequiredFields reports whether p is a record pattern that tests no
// optional or Nullable field. No pattern names the absence of such a field.
func testsRequiredFields(p *ir.Node) bool {
	for field := range p.Children(ir.Element) {
		if (field.Symbol.Has(ir.IsOptional) || field.TypeKind() == ir.NullableType) && !isIrrefutable(field.Child(ir.Pattern)) {
			return false
		}
	}
	return p.Kind == ir.RecordPattern
}
