// Package syntax reports Glyph syntax errors.
//
// The parser records each error once as a fault; these rules supply the
// messages. All fixes are guesses, because error recovery finds an edit that
// lets parsing continue, which need not be the intended one.
package syntax

import (
	"strings"

	"golang.org/x/tools/go/analysis"

	"github.com/surelint/surelint/analyzers/rule"
	"github.com/surelint/surelint/frontend/ir"
)

// Rules are the family's analyzers.
var Rules = []*analysis.Analyzer{
	BadToken, MissingToken, UnexpectedToken, TrailingTokens, UnsupportedSyntax, Conditional,
	RangePattern, BareAssignment, SeveralPayloads, TooDeep, JSXText, SharedLine, RefutableLet,
	DetachedBracket, BareRead,
}

// reportEachFault returns a Run function that reports one finding for each of
// the rule's faults.
func reportEachFault(describe func(*rule.Pass, *ir.Fault) rule.Finding) func(*rule.Pass) {
	return func(pass *rule.Pass) {
		for fault := range pass.FaultsOf(rule.Describe(pass.Analysis.Analyzer).Faults...) {
			finding := describe(pass, fault)
			finding.Span, finding.Fault = fault.Span, fault
			pass.Report(finding)
		}
	}
}

// newExample wraps an invalid and a corrected snippet in a module each.
func newExample(invalid, corrected string) rule.Example {
	return rule.Example{Language: ir.Glyph, Wrong: "module main\n" + invalid, Corrected: "module main\n" + corrected}
}

// formatToken describes token for an error message.
func formatToken(token string) string {
	const maxLength = 40
	switch line, _, more := strings.Cut(token, "\n"); {
	case token == "":
		return "the end of the input"
	case token == "\n":
		return "the end of the line"
	case more || len(line) > maxLength:
		return "`" + strings.ToValidUTF8(strings.TrimSpace(line[:min(len(line), maxLength)]), "") + "…`"
	}
	return "`" + token + "`"
}
