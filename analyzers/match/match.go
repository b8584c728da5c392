// Package match checks that matches and switches cover each case exactly once.
//
// Package coverage does the analysis. Each rule selects its results by the
// subject's type, so that a missing case is reported under one code.
package match

import (
	"golang.org/x/tools/go/analysis"

	"github.com/surelint/surelint/analyzers/match/coverage"
	"github.com/surelint/surelint/analyzers/rule"
	"github.com/surelint/surelint/frontend/ir"
)

// Rules are the family's analyzers.
var Rules = []*analysis.Analyzer{
	Exhaustive, ArrayLengths, BoolValues, DeadArm, OpenMatch, UnknownVariant, RefutableArms, UnseenType,
	DuplicateArm, CatchAll, ImpossibleArm, RedundantArm,
}

var (
	onMatches     = []ir.Kind{ir.Match}
	needsCoverage = rule.Needs{Requires: []*analysis.Analyzer{coverage.Shared.Analyzer}}
)

// variantNames caches each set's names, so that many findings share one list.
type variantNames map[*ir.Set][]string

func (v variantNames) list(set *ir.Set) []string {
	if v[set] == nil {
		v[set] = coverage.Names(set.Variants)
	}
	return v[set]
}

// reportTooComplex rejects a match whose coverage is not known.
func reportTooComplex(pass *rule.Pass, m *coverage.Match) {
	pass.Report(rule.Finding{
		Span:     m.Node.Span,
		Message:  "this match is too complex to check for missing cases",
		Help:     "Split it into nested matches that each test fewer elements.",
		Declined: "it is not known which cases are missing",
	})
}
