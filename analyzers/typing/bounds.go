package typing

import (
	"fmt"

	"github.com/surelint/surelint/analyzers/rule"
	"github.com/surelint/surelint/analyzers/rule/irutil"
	"github.com/surelint/surelint/frontend/ir"
)

// Bounds is E0251.
var Bounds = rule.New(rule.Rule{
	Code: "E0251", Name: "bounds", Title: "type argument does not satisfy its bound",
	Explanation: "A written type argument, on a call or in a type, must be assignable to the bound of its type parameter. The key " +
		"of a `Record` must be a string or number type, or a type parameter bounded by one, and the argument of `dom.HtmlElement` an HTML tag name. An inferred type argument is " +
		"reported at the value instead, as E0211.",
	Help:  "Use a type that satisfies the bound, or loosen the bound.",
	Stage: rule.Typecheck, Languages: ir.Glyph, Since: "0.1.196",
	Faults: []*ir.FaultKind{ir.UnsatisfiedBound},
	Examples: []rule.Example{rule.GlyphExample(`module main

pub interface Priced { price: number }
pub type Cart<T: Priced> = { items: Array<T> }
pub type Coupon = { code: string }

pub type Wallet = Cart<Coupon>
`, "code: string", "code: string, price: number")},
	Run: checkBounds,
})

func checkBounds(pass *rule.Pass) {
	for fault := range pass.FaultsOf(ir.UnsatisfiedBound) {
		finding := rule.Finding{
			Span: fault.Span, Fault: fault, Cause: fault.Symbol,
			Message:  fmt.Sprintf("`%s` does not satisfy `%s`, the bound of `%s` in `%s`", fault.Actual, fault.Expected, fault.Name, fault.Symbol.Name),
			Expected: irutil.FormatType(fault.Expected), Actual: fault.Actual.String(),
			Symbols:  irutil.ListNamedSymbols(fault.Expected, fault.Actual),
			Declined: "either the type argument or the bound may be wrong",
		}
		if fault.Detail != "" {
			finding.Message = fmt.Sprintf("`%s` is not %s, which `%s` requires", fault.Actual, fault.Detail, fault.Symbol.Name)
			finding.Help = "Use " + fault.Detail + "."
		}
		pass.Report(finding)
	}
}
