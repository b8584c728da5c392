package driver

import (
	"slices"

	"github.com/surelint/surelint/driver/diagnostic"
	"github.com/surelint/surelint/driver/internal/discovery"
	"github.com/surelint/surelint/driver/internal/unitcheck"
	"github.com/surelint/surelint/internal/plan"
)

// findProjectDependencies returns the project's targets that the reported
// targets import, directly or not, and that have a file which no reported target
// has. The requested code does not build unless they do, so their compile errors
// are reported too.
func findProjectDependencies(targets []*plan.Target, files *discovery.Files) []*plan.Target {
	queue := listReported(targets)
	isCovered, visited := map[string]bool{}, make(map[*plan.Target]bool, len(targets))
	markCovered := func(target *plan.Target) {
		for _, file := range target.Files {
			isCovered[file] = true
		}
	}
	for _, target := range queue {
		markCovered(target)
	}
	var dependencies []*plan.Target
	for i := 0; i < len(queue); i++ {
		for _, imported := range queue[i].Imports {
			if !imported.InProject || imported.Reported || visited[imported] {
				continue
			}
			visited[imported] = true
			queue = append(queue, imported)
			if slices.ContainsFunc(imported.Files, func(file string) bool { return !isCovered[file] && !files.IsExcluded(file) }) {
				markCovered(imported)
				dependencies = append(dependencies, imported)
			}
		}
	}
	return dependencies
}

// failsBuild reports whether a finding in a file of target that was not
// requested is still reported.
func failsBuild(target *plan.Target, finding *unitcheck.Finding) bool {
	d := &finding.Diagnostic
	return d.IsCompileError && d.Severity == diagnostic.Error && !finding.IsSuppressed && (target.Reported || !finding.IsSkipNotice)
}
