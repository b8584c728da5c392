package golang

import (
	"golang.org/x/tools/go/analysis"

	"github.com/surelint/surelint/frontend/golang/internal/sets"
)

// IsInProject reports whether the Go package of pass is neither a dependency
// nor part of the standard library. The analyzer must require [ClosedSets].
func IsInProject(pass *analysis.Pass) bool {
	finder := pass.ResultOf[sets.Analyzer].(*sets.Finder)
	return finder != nil && finder.Origin == sets.Workspace
}
