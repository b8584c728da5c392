// Package coverage computes which values the arms of each match cover.
//
// It reads the IR's patterns in three passes. Closed sets are counted per
// position (the subject, then each payload that an arm tests), which is linear
// and finds every missing variant. Other types use a pattern matrix, which is
// exact but exponential in the worst case, so it has a step budget and reports
// when that is exhausted. Unreachable arms are found by comparing pairs of
// patterns; [Unit.ListRedundant] uses the matrix to find those that only several
// arms cover together.
//
// Before Glyph 0.1.279 an arm that tests a field's value does not count towards
// coverage. An invalid pattern is assumed to match every
// value when searching for missing cases, and none when searching for
// unreachable arms.
package coverage

import (
	"github.com/surelint/surelint/analyzers/rule"
	"github.com/surelint/surelint/analyzers/rule/enforce"
	"github.com/surelint/surelint/frontend/glyph/release"
	"github.com/surelint/surelint/frontend/ir"
)

// Shared is [Analyze], run once on a unit for all the rules that require it.
var Shared = rule.NewShared("coverage", rule.Needs{}, func(pass *rule.Pass) *Unit { return Analyze(pass.Unit) })

// Unit is the coverage of a unit's matches.
type Unit struct {
	// Matches are in source order.
	Matches []Match
	// Dead are the patterns that can never be reached.
	Dead []Dead
	// UnknownConstants are the ConstantPatterns that equal no variant of the set that they are matched against.
	UnknownConstants []*ir.Node
}

// Match is the coverage of one match.
type Match struct {
	Node *ir.Node
	// Subject is the type matched on, or nil if it is unknown.
	Subject ir.Type
	// Marked is set when a directive comment requires an arm for every variant.
	Marked bool
	// Positions are where a closed set is matched on, outer before inner.
	Positions []Position
	// Uncovered are patterns for values that no arm matches, when the subject is not a closed set.
	Uncovered []string
	// NestedGaps are the uncovered values that fail below the top of the subject
	// or of a payload in Positions, in a release that reports them separately.
	NestedGaps []Gap
	// TooComplex is set when the step budget was exhausted, so that Uncovered may be incomplete.
	TooComplex bool

	firstRedundantCandidate int
}

// analysis is the state of one call of Analyze.
type analysis struct {
	unit    *ir.Unit
	indexes map[*ir.Set]map[string]int
	// marked are the matches that have a directive.
	marked map[*ir.Node]bool
	// steps is the remaining budget of the current match.
	steps int
	// extendedType is a type to treat as having one more variant.
	extendedType *ir.Symbol
	// gap is the last constructor for which the search found no row.
	gap Gap

	combinesFields, reportsNestedGaps bool
}

// Analyze computes the coverage of every match in the unit.
func Analyze(unit *ir.Unit) *Unit {
	nodes := unit.Nodes(ir.Match)
	result := &Unit{Matches: make([]Match, len(nodes))}
	a := &analysis{unit: unit, marked: map[*ir.Node]bool{}}
	for _, directive := range enforce.Find(unit) {
		a.marked[directive.Target] = true
	}
	releases := release.NewRange(unit.Version)
	a.combinesFields, a.reportsNestedGaps = releases.AnyHas(sinceDeepCoverage), releases.AllHave(sinceDeepCoverage)
	var patterns []*ir.Node
	for i, node := range nodes {
		patterns = appendPatterns(patterns[:0], node)
		if isBothBools(patterns) {
			result.Matches[i] = Match{Node: node, Subject: patterns[0].Type}
			continue
		}
		a.analyzeMatch(&result.Matches[i], node, patterns)
		result.Matches[i].firstRedundantCandidate = findFirstRedundantCandidate(&result.Matches[i], patterns)
		result.Dead = a.appendDead(result.Dead, node, patterns)
	}
	for _, constant := range unit.Nodes(ir.ConstantPattern) {
		if set := findClosedSet(constant.Type); set != nil && isVariantPattern(constant, set) && a.findVariant(set, constant.Name) < 0 && !a.isNonMemberCharacter(constant, set) {
			result.UnknownConstants = append(result.UnknownConstants, constant)
		}
	}
	return result
}

func (a *analysis) analyzeMatch(m *Match, node *ir.Node, patterns []*ir.Node) {
	*m = Match{Node: node, Subject: findSubjectType(node, patterns), Marked: a.marked[node]}
	if m.Subject == nil || node.Has(ir.Broken) {
		return
	}
	a.steps = computeBudget(node)
	if set := m.Subject.Set(); set != nil {
		// Arithmetic on a Go constant, such as a mask, keeps its type but can produce a non-member.
		computed := !set.Enforced && node.Child(ir.Subject).Unparen().Is(ir.Binary)
		a.countPosition(m, Position{Type: m.Subject, At: node, Unsure: computed}, patterns)
	} else if node.Has(ir.FallsOut) || m.Subject.Kind() == ir.NeverType {
		return
	} else if len(patterns) == 0 && m.Subject.Kind() == ir.BoolType {
		m.Uncovered = []string{"true", "false"}
	} else {
		a.addGaps(m, patterns)
	}
	m.TooComplex = a.steps < 0
}

// appendPatterns appends the patterns of a match's arms.
func appendPatterns(patterns []*ir.Node, match *ir.Node) []*ir.Node {
	for arm := range match.Children(ir.Case) {
		for head := range arm.Children(ir.Pattern) {
			patterns = append(patterns, head)
		}
	}
	return patterns
}

// findSubjectType returns the type of the match's subject. If it is unknown, an
// arm that names a variant of one of the project's unions determines it.
func findSubjectType(match *ir.Node, patterns []*ir.Node) ir.Type {
	subject := match.Child(ir.Subject)
	if subject == nil {
		return nil
	}
	if subject.Type != nil {
		return subject.Type
	}
	for _, head := range patterns {
		if head.Is(ir.VariantPattern) && head.Symbol != nil && head.Symbol.Owner != nil {
			if set := findClosedSet(head.Symbol.Owner.Type); set != nil && set.Own {
				return head.Symbol.Owner.Type
			}
		}
	}
	return nil
}
