// Package components checks components and JSX directives.
package components

import "golang.org/x/tools/go/analysis"

// Rules are the family's analyzers.
var Rules = []*analysis.Analyzer{
	Parameters, Props, CaseBind, MisplacedElse, HookIndex, EffectResult, HookOrder,
}
