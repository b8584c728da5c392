package fixer

import (
	"maps"
	"slices"
	"strings"
	"testing"
)

// fakeLanguage has one statement on each line. Its rules replace words, and
// compileErrors is its compiler.
type fakeLanguage struct {
	files         map[string]string
	rules         []fakeRule
	compileErrors func(texts map[string]string) []CompileError
	checks        int
}

type fakeRule struct {
	code, from, to string
	compileError   ErrorClass
}

type fakeCheck struct {
	findings      []Finding
	compileErrors []CompileError
}

func (c *fakeCheck) Findings() []Finding           { return c.findings }
func (c *fakeCheck) CompileErrors() []CompileError { return c.compileErrors }

// findWord returns each occurrence of word.
func findWord(texts map[string]string, word string) []Site {
	var found []Site
	for _, file := range slices.Sorted(maps.Keys(texts)) {
		lineStart := 0
		for line := range strings.Lines(texts[file]) {
			at := lineStart
			for field := range strings.SplitSeq(strings.TrimSuffix(line, "\n"), " ") {
				if field == word {
					found = append(found, Site{file, file, Range{at, at + len(word)}, Range{lineStart, lineStart + len(line) - 1}})
				}
				at += len(field) + 1
			}
			lineStart += len(line)
		}
	}
	return found
}

func makeErrorsAt(texts map[string]string, word string, class ErrorClass) []CompileError {
	var compileErrors []CompileError
	for _, site := range findWord(texts, word) {
		compileErrors = append(compileErrors, CompileError{Site: site, Class: class, Name: word, Description: "an error at " + word})
	}
	return compileErrors
}

func (toy *fakeLanguage) check(edited map[string]string) (*fakeCheck, error) {
	toy.checks++
	texts := maps.Clone(toy.files)
	maps.Copy(texts, edited)
	c := &fakeCheck{}
	for _, r := range toy.rules {
		for _, site := range findWord(texts, r.from) {
			c.findings = append(c.findings, Finding{site, r.code, []Edit{{site.File, site.Range, r.to}}, r.compileError})
		}
	}
	if toy.compileErrors != nil {
		c.compileErrors = toy.compileErrors(texts)
	}
	return c, nil
}

func (toy *fakeLanguage) applyFixes(t *testing.T) (texts map[string]string, reasons []string) {
	t.Helper()
	workspace := Workspace[*fakeCheck]{
		Read:   func(file string) (string, error) { return toy.files[file], nil },
		Check:  toy.check,
		Format: func(_, _, after string) string { return after },
	}
	start, _ := toy.check(nil)
	result, err := workspace.ApplyUntilFixedPoint(start, nil)
	if err != nil {
		t.Fatal(err)
	}
	texts = maps.Clone(toy.files)
	maps.Copy(texts, result.Texts)
	return texts, slices.Compact(slices.Sorted(maps.Values(result.Rejected)))
}

