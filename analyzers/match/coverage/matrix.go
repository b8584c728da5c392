package coverage

import (
	"slices"
	"strings"

	"github.com/surelint/surelint/frontend/ir"
)

// computeBudget returns how many matrix cells may be visited for a match. It
// grows with the match's length, so that only a complex match is rejected,
// never a long one.
func computeBudget(match *ir.Node) int { return 200_000 + 20*int(match.Span.End-match.Span.Start) }

// row is a row of the pattern matrix: a linked list of an arm's remaining
// patterns, whose tail is shared between rows. The empty row is nil.
type row struct {
	// head is nil if it matches any value.
	head *ir.Node
	tail *row
	// isRefutable is set if head or any pattern of tail can fail.
	isRefutable bool
	// isCandidate marks the row whose usefulness is being decided.
	isCandidate bool
}

func (r *row) canFail() bool { return r != nil && r.isRefutable }

func push(p *ir.Node, tail *row) *row {
	if isIrrefutable(p) || isAssumedIrrefutable(p) {
		p = nil
	}
	return &row{head: p, tail: tail, isRefutable: p != nil || tail.canFail(), isCandidate: tail != nil && tail.isCandidate}
}

func pushAll(patterns []*ir.Node, tail *row) *row {
	for _, p := range slices.Backward(patterns) {
		tail = push(p, tail)
	}
	return tail
}

// isAssumedIrrefutable reports whether a pattern is treated as matching every
// value: its type is unknown or has one value, or the pattern does not match
// the type, which another rule reports.
func isAssumedIrrefutable(p *ir.Node) bool {
	kind := ir.KindOf(p.Type)
	if set := findClosedSet(p.Type); set != nil {
		return !isVariantPattern(p, set) || p.Kind == ir.VariantPattern && p.Symbol == nil
	}
	switch p.Kind {
	case ir.ConstantPattern, ir.RecordPattern:
		return kind == ir.UnknownType || kind == ir.ArrayType || kind == ir.NullableType || kind == ir.NeverType || kind == ir.VoidType
	case ir.ArrayPattern:
		return kind != ir.ArrayType && kind != ir.TopType
	case ir.TypePattern:
		tested := findTestedType(p)
		return kind == ir.UnknownType || tested == nil || p.Type.AssignableTo(tested)
	default:
		return true
	}
}

// findUncovered returns values that none of the patterns matches: one for each
// array length or bool that has any.
func (a *analysis) findUncovered(patterns []*ir.Node) []Gap {
	if slices.ContainsFunc(patterns, isIrrefutable) || isBothBools(patterns) {
		return nil
	}
	rows := make([]*row, len(patterns))
	for i, p := range patterns {
		rows[i] = push(p, nil)
	}
	var gaps []Gap
	a.gap = Gap{}
	a.search(rows, 1, func(witness []string) bool {
		a.gap.Pattern = witness[0]
		gaps = append(gaps, a.gap)
		return true
	})
	return gaps
}

// isBothBools reports whether patterns are `true` and `false`, the most common match in Glyph.
func isBothBools(patterns []*ir.Node) bool {
	return len(patterns) == 2 && ir.KindOf(patterns[0].Type) == ir.BoolType &&
		patterns[0].Kind == ir.ConstantPattern && patterns[1].Kind == ir.ConstantPattern && patterns[0].Name != patterns[1].Name
}

// search calls found with values that no row matches, at most one for each
// constructor of the first column, until it returns false. A witness has one
// pattern for each of the width columns, the first column last.
func (a *analysis) search(rows []*row, width int, found func(witness []string) bool) {
	a.steps -= len(rows) + 1
	if a.steps < 0 || slices.ContainsFunc(rows, func(r *row) bool { return !r.canFail() }) {
		return
	}
	if len(rows) == 0 {
		a.steps -= width
		found(slices.Repeat([]string{"_"}, width))
		return
	}
	a.split(rows, func(c constructor) bool {
		more := true
		if len(c.rows) == 0 {
			a.gap = Gap{Type: findColumnType(rows), Case: c.name}
		}
		a.search(c.rows, width-1+c.arity, func(witness []string) bool {
			rest := len(witness) - c.arity
			slices.Reverse(witness[rest:])
			more = found(append(witness[:rest], c.format(witness[rest:])))
			return false
		})
		return more && a.steps >= 0
	})
}

