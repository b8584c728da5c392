// Package vet joins surelint and `go vet` in both directions: vet's analyzers
// run under our driver as a suite, and our binary runs under vet as its -vettool.
package vet

import (
	"os"
	"slices"
	"strings"

	"golang.org/x/tools/go/analysis"
	"golang.org/x/tools/go/analysis/suite/vet"
	"golang.org/x/tools/go/analysis/unitchecker"

	"github.com/surelint/surelint/driver/internal/ruleset"
	"github.com/surelint/surelint/frontend/ir"
)

// Suites returns the suite "vet": the analyzers of `go vet` in Go 1.27.
func Suites() map[string][]*analysis.Analyzer {
	isNewer := func(a *analysis.Analyzer) bool { return a.Name == "scannererr" || a.Name == "sqlrowserr" }
	return map[string][]*analysis.Analyzer{"vet": slices.DeleteFunc(slices.Clone(vet.Suite), isNewer)}
}

// IsCaller reports whether the arguments are those that `go vet` gives its tool:
// a question about its version or flags, or flags and then a package's vet.cfg.
func IsCaller(args []string) bool {
	if len(args) == 1 && (args[0] == "-V=full" || args[0] == "-flags") {
		return true
	}
	return len(args) > 0 && strings.HasSuffix(args[len(args)-1], "vet.cfg") && (len(args) == 1 || strings.HasPrefix(args[0], "-"))
}

// Serve answers `go vet` with a flag for each rule that applies to Go, and
// exits. It returns only if two rules have the same code or name.
func Serve(analyzers []*analysis.Analyzer) error {
	rules, err := ruleset.New(analyzers, Suites())
	if err != nil {
		return err
	}
	var offered []*analysis.Analyzer
	var disableFlags []string
	for _, entry := range rules.Entries {
		if !entry.AppliesTo(ir.Go) {
			continue
		}
		if entry.IsExternal {
			WithholdFixes(entry.Analyzer)
		}
		if entry.Optional {
			disableFlags = append(disableFlags, "-"+entry.Name+"=false")
		}
		offered = append(offered, entry.Analyzer)
	}
	// The user's own flags come later, and win.
	os.Args = slices.Insert(os.Args, 1, disableFlags...)
	unitchecker.Main(offered...)
	return nil
}

// WithholdFixes strips an analyzer's diagnostics of their fixes for the rest of
// the process. An external analyzer's fixes are guesses, and other drivers apply
// whatever they are given.
func WithholdFixes(analyzer *analysis.Analyzer) {
	run := analyzer.Run
	analyzer.Run = func(pass *analysis.Pass) (any, error) {
		report := pass.Report
		pass.Report = func(diagnostic analysis.Diagnostic) {
			diagnostic.SuggestedFixes = nil
			report(diagnostic)
		}
		return run(pass)
	}
}
