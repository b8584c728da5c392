package examples

import (
	"fmt"

	"github.com/surelint/surelint/analyzers/rule"
	"github.com/surelint/surelint/frontend/glyph/interpreter"
	"github.com/surelint/surelint/frontend/ir"
)

// FalseExample is E0400.
var FalseExample = rule.New(rule.Rule{
	Code: "E0400", Name: "falseexample", Title: "an `@example` is false",
	Explanation: "An `@example` is a test, and is evaluated on every check: the two sides of its `==` " +
		"must be equal values, and any other expression must be `true`. One that throws is false too. " +
		"This keeps a function and its examples consistent.\n\n" +
		"There is no fix, since either the code or the example may be the wrong one.",
	Help:  "Fix the function. Change the example only if the new value is the intended one.",
	Stage: rule.Examples, Languages: ir.Glyph,
	Nodes: annotationKinds, Needs: needs,
	Examples: []rule.Example{{Language: ir.Glyph, Wrong: `module main

@example double(4) == 8
pub fn double(n: number) -> number {
  return n + 2
}
`, Corrected: `module main

@example double(4) == 8
pub fn double(n: number) -> number {
  return n * 2
}
`}},
	Run: checkFalseExamples,
})

func checkFalseExamples(pass *rule.Pass) {
	for _, result := range filterResults(pass, interpreter.Failed) {
		expression := result.Test
		if expression.Kind == ir.Block {
			continue
		}
		subject := expression
		if comparison := expression.Unparen(); comparison.Is(ir.Binary) && comparison.Name == "==" {
			subject = comparison.First
		}
		message := fmt.Sprintf("false example: %s is `%s`, not `%s`", quoteSource(pass.Unit, subject), truncate(result.Actual), truncate(result.Expected))
		if result.Reason != "" {
			message = fmt.Sprintf("example %s throws: %s", quoteSource(pass.Unit, expression), result.Reason)
		}
		pass.Report(newFailureFinding(result, expression.Parent.Span, message))
	}
}
