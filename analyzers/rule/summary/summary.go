// Package summary computes one fact for each Go function of the project from its
// body and the facts of its callees, and passes those facts to importers.
//
// Dependencies get no facts under any driver, so their bodies are never needed.
// A fact should exist only where it changes a diagnostic: when one changes,
// every importer is analyzed again.
package summary

import (
	"golang.org/x/tools/go/analysis"

	"github.com/surelint/surelint/analyzers/rule"
	"github.com/surelint/surelint/analyzers/rule/irutil"
	"github.com/surelint/surelint/frontend"
	"github.com/surelint/surelint/frontend/cfg"
	"github.com/surelint/surelint/frontend/ir"
)

// Table holds the facts of the functions that one unit declares or calls. It is
// read-only once its analyzer has run.
type Table[Fact any] struct {
	Flow *cfg.Flow

	facts map[*ir.Symbol]*Fact
	// pending are the declarations that have not been summarized yet.
	pending   map[*ir.Symbol]*ir.Node
	summarize func(*Table[Fact], *ir.Node) *Fact
}

// New returns the analyzer that owns the fact type. summarize returns the fact
// of a Func that has a body and is not in a test file, or nil.
// In a recursive call the callee has no fact.
func New[Fact any, Pointer interface {
	*Fact
	analysis.Fact
}](name string, summarize func(table *Table[Fact], function *ir.Node) *Fact) rule.Shared[*Table[Fact]] {
	needs := rule.Needs{
		Requires:      []*analysis.Analyzer{cfg.Analyzer, frontend.ClosedSets},
		Facts:         []analysis.Fact{Pointer(new(Fact))},
		FactLanguages: ir.Go,
	}
	return rule.NewShared(name, needs, func(pass *rule.Pass) *Table[Fact] {
		table := &Table[Fact]{Flow: cfg.Of(pass), summarize: summarize}
		if !frontend.IsInProject(pass.Analysis) {
			return table
		}
		table.facts, table.pending = map[*ir.Symbol]*Fact{}, map[*ir.Symbol]*ir.Node{}
		var imported Fact
		isImported := map[*ir.Symbol]bool{}
		for _, call := range pass.Nodes(ir.Call) {
			callee := call.Symbol
			if !callee.Has(ir.Exported) || isImported[callee] || callee.Module == pass.Path || isInterfaceMethod(callee) {
				continue
			}
			isImported[callee] = true
			if pass.ImportFact(callee, Pointer(&imported)) {
				table.facts[callee] = new(imported)
			}
		}
		for _, function := range pass.Nodes(ir.Func) {
			if function.Symbol != nil && function.Child(ir.Body) != nil && !function.Has(ir.Broken) && !irutil.IsInTestFile(pass, function) {
				table.pending[function.Symbol] = function
			}
		}
		for _, function := range pass.Nodes(ir.Func) {
			if fact := table.Get(function.Symbol); fact != nil && function.Symbol.Has(ir.Exported) {
				pass.ExportFact(function.Symbol, Pointer(fact))
			}
		}
		return table
	})
}

func isInterfaceMethod(callee *ir.Symbol) bool {
	return callee.Owner != nil && ir.KindOf(callee.Owner.Type) == ir.InterfaceType
}

// Get returns the fact of the function symbol, or nil. symbol may be nil.
func (t *Table[Fact]) Get(symbol *ir.Symbol) *Fact {
	if function := t.pending[symbol]; function != nil {
		delete(t.pending, symbol)
		t.facts[symbol] = t.summarize(t, function)
	}
	return t.facts[symbol]
}
