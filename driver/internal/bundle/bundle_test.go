package bundle_test

import (
	"flag"
	"fmt"
	"go/ast"
	"go/types"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"golang.org/x/tools/go/analysis"
	"golang.org/x/tools/go/analysis/checker"
	"golang.org/x/tools/go/analysis/passes/ctrlflow"
	"golang.org/x/tools/go/analysis/passes/printf"
	"golang.org/x/tools/go/packages"
	"golang.org/x/tools/go/types/typeutil"
	"golang.org/x/tools/txtar"
	"honnef.co/go/tools/analysis/facts/deprecated"
	"honnef.co/go/tools/analysis/facts/nilness"
	"honnef.co/go/tools/analysis/facts/purity"

	"github.com/surelint/surelint/analyzers"
	"github.com/surelint/surelint/driver"
	"github.com/surelint/surelint/driver/internal/bundle"
)

var corpus = flag.String("corpus", "../../../internal/source", "the directory whose imported facts are compared")

// factProbe reports, at each call outside test files, the facts about the callee that a check may read.
var factProbe = &analysis.Analyzer{
	Name: "probe", Doc: "reports facts",
	Requires: []*analysis.Analyzer{ctrlflow.Analyzer, printf.Analyzer, deprecated.Analyzer, nilness.Analysis, purity.Analyzer},
	Run: func(pass *analysis.Pass) (any, error) {
		for _, file := range pass.Files {
			if strings.HasSuffix(pass.Fset.File(file.FileStart).Name(), "_test.go") || ast.IsGenerated(file) {
				continue
			}
			ast.PreorderStack(file, nil, func(node ast.Node, stack []ast.Node) bool {
				if call, ok := node.(*ast.CallExpr); ok {
					_, isStatement := stack[len(stack)-1].(*ast.ExprStmt)
					if callee, ok := typeutil.Callee(pass.TypesInfo, call).(*types.Func); ok {
						pass.Reportf(call.Lparen, "%s", formatFacts(pass, callee, isStatement))
					}
				}
				return true
			})
		}
		return nil, nil
	},
}

func formatFacts(pass *analysis.Pass, callee *types.Func, isStatement bool) string {
	text := fmt.Sprintf("%s pure=%t printf=%v deprecated=%t", callee.Name(),
		pass.ResultOf[purity.Analyzer].(purity.Result)[callee] != nil,
		pass.ResultOf[printf.Analyzer].(*printf.Result).Kind(callee),
		pass.ResultOf[deprecated.Analyzer].(deprecated.Result).Objects[callee] != nil)
	if isStatement {
		return fmt.Sprint(text, " noreturn=", pass.ResultOf[ctrlflow.Analyzer].(*ctrlflow.CFGs).NoReturn(callee))
	}
	for i := range callee.Signature().Results().Len() {
		if types.IsInterface(callee.Signature().Results().At(i).Type()) {
			text += fmt.Sprint(" ", pass.ResultOf[nilness.Analysis].(*nilness.Result).Nilness(callee, i))
		}
	}
	return text
}

// check returns the diagnostics as "file:line code message", sorted.
func check(t *testing.T, options driver.Options) []string {
	t.Helper()
	options.Suites, options.Analyzers = bundle.Suites(), append(options.Analyzers, analyzers.All()...)
	engine, err := driver.New(options)
	if err != nil {
		t.Fatal(err)
	}
	report, err := engine.Check(t.Context(), driver.Request{})
	if err != nil || len(report.Failures) > 0 {
		t.Fatal(err, report)
	}
	var lines []string
	for _, d := range slices.Concat(report.Diagnostics, report.Suppressed) {
		lines = append(lines, fmt.Sprintf("%s:%d %s %s", d.File, d.Line, d.Code, d.Message))
	}
	slices.Sort(lines)
	return lines
}

// The reference is x/tools' own driver, which analyzes every dependency whole.
func TestFactsOnDemandEqualFactsOfWholePackages(t *testing.T) {
	dir, err := filepath.Abs(*corpus)
	if err != nil {
		t.Fatal(err)
	}
	actual := check(t, driver.Options{Dir: dir, Analyzers: []*analysis.Analyzer{factProbe}, Select: []string{"probe"}, NoCache: true})

	roots, err := packages.Load(&packages.Config{Mode: packages.LoadAllSyntax, Dir: dir}, "./...")
	if err != nil {
		t.Fatal(err)
	}
	graph, err := checker.Analyze([]*analysis.Analyzer{factProbe}, roots, nil)
	if err != nil {
		t.Fatal(err)
	}
	var expected []string
	for _, action := range graph.Roots {
		for _, d := range action.Diagnostics {
			position := action.Package.Fset.Position(d.Pos)
			expected = append(expected, fmt.Sprintf("%s:%d probe %s", filepath.ToSlash(position.Filename[len(dir)+1:]), position.Line, d.Message))
		}
	}
	slices.Sort(expected)
	if len(expected) < 50 {
		t.Fatalf("the reference has only %d calls", len(expected))
	}
	assertSameLines(t, actual, expected)
}

// assertSameLines compares sorted lines.
func assertSameLines(t *testing.T, actual, expected []string) {
	t.Helper()
	for _, line := range expected {
		if _, ok := slices.BinarySearch(actual, line); !ok {
			t.Errorf("missing %s", line)
		}
	}
	for _, line := range actual {
		if _, ok := slices.BinarySearch(expected, line); !ok {
			t.Errorf("unexpected %s", line)
		}
	}
}

// extract writes the archive's files to a new directory.
func extract(t *testing.T, name string) (dir string, archive *txtar.Archive) {
	t.Helper()
	archive, err := txtar.ParseFile(filepath.Join("testdata", name))
	if err != nil {
		t.Fatal(err)
	}
	files, err := txtar.FS(archive)
	dir = t.TempDir()
	if err == nil {
		err = os.CopyFS(dir, files)
	}
	if err != nil {
		t.Fatal(err)
	}
	return dir, archive
}

// A line that ends in `//! A B` must have diagnostics with the codes A and B.
func TestExpectedCodes(t *testing.T) {
	for _, name := range []string{"preconditions.txtar", "dependency-facts.txtar"} {
		t.Run(name, func(t *testing.T) {
			dir, archive := extract(t, name)
			var codes, expected, actual []string
			for _, file := range archive.Files {
				for i, line := range strings.Split(string(file.Data), "\n") {
					_, marked, _ := strings.Cut(line, "//! ")
					for code := range strings.FieldsSeq(marked) {
						codes, expected = append(codes, code), append(expected, fmt.Sprintf("%s:%d %s", file.Name, i+1, code))
					}
				}
			}
			t.Setenv("GOARCH", "386") // SA1027 reports only on 32-bit platforms.
			for _, line := range check(t, driver.Options{Dir: dir, Select: codes, NoCache: true}) {
				actual = append(actual, strings.Join(strings.Fields(line)[:2], " "))
			}
			slices.Sort(expected)
			assertSameLines(t, actual, expected)
		})
	}
}
