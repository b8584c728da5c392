// Package cfg provides the control flow of functions in both languages: a
// control-flow graph, def-use chains and nil state.
//
// A rule lists [Analyzer] in its requirements and calls [Of]:
//
//	for graph := range cfg.Of(pass).Graphs() {
//		for _, definition := range graph.Definitions() {
//			if !definition.IsRead() { ... }
//		}
//	}
//
// A graph and its def-use chains are built on first use, once for each
// function. All methods are safe for concurrent use, and callers must not
// modify what they return.
//
// The graph does not evaluate conditions, so it contains paths that no execution
// takes. A panic has no edge: the path ends at a call that never returns.
package cfg

import (
	"iter"
	"sync"

	"golang.org/x/tools/go/analysis"

	"github.com/surelint/surelint/analyzers/rule"
	"github.com/surelint/surelint/frontend"
	"github.com/surelint/surelint/frontend/ir"
)

var prerequisite = rule.NewShared("controlflow", rule.Needs{
	Requires:      []*analysis.Analyzer{frontend.ClosedSets},
	Facts:         []analysis.Fact{new(neverReturnsFact)},
	FactLanguages: ir.Go,
}, newFlow)

// Analyzer must be in the requirements of each rule that calls [Of].
var Analyzer = prerequisite.Analyzer

// Needs is the requirements of a rule that uses only [Analyzer].
var Needs = rule.Needs{Requires: []*analysis.Analyzer{Analyzer}}

// Of returns the control flow of the unit of pass.
func Of(pass *rule.Pass) *Flow { return prerequisite.Of(pass) }

// Flow is the control flow of one unit.
type Flow struct {
	unit *ir.Unit
	// neverReturning is complete once newFlow returns.
	neverReturning map[*ir.Symbol]bool

	mu     sync.Mutex
	graphs map[*ir.Node]*Graph
}

func newFlow(pass *rule.Pass) *Flow {
	f := &Flow{unit: pass.Unit, neverReturning: map[*ir.Symbol]bool{}, graphs: map[*ir.Node]*Graph{}}
	f.findNeverReturning(pass)
	return f
}

// Graphs yields the graph of each Func and then of each Lambda. It skips those
// with no body or with a syntax error, whose paths are unknown.
func (f *Flow) Graphs() iter.Seq[*Graph] {
	return func(yield func(*Graph) bool) {
		for _, kind := range []ir.Kind{ir.Func, ir.Lambda} {
			for _, function := range f.unit.Nodes(kind) {
				if function.Child(ir.Body) != nil && !function.Has(ir.Broken) && !yield(f.Graph(function)) {
					return
				}
			}
		}
	}
}

// Graph returns the graph of function, which is a result of [EnclosingFunction].
func (f *Flow) Graph(function *ir.Node) *Graph {
	f.mu.Lock()
	defer f.mu.Unlock()
	if f.graphs[function] == nil {
		f.graphs[function] = buildGraph(f, function)
	}
	return f.graphs[function]
}

// GraphAt returns the graph that executes the statement or expression n.
func (f *Flow) GraphAt(n *ir.Node) *Graph { return f.Graph(EnclosingFunction(n)) }

// EnclosingFunction returns the innermost Func or Lambda around n. For code
// outside any function it returns the Annotation or the top-level declaration.
func EnclosingFunction(n *ir.Node) *ir.Node {
	for n.Parent != nil && n.Parent.Kind != ir.Root {
		n = n.Parent
		if n.Kind == ir.Func || n.Kind == ir.Lambda || n.Kind == ir.Annotation {
			break
		}
	}
	return n
}
