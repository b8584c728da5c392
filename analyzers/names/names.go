// Package names reports names and members that do not resolve.
//
// Exact fixes are applied without review, so each rule marks its best candidate
// exact only if no other correction is plausible. As a result, some real typos
// get only a guess, with the reason.
package names

import (
	"fmt"

	"golang.org/x/tools/go/analysis"

	"github.com/surelint/surelint/analyzers/rule"
	"github.com/surelint/surelint/analyzers/rule/irutil"
	"github.com/surelint/surelint/analyzers/rule/spelling"
	"github.com/surelint/surelint/frontend/ir"
)

// Rules are the family's analyzers.
var Rules = []*analysis.Analyzer{UnknownName, NotExported, UnknownMember}

// maxGuesses limits the fixes of one finding. Further candidates appear only in its alternatives.
const maxGuesses = 3

// suggestRespellings returns a guess for each of the nearest matches of the
// fault's name.
func suggestRespellings(unit *ir.Unit, fault *ir.Fault, matches []spelling.Match) []rule.Fix {
	var fixes []rule.Fix
	for _, match := range matches[:min(len(matches), maxGuesses)] {
		fixes = append(fixes, rule.Guess(formatChangeMessage(match.Name), irutil.ReplaceName(unit, fault.Node, match.Name)))
	}
	return fixes
}

func formatChangeMessage(name string) string { return fmt.Sprintf("change to `%s`", name) }

// formatDidYouMean is the help for a name with matches, and empty without.
func formatDidYouMean(matches []spelling.Match) string {
	if len(matches) == 0 {
		return ""
	}
	return fmt.Sprintf("Did you mean `%s`?", matches[0].Name)
}
