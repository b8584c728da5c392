package report

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/owenrumney/go-sarif/v3/pkg/report/v210/sarif"
	"github.com/santhosh-tekuri/jsonschema/v6"

	"github.com/surelint/surelint/analyzers/rule"
	"github.com/surelint/surelint/driver"
	"github.com/surelint/surelint/driver/diagnostic"
)

// sarifSchema extracts the schema from go-sarif's source. Its Validate method
// checks only the decoded value, and would miss unknown keys.
func sarifSchema(t *testing.T) *jsonschema.Schema {
	dir, err := exec.Command("go", "list", "-f", "{{.Dir}}", "github.com/owenrumney/go-sarif/v3/pkg/report/v210/sarif").Output()
	if err != nil {
		t.Fatal(err)
	}
	code, err := os.ReadFile(filepath.Join(strings.TrimSpace(string(dir)), "schema.go"))
	if err != nil {
		t.Fatal(err)
	}
	document, err := jsonschema.UnmarshalJSON(strings.NewReader(strings.Split(string(code), "`")[1]))
	if err != nil {
		t.Fatal(err)
	}
	compiler := jsonschema.NewCompiler()
	compiler.AssertFormat()
	if err := compiler.AddResource("sarif.json", document); err != nil {
		t.Fatal(err)
	}
	return compiler.MustCompile("sarif.json")
}

func readSARIF(t *testing.T, log string) *sarif.Run {
	read, err := sarif.FromString(log)
	if err != nil {
		t.Fatal(err)
	}
	return read.Runs[0]
}

func TestSARIF(t *testing.T) {
	fixed, read := parseMarkedSource("import «é\nb» c\n")
	fixed.File, fixed.Entity, fixed.Message = "my src/é.glyph", "main::run", "see [here](x) or {0}"
	fixed.Explain.Docs = "https://example.com/rules#e0210"
	fixed.Fixes = []diagnostic.Fix{
		{Applicability: diagnostic.Guess, Message: "Guess"},
		{Applicability: diagnostic.Exact, Message: "Delete", Edits: []diagnostic.Edit{{File: fixed.File, Line: 1, Col: 8, Len: 3, Start: fixed.Start, End: fixed.End}}},
	}
	forbidden := diagnostic.Diagnostic{Code: "TEAM001", Name: "TEAM001", Severity: diagnostic.Warning, Message: "no", File: "a:b.go", Line: 1, Col: 1, EndLine: 1, EndCol: 1}
	run := Run{
		Version: "v1.0.0", Source: read, Failures: []string{"a rule crashed"},
		Rules: []*driver.Entry{{Rule: &rule.Rule{Code: "E0210", Title: "no such member", Explanation: "Why.", Help: "How."}}},
	}

	schema := sarifSchema(t)
	var log strings.Builder
	for _, diagnostics := range [][]diagnostic.Diagnostic{nil, {fixed, forbidden}} {
		log.Reset()
		if err := PrintSARIF(&log, diagnostics, run); err != nil {
			t.Fatal(err)
		}
		document, err := jsonschema.UnmarshalJSON(strings.NewReader(log.String()))
		if err == nil {
			err = schema.Validate(document)
		}
		if err != nil {
			t.Fatalf("%v in\n%s", err, &log)
		}
	}
	for _, want := range []string{
		`"shortDescription":{"text":"no such member"}`,
		`"executionSuccessful":false`,
		`"uri":"my%20src/%C3%A9.glyph"`,
		`"uri":"./a:b.go"`,
		`"text":"see \\[here\\](x) or {{0}}"`,
		`"deletedRegion":{"startLine":1,"startColumn":8,"endLine":2,"endColumn":2}`,
	} {
		if !strings.Contains(log.String(), want) {
			t.Errorf("no %s in\n%s", want, &log)
		}
	}
	if fixes := readSARIF(t, log.String()).Results[0].Fixes; len(fixes) != 1 || *fixes[0].Description.Text != "Delete" {
		t.Errorf("the fixes are not the exact one alone:\n%s", &log)
	}
}

func TestFingerprintsSurviveMovedLines(t *testing.T) {
	fingerprints := func(text string) (first, second string) {
		d, read := parseMarkedSource(text)
		results := readSARIF(t, render(t, "sarif", read, d, d)).Results
		return results[0].PartialFingerprints["surelint/v1"], results[1].PartialFingerprints["surelint/v1"]
	}
	before, duplicate := fingerprints("«a.b»\n")
	moved, _ := fingerprints("// new\r\n\r\n  «a.b»\r\n")
	changed, _ := fingerprints("«a.c»\n")
	if before != moved || before == duplicate || before == changed {
		t.Errorf("before %s, moved %s, duplicate %s, changed %s", before, moved, duplicate, changed)
	}
}

func TestSARIFRespectsGitHubLimits(t *testing.T) {
	for _, explanation := range []string{"", strings.Repeat("é", 1024), strings.Repeat("é", 1025), "First.\n\n" + strings.Repeat("word ", 300)} {
		described := describeRule(
			&diagnostic.Diagnostic{Code: "X1", Name: strings.Repeat("n", 300)},
			&driver.Entry{Rule: &rule.Rule{Title: explanation, Explanation: explanation}},
		)
		for text, maxLength := range map[string]int{described.Name: 255, described.Short.Text: 1024, described.Full.Text: 1024} {
			if length := len([]rune(text)); length == 0 || length > maxLength {
				t.Errorf("%q has %d characters, expected 1 to %d", text, length, maxLength)
			}
		}
		if described.Help.Text == "" || !strings.Contains(described.Help.Text, strings.TrimSpace(explanation)) {
			t.Errorf("the help %q lacks the whole explanation", described.Help.Text)
		}
	}
}
