package typing

import (
	"strings"

	"github.com/surelint/surelint/analyzers/rule"
	"github.com/surelint/surelint/analyzers/rule/irutil"
	"github.com/surelint/surelint/frontend/ir"
)

// Compile is S0002.
var Compile = rule.New(rule.Rule{
	Code: "S0002", Name: "compile", Title: "Go type error",
	Explanation: "A Go type error that no more specific code describes, with the message of Go's type checker. " +
		"The rest of the package and its importers are still checked.",
	Help:  "Correct the code so that it compiles.",
	Stage: rule.Typecheck, Languages: ir.Go,
	Faults: []*ir.FaultKind{ir.Uncompilable, ir.Redeclared},
	Examples: []rule.Example{rule.GoExample(`package main

func sign(n int) int {
	if n < 0 {
		return -1
	}
}

func main() { println(sign(2)) }
`, "\t}\n", "\t}\n\treturn 1\n")},
	Run: func(pass *rule.Pass) {
		for fault := range pass.FaultsOf(ir.Uncompilable, ir.Redeclared) {
			pass.Report(rule.Finding{
				Span: fault.Span, Fault: fault, Message: joinLines(fault.Detail), Cause: fault.Symbol,
				Expected: irutil.FormatType(fault.Expected), Actual: irutil.FormatType(fault.Actual),
				Symbols: irutil.ListNamedSymbols(fault.Expected, fault.Actual),
			})
		}
	},
})

// joinLines joins the indented continuation lines of a go/types message.
func joinLines(detail string) string {
	lines := strings.Split(detail, "\n")
	for i, line := range lines {
		lines[i] = strings.TrimLeft(line, "\t")
	}
	return strings.Join(lines, "; ")
}
