// Package descriptors checks annotations and runtime descriptors.
package descriptors

import "golang.org/x/tools/go/analysis"

// Rules are the family's analyzers.
var Rules = []*analysis.Analyzer{Redact, Unverifiable}
