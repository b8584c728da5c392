// Package ownership tracks owned resource handles.
//
// One shared analysis follows each `let owned` handle through the control-flow
// graph and keeps its first misuse; each rule reports one kind. The analysis is
// intraprocedural, so it skips an `owned` parameter, and a handle that is
// reassigned, consumed in a lambda or passed to a function that did not resolve.
package ownership

import "golang.org/x/tools/go/analysis"

// Rules are the family's analyzers.
var Rules = []*analysis.Analyzer{NotResource, Leak, UseAfterMove, Alias}
