package coverage

import (
	"slices"

	"github.com/surelint/surelint/frontend/glyph/release"
	"github.com/surelint/surelint/frontend/ir"
)

// No rule reports on the positions in this file, so they are computed on
// demand.

// ListWildcarded returns a position for each payload that is a closed set and that the
// arms ignore with `_`.
func (m *Match) ListWildcarded() []Position {
	var wildcarded []Position
	seen := map[string]bool{}
	for _, p := range m.Positions {
		seen[p.Path] = true
	}
	for _, p := range appendPatterns(nil, m.Node) {
		path := ""
		for ; p.Is(ir.VariantPattern); p = p.Child(ir.Payload) {
			path += p.Name + "/"
		}
		if p.Is(ir.WildcardPattern) && path != "" && !seen[path] && findClosedSet(p.Type) != nil {
			set := p.Type.Set()
			wildcarded = append(wildcarded, Position{Type: p.Type, Set: set, Path: path, At: p, CatchAll: p, states: make([]state, len(set.Variants))})
			seen[path] = true
		}
	}
	return wildcarded
}

// nestedPath is the Path of every position inside an array or a record.
const nestedPath = "*"

// IsNested reports whether the position is one of [Match.ListNested].
func (p *Position) IsNested() bool { return p.Path == nestedPath }

// ListNested returns a position for each closed set that the arms test inside an
// array or a record. It has a catch-all if the match would still be
// exhaustive after a variant is added to the set.
func (m *Match) ListNested(unit *ir.Unit) []Position {
	var nested []Position
	a, patterns := &analysis{unit: unit, combinesFields: release.NewRange(unit.Version).AnyHas(sinceDeepCoverage)}, appendPatterns(nil, m.Node)
	for _, head := range patterns {
		head.Walk(func(p *ir.Node) bool {
			set := findClosedSet(p.Type)
			if set == nil || p.Type.Symbol() == nil || !isVariantPattern(p, set) || p.Enclosing(ir.ArrayPattern, ir.RecordPattern, ir.Arm).Is(ir.Arm) {
				return true
			}
			i := slices.IndexFunc(nested, func(b Position) bool { return b.Type.Symbol() == p.Type.Symbol() })
			if i < 0 {
				i, nested = len(nested), append(nested, Position{Type: p.Type, Set: set, Path: nestedPath, At: p, states: make([]state, len(set.Variants))})
			}
			if named := a.findVariant(set, p.Name); named >= 0 {
				nested[i].states[named] = complete
			}
			return true
		})
	}
	for i := range nested {
		a.extendedType, a.steps = nested[i].Type.Symbol(), computeBudget(m.Node)
		if a.findUncovered(patterns) == nil {
			nested[i].CatchAll, nested[i].Unsure = patterns[len(patterns)-1], a.steps < 0
		}
	}
	return nested
}
