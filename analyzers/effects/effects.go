// Package effects checks mutation and asynchrony.
package effects

import "golang.org/x/tools/go/analysis"

// Rules are the family's analyzers.
var Rules = []*analysis.Analyzer{ConstWrite, SyncAwait, Unawaited, LostUpdate, HiddenMutation, RedundantMut}
