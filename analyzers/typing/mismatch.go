package typing

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/surelint/surelint/analyzers/rule"
	"github.com/surelint/surelint/analyzers/rule/irutil"
	"github.com/surelint/surelint/analyzers/rule/spelling"
	"github.com/surelint/surelint/frontend/ir"
)

// Mismatch is E0204.
var Mismatch = rule.New(rule.Rule{
	Code: "E0204", Name: "mismatch", Title: "value does not have the type required here",
	Explanation: "A value that is returned, bound, assigned or stored must be assignable to the declared type. " +
		"In Glyph, declared records and unions are compared by name, interfaces and literals structurally, and `unknown` is assignable only to `unknown`. " +
		"A value whose type is not known is never reported.\n\n" +
		"No fix is exact, since either the value or the declaration may be wrong.",
	Help:  "Change the value or the declared type so that they agree.",
	Stage: rule.Typecheck, Fixes: rule.GuessFixes,
	Faults: []*ir.FaultKind{ir.TypeMismatch},
	Examples: []rule.Example{
		rule.GlyphExample(`module main

pub fn label(count: number) -> string {
  return count
}
`, "return count", `return "${count} items"`),
		rule.GoExample(`package main

func label(count int) string {
	return count
}

func main() { println(label(2)) }
`, "int) string", "int) int"),
	},
	Run: func(pass *rule.Pass) { checkMismatches(pass, ir.TypeMismatch) },
})

// maxComparisons limits the variants searched for suggestions in one unit,
// which would otherwise take quadratic time.
const maxComparisons = 1 << 18

func checkMismatches(pass *rule.Pass, kind *ir.FaultKind) {
	braces := irutil.FindRejectedBraces(pass)
	cases, compared := map[ir.Type][]string{}, 0
	for fault := range pass.FaultsOf(kind) {
		expected, actual := fault.Expected, fault.Actual
		if _, listed := cases[expected]; !listed {
			cases[expected] = irutil.ListVariantNames(expected)
		}
		finding := rule.Finding{
			Span: fault.Span, Fault: fault, Message: formatMismatch(fault),
			Expected: irutil.FormatType(expected), Actual: irutil.FormatType(actual),
			Alternatives: cases[expected],
			Cause:        cmp.Or(fault.Symbol, irutil.TypeSymbol(expected), irutil.TypeSymbol(actual)),
			Symbols:      irutil.ListNamedSymbols(expected, actual),
			Constraints:  []string{"keep the types as precise as they are: convert or check the value, and do not loosen a declaration or cast to make it compile"},
			Declined:     "either the value or the declared type may be wrong",
			SupersededBy: braces[fault.Span.End],
		}
		if len(fault.Candidates) > 0 {
			finding.Alternatives = fault.Candidates
			finding.Help = "Add " + irutil.FormatNames(fault.Candidates) + "."
		} else if fault.Detail == "" && fault.Node != nil && fault.Node.Role == ir.Callee && ir.KindOf(expected) == ir.FunctionType {
			describeCall(pass, &finding, fault.Node)
		} else {
			compared += len(finding.Alternatives)
			if fault.Node != nil && compared <= maxComparisons {
				suggestConversion(&finding, fault)
			}
		}
		pass.Report(finding)
	}
}

func formatMismatch(fault *ir.Fault) string {
	if fault.Detail != "" {
		return joinLines(fault.Detail)
	}
	message := fmt.Sprintf("expected `%s`, found `%s`", irutil.FormatType(fault.Expected), irutil.FormatType(fault.Actual))
	if fault.Expected == nil {
		message = fmt.Sprintf("a value of type `%s` cannot be used here", irutil.FormatType(fault.Actual))
	}
	if len(fault.Candidates) > 0 {
		message += ", which lacks " + irutil.FormatNames(fault.Candidates)
	}
	if fault.Kind == ir.ArgumentMismatch && fault.Symbol != nil {
		message = fmt.Sprintf("in this argument of `%s`, %s", fault.Symbol.Name, message)
	}
	return message
}

// describeCall sets the message and help for a call of a value that is not a
// function.
func describeCall(pass *rule.Pass, finding *rule.Finding, callee *ir.Node) {
	finding.Message = fmt.Sprintf("`%s` is `%s`, and only a function can be called", irutil.FormatExcerpt(pass, callee), finding.Actual)
	finding.Help = "Remove the parentheses, or call the function that was meant."
	if pass.FileAt(callee.Span.Start).EndsLine(callee.Span.End) {
		finding.Help = "A line that opens with `(` continues the one above. Bind its value with `let`, or put `return` before it."
	}
}

// suggestConversion adds help for the mismatches that have a common conversion.
func suggestConversion(finding *rule.Finding, fault *ir.Fault) {
	value, expected, actual := fault.Node, fault.Expected, fault.Actual
	wrap := func(variant string) {
		finding.Help = fmt.Sprintf("Wrap the value in `%s(...)`.", variant)
		finding.Fixes = append(finding.Fixes, rule.Guess("wrap it in `"+variant+"`", irutil.WrapNode(value, variant+"(", ")")...))
	}
	switch expectedKind, actualKind := ir.KindOf(expected), ir.KindOf(actual); {
	case value.Is(ir.String) && expectedKind == ir.StringType && finding.Alternatives != nil:
		finding.Alternatives = irutil.SortByDistance(value.Name, finding.Alternatives)
		finding.Help = "Write one of " + irutil.FormatNames(finding.Alternatives) + "."
		if near := spelling.Nearest(value.Name, finding.Alternatives); len(near) > 0 && !strings.ContainsAny(near[0].Name, "\"\\$\n\r") {
			literal := `"` + near[0].Name + `"`
			finding.Fixes = []rule.Fix{rule.Guess("write `"+literal+"`", rule.Replace(value.Span, literal))}
		}
	case actualKind == ir.FunctionType && value.Symbol.Is(ir.VariantSymbol):
		finding.Help = fmt.Sprintf("Give the variant its payload, in parentheses: `%s(...)`.", value.Name)
	case actualKind == ir.FunctionType && actual.Signature() != nil && irutil.IsAssignable(actual.Signature().Result, expected):
		finding.Help = "Call the function: this is the function itself, and not its result."
	case expectedKind == ir.OptionType && irutil.IsAssignable(actual, irutil.TypeArgument(expected, 0)):
		wrap("Some")
	case expectedKind == ir.ResultType && irutil.IsAssignable(actual, irutil.TypeArgument(expected, 0)):
		wrap("Ok")
	case expectedKind == ir.ResultType && irutil.IsAssignable(actual, irutil.TypeArgument(expected, 1)):
		wrap("Err")
	case actualKind == ir.ResultType && irutil.IsAssignable(irutil.TypeArgument(actual, 0), expected):
		finding.Help = "Unwrap the `Result` with `?` or `match`."
	case actualKind == ir.OptionType && irutil.IsAssignable(irutil.TypeArgument(actual, 0), expected):
		finding.Help = "Unwrap the `Option` with `match`, and handle `None`."
	case actualKind == ir.NullableType && irutil.IsAssignable(irutil.TypeArgument(actual, 0), expected):
		finding.Help = "Give a default with `??`, or convert it with `nullable.to_option` and `match`."
	case actualKind == ir.TopType:
		finding.Help = "Check what the value is before you use it as this type."
	}
}
