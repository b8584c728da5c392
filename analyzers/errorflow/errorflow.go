// Package errorflow follows errors along the paths of a function, and reports
// where one is lost, confused with another, or tested too late.
//
// Deliberate code often resembles these bugs, so each rule reports only the
// forms that were mostly bugs in real projects. No fix is exact.
package errorflow

import "golang.org/x/tools/go/analysis"

// Rules are the family's analyzers.
var Rules = []*analysis.Analyzer{UnreadError, NilReturn, WrongError, UncheckedResult, MissingReturn, IteratorError, WrappedError, DeadStore}
