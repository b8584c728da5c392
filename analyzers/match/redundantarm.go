package match

import (
	"fmt"

	"github.com/surelint/surelint/analyzers/match/coverage"
	"github.com/surelint/surelint/analyzers/rule"
	"github.com/surelint/surelint/analyzers/rule/irutil"
	"github.com/surelint/surelint/frontend/ir"
)

// RedundantArm is E0275.
var RedundantArm = rule.New(rule.Rule{
	Code: "E0275", Name: "redundantarm", Title: "earlier arms together cover this one",
	Explanation: "No single earlier arm matches all of this arm's values, but together they do, so it never runs. The usual case " +
		"is an `else` after an arm for every variant, which would also hide a variant that is added later.\n\n" +
		"Whether to move the arm or delete it is not determined, so deleting it is only a guess.",
	Help:  "Delete the arm, or move it above the arms that match its values.",
	Stage: rule.Typecheck, Languages: ir.Glyph, Since: "0.1.280", WarnsIn: ir.Glyph, Fixes: rule.GuessFixes, Needs: needsCoverage,
	Nodes: []ir.Kind{ir.Match},
	Examples: []rule.Example{rule.GlyphExample(`module main

pub fn label(enabled: Option<bool>) -> string {
  return match enabled {
    Some(true) => "on",
    Some(false) => "off",
    Some(_) => "unknown",
    None => "unset",
  }
}
`, `    Some(_) => "unknown",
`, "")},
	Run: checkRedundantArms,
})

func checkRedundantArms(pass *rule.Pass) {
	for _, pattern := range coverage.Shared.Of(pass).ListRedundant(pass.Unit) {
		finding := newUnreachableFinding(pass, pattern)
		finding.Message = fmt.Sprintf("this arm can never run: the arms above it match every value that `%s` does", irutil.FormatExcerpt(pass, pattern))
		finding.Constraints, finding.Declined = nil, "the arm may have been meant to run before the others"
		pass.Report(finding)
	}
}
