package driver_test

import (
	"testing"

	"golang.org/x/tools/go/analysis"

	"github.com/surelint/surelint/analyzers"
	"github.com/surelint/surelint/analyzers/ruletest"
	"github.com/surelint/surelint/driver"
)

func TestGlyphCases(t *testing.T) { ruletest.Run(t, "../testdata/cases/glyph", analyzers.All()...) }

func TestGoCases(t *testing.T) { ruletest.Run(t, "../testdata/cases/go", analyzers.All()...) }

func TestDriverCases(t *testing.T) { ruletest.Run(t, "testdata", analyzers.All()...) }

// TestExamples checks each corrected example with all the rules, not only with its family.
func TestExamples(t *testing.T) {
	engine, err := driver.New(driver.Options{Analyzers: analyzers.All()})
	if err != nil {
		t.Fatal(err)
	}
	var all []*analysis.Analyzer
	for _, entry := range engine.Rules() {
		all = append(all, entry.Analyzer)
	}
	ruletest.Examples(t, all...)
}
