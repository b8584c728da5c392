// Package analyzers lists the built-in rules. Each subdirectory is a family,
// with one file and one analyzer for each code.
package analyzers

import (
	"slices"

	"golang.org/x/tools/go/analysis"

	"github.com/surelint/surelint/analyzers/components"
	"github.com/surelint/surelint/analyzers/descriptors"
	"github.com/surelint/surelint/analyzers/effects"
	"github.com/surelint/surelint/analyzers/errorflow"
	"github.com/surelint/surelint/analyzers/examples"
	"github.com/surelint/surelint/analyzers/foreign"
	"github.com/surelint/surelint/analyzers/library"
	"github.com/surelint/surelint/analyzers/match"
	"github.com/surelint/surelint/analyzers/modules"
	"github.com/surelint/surelint/analyzers/names"
	"github.com/surelint/surelint/analyzers/ownership"
	"github.com/surelint/surelint/analyzers/regression"
	"github.com/surelint/surelint/analyzers/results"
	"github.com/surelint/surelint/analyzers/syntax"
	"github.com/surelint/surelint/analyzers/typing"
	"github.com/surelint/surelint/analyzers/unused"
)

// All returns the built-in rules, in a slice that the caller may extend.
func All() []*analysis.Analyzer {
	return slices.Concat(
		components.Rules,
		descriptors.Rules,
		effects.Rules,
		errorflow.Rules,
		examples.Rules,
		foreign.Rules,
		library.Rules,
		match.Rules,
		modules.Rules,
		names.Rules,
		ownership.Rules,
		regression.Rules,
		results.Rules,
		syntax.Rules,
		typing.Rules,
		unused.Rules,
	)
}
