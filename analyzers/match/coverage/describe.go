package coverage

import (
	"fmt"
	"slices"
	"strings"

	"github.com/surelint/surelint/analyzers/rule"
	"github.com/surelint/surelint/analyzers/rule/irutil"
	"github.com/surelint/surelint/frontend/ir"
)

// maxPatterns bounds the patterns that are listed in one finding.
const maxPatterns = 50

// FormatPatterns returns the source text of a pattern at p for each of the first 50 variants.
func (p *Position) FormatPatterns(pass *rule.Pass, variants []ir.Variant) []string {
	patterns := make([]string, min(len(variants), maxPatterns))
	for i := range patterns {
		patterns[i] = pass.Dialect.Pattern(pass.Unit, p.At, p.Type, variants[i])
	}
	return patterns
}

// DescribeUnnamed returns a finding about the variants that no arm names at p.
// It has no span, and its message is a phrase that lists them.
func (p *Position) DescribeUnnamed(pass *rule.Pass) rule.Finding {
	words, unnamed := pass.Dialect.Words(), p.Unnamed()
	names, patterns := Names(unnamed), p.FormatPatterns(pass, unnamed)
	finding := rule.Finding{
		Message:     fmt.Sprintf("%s %s of `%s`", irutil.Pluralize(words.Variant, len(names)), irutil.FormatNames(names), FormatTypeName(p.Type)),
		Help:        fmt.Sprintf("Add %s for each %s that the catch-all matches: %s.", irutil.AddArticle(words.Arm), words.Variant, irutil.FormatNames(patterns)),
		Cause:       p.Type.Symbol(),
		Related:     Names(p.Set.Variants),
		Missing:     names,
		PatternsAt:  p.At,
		Constraints: []string{fmt.Sprintf("name every %s of `%s`, so that adding one later forces this %s to be updated.", words.Variant, FormatTypeName(p.Type), words.Match)},
		Declined:    fmt.Sprintf("whether each %s should do what the catch-all does is not determined", words.Variant),
	}
	if needed, edits := ImportPatterns(pass, p.At, p.Type, unnamed[:len(patterns)]...); len(edits) > 0 {
		finding.Constraints = append(finding.Constraints, needed+", or those patterns will not resolve.")
	}
	return finding
}

// ImportPatterns returns the edits that bring the variants' patterns into scope at a
// node, and a fix message that describes them.
func ImportPatterns(pass *rule.Pass, at *ir.Node, set ir.Type, variants ...ir.Variant) (message string, edits []ir.Edit) {
	var names []string
	var from ir.Provider
	for _, variant := range variants {
		name, provider := pass.Dialect.PatternImport(pass.Unit, at, set, variant)
		if name == "" || slices.Contains(names, name) {
			continue
		}
		names, from = append(names, name), provider
		edits = append(edits, pass.Dialect.AddImport(pass.FileAt(at.Span.Start), name, provider)...)
	}
	if len(names) == 1 && from.Namespace {
		return fmt.Sprintf("import `%s`", from.Path), edits
	}
	return fmt.Sprintf("import `%s` from `%s`", strings.Join(names, "`, `"), from.Path), edits
}

// FormatTypeName returns a type's unqualified name, or its source text if it has none.
func FormatTypeName(t ir.Type) string {
	if symbol := t.Symbol(); symbol != nil {
		return symbol.Name
	}
	return t.String()
}
