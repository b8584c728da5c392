// Package ruletest tests rules through the real driver.
//
// A case is a txtar archive. Its comment may have a `rules: CODE...` line, which
// is the selection. A source line that must have diagnostics ends in
// ` // want MARK...`, which is removed before the file is checked:
//
//	E0200                 the code
//	E0200(Paid,Cancelled) with exactly these missing variants
//	E0220=exact           with an exact fix
//	E0220=guess           with a guess and no exact fix
//	E0220=noexact         with no exact fix
//	E0106?                allowed, not required
//
// Any other diagnostic fails the case. `fixed/NAME` is NAME after fixing, and
// every other file must stay as it is. Fixing twice must change nothing more.
// Go files get a go.mod for example.com/m if the case has none.
//
// Marks cover lines and codes. [Snapshots] covers columns, messages and help.
package ruletest

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"golang.org/x/tools/go/analysis"
	"golang.org/x/tools/txtar"

	"github.com/surelint/surelint/analyzers/rule"
	"github.com/surelint/surelint/driver"
	"github.com/surelint/surelint/driver/diagnostic"
)

// Run runs each .txtar case in dir as a subtest.
func Run(t *testing.T, dir string, analyzers ...*analysis.Analyzer) {
	t.Helper()
	for _, path := range findCases(t, dir) {
		t.Run(strings.TrimSuffix(filepath.Base(path), ".txtar"), func(t *testing.T) {
			t.Parallel()
			archive, err := txtar.ParseFile(path)
			if err != nil {
				t.Fatal(err)
			}
			parseCase(archive).run(t, analyzers)
		})
	}
}

func findCases(t *testing.T, dir string) []string {
	t.Helper()
	paths, err := filepath.Glob(filepath.Join(dir, "*.txtar"))
	if err != nil || len(paths) == 0 {
		t.Fatalf("no .txtar case in %s", dir)
	}
	return paths
}

// Examples checks that each rule reports its code on its Wrong programs, and
// that neither it nor the other analyzers' default rules report anything on its
// Corrected programs.
func Examples(t *testing.T, analyzers ...*analysis.Analyzer) {
	t.Helper()
	for _, analyzer := range analyzers {
		r := rule.Describe(analyzer)
		if r == nil {
			continue
		}
		for _, example := range r.Examples {
			t.Run(r.Code+"/"+strings.Join(example.Language.Names(), ""), func(t *testing.T) {
				t.Parallel()
				check := func(program string) []diagnostic.Diagnostic {
					return newProject(t, example.Files(program), analyzers, []string{"default", r.Code}).check()
				}
				if found := check(example.Wrong); !slices.ContainsFunc(found, func(d diagnostic.Diagnostic) bool { return d.Code == r.Code }) {
					t.Errorf("expected %s on the invalid program, got %s", r.Code, formatDiagnostics(found))
				}
				if example.Corrected != "" {
					if found := check(example.Corrected); len(found) > 0 {
						t.Errorf("expected no diagnostics on the corrected program, got %s", formatDiagnostics(found))
					}
				}
			})
		}
	}
}

// project is files on disk and an engine for them.
type project struct {
	t      *testing.T
	dir    string
	engine *driver.Engine
}

func newProject(t *testing.T, files map[string]string, analyzers []*analysis.Analyzer, selection []string) *project {
	p := &project{t: t, dir: t.TempDir()}
	for name, text := range rule.WithGoModule(files) {
		p.write(name, text)
	}
	var err error
	p.engine, err = driver.New(driver.Options{Analyzers: analyzers, Dir: p.dir, Select: selection, NoCache: true})
	if err != nil {
		t.Fatal(err)
	}
	return p
}

func (p *project) write(name, text string) {
	path := filepath.Join(p.dir, name)
	if err := errors.Join(os.MkdirAll(filepath.Dir(path), 0o755), os.WriteFile(path, []byte(text), 0o644)); err != nil {
		p.t.Fatal(err)
	}
}

func (p *project) check() []diagnostic.Diagnostic {
	report, err := p.engine.Check(p.t.Context(), driver.Request{})
	if err != nil {
		p.t.Fatal(err)
	}
	for _, failure := range report.Failures {
		p.t.Error(failure)
	}
	return report.Diagnostics
}

func (p *project) fix() *driver.FixResult {
	result, err := p.engine.Fix(p.t.Context(), driver.FixRequest{})
	if err == nil {
		err = result.Write()
	}
	if err != nil {
		p.t.Fatal(err)
	}
	return result
}

func formatDiagnostics(diagnostics []diagnostic.Diagnostic) string {
	if len(diagnostics) == 0 {
		return "nothing"
	}
	var text strings.Builder
	for _, d := range diagnostics {
		fmt.Fprintf(&text, "\n\t%s:%d: %s: %s", d.File, d.Line, d.Code, d.Message)
	}
	return text.String()
}
