package vet_test

import (
	"go/ast"
	"log"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"golang.org/x/tools/go/analysis"
	"golang.org/x/tools/txtar"

	"github.com/surelint/surelint/analyzers"
	"github.com/surelint/surelint/analyzers/rule"
	"github.com/surelint/surelint/analyzers/ruletest"
	"github.com/surelint/surelint/driver/internal/vet"
	"github.com/surelint/surelint/frontend/ir"
)

// newRenameRule reports the function old, with a fix of the given kind.
func newRenameRule(code, old string, fix func(string, ...ir.Edit) rule.Fix) *analysis.Analyzer {
	return rule.New(rule.Rule{Code: code, Name: old, Title: "an old name", Run: func(pass *rule.Pass) {
		for _, fn := range pass.Nodes(ir.Func) {
			if fn.Name == old {
				pass.Report(rule.Finding{Span: fn.NameSpan, Message: "found " + old, Fixes: []rule.Fix{fix("rename", rule.Replace(fn.NameSpan, old+"Fixed"))}})
			}
		}
	}})
}

var externalAnalyzer = &analysis.Analyzer{Name: "plain", Doc: "an old name", Run: func(pass *analysis.Pass) (any, error) {
	for _, file := range pass.Files {
		for _, decl := range file.Decls {
			if fn, ok := decl.(*ast.FuncDecl); ok && fn.Name.Name == "plain" {
				edit := analysis.TextEdit{Pos: fn.Name.Pos(), End: fn.Name.End(), NewText: []byte("plainFixed")}
				pass.Report(analysis.Diagnostic{Pos: edit.Pos, Message: "found plain", SuggestedFixes: []analysis.SuggestedFix{{Message: "rename", TextEdits: []analysis.TextEdit{edit}}}})
			}
		}
	}
	return nil, nil
}}

// TestMain lets the test binary act as a third party's.
func TestMain(m *testing.M) {
	if vet.IsCaller(os.Args[1:]) {
		log.Fatal(vet.Serve(append(analyzers.All(), externalAnalyzer,
			newRenameRule("T1", "exact", rule.Exact), newRenameRule("T2", "guess", rule.Guess), newRenameRule("T3", "unverified", rule.ExactIfItChecks))))
	}
	m.Run()
}

const project = `
-- go.mod --
module example.com/m

go 1.27
-- light/light.go --
package light

type Color int

const (
	Red Color = iota
	Amber
	Green
)
-- main.go --
package m

import "example.com/m/light"

func Run() {
	color := light.Red
	color = color
	switch color {
	case light.Red, light.Amber:
	}
	switch color {
	case light.Red:
	default:
	}
}

func exact() {}

func guess() {}

func unverified() {}

func plain() {}
`

func runGoVet(t *testing.T, flags ...string) (output, dir string) {
	t.Helper()
	dir = t.TempDir()
	files, err := txtar.FS(txtar.Parse([]byte(project)))
	if err == nil {
		err = os.CopyFS(dir, files)
	}
	tool, toolErr := os.Executable()
	if err != nil || toolErr != nil {
		t.Fatal(err, toolErr)
	}
	command := exec.CommandContext(t.Context(), "go", append(append([]string{"vet", "-vettool=" + tool}, flags...), "./...")...)
	command.Dir = dir
	text, _ := command.CombinedOutput() // Findings fail the command.
	return string(text), dir
}

func TestFlagsChooseTheRules(t *testing.T) {
	t.Parallel()
	const missing, catchAll, selfAssigned = "main.go:8:", "main.go:13:", "self-assignment"
	for flag, expected := range map[string]map[string]bool{
		"":                  {missing: true, "found exact": true, "found plain": true, catchAll: false, selfAssigned: false},
		"-exhaustive":       {missing: true, "found exact": false},
		"-exhaustive=false": {missing: false, "found exact": true, catchAll: false},
		"-catchall":         {missing: false, catchAll: true},
		"-assign":           {missing: false, selfAssigned: true},
	} {
		output, _ := runGoVet(t, strings.Fields(flag)...)
		for text, isExpected := range expected {
			if strings.Contains(output, text) != isExpected {
				t.Errorf("go vet %s: expected %q: %v, in\n%s", flag, text, isExpected, output)
			}
		}
	}
}

func TestFixAppliesOnlyWhatIsExact(t *testing.T) {
	t.Parallel()
	output, dir := runGoVet(t, "-fix")
	text, err := os.ReadFile(filepath.Join(dir, "main.go"))
	if _, before, _ := strings.Cut(project, "-- main.go --\n"); err != nil || string(text) != strings.Replace(before, "exact", "exactFixed", 1) {
		t.Errorf("%v: %s\n%s", err, output, text)
	}
}

func TestOwnCommandsAreNotMistakenForVet(t *testing.T) {
	for _, args := range []string{"", "--version", "check", "check vet.cfg", "explain -flags"} {
		if vet.IsCaller(strings.Fields(args)) {
			t.Errorf("%q is taken for go vet", args)
		}
	}
}

func TestSuiteRunsUnderOurDriver(t *testing.T) {
	t.Parallel()
	ruletest.Run(t, "testdata", vet.Suites()["vet"]...)
}
