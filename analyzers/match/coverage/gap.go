package coverage

import (
	"slices"

	"github.com/surelint/surelint/analyzers/rule/irutil"
	"github.com/surelint/surelint/frontend/ir"
)

// sinceDeepCoverage is the first Glyph release that combines the tests of
// record fields, and that reports a nested gap under the code of its own type.
const sinceDeepCoverage = "0.1.279"

// Gap is a value that no arm matches.
type Gap struct {
	// Pattern matches the whole value.
	Pattern string
	// Type is the type of the component that the last remaining arms do not match, and Case is
	// its value there, if that is a bool or a variant.
	Type ir.Type
	Case string
}

// isEnumerableOrScalar reports whether the values of the gap's type can be covered case by case or are scalars.
func (g *Gap) isEnumerableOrScalar() bool {
	return irutil.IsScalar(g.Type) || ir.KindOf(g.Type) == ir.ArrayType || findClosedSet(g.Type) != nil
}

// addNestedGap records gap, which is nested in m's subject, if it is reported separately.
func (a *analysis) addNestedGap(m *Match, gap Gap) bool {
	if !a.reportsNestedGaps || !gap.isEnumerableOrScalar() {
		return false
	}
	m.NestedGaps = append(m.NestedGaps, gap)
	return true
}

// addGaps records the values of m's subject, which is not a closed set, that no pattern matches.
func (a *analysis) addGaps(m *Match, patterns []*ir.Node) {
	if subject := m.Node.Child(ir.Subject); subject.Is(ir.Ident) {
		literal := irutil.FindStringLiteral(a.unit, subject)
		if literal != nil && slices.ContainsFunc(patterns, func(p *ir.Node) bool { return p.Kind == ir.ConstantPattern && p.Name == literal.Name }) {
			return
		}
	}
	for _, gap := range a.findUncovered(patterns) {
		if len(patterns) == 0 || gap.Type == patterns[0].Type || !a.addNestedGap(m, gap) {
			m.Uncovered = append(m.Uncovered, gap.Pattern)
		}
	}
}
