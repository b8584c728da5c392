package suppress

import (
	"cmp"
	"iter"
	"slices"
	"sort"

	"github.com/surelint/surelint/frontend/ir"
)

// Index holds a unit's directives, and finds those that cover a position in
// time proportional to their nesting depth.
type Index struct {
	// Directives are sorted by the start of the text that they cover.
	Directives []*Directive

	unit *ir.Unit
	// enclosing[i] is the index of the last directive before i whose covered
	// text ends after that of i, or -1.
	enclosing []int
}

// NewIndex parses the unit's directives.
func NewIndex(unit *ir.Unit) *Index {
	index := &Index{unit: unit}
	for _, file := range unit.Files {
		var next comment
		for i, span := range slices.Backward(file.Comments) {
			if parsed, findCovered := parseDirective(file.Text(span)); findCovered != nil {
				next = newComment(unit, file, i, next)
				parsed.Comment, parsed.Covered = span, findCovered(next)
				index.Directives = append(index.Directives, new(parsed))
			}
		}
	}
	index.linkDirectives()
	return index
}

// linkDirectives sorts the directives and computes enclosing.
func (x *Index) linkDirectives() {
	slices.SortFunc(x.Directives, func(a, b *Directive) int {
		return cmp.Or(cmp.Compare(a.Covered.Start, b.Covered.Start), cmp.Compare(a.Comment.Start, b.Comment.Start))
	})
	for i, d := range x.Directives {
		x.enclosing = append(x.enclosing, x.findEndingAfter(i-1, d.Covered.End))
	}
}

// findEndingAfter returns the last index up to last whose covered text ends after pos, or -1.
func (x *Index) findEndingAfter(last int, pos ir.Pos) int {
	for last >= 0 && x.Directives[last].Covered.End <= pos {
		last = x.enclosing[last]
	}
	return last
}

// Covering yields the directives, for any rule, that cover pos.
func (x *Index) Covering(pos ir.Pos) iter.Seq[*Directive] {
	return func(yield func(*Directive) bool) {
		end := sort.Search(len(x.Directives), func(i int) bool { return x.Directives[i].Covered.Start > pos })
		for i := x.findEndingAfter(end-1, pos); i >= 0; i = x.findEndingAfter(i-1, pos) {
			if !yield(x.Directives[i]) {
				return
			}
		}
	}
}

// FindSuppressing returns the directives that suppress the rule's finding at
// span. Another linter's comment never suppresses a compile error.
func (x *Index) FindSuppressing(span ir.Span, rule Rule, isCompileError bool) (found []*Directive) {
	if len(x.Directives) == 0 {
		return nil
	}
	for i, pos := range append([]ir.Pos{span.Start}, listPeerPositions(x.unit, span, rule.Code)...) {
		for d := range x.Covering(pos) {
			isEligible := d.IsThirdParty && !isCompileError || !d.IsThirdParty && i == 0
			if isEligible && d.appliesTo(rule) {
				found = append(found, d)
			}
		}
	}
	return found
}
