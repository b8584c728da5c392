package query

import (
	"context"
	"slices"
	"strings"

	"github.com/surelint/surelint/driver/diagnostic"
	"github.com/surelint/surelint/frontend/ir"
	"github.com/surelint/surelint/internal/plan"
	"github.com/surelint/surelint/internal/source"
)

// LocateIncompleteTypes sets the position of each [diagnostic.RootCause.IncompleteType]
// that has none. A cached result cannot hold a position in another unit, so the
// declaring units are inspected, but only if there is such a diagnostic.
func (s Scope) LocateIncompleteTypes(ctx context.Context, diagnostics []diagnostic.Diagnostic) error {
	var pending []*diagnostic.Diagnostic
	isNeeded := map[string]bool{}
	for i := range diagnostics {
		incomplete := diagnostics[i].RootCause.IncompleteType
		if module, _, isAddress := strings.Cut(incomplete.Entity, "::"); isAddress && incomplete.Position.File == "" {
			pending, isNeeded[module], isNeeded[incomplete.Entity] = append(pending, &diagnostics[i]), true, true
		}
	}
	if len(pending) == 0 {
		return nil
	}
	selectDeclaring := filterTargets(func(t *plan.Target) bool { return isNeeded[t.Path] })
	declarations, _, err := collect(ctx, s, selectDeclaring, func(v *unitContext) (found []Occurrence) {
		for _, n := range v.Nodes(ir.TypeDecl) {
			if address := n.Symbol.Address(); isNeeded[address] {
				found = append(found, Occurrence{v.locate(n.NameSpan), diagnostic.Text(address)})
			}
		}
		return found
	})
	byEntity := map[string][]Occurrence{}
	for _, declaration := range declarations {
		byEntity[string(declaration.Entity)] = append(byEntity[string(declaration.Entity)], declaration)
	}
	for _, d := range pending {
		incomplete := &d.RootCause.IncompleteType
		if candidates := byEntity[incomplete.Entity]; len(candidates) > 0 {
			// Two projects can have a module of the same name.
			nearest := slices.MaxFunc(candidates, func(a, b Occurrence) int {
				return source.CountCommonSegments(a.File, d.File) - source.CountCommonSegments(b.File, d.File)
			})
			incomplete.Position = diagnostic.Position{File: nearest.File, Line: nearest.Line, Col: nearest.Col}
		}
	}
	return err
}
