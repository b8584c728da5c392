package bundle_test

import (
	"maps"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"

	"golang.org/x/tools/go/analysis"
	"golang.org/x/tools/go/analysis/passes/buildssa"

	"github.com/surelint/surelint/driver"
	"github.com/surelint/surelint/driver/internal/metadata"
)

// versions has the texts that each file may have. Most differ only in a body, and so in facts alone.
var versions = map[string][]string{
	"go.mod":             {"module example.com/m\ngo 1.27\nrequire example.org/dep v1.0.0\n"},
	"vendor/modules.txt": {"# example.org/dep v1.0.0\n## explicit; go 1.27\nexample.org/dep\n"},
	"vendor/example.org/dep/dep.go": {
		"package dep\ntype E struct{}\nfunc (*E) Error() string { return `` }\nfunc Try() error { return try() }\nfunc try() error { return nil }\nfunc Twice(n int) int { return 2 * n }\n",
		"package dep\ntype E struct{}\nfunc (*E) Error() string { return `` }\nfunc Try() error { return try() }\nfunc try() error { var e *E; return e }\nfunc Twice(n int) int { println(); return n }\n",
		"package dep\ntype E struct{}\nfunc (*E) Error() string { return `` }\n// Deprecated: gone.\nfunc Try() error { return nil }\nfunc Twice(n int) int { return n + n }\n",
	},
	"low/low.go": {
		"package low\nimport \"example.org/dep\"\nfunc Try() error { println(); return dep.Try() }\nfunc Twice(n int) int { return dep.Twice(n) }\nfunc Pairs(s ...int) {}\n",
		"package low\nfunc Try() error { return nil }\nfunc Twice(n int) int { return n << 1 }\nfunc Pairs(s ...int) { if len(s)%2 != 0 { panic(1) } }\nfunc unused() {}\n",
		"package low\nfunc Try() error { return nil }\n// Deprecated: gone.\nfunc Twice(n int) int { println(); return n }\nfunc Pairs(s ...int) {}\n",
	},
	"low/low_test.go": {
		"package low\n",
		"package low\nimport _ \"example.com/m/side\"\nvar _ = Try\n",
		"package low\nvar _ int = ``\n",
	},
	"side/side.go":      {"package side\nfunc Half(n int) int { return n / 2 }\n", "package side\nfunc Half(n int) int { println(); return n }\n"},
	"side/side_test.go": {"package side\n", "package side\nimport \"example.com/m/low\"\nfunc init() { low.Twice(1); low.Pairs(1) }\n"},
	"mid/mid.go": {
		"package mid\nimport \"example.com/m/low\"\nfunc Try() error { println(); return low.Try() }\nfunc Twice(n int) int { return low.Twice(n) }\nfunc Pairs(s ...int) { low.Pairs(s...) }\nvar MyUrl int\n",
		"package mid\nimport \"example.org/dep\"\nfunc Try() error { println(); return dep.Try() }\nfunc Twice(n int) int { return n + 1 }\nfunc Pairs(s ...int) {}\nvar MyUrl int\n",
	},
	"top/top.go":       {"package top\nimport (\"example.com/m/mid\"; \"example.com/m/side\")\nfunc F() bool {\nmid.Twice(1)\nside.Half(1)\nmid.Pairs(1)\nreturn mid.Try() == nil\n}\n"},
	"staticcheck.conf": {"", "initialisms = []\n"},
}

func writeFile(t *testing.T, dir, name, text string) {
	t.Helper()
	path := filepath.Join(dir, name)
	if err := os.MkdirAll(filepath.Dir(path), 0o755); err != nil {
		t.Fatal(err)
	}
	if err := os.WriteFile(path, []byte(text), 0o644); err != nil {
		t.Fatal(err)
	}
}

func newCheckout(t *testing.T) string {
	dir := t.TempDir()
	for name, texts := range versions {
		writeFile(t, dir, name, texts[0])
	}
	return dir
}