// constructor is a class of values that the first column does not distinguish,
// with the rows that go on to test their components.
type constructor struct {
	// name is the variant's name, "true" or "false".
	name        string
	open, close string
	arity       int
	// fields are the names of a record's components.
	fields []string
	rows   []*row
}

func (c *constructor) format(components []string) string {
	for i, field := range c.fields {
		components[i] = field + ": " + components[i]
	}
	return c.open + strings.Join(components, ", ") + c.close
}

// findColumnType returns the type that the first column tests, or nil if no row tests it.
func findColumnType(rows []*row) ir.Type {
	for _, r := range slices.Backward(rows) {
		if r.head != nil {
			return r.head.Type
		}
	}
	return nil
}

// listDefaultRows returns the tails of the rows that do not test the first column.
func listDefaultRows(rows []*row) (tails []*row) {
	for _, r := range rows {
		if r.head == nil {
			tails = append(tails, r.tail)
		}
	}
	return tails
}

// split yields the constructors of the first column that need searching.
func (a *analysis) split(rows []*row, yield func(constructor) bool) {
	column, defaultRows := findColumnType(rows), listDefaultRows(rows)
	switch {
	case isRecord(column) && a.combinesFields:
		yield(a.expandFields(rows))
	case ir.KindOf(column) == ir.ArrayType:
		a.splitLengths(rows, yield)
	case ir.KindOf(column) == ir.BoolType:
		a.splitVariants(rows, defaultRows, []ir.Variant{{Name: "true"}, {Name: "false"}}, yield)
	case findClosedSet(column) != nil && (a.extendedType == nil || column.Symbol() != a.extendedType):
		a.splitVariants(rows, defaultRows, column.Set().Variants, yield)
	default:
		// There is always a value that no test here matches.
		yield(constructor{open: "_", rows: defaultRows})
	}
}

func (a *analysis) splitVariants(rows, defaultRows []*row, variants []ir.Variant, yield func(constructor) bool) {
	named := map[string][]*row{}
	for _, r := range rows {
		if r.head != nil {
			named[r.head.Name] = append(named[r.head.Name], r)
		}
	}
	// A variant that no row names has the fewest rows, so it is uncovered if any variant is.
	if i := slices.IndexFunc(variants, func(v ir.Variant) bool { return named[v.Name] == nil && !v.Hidden }); i >= 0 {
		variants = variants[i : i+1]
	}
	for _, variant := range variants {
		if variant.Hidden {
			continue
		}
		c := constructor{name: variant.Name, open: variant.Name}
		if variant.Form == ir.LiteralVariant {
			c.open = a.unit.Dialect.Construct(nil, variant)
		}
		if variant.HasPayload {
			c.open, c.close, c.arity = c.open+"(", ")", 1
		}
		add := func(payload *ir.Node, tail *row) {
			if variant.HasPayload {
				tail = push(payload, tail)
			}
			c.rows = append(c.rows, tail)
		}
		for _, r := range named[variant.Name] {
			add(r.head.Child(ir.Payload), r.tail)
		}
		for _, tail := range defaultRows {
			add(nil, tail)
		}
		if !yield(c) {
			return
		}
	}
}

func (a *analysis) splitLengths(rows []*row, yield func(constructor) bool) {
	type shape struct {
		fixed int
		rest  bool
	}
	shapes := make([]shape, len(rows))
	// No row distinguishes arrays of the longest length from longer ones.
	longest := 0
	for i, r := range rows {
		shapes[i].rest = true
		if r.head == nil {
			continue
		}
		shapes[i].fixed, shapes[i].rest = countElements(r.head)
		if shapes[i].rest {
			longest = max(longest, shapes[i].fixed)
		} else {
			longest = max(longest, shapes[i].fixed+1)
		}
		a.steps -= shapes[i].fixed
	}
	for length := range longest + 1 {
		c := constructor{open: "[", close: "]", arity: length}
		if length == longest {
			c.close = ", ..._]"
		}
		a.steps -= len(rows)
		for i, r := range rows {
			if shapes[i].fixed != length && (!shapes[i].rest || shapes[i].fixed > length) {
				continue
			}
			a.steps -= length
			if a.steps < 0 {
				return
			}
			parts := make([]*ir.Node, length)
			copy(parts[:shapes[i].fixed], slices.Collect(r.head.Children(ir.Element)))
			c.rows = append(c.rows, pushAll(parts, r.tail))
		}
		if !yield(c) {
			return
		}
	}
}
