package driver_test

import (
	"encoding/json"
	"flag"
	"fmt"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/surelint/surelint/analyzers/rule"
	"github.com/surelint/surelint/driver"
	"github.com/surelint/surelint/driver/diagnostic"
)

var (
	programs  = flag.Int("programs", 100, "how many programs each property test tries, in each language")
	firstSeed = flag.Int("seed", 0, "the seed of the first program")
)

func runPerLanguage(t *testing.T, test func(t *testing.T, p *project, language string)) {
	for _, language := range []string{"glyph", "go"} {
		t.Run(language, func(t *testing.T) {
			t.Parallel()
			p := newProject(t, "-- go.mod --\nmodule example.com/m\n\ngo 1.27\n")
			test(t, p, language)
		})
	}
}

func (p *project) writeFiles(files map[string]string) {
	for name, text := range files {
		p.write(name, text)
	}
}

func (g generator) generateMutatedProgram(language string) map[string]string {
	files := g.generateProgram(language)
	for range 1 + g.IntN(4) {
		g.mutate(files)
	}
	return files
}

func TestGeneratedProgramsAreClean(t *testing.T) {
	runPerLanguage(t, func(t *testing.T, p *project, language string) {
		for seed := range 20 {
			p.writeFiles(newGenerator(seed).generateProgram(language))
			p.checkAndAssert()
		}
	})
}

func TestFixProperties(t *testing.T) {
	runPerLanguage(t, func(t *testing.T, p *project, language string) {
		engine, applied := p.newEngine(), 0
		for seed := *firstSeed; seed < *firstSeed+*programs; seed++ {
			g := newGenerator(seed)
			files, variant := g.generateMutatedProgram(language), pick(g, encodingVariants...)
			for name, text := range files {
				files[name] = variant.encode(text)
			}
			n, problem := checkFix(p, engine, files)
			applied += n
			if problem != "" {
				t.Fatalf("seed %d: %s\nin %s", seed, problem, files)
			}
		}
		t.Logf("%d fixes applied", applied)
		if applied < *programs/4 {
			t.Error("too few programs had a fix for this to test much")
		}
	})
}

// checkFix tests the properties of fix on one program, and describes the first that fails.
func checkFix(p *project, engine *driver.Engine, files map[string]string) (applied int, problem string) {
	fix := func() *driver.FixResult {
		result, err := engine.Fix(p.t.Context(), driver.FixRequest{})
		p.requireNoError(err)
		return result
	}
	p.writeFiles(files)
	result := fix()
	if len(result.After.Failures) > 0 {
		return 0, result.After.Failures[0]
	}
	replayed, problem := replayFixes(p, engine, files)
	if problem != "" || len(result.Changes) == 0 && maps.Equal(replayed, files) {
		return 0, problem
	}

	if diff := result.Diff(); diff != "" {
		apply := exec.Command("git", "apply", "--whitespace=nowarn")
		apply.Dir, apply.Stdin, apply.Env = p.Dir, strings.NewReader(diff), append(os.Environ(), "GIT_CEILING_DIRECTORIES="+filepath.Dir(p.Dir))
		if output, err := apply.CombinedOutput(); err != nil {
			return 0, fmt.Sprintf("git rejects the diff: %s", output)
		}
	}
	patched := p.readFiles()
	p.writeFiles(files)
	p.requireNoError(result.Write())
	if !maps.Equal(p.readFiles(), patched) {
		return 0, "the diff is not what was written"
	}
	for name, expected := range replayed {
		got := patched[name]
		if strings.HasSuffix(name, ".go") {
			// Formatting may realign and sort around an edit, and nothing more.
			got, expected = sortWords(got), sortWords(expected)
		}
		if got != expected {
			return 0, fmt.Sprintf("more than the exact edits differs in %s:\n%s\nwant\n%s", name, patched[name], replayed[name])
		}
	}
	if again := fix(); again.Diff() != "" {
		return 0, "a second run changes more:\n" + again.Diff()
	} else if toJSON(again.After.Diagnostics) != toJSON(result.After.Diagnostics) {
		return 0, fmt.Sprintf("fix reported\n%v\nbut left\n%v", result.After.Diagnostics, again.After.Diagnostics)
	}
	return len(result.Applied), ""
}