func TestCachedEqualsUncachedOverRandomEdits(t *testing.T) {
	t.Setenv("SURELINT_CACHE", t.TempDir())
	names := slices.DeleteFunc(slices.Sorted(maps.Keys(versions)), func(name string) bool { return len(versions[name]) == 1 })
	checkouts := []string{newCheckout(t), newCheckout(t)}
	random := rand.New(rand.NewPCG(1, 7))
	codes := map[string]bool{}
	for step := range 50 {
		dir, name := checkouts[random.IntN(2)], names[random.IntN(len(names))]
		writeFile(t, dir, name, versions[name][random.IntN(len(versions[name]))])
		options := driver.Options{Dir: dir, Select: []string{"standard", "ST1003"}}
		cached := check(t, options)
		options.NoCache = true
		assertSameLines(t, cached, check(t, options))
		if t.Failed() {
			t.Fatalf("step %d, after editing %s", step, name)
		}
		for _, line := range cached {
			codes[strings.Fields(line)[1]] = true
		}
	}
	for _, code := range []string{"SA1019", "SA4017", "SA4023", "SA5012", "ST1003", "U1000"} {
		if !codes[code] {
			t.Errorf("no edit caused %s", code)
		}
	}
}

func TestOnlyAffectedPackagesAreAnalyzed(t *testing.T) {
	t.Setenv("SURELINT_CACHE", t.TempDir())
	var mu sync.Mutex
	var analyzed []string
	recorder := &analysis.Analyzer{Name: "recorder", Doc: "records packages", Run: func(pass *analysis.Pass) (any, error) {
		mu.Lock()
		defer mu.Unlock()
		analyzed = append(analyzed, pass.Pkg.Name())
		return nil, nil
	}}
	metadata.Set(recorder, metadata.Metadata{IgnoresImportedPositions: true})
	assertAnalyzed := func(dir, expected string) {
		t.Helper()
		analyzed = nil
		check(t, driver.Options{Dir: dir, Analyzers: []*analysis.Analyzer{recorder}, Select: []string{"standard"}})
		slices.Sort(analyzed)
		if actual := strings.Join(analyzed, " "); actual != expected {
			t.Errorf("analyzed %q, expected %q", actual, expected)
		}
	}
	assertAnalyzed(newCheckout(t), "low mid side top")
	second := newCheckout(t)
	assertAnalyzed(second, "")

	// The importer reads the changed fact, but its own facts stay the same.
	writeFile(t, second, "low/low.go", strings.Replace(versions["low/low.go"][0], "func Twice", "// Deprecated: gone.\nfunc Twice", 1))
	assertAnalyzed(second, "low mid")
	// Nothing reads the new fact.
	writeFile(t, second, "mid/mid.go", strings.Replace(versions["mid/mid.go"][0], "var MyUrl", "// Deprecated: gone.\nvar MyUrl", 1))
	assertAnalyzed(second, "mid")
}

// fileCount is a package fact that test files change.
type fileCount struct{ Count int }

func (*fileCount) AFact() {}

func TestThirdPartyFactsCoverWholeDependenciesAndNoTestFile(t *testing.T) {
	t.Setenv("SURELINT_CACHE", t.TempDir())
	counter := &analysis.Analyzer{
		Name: "counter", Doc: "reports the file counts of imports",
		Requires: []*analysis.Analyzer{buildssa.Analyzer}, FactTypes: []analysis.Fact{new(fileCount)},
		Run: func(pass *analysis.Pass) (any, error) {
			if pass.Pkg.Name() == "mid" {
				for _, fact := range pass.AllPackageFacts() {
					pass.Reportf(pass.Files[0].Package, "%s has %d", fact.Package.Path(), fact.Fact.(*fileCount).Count)
				}
			}
			pass.ExportPackageFact(&fileCount{len(pass.Files)})
			return nil, nil
		},
	}
	dir := newCheckout(t)
	options := driver.Options{Dir: dir, Analyzers: []*analysis.Analyzer{counter}, Select: []string{"counter", "SA4023"}}
	assertSameLines(t, check(t, options), []string{"mid/mid.go:1 counter example.com/m/low has 1", "mid/mid.go:1 counter example.org/dep has 1"})
	writeFile(t, dir, "vendor/example.org/dep/more.go", "package dep\n")
	assertSameLines(t, check(t, options), []string{"mid/mid.go:1 counter example.com/m/low has 1", "mid/mid.go:1 counter example.org/dep has 2"})
}
