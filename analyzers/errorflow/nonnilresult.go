package errorflow

import (
	"fmt"
	"slices"
	"strings"

	"github.com/surelint/surelint/analyzers/rule/irutil"
	"github.com/surelint/surelint/analyzers/rule/summary"
	"github.com/surelint/surelint/frontend/cfg"
	"github.com/surelint/surelint/frontend/ir"
)

// nonNilResultFact marks a function that returns an error and other results that are
// usable even when it fails.
type nonNilResultFact struct{ Indexes []int }

func (*nonNilResultFact) AFact() {}

func (f *nonNilResultFact) String() string { return fmt.Sprint("nonNilResults", f.Indexes) }

// isNeverNil reports whether the result of call at index is usable even if the call fails.
func isNeverNil(table *summary.Table[nonNilResultFact], call *ir.Node, index int) bool {
	// The packages go/build, go/parser and go/types return what they could read.
	if call.Symbol != nil && strings.HasPrefix(call.Symbol.Module, "go/") {
		return true
	}
	fact := table.Get(call.Symbol)
	return fact != nil && slices.Contains(fact.Indexes, index)
}

var nonNilResults = summary.New("nonnilresult", summarizeNonNilResults)

func summarizeNonNilResults(table *summary.Table[nonNilResultFact], function *ir.Node) *nonNilResultFact {
	if function.Count(ir.Result) < 2 || !returnsError(function) {
		return nil
	}
	var indexes []int
	for index, result := range slices.Collect(function.Children(ir.Result)) {
		kind := result.TypeKind()
		if (kind == ir.PointerType || kind == ir.InterfaceType || kind == ir.ArrayType) && !mayReturnNil(table, function, result, index) {
			indexes = append(indexes, index)
		}
	}
	if indexes == nil {
		return nil
	}
	return &nonNilResultFact{indexes}
}

// mayReturnNil reports whether result, at index among those of function, can be
// a literal nil, a zero value or the result of a failed call.
func mayReturnNil(table *summary.Table[nonNilResultFact], function, result *ir.Node, index int) bool {
	isNilSource := func(value *ir.Node, index int) bool {
		return cfg.IsNil(value) || value.Is(ir.Call) && ir.FailureIndex(value.Type) > 0 && !isNeverNil(table, value, index)
	}
	for statement := range irutil.ListReturns(function) {
		value, variable := statement.First, result.Symbol
		if value != statement.Last {
			value = irutil.GetChild(statement, ir.Value, index).Unparen()
		}
		if isNilSource(value, index) {
			return true
		}
		use := statement
		if value.Is(ir.Ident) {
			use, variable = value, value.Symbol
		} else if value != nil {
			continue
		}
		for _, definition := range table.Flow.Graph(function).ReachingDefinitions(use) {
			if definition.Variable == variable && (definition.IsZero() || isNilSource(definition.Value, definition.ResultIndex)) {
				return true
			}
		}
	}
	return false
}
