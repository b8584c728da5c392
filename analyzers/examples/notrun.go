package examples

import (
	"fmt"
	"strings"

	"github.com/surelint/surelint/analyzers/rule"
	"github.com/surelint/surelint/frontend/glyph/interpreter"
	"github.com/surelint/surelint/frontend/ir"
)

// NotRun is E0404.
var NotRun = rule.New(rule.Rule{
	Code: "E0404", Name: "notrun", Title: "examples were not run",
	Explanation: "Examples are evaluated without side effects and within budgets of steps, depth and memory. One that needs " +
		"a file, the network, the clock, npm or `extern_ts` code, a library function that the interpreter does not support, " +
		"more than its budget, or code that has an error is neither passed nor failed.\n\n" +
		"This warning, one for each module, names those examples so that a clean report never implies that they pass.",
	Help:  "Fix any error in the code that they call, or test a pure function instead. Otherwise only `glyph build` checks them.",
	Stage: rule.Examples, Languages: ir.Glyph, WarnsIn: ir.Glyph,
	Nodes: annotationKinds, Needs: needs,
	Examples: []rule.Example{{Language: ir.Glyph, Wrong: `module main

import std/time

@example expired(0)
pub fn expired(deadline: number) -> bool {
  return time.now() > deadline
}
`, Corrected: `module main

@example expired(0, 1)
pub fn expired(deadline: number, now: number) -> bool {
  return now > deadline
}
`}},
	Run: checkNotRun,
})

// maxListedExamples bounds the examples that one message names.
const maxListedExamples = 50

func checkNotRun(pass *rule.Pass) {
	skipped := filterResults(pass, interpreter.NotRun)
	if len(skipped) == 0 {
		return
	}
	var reasons []string
	names := map[string][]string{}
	for _, result := range skipped[:min(len(skipped), maxListedExamples)] {
		if names[result.Reason] == nil {
			reasons = append(reasons, result.Reason)
		}
		names[result.Reason] = append(names[result.Reason], describeTest(pass.Unit, result.Test))
	}
	for i, reason := range reasons {
		reasons[i] = fmt.Sprintf("%s (%s)", strings.Join(names[reason], ", "), reason)
	}
	if len(skipped) > maxListedExamples {
		reasons = append(reasons, fmt.Sprintf("and %d more", len(skipped)-maxListedExamples))
	}
	count := fmt.Sprintf("%d examples were", len(skipped))
	if len(skipped) == 1 {
		count = "1 example was"
	}
	pass.Report(rule.Finding{
		Span:        skipped[0].Test.Parent.Span,
		Message:     count + " not run: " + strings.Join(reasons, "; "),
		Constraints: []string{"keep the examples: they are unchecked, not false"},
	})
}

func describeTest(unit *ir.Unit, test *ir.Node) string {
	if test.Kind != ir.Block {
		return quoteSource(unit, test)
	}
	if symbol := getAnnotatedSymbol(test.Parent); symbol != nil {
		return "a `@run` block of `" + symbol.Name + "`"
	}
	return "a `@run` block"
}
