package driver_test

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"golang.org/x/tools/go/analysis"
	"golang.org/x/tools/txtar"

	"github.com/surelint/surelint/analyzers"
	"github.com/surelint/surelint/analyzers/rule"
	"github.com/surelint/surelint/driver"
)

// TestMain gives the tests one cache, so that the standard library is read once.
func TestMain(m *testing.M) {
	cache, err := os.MkdirTemp("", "surelint-cache")
	err = errors.Join(err, os.Setenv("SURELINT_CACHE", cache))
	if err != nil {
		panic(err)
	}
	defer os.RemoveAll(cache)
	m.Run()
}

// project is a directory of source and the options to check it with.
type project struct {
	t testing.TB
	driver.Options
}

// newProject writes a txtar archive, to be checked by the built-in rules and any others.
func newProject(t testing.TB, archive string, others ...*analysis.Analyzer) *project {
	p := &project{t, driver.Options{Dir: t.TempDir(), Analyzers: append(analyzers.All(), others...)}}
	files := map[string]string{}
	for _, file := range txtar.Parse([]byte(archive)).Files {
		files[file.Name] = string(file.Data)
	}
	for name, text := range rule.WithGoModule(files) {
		p.write(name, text)
	}
	return p
}

func (p *project) requireNoError(err error) {
	p.t.Helper()
	if err != nil {
		p.t.Fatal(err)
	}
}

func (p *project) path(name string) string { return filepath.Join(p.Dir, name) }

func (p *project) write(name, text string) {
	p.t.Helper()
	p.requireNoError(errors.Join(os.MkdirAll(filepath.Dir(p.path(name)), 0o755), os.WriteFile(p.path(name), []byte(text), 0o644)))
}

func (p *project) read(name string) string {
	p.t.Helper()
	text, err := os.ReadFile(p.path(name))
	p.requireNoError(err)
	return string(text)
}

func (p *project) replace(name, old, text string) {
	p.t.Helper()
	if !strings.Contains(p.read(name), old) {
		p.t.Fatalf("%s does not contain %q", name, old)
	}
	p.write(name, strings.Replace(p.read(name), old, text, 1))
}

// readFiles reads every file.
func (p *project) readFiles() map[string]string {
	files := map[string]string{}
	p.requireNoError(fs.WalkDir(os.DirFS(p.Dir), ".", func(name string, entry fs.DirEntry, err error) error {
		if err == nil && !entry.IsDir() {
			files[name] = p.read(name)
		}
		return err
	}))
	return files
}

// newEngine starts with nothing in memory, as each run of the command does.
func (p *project) newEngine() *driver.Engine {
	p.t.Helper()
	engine, err := driver.New(p.Options)
	p.requireNoError(err)
	return engine
}

func (p *project) check(paths ...string) *driver.Report {
	p.t.Helper()
	report, err := p.newEngine().Check(p.t.Context(), driver.Request{Paths: paths})
	p.requireNoError(err)
	return report
}

func (p *project) previewFix(paths ...string) *driver.FixResult {
	p.t.Helper()
	result, err := p.newEngine().Fix(p.t.Context(), driver.FixRequest{Paths: paths})
	p.requireNoError(err)
	return result
}

func (p *project) fix(paths ...string) *driver.FixResult {
	p.t.Helper()
	result := p.previewFix(paths...)
	p.requireNoError(result.Write())
	return result
}

// checkAndAssert compares the findings, each written as "file:line CODE".
func (p *project) checkAndAssert(expected ...string) *driver.Report {
	p.t.Helper()
	report := p.check()
	p.assertDiagnostics(report, expected...)
	return report
}

func (p *project) assertDiagnostics(report *driver.Report, expected ...string) {
	p.t.Helper()
	var got, messages []string
	for _, d := range report.Diagnostics {
		got, messages = append(got, fmt.Sprintf("%s:%d %s", d.File, d.Line, d.Code)), append(messages, d.Message)
	}
	if strings.Join(got, ", ") != strings.Join(expected, ", ") || len(report.Failures) > 0 {
		p.t.Fatalf("found %q\nexpected %q\nmessages %q\nfailures %q", got, expected, messages, report.Failures)
	}
}

func (p *project) assertFileContains(name, text string) {
	p.t.Helper()
	if !strings.Contains(p.read(name), text) {
		p.t.Errorf("%s lacks %q:\n%s", name, text, p.read(name))
	}
}

func assertContains(t testing.TB, got any, expected string) {
	t.Helper()
	if !strings.Contains(fmt.Sprint(got), expected) {
		t.Errorf("%q does not contain %q", fmt.Sprint(got), expected)
	}
}
