package examples

import (
	"fmt"

	"github.com/surelint/surelint/analyzers/rule"
	"github.com/surelint/surelint/frontend/glyph/interpreter"
	"github.com/surelint/surelint/frontend/ir"
)

// FailedDoc is E0401.
var FailedDoc = rule.New(rule.Rule{
	Code: "E0401", Name: "faileddoc", Title: "a `@run` block in a `@doc` fails",
	Explanation: "A fenced block tagged `glyph @run` in a `@doc` is evaluated on every check, and fails if an `assert` " +
		"is false or anything else throws. So documentation cannot drift from the code.\n\n" +
		"There is no fix, since either the code or the block may be the wrong one.",
	Help:  "Fix the function. Change the block only if the new behavior is the intended one.",
	Stage: rule.Examples, Languages: ir.Glyph,
	Nodes: annotationKinds, Needs: needs,
	Examples: []rule.Example{{Language: ir.Glyph, Wrong: newRunBlockProgram("assert(half(8) == 4)", "n - 2"), Corrected: newRunBlockProgram("assert(half(8) == 4)", "n / 2")}},
	Run:      checkFailedDocs,
})

// newRunBlockProgram returns a program whose function has one @run block.
func newRunBlockProgram(block, body string) string {
	const fence = "```"
	return `module main

@doc """
` + fence + `glyph @run
` + block + `
` + fence + `
"""
pub fn half(n: number) -> number {
  return ` + body + `
}
`
}

func checkFailedDocs(pass *rule.Pass) {
	for _, result := range filterResults(pass, interpreter.Failed) {
		if result.Test.Kind != ir.Block {
			continue
		}
		if assertion := result.Assertion; assertion != nil {
			message := fmt.Sprintf("%s fails: found `%s`, not `%s`", quoteSource(pass.Unit, assertion), truncate(result.Actual), truncate(result.Expected))
			pass.Report(newFailureFinding(result, assertion.Span, message))
		} else {
			pass.Report(newFailureFinding(result, result.Test.Span, "the `@run` block throws: "+result.Reason))
		}
	}
}
