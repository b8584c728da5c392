package examples

import (
	"github.com/surelint/surelint/analyzers/rule"
	"github.com/surelint/surelint/frontend/ir"
)

// BadTest is E0403.
var BadTest = rule.New(rule.Rule{
	Code: "E0403", Name: "badtest", Title: "test code does not compile",
	Explanation: "A `@run` block must parse as Glyph statements, and neither it nor an `@example` can use `?`, " +
		"since there is no function to return the `Err` from.\n\n" +
		"Any other error in a test, such as an unknown name or a wrong argument, is reported under its own code.",
	Help:  "Write the test as valid Glyph.",
	Stage: rule.Examples, Languages: ir.Glyph,
	Nodes: annotationKinds, Needs: needs,
	Examples: []rule.Example{{Language: ir.Glyph, Wrong: newRunBlockProgram("assert(half(8) == )", "n / 2"), Corrected: newRunBlockProgram("assert(half(8) == 4)", "n / 2")}},
	Run:      checkBadTests,
})

func checkBadTests(pass *rule.Pass) {
	recordCounts(pass)
	for fault := range pass.FaultsOf(ir.UnparsableExample) {
		if fault.Node.Name != "example" {
			pass.Report(newParseFinding(fault, "the `@run` block"))
		}
	}
	for _, try := range findTriesOutsideFunctions(pass.Unit) {
		pass.Report(rule.Finding{
			Span:        try.Span,
			Message:     "`?` in a test has no function to return an `Err` from",
			Help:        "Compare the whole result instead, as in `parse(text) == Ok(value)`.",
			Cause:       getAnnotatedSymbol(try.Enclosing(ir.Annotation)),
			Constraints: []string{keepTestConstraint},
			Declined:    "the test's intended behavior on `Err` cannot be determined",
		})
	}
}

// findTriesOutsideFunctions returns the `?` expressions that are in a test but
// not in a lambda.
func findTriesOutsideFunctions(unit *ir.Unit) (tries []*ir.Node) {
	for _, annotation := range unit.Nodes(ir.Annotation) {
		annotation.Walk(func(n *ir.Node) bool {
			if n.Kind == ir.Try {
				tries = append(tries, n)
			}
			return n.Kind != ir.Lambda && !annotation.Has(ir.Broken)
		})
	}
	return tries
}
