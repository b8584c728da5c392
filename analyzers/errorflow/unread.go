package errorflow

import (
	"fmt"
	"strings"

	"github.com/surelint/surelint/analyzers/rule"
	"github.com/surelint/surelint/frontend/cfg"
	"github.com/surelint/surelint/frontend/ir"
)

// findUnusedVariables returns the variables that nothing reads. E0107 reports
// those, unless a leading underscore marks them as deliberate.
func findUnusedVariables(pass *rule.Pass) map[*ir.Symbol]bool {
	unused := map[*ir.Symbol]bool{}
	for _, binding := range pass.Nodes(ir.BindingPattern) {
		if binding.Symbol != nil && binding.Symbol.Kind == ir.VarSymbol {
			unused[binding.Symbol] = true
		}
	}
	for _, use := range pass.Nodes(ir.Ident) {
		if use.Symbol.Has(ir.Local) && use.Role != ir.Target && !strings.HasPrefix(use.Name, "_") {
			delete(unused, use.Symbol)
		}
	}
	return unused
}

// formatLossSite describes where the unread value of definition is overwritten or goes out of scope.
func formatLossSite(pass *rule.Pass, graph *cfg.Graph, definition *cfg.Definition) string {
	for _, overwrite := range definition.Overwrites {
		if overwrite != definition {
			return fmt.Sprintf("%s overwrites `%s` before anything reads it", formatLine(pass, overwrite.Target), definition.Variable.Name)
		}
	}
	var exit *ir.Node
	graph.SearchNearby(definition.Target, func(step cfg.Step) bool {
		if exit == nil && step.Kind == cfg.Exit {
			exit = step.Node
		}
		return exit == nil
	})
	if exit == nil {
		return fmt.Sprintf("nothing reads `%s` afterwards", definition.Variable.Name)
	}
	return fmt.Sprintf("the function returns on %s without reading `%s`", formatLine(pass, exit), definition.Variable.Name)
}
