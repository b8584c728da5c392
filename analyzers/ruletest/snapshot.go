package ruletest

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"golang.org/x/tools/go/analysis"
	"golang.org/x/tools/txtar"

	"github.com/surelint/surelint/analyzers/rule"
	"github.com/surelint/surelint/driver/diagnostic"
	"github.com/surelint/surelint/fixer"
)

// Snapshots compares rendered diagnostics with .snap files: span, severity,
// message, help, fixes, and the reason why there is no exact fix. A snapshot
// that is missing, differs or has no source fails the test.
type Snapshots struct {
	// Update writes and deletes snapshots instead. Set it from the test's own
	// -update flag: this package defines no flag, so it conflicts with none.
	Update bool
}

const snapshotExtension = ".snap"

// Cases compares each NAME.txtar in dir with NAME.snap. A snapshot has the
// diagnostics whose codes the case marks, so a case with no mark has none.
func (s Snapshots) Cases(t *testing.T, dir string, analyzers ...*analysis.Analyzer) {
	t.Helper()
	var names []string
	for _, path := range findCases(t, dir) {
		archive, err := txtar.ParseFile(path)
		if err != nil {
			t.Fatal(err)
		}
		c, name := parseCase(archive), strings.TrimSuffix(filepath.Base(path), ".txtar")
		if len(c.expectations) == 0 {
			continue
		}
		var codes []string
		for _, m := range c.expectations {
			codes = append(codes, m.code)
		}
		names = append(names, name)
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			s.compare(t, filepath.Join(dir, name+snapshotExtension), newProject(t, c.files, analyzers, c.selection).render(codes))
		})
	}
	s.checkObsolete(t, dir, names)
}

// Examples compares what each rule reports on its Wrong programs with CODE.snap
// in dir, which must hold no other snapshots.
func (s Snapshots) Examples(t *testing.T, dir string, analyzers ...*analysis.Analyzer) {
	t.Helper()
	var names []string
	for _, analyzer := range analyzers {
		r := rule.Describe(analyzer)
		if r == nil || len(r.Examples) == 0 {
			continue
		}
		names = append(names, r.Code)
		t.Run(r.Code, func(t *testing.T) {
			t.Parallel()
			var sections []string
			for i, example := range r.Examples {
				p := newProject(t, example.Files(example.Wrong), analyzers, []string{"default", r.Code})
				sections = append(sections, fmt.Sprintf("# example %d\n%s", i+1, p.render([]string{r.Code})))
			}
			s.compare(t, filepath.Join(dir, r.Code+snapshotExtension), strings.Join(sections, "\n"))
		})
	}
	s.checkObsolete(t, dir, names)
}

func (s Snapshots) compare(t *testing.T, path, actual string) {
	if s.Update {
		if err := errors.Join(os.MkdirAll(filepath.Dir(path), 0o755), os.WriteFile(path, []byte(actual), 0o644)); err != nil {
			t.Fatal(err)
		}
		return
	}
	data, err := os.ReadFile(path)
	if errors.Is(err, fs.ErrNotExist) {
		t.Fatalf("snapshot %s is missing; run the test with -update to write it", path)
	}
	if err != nil {
		t.Fatal(err)
	}
	expected := strings.ReplaceAll(string(data), "\r\n", "\n") // git may check the file out with CRLF.
	if diff := fixer.Diff(filepath.Base(path), expected, actual); diff != "" {
		t.Errorf("diagnostics differ from %s (- expected, + actual); run the test with -update to accept them:\n%s", path, diff)
	}
}

// checkObsolete reports, or deletes, each snapshot in dir that is not in names.
func (s Snapshots) checkObsolete(t *testing.T, dir string, names []string) {
	t.Helper()
	entries, err := os.ReadDir(dir)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		t.Fatal(err)
	}
	for _, entry := range entries {
		name, isSnapshot := strings.CutSuffix(entry.Name(), snapshotExtension)
		if !isSnapshot || slices.Contains(names, name) {
			continue
		}
		path := filepath.Join(dir, entry.Name())
		if !s.Update {
			t.Errorf("snapshot %s is obsolete; run the test with -update to delete it", path)
		} else if err := os.Remove(path); err != nil {
			t.Error(err)
		}
	}
}

// render checks the project and formats the diagnostics that have one of the codes.
func (p *project) render(codes []string) string {
	var text strings.Builder
	for _, d := range p.check() {
		if slices.Contains(codes, d.Code) {
			writeDiagnostic(&text, &d)
		}
	}
	return strings.ReplaceAll(text.String(), p.engine.Dir(), "$DIR")
}

func writeDiagnostic(text *strings.Builder, d *diagnostic.Diagnostic) {
	fmt.Fprintf(text, "%s:%d:%d-%d:%d: %s %s: %s\n", d.File, d.Line, d.Col, d.EndLine, d.EndCol, d.Severity, d.Code, d.Message)
	if d.Help != "" {
		fmt.Fprintf(text, "  help: %s\n", d.Help)
	}
	for _, fix := range d.Fixes {
		fmt.Fprintf(text, "  %s fix: %s\n", fix.Applicability, fix.Message)
		for _, edit := range fix.Edits {
			fmt.Fprintf(text, "    %s:%d:%d+%d %q\n", edit.File, edit.Line, edit.Col, edit.Len, edit.Text)
		}
	}
	if d.Declined != "" {
		fmt.Fprintf(text, "  no exact fix: %s\n", d.Declined)
	}
}
