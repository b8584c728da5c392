// Package frontend provides the analyzer that supplies a rule with its IR.
package frontend

import (
	"reflect"

	"golang.org/x/tools/go/analysis"

	"github.com/surelint/surelint/frontend/golang"
	"github.com/surelint/surelint/frontend/ir"
)

// Analyzer is required by every rule. Its result is the pass's [*ir.Unit].
// surelint's driver supplies that result for both languages; under any other
// driver, Run lowers the Go package that the driver loaded.
var Analyzer = &analysis.Analyzer{
	Name:             "surelintir",
	Doc:              "lowers a package to surelint's typed IR",
	Requires:         []*analysis.Analyzer{ClosedSets},
	ResultType:       reflect.TypeFor[*ir.Unit](),
	RunDespiteErrors: true,
	Run:              func(pass *analysis.Pass) (any, error) { return golang.Lower(pass) },
}

// ClosedSets exports the facts behind [ir.Type.Set] in Go. It reads only
// declarations.
var ClosedSets = golang.ClosedSets

// IsInProject reports whether pass analyzes a Go package of the project. Other
// drivers also run fact analyzers on dependencies; an analyzer that exports no
// fact there reports the same under every driver. It must require [ClosedSets].
func IsInProject(pass *analysis.Pass) bool { return golang.IsInProject(pass) }
