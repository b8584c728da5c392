// Package interpreter runs a Glyph module's examples by compiling its IR to Go
// closures.
//
// It gives a result only if that is exactly what Glyph would compute. A side
// effect, non-Glyph code, a declaration with an error, a value of the wrong
// type or an exceeded budget leaves an example not run. A function is
// compiled when it is first reached, and another module is loaded only when one
// of its declarations is needed.
//
// Examples share their module's constants, as they do in Glyph, but may not
// mutate them, so no example's result depends on another's.
package interpreter

import (
	"github.com/surelint/surelint/frontend/glyph/internal/js"
	"github.com/surelint/surelint/frontend/glyph/internal/stdlib"
	"github.com/surelint/surelint/frontend/glyph/release"
	"github.com/surelint/surelint/frontend/ir"
)

// The budgets. A step is one node of the code that is entered, or one item that the library handles.
const (
	// guaranteedSteps is the budget that every example has, regardless of the
	// others.
	guaranteedSteps = 10_000
	// sharedSteps is the additional budget that the examples of a module share.
	sharedSteps = 550_000_000
	// maxSharedStepsPerExample is the most that one example may use of
	// sharedSteps.
	maxSharedStepsPerExample = 500_000_000
)

// Outcome says whether an example passed, failed or was not run.
type Outcome uint8

// The outcomes. The zero value is never a pass.
const (
	NotRun Outcome = iota
	Passed
	Failed
)

// Result is the result of one example.
type Result struct {
	// Test is the expression of an @example, or the Block of a @run fence.
	Test    *ir.Node
	Outcome Outcome
	// Reason is a clause that says why the test was not run, or else the
	// exception that it threw.
	Reason string
	// Expected and Actual are the values that differ, and Path locates their
	// first difference.
	Expected, Actual, Path string
	// Assertion is the failed `assert`, if it is written in Test.
	Assertion *ir.Node

	readsSharedConstant bool
}

// evaluator is the state of one module's run.
type evaluator struct {
	*stdlib.Library
	unit    *ir.Unit
	modules map[string]*module
	globals map[*ir.Symbol]*global
	// refinements holds the compiled predicate of each TypeDecl.
	refinements map[*ir.Node]func(js.Value) bool
	// current is the result of the example being run.
	current *Result
	// usesLibrary is set once that example has used the standard library.
	usesLibrary bool
	// validationDepth is the number of types that a value is being checked against.
	validationDepth int
}

// Run evaluates tests, which are @example expressions and @run blocks of unit.
func Run(unit *ir.Unit, tests []*ir.Node) []Result {
	releases := release.NewRange(unit.Version)
	e := &evaluator{
		Library:     stdlib.New(releases),
		unit:        unit,
		modules:     map[string]*module{},
		globals:     map[*ir.Symbol]*global{},
		refinements: map[*ir.Node]func(js.Value) bool{},
	}
	mainModule := newModule(unit)
	e.modules[unit.Path] = mainModule
	results, remainingSteps := make([]Result, len(tests)), sharedSteps
	for i, test := range tests {
		e.current, e.usesLibrary, e.validationDepth = &results[i], false, 0
		e.current.Test = test
		stepCount, halt := e.Library.Run(guaranteedSteps+min(remainingSteps, maxSharedStepsPerExample), func() { e.runTest(test, mainModule) })
		remainingSteps = max(remainingSteps-max(stepCount-guaranteedSteps, 0), 0)
		if halt != nil {
			e.current.Reason = halt.Reason
			if halt.Thrown {
				e.current.Outcome = Failed
			}
		}
		if e.current.Outcome == Failed && e.usesLibrary && releases.IsOpen() {
			*e.current = Result{Test: test, Reason: "it fails with the standard library of Glyph " + release.Verified + ", which the project's release may have changed"}
		}
	}
	// In Glyph the aborted mutation would have happened, so the examples that
	// read a shared constant have unknown results.
	for i := range results {
		if e.SharedStateMutated && results[i].readsSharedConstant {
			results[i] = Result{Test: tests[i], Reason: js.SharedStateReason}
		}
	}
	return results
}

func (e *evaluator) runTest(test *ir.Node, m *module) {
	if m.hasError[test.Parent] {
		js.Abort("it has an error")
	}
	c := e.newCompiler(m)
	c.isTest = true
	if test.Kind == ir.Block {
		block := c.compileBody(test)
		c.runInFrame(func(f frame) js.Value {
			v, _ := block(f)
			return v
		})
	} else if c.runInFrame(c.compileAssertion(test)) == js.Bool(false) {
		e.current.Outcome = Failed
		return
	}
	e.current.Outcome = Passed
}

// compileAssertion compiles condition. If it is false, the actual and expected
// values are stored in the current result.
func (c *compiler) compileAssertion(condition *ir.Node) expression {
	e := c.evaluator
	var actualCode, expectedCode expression
	if comparison := condition.Unparen(); comparison.Is(ir.Binary) && comparison.Name == "==" {
		actualCode, expectedCode = c.compileExpr(comparison.Child(ir.Left)), c.compileExpr(comparison.Child(ir.Right))
	} else {
		actualCode, expectedCode = c.compileExpr(condition), func(frame) js.Value { return js.Bool(true) }
	}
	return func(f frame) js.Value {
		actual, expected := actualCode(f), expectedCode(f)
		equal, path := e.Compare(actual, expected)
		if !equal {
			e.current.Actual, e.current.Expected, e.current.Path = js.Format(actual), js.Format(expected), path
		}
		return js.Bool(equal)
	}
}

// compileAssertCall compiles a call of `assert` in the test's own text, so that a
// failure can show both operands.
func (c *compiler) compileAssertCall(call *ir.Node) expression {
	e, assertion := c.evaluator, c.compileAssertion(call.Child(ir.Argument))
	return func(f frame) js.Value {
		if assertion(f) == js.Bool(false) {
			e.current.Assertion = call
			e.Throw(stdlib.AssertionFailed)
		}
		return nil
	}
}
