package results

import (
	"slices"
	"strings"

	"github.com/surelint/surelint/analyzers/rule/irutil"
	"github.com/surelint/surelint/analyzers/rule/summary"
	"github.com/surelint/surelint/frontend/cfg"
	"github.com/surelint/surelint/frontend/ir"
)

// infallibleFact marks a function that always returns a nil error.
type infallibleFact struct{}

func (*infallibleFact) AFact() {}

func (*infallibleFact) String() string { return "infallible" }

var infallibleFunctions = summary.New("infallible", func(table *summary.Table[infallibleFact], function *ir.Node) *infallibleFact {
	index := ir.FailureIndex(function.ResultType())
	if index < 0 || function.ResultType().Kind() == ir.ResultType || isStub(function) {
		return nil
	}
	// A deferred call can assign a named result after the return.
	if irutil.GetChild(function, ir.Result, index).Is(ir.Param) && irutil.GetChild(function, ir.Result, index).Symbol != nil {
		for n := range function.Preorder() {
			if n.Has(ir.Deferred) {
				return nil
			}
		}
	}
	for statement := range irutil.ListReturns(function) {
		value := statement.Last.Unparen()
		if statement.Count(ir.Value) > 1 {
			value = irutil.GetChild(statement, ir.Value, index).Unparen()
		}
		if !cfg.IsNil(value) && !(value.Is(ir.Call) && (table.Get(value.Symbol) != nil || resolveCallee(value).isInfallible())) {
			return nil
		}
	}
	return new(infallibleFact)
})

// isStub reports whether function has too little code to show that it cannot fail once it is implemented.
func isStub(function *ir.Node) bool {
	minStatements := 3
	// An interface of package io is what requires the error result of these methods.
	if slices.Contains(writeMethods, function.Name) {
		minStatements = 2
	}
	body := function.Child(ir.Body)
	if body.Last.Is(ir.Return) && body.Last.Last.Is(ir.Call) {
		return false
	}
	for n := range body.Preorder() {
		if n.Role == ir.Statement {
			minStatements--
		}
		if minStatements == 0 {
			return false
		}
	}
	return true
}

// isProvenInfallible reports whether the callee is a function of the project that always returns a nil error.
func (e *exemptions) isProvenInfallible(c callee) bool {
	return infallibleFunctions.Of(e.pass).Get(c.symbol) != nil
}

// isInfallibleTraversal reports whether the callee is named like a function that
// only returns the errors of its callback, and the callback returns none.
func (e *exemptions) isInfallibleTraversal(c callee) bool {
	if !c.startsWith("walk", "for", "foreach", "each", "visit", "range", "traverse", "do", "with") {
		return false
	}
	callback := c.call.Last.Unparen()
	if callback.Role != ir.Argument {
		return false
	}
	if origins := e.getUsage(callback).findOrigins(callback); len(origins) == 1 {
		callback = origins[0]
	}
	return callback.Is(ir.Lambda) && returnsNoError(callback)
}

// returnsNoError reports whether function has an error result, and only ever
// returns nil or a sentinel such as fs.SkipDir for it.
func returnsNoError(function *ir.Node) bool {
	index := ir.FailureIndex(function.ResultType())
	if index < 0 {
		return false
	}
	for statement := range irutil.ListReturns(function) {
		value := irutil.GetChild(statement, ir.Value, index).Unparen()
		if !cfg.IsNil(value) && !(value.Is(ir.Member) && strings.HasPrefix(value.Name, "Skip")) {
			return false
		}
	}
	return true
}
