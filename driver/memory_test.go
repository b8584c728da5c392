package driver_test

import (
	"fmt"
	"runtime"
	"strings"
	"testing"

	"golang.org/x/tools/go/analysis"

	"github.com/surelint/surelint/analyzers/rule"
	"github.com/surelint/surelint/driver"
)

func measureLiveHeap() int64 {
	// The second collection empties each sync.Pool.
	runtime.GC()
	runtime.GC()
	var stats runtime.MemStats
	runtime.ReadMemStats(&stats)
	return int64(stats.HeapAlloc)
}

// newSubstringRule makes a rule whose message is a substring of the checked file.
func newSubstringRule() *analysis.Analyzer {
	return rule.New(rule.Rule{Code: "X0001", Name: "substring", Run: func(pass *rule.Pass) {
		file := pass.Files[0]
		pass.Report(rule.Finding{Span: file.Root.Span, Message: file.Source[:5]})
	}})
}

// The LSP and MCP servers keep one engine, which must not retain each version of an edited file.
func TestEditsDoNotGrowTheLiveHeap(t *testing.T) {
	const (
		warmupCount, editCount = 60, 100
		// The caches keep a bounded number of small entries for earlier versions.
		maxBytesPerEdit = 8 << 10
	)
	padding := "// " + strings.Repeat("padding ", 4<<10) + "\n"
	var functions strings.Builder
	for i := range 800 {
		fmt.Fprintf(&functions, "func F%d() error { return nil }\n", i)
	}
	// Each template has the edit number in place of NUMBER.
	const goImporter = "-- u/u.go --\npackage u\nimport \"example.com/m/p\"\nvar _ = p.F\n-- go.mod --\nmodule example.com/m\ngo 1.27\n"
	const goHeader = "package p\nimport \"io\"\ntype Kind int\nconst (\nA Kind = iota\nB\n)\n"
	const glyphImporter = "-- u.glyph --\nmodule u\nimport p\npub fn g() -> number { return p.f() }\n"
	const glyphHeader = "module p\npub type Parcel = { weight: number }\n"
	for _, test := range []struct{ name, archive, path, template string }{
		{"go comment", goImporter, "p/p.go", goHeader + "func F(io.Writer) {}\n// NUMBER\n"},
		{"go facts", goImporter, "p/p.go", goHeader + "func F(io.Writer) {}\n// NUMBER\n" + functions.String()},
		{"go API", goImporter, "p/p.go", goHeader + "func F(io.Writer) {}\nconst CNUMBER Kind = 9\n"},
		{"go finding", goImporter, "p/p.go", goHeader + "type T struct{ Weight int }\nfunc F(w io.Writer, t T) int {\nw.Write(nil)\nreturn t.Wieght + NUMBER\n}\n"},
		{"go suppression", goImporter, "p/p.go", goHeader + "func F(w io.Writer) {\n_ = NUMBER //surelint:ignore E0217 stale\n}\n"},
		{"go syntax error", goImporter, "p/p.go", goHeader + "func F(io.Writer) {}\nvar VNUMBER = = 1\n"},
		{"glyph missing variant", glyphImporter, "p.glyph", glyphHeader + "pub type Kind = | A | B\npub fn f() -> number { return NUMBER }\npub fn h(k: Kind) -> number { return match k {\nA => 1,\n} }\n"},
		{"glyph API", glyphImporter, "p.glyph", glyphHeader + "pub fn f() -> number { return 1 }\npub const CNUMBER = 1\n"},
		{"glyph finding", glyphImporter, "p.glyph", glyphHeader + "pub fn f() -> number { return NUMBER }\npub fn h(p: Parcel) -> number { return p.wieght }\n"},
	} {
		t.Run(test.name, func(t *testing.T) {
			p := newProject(t, test.archive, newSubstringRule())
			p.write(test.path, test.template)
			engine := p.newEngine()
			var before int64
			for edit := range warmupCount + editCount {
				if edit == warmupCount {
					before = measureLiveHeap()
				}
				text := strings.ReplaceAll(test.template, "NUMBER", fmt.Sprint(edit)) + padding
				_, err := engine.Check(t.Context(), driver.Request{Overlay: map[string]string{test.path: text}})
				p.requireNoError(err)
			}
			bytesPerEdit := (measureLiveHeap() - before) / editCount
			runtime.KeepAlive(engine)
			t.Logf("%d bytes per edit", bytesPerEdit)
			if bytesPerEdit > maxBytesPerEdit {
				t.Errorf("the live heap grew by %d bytes per edit of a %d-byte file, expected at most %d", bytesPerEdit, len(padding), maxBytesPerEdit)
			}
		})
	}
}
