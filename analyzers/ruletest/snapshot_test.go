package ruletest_test

import (
	"flag"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/surelint/surelint/analyzers/rule"
	"github.com/surelint/surelint/analyzers/ruletest"
	"github.com/surelint/surelint/frontend/ir"
)

// Declaring -update would panic if ruletest had a flag of that name.
var (
	update  = flag.Bool("update", false, "rewrite the snapshots in -case-dir")
	caseDir = flag.String("case-dir", "", "the directory that TestAuthorsRule reads")
)

var noNumbers = rule.New(rule.Rule{
	Code: "TEST001", Name: "nonumbers", Title: "number literal", Help: "Name the number.", Languages: ir.Glyph,
	Run: func(pass *rule.Pass) {
		for _, n := range pass.Nodes(ir.Number) {
			pass.Report(rule.Finding{Span: n.Span, Message: "number literal " + n.Name})
		}
	},
})

// TestAuthorsRule is the subprocess of TestSnapshotLifecycle.
func TestAuthorsRule(t *testing.T) {
	if *caseDir == "" {
		t.Skip("-case-dir is not set")
	}
	t.Run("marks", func(t *testing.T) { ruletest.Run(t, *caseDir, noNumbers) })
	t.Run("snapshots", func(t *testing.T) { ruletest.Snapshots{Update: *update}.Cases(t, *caseDir, noNumbers) })
}

func TestSnapshotLifecycle(t *testing.T) {
	dir := t.TempDir()
	writeFile := func(name, text string) {
		if err := os.WriteFile(filepath.Join(dir, name), []byte(text), 0o644); err != nil {
			t.Fatal(err)
		}
	}
	// An empty expectedFailure means that the subtest must pass.
	runSubtest := func(name, expectedFailure string, flags ...string) {
		t.Helper()
		output, err := exec.Command(os.Args[0], append(flags, "-test.run=TestAuthorsRule/"+name, "-case-dir="+dir)...).CombinedOutput()
		if (err != nil) != (expectedFailure != "") || !strings.Contains(string(output), expectedFailure) {
			t.Fatalf("%s: expected failure %q, got %v:\n%s", name, expectedFailure, err, output)
		}
	}

	writeFile("case.txtar", "rules: TEST001\n-- main.glyph --\nmodule main\n\npub const A = 42 // want TEST001\n")
	runSubtest("marks", "")
	runSubtest("snapshots", "case.snap is missing")

	runSubtest("snapshots", "", "-update")
	data, err := os.ReadFile(filepath.Join(dir, "case.snap"))
	snapshot := string(data)
	if err != nil || !strings.HasPrefix(snapshot, "main.glyph:3:15-3:17: error TEST001: number literal 42\n  help: Name the number.\n") {
		t.Fatalf("case.snap is %q (%v)", snapshot, err)
	}
	writeFile("case.snap", strings.ReplaceAll(snapshot, "\n", "\r\n"))
	runSubtest("snapshots", "")

	writeFile("case.snap", strings.Replace(snapshot, "3:15", "3:14", 1))
	runSubtest("snapshots", "-main.glyph:3:14")

	writeFile("deleted.snap", snapshot)
	runSubtest("snapshots", "deleted.snap is obsolete")
	runSubtest("snapshots", "", "-update")
	runSubtest("snapshots", "")
}
