package rule

import (
	"fmt"
	"go/types"
	"strconv"

	"golang.org/x/tools/go/analysis"

	"github.com/surelint/surelint/frontend/ir"
	"github.com/surelint/surelint/internal/ruleoptions"
	"github.com/surelint/surelint/internal/suppress"
)

// Pass is one analyzer's run on one unit. It is valid until Run returns.
type Pass struct {
	*ir.Unit
	// Analysis is the underlying pass. For Glyph it has no syntax or type tables.
	Analysis *analysis.Pass

	result Result
	// directives are parsed on first use.
	directives *suppress.Index
}

// Report records a finding.
func (p *Pass) Report(finding Finding) { p.result.Findings = append(p.result.Findings, finding) }

// Reportf records a finding that has only a message.
func (p *Pass) Reportf(span ir.Span, format string, args ...any) {
	p.Report(Finding{Span: span, Message: fmt.Sprintf(format, args...)})
}

// Count adds n to a counter in the run's summary, such as "examples passed".
func (p *Pass) Count(label string, n int) {
	if p.result.Counts == nil {
		p.result.Counts = map[string]int{}
	}
	p.result.Counts[label] += n
}

// ExportFact attaches a fact to a symbol that this unit declares. The fact's
// type must be in [Needs.Facts], and encodable by encoding/gob.
func (p *Pass) ExportFact(symbol *ir.Symbol, fact analysis.Fact) {
	if object := p.resolveObject(symbol); object != nil {
		p.Analysis.ExportObjectFact(object, fact)
	}
}

// ImportFact fills fact with the one of its type attached to symbol, here or in
// an imported unit, and reports whether there was one. symbol may be nil.
func (p *Pass) ImportFact(symbol *ir.Symbol, fact analysis.Fact) bool {
	object := p.resolveObject(symbol)
	return object != nil && p.Analysis.ImportObjectFact(object, fact)
}

// resolveObject returns the go/types object of symbol. For a Glyph symbol it
// creates a placeholder, which the driver identifies by module and name.
func (p *Pass) resolveObject(symbol *ir.Symbol) types.Object {
	switch {
	case symbol != nil && symbol.Object != nil:
		return symbol.Object
	case symbol.Address() == "":
		return nil
	case symbol.Module == p.Path:
		return types.NewVar(0, p.Analysis.Pkg, symbol.Path(), nil)
	}
	return types.NewVar(0, types.NewPackage(symbol.Module, ""), symbol.Path(), nil)
}

// String returns an option's value. It panics if the rule declares no such option.
func (p *Pass) String(option string) string {
	if value, ok := p.LookupOption(p.Analysis.Analyzer.Name, option); ok {
		return value
	}
	return p.Analysis.Analyzer.Flags.Lookup(option).Value.String()
}

// Bool returns an option's value.
func (p *Pass) Bool(option string) bool { return p.String(option) == "true" }

// Int returns an option's value.
func (p *Pass) Int(option string) int {
	n, _ := strconv.Atoi(p.String(option)) // Flags and config both reject other text.
	return n
}

// Strings returns an option's value.
func (p *Pass) Strings(option string) []string {
	return ruleoptions.SplitList(p.String(option))
}

// LookupOption returns the value that rules.toml gives an option of any rule,
// so that two rules can share a setting. A list is joined with commas.
func (p *Pass) LookupOption(ruleName, option string) (value string, isSet bool) {
	return ruleoptions.FromPass(p.Analysis).Lookup(ruleName, option)
}

// HasSuppressionComment reports whether a suppression comment, other than one
// for the whole file, covers pos. A fix that deletes that code would orphan it.
func (p *Pass) HasSuppressionComment(pos ir.Pos) bool {
	if p.directives == nil {
		p.directives = suppress.NewIndex(p.Unit)
	}
	for d := range p.directives.Covering(pos) {
		if d.Covered.Start > p.FileAt(pos).Base {
			return true
		}
	}
	return false
}
