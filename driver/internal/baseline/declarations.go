package baseline

import (
	"iter"
	"slices"
	"strings"
	"sync"

	"golang.org/x/tools/go/analysis"

	"github.com/surelint/surelint/analyzers/rule"
	"github.com/surelint/surelint/frontend/ir"
)

// Declaration is a top-level declaration of a file. An empty Name denotes the rest of the file.
type Declaration struct{ File, Name string }

// ListDeclarations yields the nodes that declare the names that a [Declaration] can have.
func ListDeclarations(unit *ir.Unit) iter.Seq[*ir.Node] {
	return func(yield func(*ir.Node) bool) {
		for _, n := range slices.Concat(unit.Nodes(ir.Func), unit.Nodes(ir.TypeDecl), unit.Nodes(ir.BindingPattern)) {
			if n.Symbol.Address() != "" && !yield(n) {
				return
			}
		}
	}
}

// NewNameCollector returns an analyzer that stores the declared names of each file in namesByPath.
func NewNameCollector() (collector *analysis.Analyzer, namesByPath map[string]map[string]bool) {
	var mu sync.Mutex
	namesByPath = map[string]map[string]bool{}
	return rule.NewShared("declarednames", rule.Needs{}, func(pass *rule.Pass) bool {
		mu.Lock()
		defer mu.Unlock()
		for _, file := range pass.Files {
			namesByPath[file.Path] = map[string]bool{}
		}
		for n := range ListDeclarations(pass.Unit) {
			namesByPath[pass.FileAt(n.Span.Start).Path][strings.Clone(n.Symbol.Path())] = true
		}
		return true
	}).Analyzer, namesByPath
}