func sortWords(text string) string {
	return strings.Join(slices.Sorted(slices.Values(strings.Fields(text))), " ")
}

// replayFixes does what a caller of check would: it makes the first exact fix shown
// and checks again. No fix may cause an error on the lines that it edits.
func replayFixes(p *project, engine *driver.Engine, files map[string]string) (fixed map[string]string, problem string) {
	fixed = maps.Clone(files)
	var last *diagnostic.Diagnostic
	errorCountBefore := 0
	for range 50 {
		report, err := engine.Check(p.t.Context(), driver.Request{Overlay: maps.Clone(fixed)})
		p.requireNoError(err)
		if last != nil && countErrorsNearFix(report, last) > errorCountBefore {
			return nil, fmt.Sprintf("the fix of %q caused an error: %v", last.Message, report.Diagnostics)
		}
		i := slices.IndexFunc(report.Diagnostics, func(d diagnostic.Diagnostic) bool { return d.ExactFix() != nil })
		if i < 0 {
			return fixed, ""
		}
		last = &report.Diagnostics[i]
		errorCountBefore = countErrorsNearFix(report, last)
		for _, edit := range slices.Backward(last.ExactFix().Edits) {
			fixed[edit.File] = fixed[edit.File][:edit.Start] + edit.Text + fixed[edit.File][edit.End:]
		}
	}
	return nil, "the exact fixes do not converge"
}

// countErrorsNearFix counts the syntax errors in a fix's file and, if it moves no line,
// the mismatch, arity and duplicate errors on its line.
func countErrorsNearFix(report *driver.Report, fixed *diagnostic.Diagnostic) (count int) {
	movesLines := slices.ContainsFunc(fixed.ExactFix().Edits, func(e diagnostic.Edit) bool {
		return strings.Contains(e.Text, "\n") || e.Col == 1 && e.Text == ""
	})
	for _, d := range report.Diagnostics {
		sameLine := d.Line == fixed.Line && !movesLines
		if d.File == fixed.File && (d.Stage == "parse" || sameLine && slices.Contains([]string{"E0204", "E0211", "E0213", "E0305", "E0100"}, d.Code)) {
			count++
		}
	}
	return count
}

func toJSON(value any) string {
	text, _ := json.Marshal(value)
	return string(text)
}

func TestEncodingVariantsGiveTheSameFindingsAndFixes(t *testing.T) {
	runPerLanguage(t, func(t *testing.T, p *project, language string) {
		engine := p.newEngine()
		for seed := *firstSeed; seed < *firstSeed+*programs/4; seed++ {
			files, expected := newGenerator(seed).generateMutatedProgram(language), ""
			for _, variant := range encodingVariants {
				for name, text := range files {
					p.write(name, variant.encode(strings.TrimRight(text, "\n")+"\n"))
				}
				result, err := engine.Fix(t.Context(), driver.FixRequest{})
				p.requireNoError(err)
				got := fmt.Sprintln(result.Applied)
				for _, d := range result.After.Diagnostics {
					// An error at the end of the file moves with that end.
					got += d.Code + " "
					if d.Stage != "parse" {
						got += fmt.Sprintln(d.File, d.Line, d.Col, d.EndLine, d.EndCol, d.Message)
					}
				}
				for _, change := range result.Changes {
					got += variant.decode(change.After)
				}
				if expected == "" {
					expected = got
				} else if got != expected {
					t.Fatalf("seed %d with %s gives\n%s\nwant\n%s", seed, variant.name, got, expected)
				}
			}
		}
	})
}

