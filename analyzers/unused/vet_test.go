package unused_test

import (
	"testing"

	"golang.org/x/tools/go/analysis/analysistest"

	"github.com/surelint/surelint/analyzers/unused"
)

// An external driver loads one package at a time, so only standard-library
// imports are known to have no side effects.
func TestExternalDriverRemovesOnlySideEffectFreeImports(t *testing.T) {
	dir, cleanup, err := analysistest.WriteFiles(map[string]string{
		"a/a.go":         "package a\n\nimport (\n\t\"plugins/x\" // want `never used`\n\t\"time/tzdata\" // want `never used`\n\t\"unicode/utf8\" // want `never used`\n)\n",
		"plugins/x/x.go": "package x\n",
	})
	if err != nil {
		t.Fatal(err)
	}
	defer cleanup()
	var fixed []string
	for _, result := range analysistest.Run(t, dir, unused.Import, "a") {
		for _, diagnostic := range result.Diagnostics {
			for _, fix := range diagnostic.SuggestedFixes {
				fixed = append(fixed, fix.Message)
			}
		}
	}
	if len(fixed) != 1 || fixed[0] != "remove the import of `unicode/utf8`" {
		t.Errorf("the fixes are %q", fixed)
	}
}
