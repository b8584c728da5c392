package analyzers_test

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"testing"

	"golang.org/x/tools/go/analysis"

	"github.com/surelint/surelint/analyzers"
	"github.com/surelint/surelint/analyzers/rule"
	"github.com/surelint/surelint/driver"
)

// TestEveryRuleWorksAlone checks each rule's invalid examples with an engine
// that has no other rule, and compares the result with that of a full run.
func TestEveryRuleWorksAlone(t *testing.T) {
	for _, analyzer := range analyzers.All() {
		r := rule.Describe(analyzer)
		for i, example := range r.Examples {
			t.Run(fmt.Sprintf("%s/%d", r.Code, i), func(t *testing.T) {
				t.Parallel()
				dir := writeProject(t, example.Files(example.Wrong))
				alone := listDiagnostics(t, dir, r.Code, analyzer)
				if len(alone) == 0 {
					t.Fatalf("an engine with only %s does not report its invalid example", r.Code)
				}
				full := listDiagnostics(t, dir, r.Code, analyzers.All()...)
				if !slices.Equal(alone, full) {
					t.Errorf("alone: %q\nin a full run: %q", alone, full)
				}
			})
		}
	}
}

// TestSupersededRulesWorkAlone checks errors that two rules detect. A full run
// reports only the more specific code, and the other rule reports them alone.
func TestSupersededRulesWorkAlone(t *testing.T) {
	tests := []struct{ code, supersededBy, source string }{
		{"E0103", "S0100", "pub fn count(xs: Array<string>) -> number {\n  return len(xs)\n}"},
		{"E0105", "S0100", "import std/string\n\npub fn shout(s: string) -> string {\n  return string.toUpperCase(s)\n}"},
		{"E0210", "S0100", "pub fn count(xs: Array<string>) -> number {\n  return xs.len()\n}"},
		{"E0013", "E0103", "pub fn f() -> void {\n  echo \"a\"\n}"},
		{"E0110", "E0111", "pub type Id = string | Serial(int)"},
		{"E0204", "E0277", "pub fn f(s: string) -> number {\n  return s * 2\n}"},
		{"E0210", "E0265", "pub fn f(u: unknown) -> unknown {\n  return u.name\n}"},
		{"E0300", "E0263", "pub const P = { x: 1, x: 2 }"},
		{"E0223", "E0300", "pub fn f(b: bool) -> void {\n  print(match b { true => \"a\", false => { let _x = 1 }, })\n}"},
		{"E0228", "E0013", "pub type P = { x: int }\n\npub fn f() -> void {\n  let _p = P { x: 1 }\n}"},
		{"E0234", "E0204", "pub fn f(s: string) -> string {\n  return s.trim\n}"},
		{"E0242", "E0241", "pub fn f(xs: Array<int>) -> void {\n  mut xs.at(0)\n}"},
		{"E0300", "E0302", "pub fn f(b: bool, r: Result<int, string>) -> Result<int, string> {\n  return Ok(match b { true => { r? }, false => 0, })\n}"},
		{"E0304", "E0300", "pub type Box<T> = Full(T) | Empty\n\npub fn f(u: unknown) -> bool {\n  return match u { is Box<int> => true, else => false, }\n}"},
	}
	for _, test := range tests {
		t.Run(test.code+"/"+test.supersededBy, func(t *testing.T) {
			t.Parallel()
			all := analyzers.All()
			analyzer := all[slices.IndexFunc(all, func(a *analysis.Analyzer) bool { return rule.Describe(a).Code == test.code })]
			dir := writeProject(t, map[string]string{
				"main.glyph": "module main\n\n" + test.source + "\n",
				"rules.toml": `glyph-version = "0.1.310"`,
			})
			if alone := listDiagnostics(t, dir, test.code, analyzer); len(alone) != 1 {
				t.Errorf("alone, expected one %s, got %q", test.code, alone)
			}
			if full := listDiagnostics(t, dir, test.code, all...); len(full) != 0 {
				t.Errorf("in a full run, expected no %s, got %q", test.code, full)
			}
			if full := listDiagnostics(t, dir, test.supersededBy, all...); len(full) != 1 {
				t.Errorf("in a full run, expected one %s, got %q", test.supersededBy, full)
			}
		})
	}
}

func writeProject(t *testing.T, files map[string]string) (dir string) {
	dir = t.TempDir()
	for name, text := range files {
		path := filepath.Join(dir, name)
		if err := errors.Join(os.MkdirAll(filepath.Dir(path), 0o755), os.WriteFile(path, []byte(text), 0o644)); err != nil {
			t.Fatal(err)
		}
	}
	return dir
}

// listDiagnostics checks dir with an engine that has only rules, and formats the diagnostics of code.
func listDiagnostics(t *testing.T, dir, code string, rules ...*analysis.Analyzer) (formatted []string) {
	engine, err := driver.New(driver.Options{Analyzers: rules, Dir: dir, Select: []string{"default", code}, NoCache: true})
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
	for _, d := range report.Diagnostics {
		if d.Code == code {
			formatted = append(formatted, fmt.Sprintf("%s:%d:%d-%d:%d: %s %s", d.File, d.Line, d.Col, d.EndLine, d.EndCol, d.Message, d.Help))
		}
	}
	return formatted
}
