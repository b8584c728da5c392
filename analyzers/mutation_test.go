package analyzers_test

import (
	"fmt"
	"os"
	"path/filepath"
	"testing"

	"github.com/surelint/surelint/analyzers"
	"github.com/surelint/surelint/analyzers/rule"
	"github.com/surelint/surelint/driver"
	"github.com/surelint/surelint/frontend/glyph"
	"github.com/surelint/surelint/frontend/ir"
)

// TestMutatedGlyphCrashesNoRule deletes each token of each rule's invalid
// example, and also truncates the program after it, because error recovery can
// omit any child node.
func TestMutatedGlyphCrashesNoRule(t *testing.T) {
	dir, tokenCount := t.TempDir(), 0
	write := func(name, text string) {
		if err := os.WriteFile(filepath.Join(dir, name), []byte(text), 0o644); err != nil {
			t.Fatal(err)
		}
	}
	write("rules.toml", "glyph-version = \"0.1.195\"\n")
	for _, analyzer := range analyzers.All() {
		description := rule.Describe(analyzer)
		if description == nil {
			continue
		}
		for _, example := range description.Examples {
			if example.Language != ir.Glyph {
				continue
			}
			for _, token := range glyph.Tokens(example.Wrong) {
				write(fmt.Sprintf("deleted%d.glyph", tokenCount), example.Wrong[:token.Start]+example.Wrong[token.End:])
				write(fmt.Sprintf("truncated%d.glyph", tokenCount), example.Wrong[:token.End])
				tokenCount++
			}
		}
	}
	engine, err := driver.New(driver.Options{Analyzers: analyzers.All(), Dir: dir, NoCache: true})
	if err != nil {
		t.Fatal(err)
	}
	report, err := engine.Check(t.Context(), driver.Request{})
	if err != nil {
		t.Fatal(err)
	}
	for _, failure := range report.Failures {
		t.Error(failure)
	}
	if len(report.Diagnostics) < tokenCount {
		t.Errorf("%d mutated programs produce only %d diagnostics", 2*tokenCount, len(report.Diagnostics))
	}
}
