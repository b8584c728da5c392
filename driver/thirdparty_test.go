package driver_test

import (
	"errors"
	"go/types"
	"slices"
	"strings"
	"testing"

	"golang.org/x/tools/go/analysis"
	"golang.org/x/tools/go/analysis/passes/assign"
	"golang.org/x/tools/go/analysis/passes/printf"

	"github.com/surelint/surelint/analyzers/rule"
	"github.com/surelint/surelint/driver"
	"github.com/surelint/surelint/driver/diagnostic"
	"github.com/surelint/surelint/frontend/ir"
)

// newRenameRule makes a rule whose exact fix replaces the name from with the name to.
func newRenameRule(code string, kind ir.Kind, from, to string) *analysis.Analyzer {
	return rule.New(rule.Rule{Code: code, Name: strings.ToLower(code) + "rule", Run: func(pass *rule.Pass) {
		for _, n := range pass.Nodes(kind) {
			if n.Name == from {
				pass.Report(rule.Finding{Span: n.NameSpan, Message: "rename " + from, Fixes: []rule.Fix{rule.Exact("rename", rule.Replace(n.NameSpan, to))}})
			}
		}
	}})
}

var libraryAndApp = map[string]string{"go": `
-- lib/lib.go --
package lib

func Total(old, other, text int, label string) int {
	return old + text
}
-- app/app.go --
package app

import "example.com/m/lib"

var Sum = lib.Total(1, 2, 3, "")
`, "glyph": `
-- lib/lib.glyph --
module lib/lib

pub fn Total(old: number, other: number, text: number, label: string) -> number {
  return math(old, text)
}

fn math(a: number, b: number) -> number {
  return a + b
}
-- app/app.glyph --
module app/app

import lib/lib

pub const Sum = lib.Total(1, 2, 3, "")
`}

func TestUnsoundFixIsRejectedAndOthersApply(t *testing.T) {
	for language, archive := range libraryAndApp {
		for name, unsound := range map[string]*analysis.Analyzer{
			"syntax":       newRenameRule("BAD1", ir.Ident, "text", "text +* ("),
			"mismatch":     newRenameRule("BAD1", ir.Ident, "text", "label"),
			"unknown name": newRenameRule("BAD1", ir.Ident, "text", "nowhere"),
			"no effect":    newRenameRule("BAD1", ir.Ident, "text", "text"),
			"importer":     newRenameRule("BAD1", ir.Func, "Total", "Grand"),
		} {
			t.Run(language+"/"+name, func(t *testing.T) {
				p := newProject(t, archive, unsound, newRenameRule("GOOD1", ir.Ident, "old", "other"))
				p.Select = []string{"BAD", "GOOD"}
				for _, d := range p.check().Diagnostics {
					if exact := d.ExactFix() != nil; exact != (d.Code == "GOOD1") {
						t.Errorf("%s is exact: %v", d.Code, exact)
					}
				}
				expected := p.readFiles()
				file := "lib/lib." + language
				expected[file] = strings.NewReplacer("old +", "other +", "(old, text", "(other, text").Replace(expected[file])
				result := p.fix()
				if got := p.read(file); got != expected[file] || len(result.Applied) != 1 || len(result.Declined) != 1 {
					t.Fatalf("applied %v and declined %v, leaving\n%s", result.Applied, result.Declined, got)
				}
				assertContains(t, result.Declined[0].Reason, "BAD1 (bad1rule) was rejected")
			})
		}
	}
}

func TestFixWhoseRecheckFailsIsRejected(t *testing.T) {
	crashing := rule.New(rule.Rule{Code: "BAD2", Name: "crashing", Run: func(pass *rule.Pass) {
		if slices.ContainsFunc(pass.Nodes(ir.Ident), func(n *ir.Node) bool { return n.Name == "other" }) {
			panic("unexpected")
		}
	}})
	result := newProject(t, libraryAndApp["glyph"], newRenameRule("A1", ir.Ident, "old", "other"), crashing).previewFix()
	assertContains(t, result.Declined, "code that cannot be checked (analyzer crashing failed")
	if result.Diff() != "" {
		t.Errorf("would write\n%s", result.Diff())
	}
}