// TestCachedEqualsUncached edits a project at random, keeping each file's
// modification time, and compares a cached run and a long-lived engine with a
// run with no cache.
func TestCachedEqualsUncached(t *testing.T) {
	runPerLanguage(t, func(t *testing.T, p *project, language string) {
		g, longLived := newGenerator(*firstSeed), p.newEngine()
		uncached := &project{t, p.Options}
		uncached.NoCache = true
		original := g.generateProgram(language)
		files := maps.Clone(original)
		for step := range *programs / 2 {
			switch name := pick(g, slices.Sorted(maps.Keys(original))...); g.IntN(10) {
			case 0:
				original = g.generateProgram(language)
				files[name] = original[name]
			case 1, 2:
				files = maps.Clone(original)
			case 3:
				files[name] = strings.Replace(original[name], "1", "7", 1)
			case 4:
				p.write("rules.toml", pick(g, "", "ignore = ['E0106']", "select = ['all']", "[rules.discarded]\nstrict = true"))
			case 5:
				if len(files) == len(original) {
					delete(files, name)
					p.requireNoError(os.RemoveAll(p.path(name)))
				}
			default:
				g.mutate(files)
			}
			p.writeFiles(files)
			for name := range files {
				p.requireNoError(os.Chtimes(p.path(name), time.Unix(1e9, 0), time.Unix(1e9, 0)))
			}
			expected := uncached.check()
			kept, err := longLived.Check(t.Context(), driver.Request{})
			p.requireNoError(err)
			for name, got := range map[string]*driver.Report{"cached": p.check(), "long-lived": kept} {
				if toJSON(got) != toJSON(expected) {
					t.Fatalf("step %d: the %s run gives\n%s\nwant\n%s\nin %s", step, name, toJSON(got), toJSON(expected), files)
				}
			}
		}
	})
}

func TestBodyEditRechecksOneUnit(t *testing.T) {
	runPerLanguage(t, func(t *testing.T, p *project, language string) {
		var checked atomic.Int32
		p.Analyzers = append(p.Analyzers, rule.New(rule.Rule{Code: "COUNT1", Name: "count", Run: func(*rule.Pass) { checked.Add(1) }}))
		p.Ignore = []string{"E04"}
		p.writeFiles(newGenerator(0).generateProgram(language))
		countRechecked := func() int32 {
			p.checkAndAssert()
			return checked.Swap(0)
		}
		cold, unchanged := countRechecked(), countRechecked()
		if language == "go" {
			p.replace("model/model.go", "return nil", "println()\n\treturn nil")
		} else {
			p.replace("logic.glyph", "return array.map", "print(\"\")\n  return array.map")
		}
		if edited := countRechecked(); cold != 3 || unchanged != 0 || edited != 1 {
			t.Errorf("checked %d units cold, %d unchanged and %d after an edit", cold, unchanged, edited)
		}
	})
}

func FuzzFixGlyph(f *testing.F) { fuzzFix(f, "glyph", "logic.glyph") }

func FuzzFixGo(f *testing.F) { fuzzFix(f, "go", "logic/logic.go") }

// fuzzFix replaces one file of a generated project with any text.
func fuzzFix(f *testing.F, language, name string) {
	p := newProject(f, "-- go.mod --\nmodule example.com/m\n\ngo 1.27\n")
	files := newGenerator(0).generateProgram(language)
	p.writeFiles(files)
	for seed := range 20 {
		g, mutated := newGenerator(seed), map[string]string{name: files[name]}
		for range 3 {
			g.mutate(mutated)
		}
		f.Add(mutated[name])
	}
	p.NoCache = true
	engine := p.newEngine()
	f.Fuzz(func(t *testing.T, text string) {
		request := driver.FixRequest{Overlay: map[string]string{name: text}}
		result, err := engine.Fix(t.Context(), request)
		if err != nil {
			t.Fatal(err)
		} else if len(result.After.Failures) > 0 {
			t.Fatal(result.After.Failures)
		}
		for _, change := range result.Changes {
			request.Overlay[change.File] = change.After
		}
		if again, err := engine.Fix(t.Context(), request); err != nil {
			t.Fatal(err)
		} else if again.Diff() != "" {
			t.Fatalf("a second run changes more:\n%s", again.Diff())
		}
	})
}
