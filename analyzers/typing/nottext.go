package typing

import (
	"fmt"
	"slices"
	"strings"

	"github.com/surelint/surelint/analyzers/rule"
	"github.com/surelint/surelint/analyzers/rule/irutil"
	"github.com/surelint/surelint/frontend/ir"
)

// NotText is E0237.
var NotText = rule.New(rule.Rule{
	Code: "E0237", Name: "nottext", Title: "value with no string form is converted to a string",
	Explanation: "`${}`, `+` beside a string and `string.from` take strings, numbers, `bigint` and `bool`. " +
		"Anything else would print as `[object Object]`, `null` or a function's source. " +
		"`string.from` also takes `unknown`, as the explicit way to show one.",
	Help:  "Convert the value to a string, a number or a bool first.",
	Stage: rule.Typecheck, Languages: ir.Glyph, Since: "0.1.157",
	Nodes: []ir.Kind{ir.Template, ir.Binary, ir.Call},
	Examples: []rule.Example{rule.GlyphExample(`module main

pub type User = { name: string }

pub fn greeting(user: User) -> string {
  return "Hello, ${user}"
}
`, "${user}", "${user.name}")},
	Run: checkStringConversions,
})

func checkStringConversions(pass *rule.Pass) {
	for _, template := range pass.Nodes(ir.Template) {
		for part := range template.Children(ir.Element) {
			checkStringForm(pass, part)
		}
	}
	for _, sum := range pass.Nodes(ir.Binary) {
		if !isAddition(sum) || sum.Role == ir.Left && isAddition(sum.Parent) {
			continue
		}
		terms := []*ir.Node{}
		for ; isAddition(sum); sum = sum.First {
			terms = append(terms, sum.Last)
		}
		terms = append(terms, sum)
		if slices.ContainsFunc(terms, func(n *ir.Node) bool { return n.TypeKind() == ir.StringType }) {
			for _, term := range terms {
				checkStringForm(pass, term)
			}
		}
	}
	for _, call := range pass.Nodes(ir.Call) {
		if !irutil.IsLibrary(call.Symbol, "std/string", "from") {
			continue
		}
		if value := call.Child(ir.Argument); value != nil && value.TypeKind() != ir.TopType {
			checkStringForm(pass, value)
		}
	}
}

func isAddition(n *ir.Node) bool { return n.Is(ir.Binary) && n.Name == "+" && n.First != nil }

func hasStringForm(t ir.Type) bool {
	kind := ir.KindOf(t)
	return kind == ir.StringType || kind == ir.NumberType || kind == ir.BigIntType || kind == ir.BoolType
}

func checkStringForm(pass *rule.Pass, value *ir.Node) {
	t := irutil.ResolveBound(pass.Unit, value.Type)
	if hasStringForm(t) || irutil.IsIndeterminate(t) && ir.KindOf(t) != ir.ParameterType && !isLibraryHandle(t) {
		return
	}
	irutil.Report(pass, value, rule.Finding{
		Message: fmt.Sprintf("`%s` is `%s`, which has no string form", irutil.FormatExcerpt(pass, value), value.Type),
		Help:    suggestStringForm(t), Actual: value.Type.String(), Cause: t.Symbol(),
		Declined: "how to format the value is not determined",
	})
}

// isLibraryHandle distinguishes the library's opaque objects from an
// `extern_ts` type, which may be a string.
func isLibraryHandle(t ir.Type) bool {
	return ir.KindOf(t) == ir.OpaqueType && t.Symbol() != nil && strings.HasPrefix(t.Symbol().Module, "std/")
}

func suggestStringForm(t ir.Type) string {
	switch t.Kind() {
	case ir.OptionType, ir.ResultType, ir.UnionType:
		return "Choose the text for each case with `match`."
	case ir.ArrayType:
		return "Join its elements with `string.join`."
	case ir.NullableType:
		return "Give the text for null with `??`."
	case ir.TopType:
		return "Narrow it with `is`, or show it with `string.from`."
	case ir.FunctionType:
		return "Call the function."
	case ir.ParameterType:
		return "Take a function that formats it, since a caller may choose a record."
	default:
	}
	for _, member := range t.Members() {
		if member.Name == "to_string" {
			return "Call its `to_string()`."
		}
		if hasStringForm(member.Type) {
			return fmt.Sprintf("Use one of its fields, such as `%s`.", member.Name)
		}
	}
	return ""
}
