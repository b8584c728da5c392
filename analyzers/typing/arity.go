package typing

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/surelint/surelint/analyzers/rule"
	"github.com/surelint/surelint/analyzers/rule/irutil"
	"github.com/surelint/surelint/frontend/ir"
)

// Arity is E0213.
var Arity = rule.New(rule.Rule{
	Code: "E0213", Name: "arity", Title: "call has the wrong number of arguments",
	Explanation: "A call passes one argument for each parameter. A Glyph function has no optional or variadic parameters, " +
		"though a few of the library's do: a value that may be omitted is an `Option`.",
	Help:   "Pass one argument for each parameter.",
	Stage:  rule.Typecheck,
	Faults: []*ir.FaultKind{ir.ArgumentCount},
	Examples: []rule.Example{
		rule.GlyphExample(`module main

fn area(width: number, height: number) -> number {
  return width * height
}

pub const FLOOR = area(3)
`, "area(3)", "area(3, 4)"),
		rule.GoExample(`package main

func area(width, height int) int { return width * height }

func main() { println(area(3)) }
`, "area(3)", "area(3, 4)"),
	},
	Run: checkArity,
})

func checkArity(pass *rule.Pass) {
	for fault := range pass.FaultsOf(ir.ArgumentCount) {
		finding := rule.Finding{
			Span: fault.Span, Fault: fault, Cause: fault.Symbol,
			Message: joinLines(fault.Detail), Expected: irutil.FormatType(fault.Expected),
			Declined: "which argument is missing or extra is not determined",
		}
		var argumentTypes []string
		for argument := range fault.Node.Children(ir.Argument) {
			argumentTypes = append(argumentTypes, cmp.Or(irutil.FormatType(argument.Type), "?"))
		}
		finding.Actual = "(" + strings.Join(argumentTypes, ", ") + ")"
		if ir.KindOf(fault.Expected) == ir.FunctionType {
			signature := fault.Expected.Signature()
			for _, param := range signature.Params {
				finding.Symbols = append(finding.Symbols, irutil.ListNamedSymbols(param.Type)...)
			}
			if callee := fault.Node.Child(ir.Callee); finding.Message == "" && callee != nil {
				finding.Message = fmt.Sprintf("`%s` takes %s, and this call passes %d", irutil.FormatExcerpt(pass, callee), formatArity(signature), len(argumentTypes))
			}
		}
		finding.Message = cmp.Or(finding.Message, "this call has the wrong number of arguments")
		pass.Report(finding)
	}
}

// formatArity describes how many arguments signature accepts.
func formatArity(signature *ir.Signature) string {
	maxCount := len(signature.Params)
	minCount := slices.IndexFunc(signature.Params, func(param ir.FuncParam) bool { return param.Optional })
	switch {
	case signature.Variadic && minCount < 0:
		return "at least " + irutil.FormatCount(maxCount-1, "argument")
	case signature.Variadic:
		return "at least " + irutil.FormatCount(minCount, "argument")
	case minCount >= 0:
		return fmt.Sprintf("%d to %d arguments", minCount, maxCount)
	}
	return irutil.FormatCount(maxCount, "argument")
}
