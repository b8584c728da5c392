package foreign_test

import (
	"cmp"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/surelint/surelint/analyzers"
	"github.com/surelint/surelint/analyzers/foreign"
	"github.com/surelint/surelint/analyzers/ruletest"
	"github.com/surelint/surelint/driver"
	"github.com/surelint/surelint/driver/diagnostic"
	"github.com/surelint/surelint/frontend/glyph"
)

func TestCases(t *testing.T) { ruletest.Run(t, "testdata", analyzers.All()...) }

func TestExamples(t *testing.T) { ruletest.Examples(t, foreign.Rules...) }

// sample is a line of testdata/translations.txt: `TAG INVALID ==> FIXED`, where the tag is
// exact, guess or none, ⏎ is a newline and `MODULE ++` imports from the library.
type sample struct{ tag, invalid, fixed string }

func readSamples(t *testing.T) (all []sample) {
	data, err := os.ReadFile("testdata/translations.txt")
	if err != nil {
		t.Fatal(err)
	}
	for line := range strings.Lines(string(data)) {
		tag, rest, _ := strings.Cut(strings.TrimSpace(line), " ")
		invalid, fixed, _ := strings.Cut(rest, " ==> ")
		all = append(all, sample{tag, invalid, fixed})
	}
	return all
}

const parameters = "s: string, n: number, ok: bool, xs: Array<string>, m: Record<string, int>, o: Option<int>, r: Result<int, string>, u: unknown"

// buildModule wraps a declaration, marked with ^, or a statement in a module.
func buildModule(text string) string {
	text = strings.ReplaceAll(text, "⏎", "\n")
	imports, text, found := strings.Cut(text, " ++ ")
	if !found {
		imports, text = "", imports
	} else {
		imports = "import std/" + imports + "\n\n"
	}
	if declaration, ok := strings.CutPrefix(text, "^"); ok {
		return "module main\n\n" + imports + declaration + "\n"
	}
	return "module main\n\n" + imports + "pub fn f(" + parameters + ") -> void {\n  " + text + "\n  return void\n}\n"
}

// TestEveryTranslation checks that each sample reports one error with the
// stated tag and fix, and that each table entry has a sample.
func TestEveryTranslation(t *testing.T) {
	var programs []string
	for _, s := range readSamples(t) {
		programs = append(programs, buildModule(s.invalid))
	}
	errors := checkModules(t, programs)
	untested := foreign.ListTranslations()
	for i, expected := range readSamples(t) {
		found := errors[fmt.Sprintf("m%d.glyph", i)]
		if len(found) != 1 || found[0].Code != "S0100" {
			t.Errorf("%s reports %d errors: %v", expected.invalid, len(found), listMessages(found))
			continue
		}
		tag, fixed := "none", buildModule(expected.fixed)
		if fixes := found[0].Fixes; len(fixes) > 0 {
			tag, fixed = string(fixes[0].Applicability), applyEdits(buildModule(expected.invalid), fixes[0].Edits)
		}
		if tag != expected.tag || fixed != buildModule(expected.fixed) || (tag == "exact") != (found[0].Declined == "") {
			t.Errorf("%s is %s (%s), and gives\n%s", expected.invalid, tag, found[0].Declined, fixed)
		}
		if at := slices.IndexFunc(untested, func(entry foreign.Translation) bool {
			return entry.MatchesMessage(found[0].Message) && entry.Differs == string(found[0].Declined)
		}); at >= 0 {
			untested = slices.Delete(untested, at, at+1)
		}
	}
	for _, entry := range untested {
		t.Errorf("no sample matches the entry %v", entry)
	}
}

// checkModules checks programs as the modules m0, m1 and so on, and groups the
// errors by file name.
func checkModules(t *testing.T, programs []string) map[string][]diagnostic.Diagnostic {
	dir := t.TempDir()
	for i, text := range programs {
		if err := os.WriteFile(filepath.Join(dir, fmt.Sprintf("m%d.glyph", i)), []byte(text), 0o644); err != nil {
			t.Fatal(err)
		}
	}
	engine, err := driver.New(driver.Options{Analyzers: analyzers.All(), Dir: dir, NoCache: true})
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
	errors := map[string][]diagnostic.Diagnostic{}
	for _, d := range report.Diagnostics {
		if d.Severity == diagnostic.Error {
			errors[d.File] = append(errors[d.File], d)
		}
	}
	return errors
}

func listMessages(diagnostics []diagnostic.Diagnostic) (texts []string) {
	for _, d := range diagnostics {
		texts = append(texts, d.Code+" "+d.Message)
	}
	return texts
}

func applyEdits(text string, edits []diagnostic.Edit) string {
	slices.SortStableFunc(edits, func(a, b diagnostic.Edit) int { return cmp.Compare(a.Start, b.Start) })
	for _, edit := range slices.Backward(edits) {
		text = text[:edit.Start] + edit.Text + text[edit.End:]
	}
	return text
}

// TestMutatedSamplesDoNotPanic deletes each token of each sample in turn,
// because the rewrites read trees in which any node may be missing.
func TestMutatedSamplesDoNotPanic(t *testing.T) {
	var programs []string
	for _, s := range readSamples(t) {
		for _, token := range glyph.Tokens(s.invalid) {
			programs = append(programs, buildModule(s.invalid[:token.Start]+s.invalid[token.End:]), buildModule(s.invalid[:token.End]))
		}
	}
	if len(checkModules(t, programs)) < len(programs)/2 {
		t.Error("most mutated samples report no error")
	}
}
