package typing

import (
	"fmt"

	"github.com/surelint/surelint/analyzers/rule"
	"github.com/surelint/surelint/analyzers/rule/irutil"
	"github.com/surelint/surelint/frontend/ir"
)

// FromOptional is E0267.
var FromOptional = rule.New(rule.Rule{
	Code: "E0267", Name: "fromoptional", Title: "argument of `option.from_optional` cannot be undefined",
	Explanation: "`option.from_optional` converts `undefined` to `None`, so it takes only a read of an optional field or a `?.` " +
		"chain. Any other value is always present. An optional field that holds an `Option` or a `Result` is rejected " +
		"too, because the result would nest one in another.",
	Help:  "Wrap the value in `Some`.",
	Stage: rule.Typecheck, Languages: ir.Glyph, Since: "0.1.236",
	Nodes: []ir.Kind{ir.Call},
	Examples: []rule.Example{rule.GlyphExample(`module main

import std/option { Option, from_optional }

pub type User = { name: string, nickname?: string }

pub fn alias(user: User) -> Option<string> {
  return from_optional(user.name)
}
`, "user.name", "user.nickname")},
	Run: checkFromOptional,
})

func checkFromOptional(pass *rule.Pass) {
	for _, call := range pass.Nodes(ir.Call) {
		if !isFromOptional(call) {
			continue
		}
		value := call.Child(ir.Argument)
		if irutil.IsIndeterminate(irutil.NodeType(value)) {
			continue
		}
		finding := rule.Finding{Actual: value.Type.String(), Declined: "the argument or the conversion may be wrong"}
		switch excerpt := irutil.FormatExcerpt(pass, value); {
		case !irutil.MayBeUndefined(value):
			finding.Message = fmt.Sprintf("`%s` is not an optional field or a `?.` chain, so it is never undefined", excerpt)
			if value.TypeKind() == ir.NullableType {
				finding.Help = "Convert a `Nullable` with `nullable.to_option`."
			}
		case isOptionOrResult(value):
			finding.Message = fmt.Sprintf("`%s` is `%s`, which `from_optional` would nest in an `Option`", excerpt, value.Type)
			finding.Help = "Give a default with `??`, such as `?? None`."
		default:
			continue
		}
		irutil.Report(pass, value, finding)
	}
}

func isFromOptional(call *ir.Node) bool {
	return call.Kind == ir.Call && irutil.IsLibrary(call.Symbol, "std/option", "from_optional")
}
