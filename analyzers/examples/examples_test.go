package examples_test

import (
	"fmt"
	"maps"
	"path/filepath"
	"strings"
	"testing"

	"golang.org/x/tools/txtar"

	"github.com/surelint/surelint/analyzers/examples"
	"github.com/surelint/surelint/analyzers/ruletest"
	"github.com/surelint/surelint/driver"
)

func TestCases(t *testing.T) {
	ruletest.Run(t, "testdata/passing", examples.Rules...)
	ruletest.Run(t, "testdata/findings", examples.Rules...)
}

func TestRuleExamples(t *testing.T) { ruletest.Examples(t, examples.Rules...) }

type files = map[string]string

func runCheck(t testing.TB, sources files, selection ...string) *driver.Report {
	t.Helper()
	engine, err := driver.New(driver.Options{Analyzers: examples.Rules, Dir: t.TempDir(), Select: selection, NoCache: true})
	if err != nil {
		t.Fatal(err)
	}
	report, err := engine.Check(t.Context(), driver.Request{Overlay: sources})
	if err != nil || len(report.Failures) > 0 {
		t.Fatalf("check: %v, %+v", err, report)
	}
	return report
}

func assertCounts(t *testing.T, report *driver.Report, passed, failed, notRun int) {
	t.Helper()
	expected := map[string]int{"examples passed": passed, "examples failed": failed, "examples not run": notRun}
	if !maps.Equal(report.Summary.Counts, expected) {
		t.Errorf("counts are %v, want %v", report.Summary.Counts, expected)
		for _, d := range report.Diagnostics {
			t.Log(d.Code, d.Message)
		}
	}
}

func TestPassingExamplesFailWhenNegated(t *testing.T) {
	paths, err := filepath.Glob("testdata/passing/*.txtar")
	if err != nil {
		t.Fatal(err)
	}
	for _, path := range paths {
		archive, err := txtar.ParseFile(path)
		if err != nil {
			t.Fatal(err)
		}
		sources, exampleCount := files{}, 0
		for _, file := range archive.Files {
			for line := range strings.Lines(strings.NewReplacer("[\n  ", "[", ",\n]", "]").Replace(string(file.Data))) {
				if expression, ok := strings.CutPrefix(line, "@example "); ok {
					line = "@example !(" + strings.TrimSpace(expression) + ")\n"
					exampleCount++
				}
				sources[file.Name] += line
			}
		}
		assertCounts(t, runCheck(t, sources), 0, exampleCount, 0)
	}
}

func TestFailureShowsBothValues(t *testing.T) {
	report := runCheck(t, files{"main.glyph": `module main
type Row = Cells({ names: Array<string> }) | Blank
@example row() == Ok(Cells({ names: ["a", "b"] }))
fn row() -> Result<Row, string> { return Ok(Cells({ names: ["a", "\n"] })) }
`})
	assertCounts(t, report, 0, 1, 0)
	d := report.Diagnostics[0]
	if d.Actual != `Ok(Cells({ names: ["a", "\n"] }))` || d.Expected != `Ok(Cells({ names: ["a", "b"] }))` ||
		d.Cause != "main::row" || !strings.HasSuffix(d.Message, "differ at `.names[1]`") || len(d.Constraints) == 0 || len(d.Fixes) > 0 {
		t.Errorf("got %+v", d)
	}
}

func TestExamplesAreCountedOnceUnderAnySelection(t *testing.T) {
	sources := files{"main.glyph": `module main
@example f() == 1
@example f() == 2
@example print("") == void
@example f() is
fn f() -> number { return 1 }
`}
	for _, selection := range []string{"E04", "E0400", "E0401", "E0402", "E0403", "E0404"} {
		assertCounts(t, runCheck(t, sources, selection), 1, 1, 2)
	}
}

const imports = "module main\nimport std/array\nimport std/fs\nimport std/json\nimport std/math\nimport std/regex\n" +
	"import std/store\nimport std/string\nimport std/time\nimport other\nimport left-pad { pad }\n"

