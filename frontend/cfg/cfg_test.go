package cfg_test

import (
	"sync"
	"testing"

	"golang.org/x/tools/go/analysis"

	"github.com/surelint/surelint/analyzers/rule"
	"github.com/surelint/surelint/analyzers/ruletest"
	"github.com/surelint/surelint/frontend/cfg"
	"github.com/surelint/surelint/frontend/ir"
)

// newProbe returns a rule that reports each argument of a call to `use` for which holds is true.
// It queries from several goroutines, so that the race detector covers the lazy state.
func newProbe(code, name string, holds func(*cfg.Graph, *ir.Node) bool) *analysis.Analyzer {
	return rule.New(rule.Rule{Code: code, Name: name, Title: name, Needs: cfg.Needs, Run: func(pass *rule.Pass) {
		calls := pass.Nodes(ir.Call)
		results := make([]bool, len(calls))
		var group sync.WaitGroup
		for i, call := range calls {
			if call.First.Name == "use" {
				group.Go(func() { results[i] = holds(cfg.Of(pass).GraphAt(call), call.Last) })
			}
		}
		group.Wait()
		for i, call := range calls {
			if results[i] {
				pass.Reportf(call.Span, "%s", name)
			}
		}
	}})
}

func hasState(expected cfg.NilState) func(*cfg.Graph, *ir.Node) bool {
	return func(graph *cfg.Graph, use *ir.Node) bool {
		state, _ := graph.NilState(use)
		return state == expected
	}
}

func TestCases(t *testing.T) {
	ruletest.Run(t, "testdata",
		newProbe("NIL1", "isnil", hasState(cfg.Nil)),
		newProbe("NONNIL1", "isnonnil", hasState(cfg.NonNil)),
		newProbe("DEAD1", "unreachable", func(graph *cfg.Graph, use *ir.Node) bool { return !graph.IsReachable(use.Parent) }),
		newProbe("MERGE1", "merged", func(graph *cfg.Graph, use *ir.Node) bool { return len(graph.ReachingDefinitions(use)) > 1 }),
	)
}
