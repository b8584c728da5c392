package rule

import (
	"go/token"

	"golang.org/x/tools/go/analysis"

	"github.com/surelint/surelint/frontend/ir"
	"github.com/surelint/surelint/internal/suppress"
)

// reportToExternalDriver reports findings as go/analysis diagnostics. Such
// drivers apply every fix, so guesses and fixes that need verification are
// omitted.
func reportToExternalDriver(r *Rule, pass *Pass) {
	position := func(pos ir.Pos) token.Pos { return pass.FileAt(pos).TokenPos(pos) }
	if len(pass.result.Findings) == 0 {
		return
	}
	directives := suppress.NewIndex(pass.Unit)
	for _, finding := range pass.result.Findings {
		generated := pass.FileAt(finding.Span.Start).Generated
		isSuppressed := len(directives.FindSuppressing(finding.Span, suppress.Rule{Code: r.Code, Names: []string{r.Name}}, false)) > 0
		if (generated || isSuppressed) && finding.Fault == nil {
			continue
		}
		diagnostic := analysis.Diagnostic{
			Pos:      position(finding.Span.Start),
			End:      position(finding.Span.End),
			Category: r.Code,
			Message:  finding.Message,
			URL:      finding.URL,
		}
		for _, related := range finding.RelatedLocations {
			if !related.Position.IsValid() {
				diagnostic.Related = append(diagnostic.Related, analysis.RelatedInformation{
					Pos: position(related.Span.Start), End: position(related.Span.End), Message: related.Message,
				})
			}
		}
		for _, fix := range finding.Fixes {
			if !fix.exact || fix.needsCheck || generated {
				continue
			}
			suggested := analysis.SuggestedFix{Message: fix.Message}
			for _, edit := range fix.Edits {
				suggested.TextEdits = append(suggested.TextEdits, analysis.TextEdit{
					Pos: position(edit.Span.Start), End: position(edit.Span.End), NewText: []byte(edit.Text),
				})
			}
			diagnostic.SuggestedFixes = append(diagnostic.SuggestedFixes, suggested)
		}
		pass.Analysis.Report(diagnostic)
	}
}