// Each body is that of `fn f() -> unknown`, whose example would be false if it ran.
func TestUnsupportedExamplesAreNotRun(t *testing.T) {
	for body, reason := range map[string]string{
		`fs.read_text("x")`:           "fs.read_text, which has a side effect",
		`time.now()`:                  "time.now, which has a side effect",
		`extern_ts("1")`:              "extern_ts",
		`pad("a")`:                    "not Glyph code in this project",
		`other.wrong()`:               "wrong, which has an error",
		`missing()`:                   "f, which has an error",
		`match 1 { n => n, 1 => 2, }`: "has an error",
		"let n = match 1 { 1 => {}, else => 2, }\nn":                        "has no value",
		"let m: Record<string, number> = {}\nm.key":                         "has an error",
		"let g = fn() -> number { number.parse(\"\")? }\ng()":               "has an error",
		`match 1 { 2 => 3, }`:                                               "no arm",
		`"a".localeCompare("b")`:                                            "localeCompare, which the interpreter does not support",
		`string.lower("Σ")`:                                                 "case conversion",
		`math.pow(1.1, 7)`:                                                  "math.pow",
		`regex.matches("a(?=b)", "ab")`:                                     "regular expression",
		`regex.matches("^.$", "😀")`:                                         "surrogate pairs",
		`regex.find_all("a*", "baa")`:                                       "with that pattern",
		`regex.captures("(?:(a)|b)+", "ab")`:                                "with that pattern",
		`array.sort([1, 2, 3], fn(a: number, b: number) -> number { -1 })`:  "is inconsistent",
		`match json.parse("{") { Ok(_) => "", Err(e) => e[0].message, }`:    "the engine's message",
		`other.COUNT.get()`:                                                 "another example",
		"let xs: Array<unknown> = []\nmut xs.push(xs)\njson.stringify(xs)":  "depth limit",
		"let n = 0\nlet g = async fn() -> void { mut n = await 1 }\ng()\nn": "another example or task",
	} {
		report := runCheck(t, files{
			"main.glyph":  imports + "@example f() == \"no\"\nfn f() -> unknown {\n" + body + "\n}\n",
			"other.glyph": "module other\nimport std/store\npub fn wrong() -> number { return \"a\" }\npub const COUNT = store.create(0)\n",
		})
		assertCounts(t, report, 0, 0, 1)
		if len(report.Diagnostics) != 1 || !strings.Contains(report.Diagnostics[0].Message, reason) {
			t.Errorf("%s: got %+v, want the reason %q", body, report.Diagnostics, reason)
		}
	}
}

func TestExamplesThatShareMutatedStateAreNotRun(t *testing.T) {
	annotations := []string{"@example grow(LOG) == 1\n", "@example LOG.length == 1\n", "@example LIMIT == 1\n"}
	for first := range annotations {
		assertCounts(t, runCheck(t, files{"main.glyph": "module main\nconst LOG: Array<number> = []\nconst LIMIT = 1\n" +
			strings.Join(annotations[first:], "") + strings.Join(annotations[:first], "") +
			"fn grow(xs: Array<number>) -> number {\n  mut xs.push(1)\n  return xs.length\n}\n"}), 1, 0, 2)
	}
}

var nonTerminatingBodies = map[string]string{
	"loop":      "loop {}\nreturn 0",
	"recursion": "return f() + 1",
	"defer":     "defer f()\nreturn f()",
	"string":    "let s = \"a\"\nloop { mut s = s + s }\nreturn 0",
	"array":     "let xs = [1]\nloop { mut xs = [...xs, ...xs] }\nreturn 0",
	"bigint":    "let n = 3n\nloop { mut n = n * n }\nreturn 0",
	"closures":  "let g = fn() -> number { 0 }\nloop {\nlet h = g\nmut g = fn() -> number { h() }\n}\nreturn 0",
	"repeat":    "return string.repeat(\"ab\", 1e15).length",
	"range":     "return array.range(1e15).length",
	"equality":  "let a: Array<unknown> = []\nlet b: Array<unknown> = []\nloop {\nmut a = [a, a]\nmut b = [b, b]\nassert(a == b)\n}\nreturn 0",
	"regex":     "let s = string.repeat(\"a\", 1000)\nloop { let _ = regex.matches(\"(a|aa){1,200}b\", s) }\nreturn 0",
}

func newNonTerminatingProgram(body string, copies int) files {
	return files{"main.glyph": "module main\nimport std/array\nimport std/regex\nimport std/string\n" +
		strings.Repeat("@example f() == 0\n", copies) + fmt.Sprintf("@example 1 + 1 == 2\nfn f() -> number {\n%s\n}\n", body)}
}

func TestNonTerminatingExamplesStopAtTheirBudget(t *testing.T) {
	for name, body := range nonTerminatingBodies {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			report := runCheck(t, newNonTerminatingProgram(body, 200))
			assertCounts(t, report, 1, 0, 200)
			if message := report.Diagnostics[0].Message; !strings.Contains(message, "exceeded the") || !strings.HasSuffix(message, "and 150 more") {
				t.Error(message)
			}
		})
	}
}

func BenchmarkNonTerminatingExamples(b *testing.B) {
	for name, body := range nonTerminatingBodies {
		b.Run(name, func(b *testing.B) {
			for b.Loop() {
				runCheck(b, newNonTerminatingProgram(body, 500))
			}
		})
	}
}

// FuzzExample checks that no @example crashes the interpreter.
func FuzzExample(f *testing.F) {
	for _, expression := range []string{
		`"aé😀".slice(1, -1).padEnd(9, "xy").split("").join("$&") == "a".replaceAll("", "$'")`,
		`array.sort([3, 1], fn(a: number, b: number) -> number { a - b }).flat(2).at(-1) == 1n << 3n`,
		`regex.split("[\\s,](a|b){2}", "a,ab") == json.parse<Array<int>>("[1, {\"a\": \"\\ud83d\"}]")`,
		`match { a: Some([1]) } { { a: Some([x, ...y]) } => x, is string => 2, else => 1.5.toFixed(1), }`,
	} {
		f.Add(expression)
	}
	f.Fuzz(func(t *testing.T, expression string) {
		runCheck(t, files{"main.glyph": imports + "@example " + expression + "\nconst A = 1\n"})
	})
}