func TestApplyUntilFixedPoint(t *testing.T) {
	type files = map[string]string
	has := func(texts files, word string) bool { return len(findWord(texts, word)) > 0 }
	tests := []struct {
		name     string
		toy      fakeLanguage
		expected files
		reasons  []string
	}{{
		name:     "one fix enables the next",
		toy:      fakeLanguage{files: files{"a": "one x\n"}, rules: []fakeRule{{"A", "one", "two", NoError}, {"B", "two", "three", NoError}}},
		expected: files{"a": "three x\n"},
	}, {
		name:     "of two overlapping fixes the first wins",
		toy:      fakeLanguage{files: files{"a": "one\n"}, rules: []fakeRule{{"A", "one", "left", NoError}, {"B", "one", "right", NoError}}},
		expected: files{"a": "left\n"},
	}, {
		name: "an overlapped fix is tried when the first fails",
		toy: fakeLanguage{files: files{"a": "one\n"}, rules: []fakeRule{{"A", "one", "bad", NoError}, {"B", "one", "right", NoError}},
			compileErrors: func(texts files) []CompileError { return makeErrorsAt(texts, "bad", Syntax) }},
		expected: files{"a": "right\n"},
	}, {
		name:     "a fix that leaves its finding",
		toy:      fakeLanguage{files: files{"a": "same one\n"}, rules: []fakeRule{{"A", "same", "same", NoError}, {"B", "one", "two", NoError}}},
		expected: files{"a": "same two\n"},
		reasons:  []string{"the finding is still there afterwards"},
	}, {
		name: "an invalid fix in the same statement as a valid one",
		toy: fakeLanguage{files: files{"a": "one two\n"}, rules: []fakeRule{{"A", "one", "bad", Unresolved}, {"B", "two", "fine", Unresolved}},
			compileErrors: func(texts files) []CompileError { return makeErrorsAt(texts, "bad", Mistyped) }},
		expected: files{"a": "one fine\n"},
		reasons:  []string{"the result has an error at bad"},
	}, {
		name: "a fix of a compile error that writes an unknown name",
		toy: fakeLanguage{files: files{"a": "one\n"}, rules: []fakeRule{{"A", "one", "nowhere", Unresolved}},
			compileErrors: func(texts files) []CompileError { return makeErrorsAt(texts, "nowhere", Unresolved) }},
		expected: files{"a": "one\n"},
		reasons:  []string{"the result has an error at nowhere"},
	}, {
		name: "a fix of a compile error may expose an unknown name, and an error in another statement",
		toy: fakeLanguage{files: files{"a": "typo hidden\nlater\n"}, rules: []fakeRule{{"A", "typo", "name", Unresolved}},
			compileErrors: func(texts files) []CompileError {
				if has(texts, "typo") {
					return makeErrorsAt(texts, "typo", Unresolved)
				}
				return append(makeErrorsAt(texts, "hidden", Unresolved), makeErrorsAt(texts, "later", Mistyped)...)
			}},
		expected: files{"a": "name hidden\nlater\n"},
	}, {
		name: "a fix that breaks an importer",
		toy: fakeLanguage{files: files{"a": "api\none\n", "b": "use\n"}, rules: []fakeRule{{"A", "api", "gone", NoError}, {"B", "one", "two", NoError}},
			compileErrors: func(texts files) []CompileError {
				if has(texts, "api") {
					return nil
				}
				return makeErrorsAt(texts, "use", Unresolved)
			}},
		expected: files{"a": "api\ntwo\n", "b": "use\n"},
		reasons:  []string{"the result has an error at use in b"},
	}, {
		name: "fixes that are safe alone and break the build together",
		toy: fakeLanguage{files: files{"a": "left\nright\nuse\n"}, rules: []fakeRule{{"A", "left", "l", NoError}, {"B", "right", "r", NoError}},
			compileErrors: func(texts files) []CompileError {
				if has(texts, "left") || has(texts, "right") {
					return nil
				}
				return makeErrorsAt(texts, "use", Mistyped)
			}},
		expected: files{"a": "l\nright\nuse\n"},
		reasons:  []string{"the result has an error at use"},
	}, {
		name: "rules that undo each other",
		toy: fakeLanguage{files: files{"a": "ping one\n"},
			rules: []fakeRule{{"A", "ping", "pong", NoError}, {"B", "pong", "ping", NoError}, {"C", "one", "two", NoError}}},
		expected: files{"a": "ping two\n"},
		reasons:  []string{"the fixes of A and B undo each other"},
	}, {
		name:     "rules that grow the file for ever",
		toy:      fakeLanguage{files: files{"a": "ping\n"}, rules: []fakeRule{{"A", "ping", "x pong", NoError}, {"B", "pong", "x ping", NoError}}},
		expected: files{"a": "ping\n"},
		reasons:  []string{"the fixes of A and B do not converge"},
	}}
	for _, test := range tests {
		t.Run(test.name, func(t *testing.T) {
			actual, reasons := test.toy.applyFixes(t)
			if !maps.Equal(actual, test.expected) || !slices.Equal(reasons, test.reasons) {
				t.Fatalf("got %q, rejected because %q\nexpected %q, rejected because %q", actual, reasons, test.expected, test.reasons)
			}
			test.toy.files = actual
			if again, _ := test.toy.applyFixes(t); !maps.Equal(again, actual) {
				t.Errorf("a second run gives %q", again)
			}
		})
	}
}

func TestValidFixesNeedOneCheck(t *testing.T) {
	toy := fakeLanguage{files: map[string]string{"a": strings.Repeat("one\n", 500)}, rules: []fakeRule{{"A", "one", "two", NoError}}}
	if actual, _ := toy.applyFixes(t); actual["a"] != strings.Repeat("two\n", 500) || toy.checks != 2 {
		t.Errorf("%d checks left %d words unfixed", toy.checks, strings.Count(actual["a"], "one"))
	}
}
