package analyzers_test

import (
	"fmt"
	"os"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"golang.org/x/tools/go/analysis"
	"golang.org/x/tools/go/analysis/checker"
	"golang.org/x/tools/go/packages"

	"github.com/surelint/surelint/analyzers"
	"github.com/surelint/surelint/analyzers/rule"
	"github.com/surelint/surelint/frontend/ir"
)

const concurrencySource = `package shop

type Status int

const (
	Open Status = iota
	Paid
	Cancelled
)

type Order struct{ Status Status }

func (o Order) Save() error { return nil }
`

const concurrencyFunction = `
func Update%d(o Order) int {
	o.Save()
	switch o.Status {
	case Open:
		return 1
	case Paid:
		return 2
	}
	return 0
}
`

// TestConcurrentRulesUnderExternalDriver runs all rules on one unit in parallel,
// as multichecker does. Under -race it fails on any unsynchronized cache in the IR.
func TestConcurrentRulesUnderExternalDriver(t *testing.T) {
	source := concurrencySource
	for i := range 40 { // Enough declarations for NodeAt to index the root's children.
		source += fmt.Sprintf(concurrencyFunction, i)
	}
	dir := t.TempDir()
	err := os.CopyFS(dir, fstest.MapFS{
		"go.mod":  {Data: []byte("module example.com/shop\n\ngo 1.27\n")},
		"shop.go": {Data: []byte(source)},
	})
	if err != nil {
		t.Fatal(err)
	}
	loaded, err := packages.Load(&packages.Config{Mode: packages.LoadAllSyntax | packages.NeedModule, Dir: dir}, ".")
	if err != nil || packages.PrintErrors(loaded) > 0 {
		t.Fatalf("loading the package: %v", err)
	}

	all := analyzers.All()
	for i := range 8 {
		all = append(all, rule.New(rule.Rule{
			Code: fmt.Sprintf("TEST%03d", i), Name: fmt.Sprintf("readcaches%d", i), Title: "reads every cache",
			Languages: ir.Go, Run: readEveryCache,
		}))
	}
	expected := runExternalDriver(t, all, loaded, &checker.Options{Sequential: true})
	for _, code := range []string{"E0200", "E0217", "TEST007"} {
		if !slices.ContainsFunc(expected, func(line string) bool { return strings.HasPrefix(line, code) }) {
			t.Errorf("the sequential run does not report %s", code)
		}
	}
	for range 10 {
		if actual := runExternalDriver(t, all, loaded, nil); !slices.Equal(actual, expected) {
			t.Fatalf("a parallel run reports\n%s\nexpected\n%s", strings.Join(actual, "\n"), strings.Join(expected, "\n"))
		}
	}
}

// readEveryCache reports what each lazily computed accessor of the IR returns.
func readEveryCache(pass *rule.Pass) {
	for _, n := range pass.Nodes(ir.Ident) {
		values := []any{
			pass.FileAt(n.Span.Start).Lines(n.Span), pass.NodeAt(n.Span).Span,
			pass.Declaration(n.Symbol) != nil, pass.Project() != nil,
		}
		if n.Type != nil {
			values = append(values, len(n.Type.Members()), len(n.Type.Args()), n.Type.Set() != nil, n.Type.Signature() != nil, n.Type.Symbol().Address())
		}
		pass.Report(rule.Finding{Span: n.Span, Message: fmt.Sprint(values...)})
	}
}

func runExternalDriver(t *testing.T, all []*analysis.Analyzer, loaded []*packages.Package, options *checker.Options) (lines []string) {
	graph, err := checker.Analyze(all, loaded, options)
	if err != nil {
		t.Fatal(err)
	}
	for _, action := range graph.Roots {
		if action.Err != nil {
			t.Fatalf("%s: %v", action, action.Err)
		}
		for _, d := range action.Diagnostics {
			lines = append(lines, fmt.Sprintf("%s %d-%d %s", d.Category, d.Pos, d.End, d.Message))
		}
	}
	return lines
}
