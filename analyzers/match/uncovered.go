package match

import (
	"cmp"
	"fmt"

	"github.com/surelint/surelint/analyzers/match/coverage"
	"github.com/surelint/surelint/analyzers/rule"
	"github.com/surelint/surelint/analyzers/rule/irutil"
	"github.com/surelint/surelint/frontend/ir"
)

// domain classifies the types that are not closed sets by the rule that reports
// their missing cases.
type domain uint8

const (
	arrayDomain domain = iota
	boolDomain
	scalarDomain
	opaqueDomain
	recordDomain
	// setDomain is a closed set inside an array or a record.
	setDomain
)

func classifyDomain(m *coverage.Match, t ir.Type) domain {
	if t.Set() != nil {
		return setDomain
	}
	switch t.Kind() {
	case ir.ArrayType:
		return arrayDomain
	case ir.BoolType:
		return boolDomain
	case ir.NumberType, ir.BigIntType, ir.StringType:
		return scalarDomain
	case ir.OpaqueType:
		if m.Node.Child(ir.Case).Child(ir.Pattern).Is(ir.ConstantPattern) {
			return opaqueDomain
		}
	default:
	}
	return recordDomain
}

// newUncoveredCheck returns the Run function of a rule that reports the missing
// cases of one domain.
func newUncoveredCheck(d domain, describe func(*coverage.Match) rule.Finding) func(*rule.Pass) {
	return func(pass *rule.Pass) {
		matches := coverage.Shared.Of(pass).Matches
		for i := range matches {
			m := &matches[i]
			reportNestedGaps(pass, m, d)
			switch {
			case len(m.Uncovered) == 0 && !m.TooComplex, len(m.Positions) > 0, classifyDomain(m, m.Subject) != d:
			case m.TooComplex:
				reportTooComplex(pass, m)
			default:
				finding := describe(m)
				finding.Span, finding.Actual, finding.Cause = m.Node.Span, m.Subject.String(), m.Subject.Symbol()
				finding.Declined = "what a missing arm should do is not determined, so none is written"
				finding.SupersededBy = findInvalidPatternErrors(m)
				pass.Report(finding)
			}
		}
	}
}

// reportNestedGaps reports, in one finding, the nested gaps of m whose type is in domain d.
func reportNestedGaps(pass *rule.Pass, m *coverage.Match, d domain) {
	var first *coverage.Gap
	var patterns []string
	for i := range m.NestedGaps {
		if gap := &m.NestedGaps[i]; classifyDomain(m, gap.Type) == d {
			first, patterns = cmp.Or(first, gap), append(patterns, gap.Pattern)
		}
	}
	if first == nil || m.TooComplex {
		return
	}
	finding := rule.Finding{
		Span:    m.Node.Span,
		Message: fmt.Sprintf("non-exhaustive match on a nested `%s`: no arm matches %s", first.Type, irutil.FormatNames(patterns)),
		Help:    "Add an arm for " + irutil.FormatNames(patterns) + ".",
		Actual:  first.Type.String(), Cause: first.Type.Symbol(), Alternatives: patterns,
		Constraints:  []string{"put the new arm after those that test a value in the same position."},
		Declined:     "what a missing arm should do is not determined, so none is written",
		SupersededBy: findInvalidPatternErrors(m),
	}
	if d == setDomain {
		finding.Related, finding.Missing = irutil.ListVariantNames(first.Type), []string{first.Case}
	}
	pass.Report(finding)
}

// findInvalidPatternErrors selects the errors after which the coverage of m is unreliable.
func findInvalidPatternErrors(m *coverage.Match) rule.Overlap {
	return rule.NewOverlap(m.Node.Span, "E0265", "E0274")
}
