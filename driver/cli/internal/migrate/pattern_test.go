package migrate

import (
	"math/rand/v2"
	"path"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/bmatcuk/doublestar/v4"
)

func TestConvertPathPattern(t *testing.T) {
	for pattern, expected := range map[string][]string{
		`_test\.go`:            {"*_test.go*"},
		`(.+)\.go$`:            {"*.go"},
		`^a[\\/]b/`:            {"a/b/**"},
		`^gen/`:                {"gen/**"},
		`^main\.go$`:           {"/main.go"},
		`(^|/)mocks/`:          {"**/*/mocks/**", "mocks/**"},
		`third_party$`:         nil,
		`^cmd/[^/]+/x\.go$`:    {"cmd/*/x.go"},
		`^internal/.*\.pb.go$`: {"internal/**/*.pb.go"},
	} {
		if globs, ok := convertPathPattern(pattern); !ok || !slices.Equal(globs, expected) {
			t.Errorf("%s gives %q, %v; expected %q", pattern, globs, ok, expected)
		}
	}
	for _, pattern := range []string{`(?i)mock`, `v\d+/`, `(`, `a\*b`} {
		if globs, ok := convertPathPattern(pattern); ok {
			t.Errorf("%s gives %q, but no glob is equivalent", pattern, globs)
		}
	}
}

// matchesGlob applies the path pattern rules of rules.toml.
func matchesGlob(glob, file string) bool {
	if !strings.Contains(glob, "/") {
		glob = "**/" + glob
	}
	return doublestar.MatchUnvalidated(path.Join(strings.TrimPrefix(glob, "/"), "**"), file)
}

func TestGlobsMatchTheSamePathsAsThePattern(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 0))
	pick := func(items ...string) string { return items[random.IntN(len(items))] }
	for range 2000 {
		pattern := pick("", "^")
		for range 1 + random.IntN(3) {
			pattern += pick("a", "b", "ab", "a/", "/b", "(a|b/)", ".*a", "[^/]*b", "_test")
		}
		pattern += pick("", `\.go$`, `.*\.go$`, "$")
		globs, ok := convertPathPattern(pattern)
		if !ok {
			t.Fatalf("%s is not converted", pattern)
		}
		expression := regexp.MustCompile(pattern)
		for range 20 {
			file := pick("", "a/", "b/", "ab/") + pick("", "a/", "b/", "ba/") + pick("a", "b", "ab", "a_test", "ba") + ".go"
			isMatched := slices.ContainsFunc(globs, func(glob string) bool { return matchesGlob(glob, file) })
			if isMatched != expression.MatchString(file) {
				t.Fatalf("%s became %q, whose result for %s is %v", pattern, globs, file, isMatched)
			}
		}
	}
}

func FuzzConvert(f *testing.F) {
	f.Add("version: '2'\nlinters:\n  enable: [depguard, forbidigo]\n  exclusions:\n    rules: [{path: 'a.*b', linters: [errcheck]}]\n")
	f.Add("version: 2\nlinters: {enable: [depguard], settings: {depguard: {rules: {a: {deny: [{}, 1], files: ['!$test']}}}}}")
	f.Fuzz(func(t *testing.T, text string) {
		result, err := Convert(Input{Text: text, FindPackages: func(name string) ([]string, error) { return []string{name}, nil }})
		if err != nil {
			return
		}
		if _, err := result.Format(); err != nil {
			t.Fatal(err)
		}
	})
}
