package examples

import (
	"github.com/surelint/surelint/analyzers/rule"
	"github.com/surelint/surelint/frontend/ir"
)

// BadExample is E0402.
var BadExample = rule.New(rule.Rule{
	Code: "E0402", Name: "badexample", Title: "an `@example` does not parse",
	Explanation: "The text after `@example` is one Glyph expression. Text that does not parse " +
		"tests nothing, so it is an error.",
	Help:  "Write it as one expression, usually `call(arguments) == expected`.",
	Stage: rule.Examples, Languages: ir.Glyph,
	Nodes: annotationKinds, Needs: needs,
	Examples: []rule.Example{{Language: ir.Glyph, Wrong: `module main

@example double(4) gives 8
pub fn double(n: number) -> number {
  return n * 2
}
`, Corrected: `module main

@example double(4) == 8
pub fn double(n: number) -> number {
  return n * 2
}
`}},
	Run: checkBadExamples,
})

func checkBadExamples(pass *rule.Pass) {
	recordCounts(pass)
	for fault := range pass.FaultsOf(ir.UnparsableExample) {
		if fault.Node.Name == "example" {
			pass.Report(newParseFinding(fault, "the example"))
		}
	}
}

func newParseFinding(fault *ir.Fault, what string) rule.Finding {
	return rule.Finding{
		Span:        fault.Span,
		Message:     what + " does not parse: expected " + fault.Detail,
		Fault:       fault,
		Cause:       getAnnotatedSymbol(fault.Node),
		Expected:    fault.Detail,
		Constraints: []string{keepTestConstraint},
		Declined:    "the intended test cannot be determined",
	}
}

const keepTestConstraint = "fix the test's syntax; do not delete the test"
