package analyze

import (
	"slices"

	"github.com/surelint/surelint/internal/plan"
)

// linkPrerequisites lists for each target those to analyze first: its imports
// that supply facts, and its [plan.Target.FactSource] if it can reuse that target's facts.
// A package is then type-checked once, and not once for each of its variants.
func (r *run) linkPrerequisites() {
	hasFactSources := false
	for target, unit := range r.units {
		for _, imported := range target.Imports {
			if r.suppliesFacts(imported) {
				unit.prerequisites = append(unit.prerequisites, imported)
			}
		}
		if r.canUseFactSource(target) {
			unit.factSource, hasFactSources = target.FactSource, true
		}
	}
	if !hasFactSources {
		return
	}
	// Two packages' tests may import each other's package. Some variants in such a
	// cycle must be analyzed on their own.
	for _, cycle := range plan.FindComponents(r.job.Requested, r.listPrerequisites) {
		if len(cycle) > 1 {
			r.breakCycle(cycle)
		}
	}
}

func (r *run) canUseFactSource(target *plan.Target) bool {
	source, work := target.FactSource, r.requirements.For(target, false)
	if source == nil || r.units[target].isRequested || len(work.Analyzers) == 0 {
		return false
	}
	if !source.Reported {
		return true
	}
	// Declarations alone are checked anyway, for the importers' types.
	return r.units[source].isRequested && work.Mode > plan.LoadDeclarations &&
		(len(source.Files) == len(target.Files) || !r.requirements.MayDependOnTests)
}

func (r *run) listPrerequisites(target *plan.Target) []*plan.Target {
	unit := r.units[target]
	if unit.factSource == nil {
		return unit.prerequisites
	}
	return append(slices.Clip(unit.prerequisites), unit.factSource)
}

// breakCycle keeps each fact source of the cycle's members that closes no cycle
// with those kept before it.
func (r *run) breakCycle(cycle []*plan.Target) {
	removed := map[*plan.Target]*plan.Target{}
	for _, target := range cycle {
		removed[target], r.units[target].factSource = r.units[target].factSource, nil
	}
	for _, target := range cycle {
		visited := map[*plan.Target]bool{}
		var reachesTarget func(from *plan.Target) bool
		reachesTarget = func(from *plan.Target) bool {
			if _, isMember := removed[from]; !isMember || visited[from] {
				return false
			}
			visited[from] = true
			return from == target || slices.ContainsFunc(r.listPrerequisites(from), reachesTarget)
		}
		if !reachesTarget(removed[target]) {
			r.units[target].factSource = removed[target]
		}
	}
}

// reuseFacts returns the result of the target's fact source if its facts are the target's too, and otherwise nil.
func (r *run) reuseFacts(target *plan.Target) *Result {
	source := r.units[target].factSource
	if source == nil {
		return nil
	}
	result := r.units[source].result
	// An error in a test file stops some analyzers, and a package fact may describe any file.
	if len(source.Files) > len(target.Files) && (result.IsBroken || len(result.Check.Failures) > 0 || len(result.Facts.Named("")) > 0) {
		return nil
	}
	return &Result{Facts: result.Facts}
}
