package coverage

import (
	"slices"

	"github.com/surelint/surelint/frontend/ir"
)

// ListRedundant returns the patterns that the earlier arms of their match cover
// together, although none covers them alone. It skips a match that has an
// unreachable or invalid arm, or that exhausts its step budget.
func (u *Unit) ListRedundant(unit *ir.Unit) (redundant []*ir.Node) {
	hasDeadArm := map[*ir.Node]bool{}
	for _, dead := range u.Dead {
		hasDeadArm[dead.Pattern.Enclosing(ir.Match)] = true
	}
	a := &analysis{unit: unit, combinesFields: true}
	var patterns []*ir.Node
	for i := range u.Matches {
		match, first := u.Matches[i].Node, u.Matches[i].firstRedundantCandidate
		if first == 0 || match.Has(ir.Broken) || hasDeadArm[match] {
			continue
		}
		patterns = appendPatterns(patterns[:0], match)
		if !a.areAllDecidable(patterns) {
			continue
		}
		a.steps = computeBudget(match)
		var rows []*row
		for j, p := range patterns {
			if j >= first && !a.isUseful(rows, push(p, &row{isCandidate: true})) {
				redundant = append(redundant, p)
			}
			rows = append(rows, push(p, nil))
		}
	}
	return redundant
}

// findFirstRedundantCandidate returns the index of the first pattern of m that several
// earlier ones may cover, or 0 if there is none, as in nearly every match.
func findFirstRedundantCandidate(m *Match, patterns []*ir.Node) int {
	if len(patterns) < 2 || m.Node.Has(ir.FallsOut) {
		return 0
	}
	if slices.ContainsFunc(patterns, hasNestedTest) {
		return 1
	}
	// Without nested tests, that can only be a catch-all after every variant or bool.
	last := len(patterns) - 1
	namesAll := len(m.Positions) > 0 && !slices.Contains(m.Positions[0].states, unnamed) || ir.KindOf(m.Subject) == ir.BoolType && last > 1
	if !namesAll || !isCatchAll(patterns[last]) {
		return 0
	}
	return last
}

func hasNestedTest(p *ir.Node) bool {
	return p.Kind == ir.RecordPattern || p.Kind == ir.ArrayPattern || p.Kind == ir.VariantPattern && !isIrrefutable(p.Child(ir.Payload))
}

// isUseful reports whether candidate matches a value that none of rows does.
func (a *analysis) isUseful(rows []*row, candidate *row) bool {
	a.steps -= len(rows) + 1
	if a.steps < 0 || len(rows) == 0 {
		return true
	}
	if slices.ContainsFunc(rows, func(r *row) bool { return !r.canFail() }) {
		return false
	}
	isUseful := false
	visit := func(c constructor) bool {
		if i := slices.IndexFunc(c.rows, func(r *row) bool { return r != nil && r.isCandidate }); i >= 0 {
			specialized := c.rows[i]
			isUseful = a.isUseful(slices.Delete(c.rows, i, i+1), specialized)
		}
		return !isUseful
	}
	rows = append(slices.Clip(rows), candidate)
	if head := candidate.head; head.Is(ir.VariantPattern) || head.Is(ir.ConstantPattern) {
		variant := ir.Variant{Name: head.Name, HasPayload: head.Kind == ir.VariantPattern}
		a.splitVariants(rows, listDefaultRows(rows), []ir.Variant{variant}, visit)
	} else {
		a.split(rows, visit)
	}
	return isUseful || a.steps < 0
}

// areAllDecidable reports whether the matrix represents each pattern exactly.
func (a *analysis) areAllDecidable(patterns []*ir.Node) bool {
	isDecidable := true
	for _, pattern := range patterns {
		pattern.Walk(func(p *ir.Node) bool {
			if !isDecidable || p.Role == ir.Qualifier || p.Role == ir.Value {
				return false
			}
			if p.Kind != ir.FieldPattern && p.Kind != ir.RestPattern && !isIrrefutable(p) {
				isDecidable = a.isDecidable(p)
			}
			return isDecidable
		})
	}
	return isDecidable
}

func (a *analysis) isDecidable(p *ir.Node) bool {
	if isAssumedIrrefutable(p) {
		return false
	}
	if set := findClosedSet(p.Type); set != nil {
		return a.findVariant(set, p.Name) >= 0 && !set.Variants[len(set.Variants)-1].Hidden
	}
	switch p.Kind {
	case ir.RecordPattern:
		return isRecord(p.Type) && testsRequiredFields(p)
	case ir.ArrayPattern:
		return p.TypeKind() == ir.ArrayType
	default:
		return p.Kind == ir.ConstantPattern && p.TypeKind() == p.First.TypeKind()
	}
}
