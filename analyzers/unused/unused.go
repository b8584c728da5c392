// Package unused reports imports, bindings and statements that do nothing.
package unused

import "golang.org/x/tools/go/analysis"

// Rules are the family's analyzers.
var Rules = []*analysis.Analyzer{Import, Binding, DeadCode}
