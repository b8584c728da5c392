package config

import (
	"path/filepath"
	"strings"
	"testing"
)

func TestGlobs(t *testing.T) {
	file := &File{dir: t.TempDir(), explicit: true}
	for _, test := range []struct{ patterns, matched, unmatched string }{
		{"gen", "gen a/gen/a.go", "general/a.go"},
		{"./gen", "gen/a.go", "a/gen/a.go"},
		{"/gen/", "gen/a.go", "a/gen/a.go"},
		{"gen/**", "gen gen/a.go", "a/gen/a.go"},
		{"./gen/...", "gen/a/a.go", "a.go"},
		{"a//b/./c", "a/b/c/a.go", "a/b/a.go"},
		{".", "a.go a/a.go", ""},
		{"../gen", "../gen/a.go", "gen/a.go"},
		{`\[id\]`, "a/[id]/a.go", "i/a.go"},
		{"gen !gen/keep/*.go", "gen/a.go gen/other", "gen gen/keep gen/keep/a.go"},
		{"** !*_test.go slow_test.go", "a.go a/slow_test.go", "a a/a_test.go"},
	} {
		globs, err := file.parseGlobs(root, strings.Fields(test.patterns))
		if err != nil {
			t.Errorf("%s: %v", test.patterns, err)
		}
		for expected, paths := range map[bool]string{true: test.matched, false: test.unmatched} {
			for path := range strings.FieldsSeq(paths) {
				if globs.match(filepath.Join(file.dir, path)) != expected {
					t.Errorf("%s on %s: expected %t", test.patterns, path, expected)
				}
			}
		}
	}
}

func TestGlobsThatCannotMatch(t *testing.T) {
	file := &File{dir: t.TempDir()}
	for _, text := range []string{"", "!a", " a", `a\b`, `a\**`, `_test\.go$`, "^gen", "a|b", "C:/a", "~/a", "../a", "a/../..", "{a", filepath.Join(file.dir, "a")} {
		if _, err := file.parseGlobs(root, []string{text}); err == nil {
			t.Errorf("%q is accepted", text)
		}
	}
}
