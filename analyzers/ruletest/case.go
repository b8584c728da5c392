package ruletest

import (
	"cmp"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"golang.org/x/tools/go/analysis"
	"golang.org/x/tools/txtar"

	"github.com/surelint/surelint/driver/diagnostic"
	"github.com/surelint/surelint/fixer"
)

type testCase struct {
	selection    []string
	files, fixed map[string]string
	expectations []expectation
}

type expectation struct {
	file               string
	line               int
	code, missing, tag string
	optional           bool
}

func parseCase(archive *txtar.Archive) *testCase {
	c := &testCase{files: map[string]string{}, fixed: map[string]string{}}
	for line := range strings.Lines(string(archive.Comment)) {
		if rules, ok := strings.CutPrefix(line, "rules: "); ok {
			c.selection = strings.Fields(rules)
		}
	}
	for _, file := range archive.Files {
		if name, ok := strings.CutPrefix(file.Name, "fixed/"); ok {
			c.fixed[name] = string(file.Data)
			continue
		}
		lines := strings.Split(string(file.Data), "\n")
		for i, line := range lines {
			if code, annotations, ok := strings.Cut(line, " // want "); ok {
				lines[i] = strings.TrimRight(code, " \t")
				for written := range strings.FieldsSeq(annotations) {
					c.expectations = append(c.expectations, parseExpectation(file.Name, i+1, written))
				}
			}
		}
		c.files[file.Name] = strings.Join(lines, "\n")
	}
	return c
}

func parseExpectation(file string, line int, written string) expectation {
	m := expectation{file: file, line: line}
	written, m.tag, _ = strings.Cut(written, "=")
	written, m.missing, _ = strings.Cut(strings.TrimSuffix(written, ")"), "(")
	m.code, m.optional = strings.CutSuffix(written, "?")
	return m
}

func (c *testCase) run(t *testing.T, analyzers []*analysis.Analyzer) {
	p := newProject(t, c.files, analyzers, c.selection)
	unmatched := p.check()
	for _, m := range c.expectations {
		i := slices.IndexFunc(unmatched, func(d diagnostic.Diagnostic) bool { return d.File == m.file && d.Line == m.line && d.Code == m.code })
		if i >= 0 {
			m.compare(t, &unmatched[i])
			unmatched = slices.Delete(unmatched, i, i+1)
		} else if !m.optional {
			t.Errorf("%s:%d: %s is not reported", m.file, m.line, m.code)
		}
	}
	if len(unmatched) > 0 {
		t.Errorf("unexpected diagnostics: %s", formatDiagnostics(unmatched))
	}

	p.fix()
	for name, before := range c.files {
		actual, err := os.ReadFile(filepath.Join(p.dir, name))
		if err != nil {
			t.Fatal(err)
		}
		if diff := fixer.Diff(name, cmp.Or(c.fixed[name], before), string(actual)); diff != "" {
			t.Errorf("fixed file differs (- expected, + actual):\n%s", diff)
		}
	}
	if diff := p.fix().Diff(); diff != "" {
		t.Errorf("a second fix changes more:\n%s", diff)
	}
}

func (m expectation) compare(t *testing.T, d *diagnostic.Diagnostic) {
	if missing := strings.Join(d.MissingVariants, ","); m.missing != "" && missing != m.missing {
		t.Errorf("%s:%d: %s reports missing variants %s, expected %s", m.file, m.line, m.code, missing, m.missing)
	}
	exact := d.ExactFix() != nil
	isSatisfied := map[string]bool{"": true, "exact": exact, "guess": !exact && len(d.Fixes) > 0, "noexact": !exact}
	if !isSatisfied[m.tag] {
		t.Errorf("%s:%d: %s: expected %s, got %d fixes and the reason %q", m.file, m.line, m.code, m.tag, len(d.Fixes), d.Declined)
	}
}
