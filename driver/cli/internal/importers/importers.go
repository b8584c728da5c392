// Package importers finds the reverse dependencies in a plan.
package importers

import (
	"slices"

	"github.com/surelint/surelint/internal/plan"
)

// FindTransitive returns the reported targets that satisfy matches, or that transitively
// import one that does, in their original order.
func FindTransitive(targets []*plan.Target, matches func(*plan.Target) bool) []*plan.Target {
	importers := map[*plan.Target][]*plan.Target{}
	var pending []*plan.Target
	for _, target := range targets {
		for _, imported := range target.Imports {
			importers[imported] = append(importers[imported], target)
		}
		if matches(target) {
			pending = append(pending, target)
		}
	}
	isVisited := map[*plan.Target]bool{}
	for ; len(pending) > 0; pending = pending[1:] {
		if target := pending[0]; !isVisited[target] {
			isVisited[target], pending = true, append(pending, importers[target]...)
		}
	}
	return slices.DeleteFunc(slices.Clone(targets), func(t *plan.Target) bool { return !t.Reported || !isVisited[t] })
}
