// Package bundle lists the external analyzers that every surelint binary offers:
// those of go vet, staticcheck and go fix. They are off until selected.
package bundle

import (
	"slices"
	"strings"
	"sync"

	"golang.org/x/tools/go/analysis"
	"golang.org/x/tools/go/analysis/passes/inline"
	"golang.org/x/tools/go/analysis/passes/modernize"
	"golang.org/x/tools/go/analysis/passes/nilness"
	"honnef.co/go/tools/config"
	"honnef.co/go/tools/quickfix"
	"honnef.co/go/tools/simple"
	"honnef.co/go/tools/staticcheck"
	"honnef.co/go/tools/stylecheck"

	"github.com/surelint/surelint/driver/internal/metadata"
	"github.com/surelint/surelint/driver/internal/vet"
)

// Suites returns the bundled analyzers by suite. Callers must not modify the result.
func Suites() map[string][]*analysis.Analyzer { return getSuites() }

var getSuites = sync.OnceValue(func() map[string][]*analysis.Analyzer {
	suites := vet.Suites()
	for _, check := range slices.Concat(staticcheck.Analyzers, simple.Analyzers, stylecheck.Analyzers, quickfix.Analyzers) {
		suite := "staticcheck"
		if check.Doc.NonDefault || strings.HasPrefix(check.Analyzer.Name, "QF") {
			suite = "staticcheck-optional"
		}
		suites[suite] = append(suites[suite], check.Analyzer)
		if isMet := getPrecondition(check.Analyzer.Name); isMet != nil {
			addPrecondition(check.Analyzer, isMet)
		}
		if !strings.HasPrefix(check.Analyzer.Name, "SA") {
			metadata.Set(check.Analyzer, metadata.Metadata{IsStyle: true})
		}
	}
	skipFilesWithoutDirectives()
	metadata.Set(config.Analyzer, metadata.Metadata{ConfigFile: config.ConfigName})

	suites["unused"] = []*analysis.Analyzer{enableUnusedReports()}
	suites["modernize"] = modernize.Suite
	suites["inline"] = []*analysis.Analyzer{inline.Analyzer}
	suites["nilness"] = []*analysis.Analyzer{nilness.Analyzer}
	for _, analyzer := range slices.Concat(suites["modernize"], suites["inline"]) {
		metadata.Set(analyzer, metadata.Metadata{IsStyle: true})
	}
	for analyzer, scope := range listFactScopes() {
		metadata.Update(analyzer, func(m *metadata.Metadata) { m.FactScope = scope })
	}
	for _, suite := range suites {
		for _, analyzer := range suite {
			metadata.Update(analyzer, func(m *metadata.Metadata) { m.IgnoresImportedPositions = true })
		}
	}
	return suites
})
