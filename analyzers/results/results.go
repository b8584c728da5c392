// Package results checks that failures are handled or propagated.
package results

import "golang.org/x/tools/go/analysis"

// Rules are the family's analyzers.
var Rules = []*analysis.Analyzer{Discarded, TryOutside, TryOperand, TryError, TryNested, TryPosition}
