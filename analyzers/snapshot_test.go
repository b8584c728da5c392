package analyzers_test

import (
	"flag"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"
	"golang.org/x/tools/go/analysis"

	"github.com/surelint/surelint/analyzers"
	"github.com/surelint/surelint/analyzers/ruletest"
	"github.com/surelint/surelint/driver"
	"github.com/surelint/surelint/driver/cli"
)

var update = flag.Bool("update", false, "rewrite the snapshots of diagnostics")

func TestMain(m *testing.M) {
	testscript.Main(m, map[string]func(){"surelint": func() { cli.Main(analyzers.All()...) }})
}

// TestSnapshots covers every rule's examples and every family's cases. Its
// subtests are rules/CODE, since/CODE and FAMILY/testdata/CASE.
func TestSnapshots(t *testing.T) {
	snapshots := ruletest.Snapshots{Update: *update}
	t.Run("rules", func(t *testing.T) {
		var all []*analysis.Analyzer
		for _, entry := range listRules(t) {
			all = append(all, entry.Analyzer)
		}
		snapshots.Examples(t, "testdata/examples", all...)
	})
	t.Run("since", func(t *testing.T) {
		testscript.Run(t, testscript.Params{Dir: "testdata/since", UpdateScripts: *update})
	})
	var dirs []string
	for _, path := range findFiles(t, ".", ".txtar") {
		// The cases of the rule API are for rules that only its own tests define.
		if !strings.HasPrefix(filepath.ToSlash(path), "rule/") {
			dirs = append(dirs, filepath.Dir(path))
		}
	}
	slices.Sort(dirs)
	for _, dir := range slices.Compact(dirs) {
		t.Run(filepath.ToSlash(dir), func(t *testing.T) { snapshots.Cases(t, dir, analyzers.All()...) })
	}
}

func TestEveryRuleHasASnapshot(t *testing.T) {
	codePattern := regexp.MustCompile(`(?m)(?:^\S.*?: (?:error|warning) |"code": ?")(\w+)`)
	covered := map[string]bool{}
	for _, path := range append(findFiles(t, ".", ".snap"), findFiles(t, "testdata/since", ".txt")...) {
		data, err := os.ReadFile(path)
		if err != nil {
			t.Fatal(err)
		}
		for _, match := range codePattern.FindAllStringSubmatch(string(data), -1) {
			covered[match[1]] = true
		}
	}
	for _, entry := range listRules(t) {
		if !covered[entry.Code] {
			t.Errorf("no snapshot has a diagnostic of %s; add an example or a case, and run TestSnapshots with -update", entry.Code)
		}
	}
}

// listRules returns the built-in rules, including those that the driver adds.
func listRules(t *testing.T) []*driver.Entry {
	engine, err := driver.New(driver.Options{Analyzers: analyzers.All(), Dir: t.TempDir(), NoCache: true})
	if err != nil {
		t.Fatal(err)
	}
	return engine.Rules()
}

func findFiles(t *testing.T, root, extension string) (paths []string) {
	err := filepath.WalkDir(root, func(path string, _ fs.DirEntry, err error) error {
		if filepath.Ext(path) == extension {
			paths = append(paths, path)
		}
		return err
	})
	if err != nil {
		t.Fatal(err)
	}
	return paths
}
