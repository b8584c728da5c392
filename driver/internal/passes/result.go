package passes

import (
	"go/token"
	"net/url"
	"path/filepath"

	"golang.org/x/tools/go/analysis"

	"github.com/surelint/surelint/analyzers/rule"
	"github.com/surelint/surelint/frontend/ir"
)

// Result runs the analyzer and returns what it found, or nil if it could not
// run. An external analyzer's diagnostics become findings, and its fixes guesses.
func (r *Runner) Result(analyzer *analysis.Analyzer) *rule.Result {
	if !r.Run(analyzer) {
		return nil
	}
	result, _ := r.template.ResultOf[analyzer].(*rule.Result)
	if result == nil {
		result = &rule.Result{}
	}
	for _, diagnostic := range r.reported[analyzer] {
		span, ok := r.convertSpan(diagnostic.Pos, diagnostic.End)
		finding := rule.Finding{Span: span, Message: diagnostic.Message, URL: resolveURL(analyzer, diagnostic)}
		if !ok {
			finding.Span = ir.Span{Start: r.Unit().Files[0].Base, End: r.Unit().Files[0].Base}
			finding.Message = r.formatPositionPrefix(diagnostic.Pos) + finding.Message
		}
		for _, suggested := range diagnostic.SuggestedFixes {
			finding.Fixes = append(finding.Fixes, r.convertFix(suggested))
			finding.Declined = "the analyzer does not say whether its fix is safe; `trust-fixes = true` in rules.toml accepts it"
		}
		for _, related := range diagnostic.Related {
			finding.RelatedLocations = append(finding.RelatedLocations, r.convertRelated(related, finding.Span))
		}
		result.Findings = append(result.Findings, finding)
	}
	delete(r.reported, analyzer)
	return result
}

// resolveURL returns the diagnostic's own URL as [analysis.Diagnostic] defines
// it, or "" if it has none or the result is not absolute.
func resolveURL(analyzer *analysis.Analyzer, diagnostic analysis.Diagnostic) string {
	reference := diagnostic.URL
	if reference == "" && diagnostic.Category != "" {
		reference = "#" + diagnostic.Category
	}
	base, err := url.Parse(analyzer.URL)
	if err != nil || reference == "" {
		return ""
	}
	resolved, err := base.Parse(reference)
	if err != nil || !resolved.IsAbs() {
		return ""
	}
	return resolved.String()
}

// convertRelated uses fallback for a note that has no position.
func (r *Runner) convertRelated(related analysis.RelatedInformation, fallback ir.Span) rule.RelatedLocation {
	if span, ok := r.convertSpan(related.Pos, related.End); ok {
		return rule.RelatedLocation{Span: span, Message: related.Message}
	}
	location := rule.RelatedLocation{Span: fallback, Message: related.Message}
	if related.Pos.IsValid() && r.loaded.Go != nil {
		location.Position = r.loaded.Go.ResolvePosition(related.Pos)
	}
	return location
}

// convertFix returns a fix without edits if one of them is outside the unit's source.
func (r *Runner) convertFix(suggested analysis.SuggestedFix) rule.Fix {
	fix := rule.Guess(suggested.Message)
	for _, edit := range suggested.TextEdits {
		span, ok := r.convertSpan(edit.Pos, edit.End)
		if !ok {
			return rule.Guess(suggested.Message)
		}
		fix.Edits = append(fix.Edits, rule.Replace(span, string(edit.NewText)))
	}
	return fix
}

// convertSpan fails for a position outside the unit's source, such as in an assembly file.
func (r *Runner) convertSpan(start, end token.Pos) (ir.Span, bool) {
	in := r.template.Fset.File(start)
	for _, file := range r.Unit().Files {
		if in != nil && in.Name() == file.Path {
			return ir.Span{Start: file.Base + ir.Pos(in.Offset(start)), End: file.Base + ir.Pos(in.Offset(max(start, end)))}, true
		}
	}
	return ir.Span{}, false
}

func (r *Runner) formatPositionPrefix(pos token.Pos) string {
	position := r.template.Fset.Position(pos)
	if !position.IsValid() {
		return ""
	}
	position.Filename = filepath.Base(position.Filename)
	return position.String() + ": "
}