func TestRulesThatUndoEachOther(t *testing.T) {
	p := newProject(t, libraryAndApp["glyph"], newRenameRule("A1", ir.Ident, "old", "other"), newRenameRule("B1", ir.Ident, "other", "old"))
	result := p.previewFix()
	if result.Diff() != "" || len(result.Declined) != 1 {
		t.Fatalf("declined %v, and would write\n%s", result.Declined, result.Diff())
	}
	assertContains(t, result.Declined[0].Reason, "A1 and B1 undo each other")
}

func TestMalformedEditsAreNeverOffered(t *testing.T) {
	p := newProject(t, "-- main.glyph --\nmodule main\n\npub const NAME = \"é\"\n", rule.New(rule.Rule{Code: "BAD1", Name: "bad", Run: func(pass *rule.Pass) {
		text := pass.Nodes(ir.String)[0].Span
		for _, edits := range [][]ir.Edit{
			{rule.Delete(text), rule.Insert(text.Start+1, "x")},
			{rule.Insert(text.Start+2, "x")},
			{rule.Insert(1000, "x")},
			{rule.Replace(text, "\"\xff\"")},
		} {
			pass.Report(rule.Finding{Span: text, Message: "bad", Fixes: []rule.Fix{rule.Exact("edit", edits...)}})
		}
	}}))
	for _, d := range p.checkAndAssert("main.glyph:3 BAD1", "main.glyph:3 BAD1", "main.glyph:3 BAD1", "main.glyph:3 BAD1").Diagnostics {
		assertContains(t, d.Declined, "rejected")
		if len(d.Fixes) > 0 {
			t.Errorf("offered %v", d.Fixes)
		}
	}
}

func TestCrashIsNamedAndContained(t *testing.T) {
	shared := rule.NewShared("crashing", rule.Needs{}, func(pass *rule.Pass) int { return len(pass.Nodes(ir.Loop)[0].Name) })
	p := newProject(t, libraryAndApp["go"]+libraryAndApp["glyph"], newRenameRule("GOOD1", ir.Ident, "old", "other"),
		rule.New(rule.Rule{Code: "BAD1", Name: "dependent", Requires: []*analysis.Analyzer{shared.Analyzer}, Run: func(pass *rule.Pass) { shared.Of(pass) }}),
		&analysis.Analyzer{Name: "failing", Doc: "fails", Run: func(*analysis.Pass) (any, error) { return nil, errors.New("no") }})
	// A failure is never cached, so the second run must repeat it.
	for range 2 {
		report := p.check()
		assertContains(t, report.Failures, "analyzer crashing failed on lib/lib: panic at driver/thirdparty_test.go")
		assertContains(t, report.Failures, "analyzer failing failed on example.com/m/lib: no")
		report.Failures = nil
		p.assertDiagnostics(report, "lib/lib.glyph:4 GOOD1", "lib/lib.go:4 GOOD1")
	}
}

func TestDuplicateCodeOrNameIsRejected(t *testing.T) {
	for _, clashing := range []rule.Rule{{Code: "E0200", Name: "mine"}, {Code: "ACME1", Name: "exhaustive"}, {Code: "S0000", Name: "mine"}} {
		_, err := driver.New(newProject(t, "", rule.New(clashing)).Options)
		assertContains(t, err, "clash")
	}
}

type deprecated struct{ Reason string }

func (*deprecated) AFact() {}

// deprecationRule reports calls of functions whose body contains the string "deprecated".
var deprecationRule = rule.New(rule.Rule{Code: "FACT1", Name: "deprecation", Facts: []analysis.Fact{new(deprecated)}, Run: func(pass *rule.Pass) {
	for _, text := range pass.Nodes(ir.String) {
		if function := text.Enclosing(ir.Func); text.Name == "deprecated" && function != nil {
			pass.ExportFact(function.Symbol, &deprecated{"marked in its body"})
		}
	}
	for _, call := range pass.Nodes(ir.Call) {
		if fact := new(deprecated); pass.ImportFact(call.Symbol, fact) {
			pass.Reportf(call.Span, "deprecated: %s", fact.Reason)
		}
	}
}})

