package match

import (
	"fmt"
	"go/constant"
	"go/token"
	"go/types"
	"slices"

	"github.com/surelint/surelint/analyzers/match/coverage"
	"github.com/surelint/surelint/analyzers/rule"
	"github.com/surelint/surelint/analyzers/rule/enforce"
	"github.com/surelint/surelint/analyzers/rule/irutil"
	"github.com/surelint/surelint/frontend/ir"
)

// checkEnforcedLists checks the targets of directives that package coverage
// does not analyze: map literals, and switches over struct variables.
func checkEnforcedLists(pass *rule.Pass, policy coverage.Policy) {
	var previous *ir.Node
	for _, d := range enforce.Find(pass.Unit) {
		if d.Set == nil || d.Target == previous || d.Target.Has(ir.Broken) || d.Target.Is(ir.Match) && d.Type.Set() != nil {
			continue
		}
		previous = d.Target
		listed := listValues(d.Target)
		missing := slices.DeleteFunc(slices.Clone(d.Set.Variants), func(variant ir.Variant) bool {
			return variant.Hidden || policy.Ignores(d.Type, variant) || slices.ContainsFunc(listed, func(value *ir.Node) bool { return matchesVariant(value, variant) })
		})
		if len(missing) == 0 {
			continue
		}
		var finding rule.Finding
		if d.Target.Is(ir.Match) {
			finding = newMissingArmsFinding(pass, &coverage.Match{Node: d.Target, Marked: true}, &coverage.Position{Type: d.Type, Set: d.Set, At: d.Target}, missing)
		} else {
			finding = newMissingKeysFinding(d, coverage.Names(missing))
		}
		finding.Related = coverage.Names(d.Set.Variants)
		pass.Report(finding)
	}
}

// listValues returns the keys of a map literal, or the values of a switch's cases.
func listValues(target *ir.Node) []*ir.Node {
	var values []*ir.Node
	for entry := range target.Children(ir.Element) {
		values = append(values, entry.Child(ir.Key).Unparen())
	}
	for arm := range target.Children(ir.Case) {
		for pattern := range arm.Children(ir.Pattern) {
			values = append(values, pattern.Child(ir.Value).Unparen())
		}
	}
	return slices.DeleteFunc(values, func(value *ir.Node) bool { return value == nil })
}

// matchesVariant reports whether the expression value is variant, under any name or as a literal.
func matchesVariant(value *ir.Node, variant ir.Variant) bool {
	if value.Is(ir.String) || value.Is(ir.Number) {
		return value.Name == variant.Value
	}
	if value.Symbol == nil || value.Is(ir.Call) {
		return false
	}
	actual, isConstant := value.Symbol.Object.(*types.Const)
	expected, isConstantMember := variant.Symbol.Object.(*types.Const)
	if isConstant && isConstantMember && actual.Val().Kind() == expected.Val().Kind() {
		return constant.Compare(actual.Val(), token.EQL, expected.Val())
	}
	return value.Symbol.Object == variant.Symbol.Object
}

func newMissingKeysFinding(d enforce.Directive, names []string) rule.Finding {
	return rule.Finding{
		Span:        d.Target.Span,
		Message:     fmt.Sprintf("non-exhaustive map of `%s`: missing %s %s", coverage.FormatTypeName(d.Type), irutil.Pluralize("key", len(names)), irutil.FormatNames(names)),
		Help:        "Add an entry for each missing key.",
		Cause:       d.Type.Symbol(),
		Missing:     names,
		Constraints: []string{"keep the comment that marks this map as exhaustive."},
		Declined:    "the value for a missing key is not determined",
	}
}
