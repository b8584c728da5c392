package coverage

import (
	"fmt"
	"path"
	"slices"
	"strings"

	"github.com/surelint/surelint/analyzers/rule"
	"github.com/surelint/surelint/analyzers/rule/spelling/identifier"
	"github.com/surelint/surelint/frontend/cfg"
	"github.com/surelint/surelint/frontend/ir"
)

// RuleName is the rule whose options are the [Policy].
const RuleName = "exhaustive"

// Options declare the [Policy].
var Options = []rule.Option{
	{Name: "sets", Kind: rule.Strings, Doc: "closed sets from outside the project to check too, as `go/token::Token`, or `go/token::*` for all of a package's"},
	{Name: "ignore-members", Kind: rule.Strings, ValidateItem: validateMemberPattern, Doc: "Go members that no switch needs a case for, as globs over the name (`*Unspecified`) or the address (`example.com/m/api::Kind*`)"},
	{Name: "strict", Kind: rule.Bool, Doc: "also report the Go switches and members that are skipped by default"},
}

func validateMemberPattern(pattern string) error {
	if _, err := path.Match(pattern, ""); err != nil {
		return fmt.Errorf("%q is not a glob such as \"*Unspecified\": %w", pattern, err)
	}
	return nil
}

// Policy says which sets that are closed only by convention must be covered.
type Policy struct {
	sets, ignoredMembers []string
	strict               bool
	// flow is nil unless the pass requires [cfg.Analyzer].
	flow *cfg.Flow
	unit *ir.Unit
}

// NewPolicy returns the policy for a pass of any analyzer, so that what is
// predicted of a match agrees with what is reported.
func NewPolicy(pass *rule.Pass) Policy {
	getOption := func(name string) string {
		if pass.Analysis.Analyzer.Name == RuleName {
			return pass.String(name)
		}
		value, _ := pass.LookupOption(RuleName, name)
		return value
	}
	getList := func(name string) []string { return strings.Fields(strings.ReplaceAll(getOption(name), ",", " ")) }
	policy := Policy{sets: getList("sets"), ignoredMembers: getList("ignore-members"), strict: getOption("strict") == "true", unit: pass.Unit}
	if slices.Contains(pass.Analysis.Analyzer.Requires, cfg.Analyzer) {
		policy.flow = cfg.Of(pass)
	}
	return policy
}

// Requires reports whether the position must cover its set.
func (policy Policy) Requires(m *Match, p *Position) bool {
	if p.Set.Enforced {
		return !p.Unsure
	}
	if m.Marked {
		return true
	}
	isListed := func(entry string) bool {
		symbol := p.Type.Symbol()
		return symbol.Address() != "" && (entry == symbol.Address() || entry == symbol.Module+"::*")
	}
	return (p.Set.Own || slices.ContainsFunc(policy.sets, isListed)) &&
		(policy.strict || !p.Unsure && !p.IsFilter() && (p.Ignored != nil || !hasInitialValueAsDefault(policy.unit, m.Node)))
}

// ListRequired returns the variants that the position must cover and does not.
func (policy Policy) ListRequired(m *Match, p *Position) []ir.Variant {
	missing := p.listMissingWithoutNestedGaps()
	if len(missing) == 0 || !policy.Requires(m, p) {
		return nil
	}
	missing = slices.DeleteFunc(missing, func(variant ir.Variant) bool { return policy.IsOptional(m, p, variant) })
	if p.Set.Enforced || policy.strict || m.Marked {
		return missing
	}
	missing = slices.DeleteFunc(missing, func(variant ir.Variant) bool {
		return policy.flow != nil && isExcluded(policy.flow.GraphAt(m.Node), m.Node, p.Set, variant)
	})
	// One missing variant is always reported, so that adding a variant fails a complete switch.
	if len(missing) > 1 && p.Ignored == nil && (handlesSpecialCases(m.Node) || isOptionalStep(m.Node) && !areDeclaredLast(p, missing)) {
		return nil
	}
	return missing
}

// IsOptional reports whether a match counts as complete without an arm for variant.
func (policy Policy) IsOptional(m *Match, p *Position, variant ir.Variant) bool {
	return !p.Set.Enforced && (policy.Ignores(p.Type, variant) || !policy.strict && !m.Marked && isAbsentValue(p, variant))
}

// Ignores reports whether `ignore-members` matches variant, a member of set.
func (policy Policy) Ignores(set ir.Type, variant ir.Variant) bool {
	return slices.ContainsFunc(policy.ignoredMembers, func(pattern string) bool {
		return slices.ContainsFunc(append([]string{variant.Name}, variant.Aliases...), func(name string) bool {
			if strings.Contains(pattern, "::") && ir.DeclarationOf(set) != nil {
				name = ir.DeclarationOf(set).Module + "::" + name
			}
			isMatch, _ := path.Match(pattern, name) // The configuration rejects a malformed pattern.
			return isMatch
		})
	})
}

// absenceWords name a zero member that stands for no value.
var absenceWords = []string{"invalid", "unspecified", "unknown", "undefined", "unset", "uninitialized", "none", "no", "nil", "illegal"}

// isAbsentValue reports whether variant is the zero value or -1, and its name is one
// of the [absenceWords], apart from the words that its type or its siblings have.
func isAbsentValue(p *Position, variant ir.Variant) bool {
	zeroValues := []string{"0", "-1"}
	if p.Type.Kind() == ir.StringType {
		zeroValues = []string{""}
	}
	if variant.Form != ir.ConstantVariant || !slices.Contains(zeroValues, variant.Value) {
		return false
	}
	hasAbsenceWord := false
	for _, word := range identifier.Split(variant.Name) {
		word = strings.ToLower(word)
		hasWord := func(name string) bool { return name != variant.Name && strings.Contains(strings.ToLower(name), word) }
		if slices.Contains(absenceWords, word) {
			hasAbsenceWord = true
		} else if word != "_" && !hasWord(p.Type.String()) && !slices.ContainsFunc(Names(p.Set.Variants), hasWord) {
			return false
		}
	}
	return hasAbsenceWord
}