func TestFactsCrossUnitsAndCyclesAndFollowEdits(t *testing.T) {
	p := newProject(t, `
-- a.glyph --
module a
import b
pub fn first() -> string { return "deprecated" }
pub fn use_b() -> string { return b.second() }
-- b.glyph --
module b
import a
pub fn second() -> string { return "deprecated" }
pub fn use_a() -> string { return a.first() }
-- deep/deep.go --
package deep
type T struct{}
func (T) Old() string { return "deprecated" }
-- deep/a_test.go --
package deep
func (T) Extra() {}
-- mid/mid.go --
package mid
import "example.com/m/deep"
func Get() deep.T { return deep.T{} }
-- top/top.go --
package top
import "example.com/m/mid"
var S = mid.Get().Old()
`, deprecationRule)
	p.checkAndAssert("a.glyph:4 FACT1", "b.glyph:4 FACT1", "top/top.go:3 FACT1")
	p.assertDiagnostics(p.check("top", "a.glyph"), "a.glyph:4 FACT1", "top/top.go:3 FACT1")
	p.replace("a.glyph", "deprecated", "current")
	p.replace("deep/deep.go", "deprecated", "current")
	p.checkAndAssert("a.glyph:4 FACT1")
}

func TestExternalAnalyzersRunUnchanged(t *testing.T) {
	p := newProject(t, `
-- rules.toml --
[rules.namelength]
limit = 3
-- log/log.go --
package log

import "fmt"

func Say(format string, args ...any) { fmt.Printf(format, args...) }
-- a/a.go --
package a

import "example.com/m/log"

func Main(x int) {
	log.Say("%d", "text")
	x = x
}
`, printf.Analyzer, assign.Analyzer, newNameLengthAnalyzer())
	report := p.checkAndAssert("a/a.go:5 namelength", "a/a.go:6 printf", "a/a.go:7 assign")
	if fixes := report.Diagnostics[2].Fixes; len(fixes) != 1 || fixes[0].Applicability != diagnostic.Guess {
		t.Errorf("an external analyzer's fixes are %v", fixes)
	}

	p.Select = []string{"printf"}
	p.replace("a/a.go", "x = x", "x = y")
	assertContains(t, p.checkAndAssert("a/a.go:7 S0001").Diagnostics[0].Message, "did not run")
}

// newNameLengthAnalyzer returns an external analyzer with a flag.
func newNameLengthAnalyzer() *analysis.Analyzer {
	analyzer := &analysis.Analyzer{Name: "namelength", Doc: "reports long function names"}
	limit := analyzer.Flags.Int("limit", 100, "the longest name")
	analyzer.Run = func(pass *analysis.Pass) (any, error) {
		for name, object := range pass.TypesInfo.Defs {
			if _, ok := object.(*types.Func); ok && len(name.Name) > *limit {
				pass.Reportf(name.Pos(), "too long")
			}
		}
		return nil, nil
	}
	return analyzer
}

func TestOptionsArePerFile(t *testing.T) {
	p := newProject(t, `
-- rules.toml --
[rules.discarded]
allow = ["example.com/m/a::ping"]

[[override]]
paths = ["*_test.go"]
rules.discarded = { allow = ["example.com/m/a::pong"], severity = "warning" }
-- a/a.go --
package a

func ping() error { return nil }
func pong() error { return nil }
func Run() {
	ping()
	pong()
}
-- a/a_test.go --
package a

func run() {
	ping()
	pong()
}
`)
	if summary := p.checkAndAssert("a/a.go:7 E0217", "a/a_test.go:4 E0217").Summary; summary.Errors != 1 || summary.Warnings != 1 {
		t.Errorf("the summary is %+v", summary)
	}
}
