package components

import (
	"fmt"
	"slices"

	"github.com/surelint/surelint/analyzers/rule"
	"github.com/surelint/surelint/analyzers/rule/irutil"
	"github.com/surelint/surelint/frontend/ir"
)

// Parameters is E0214.
var Parameters = rule.New(rule.Rule{
	Code: "E0214", Name: "componentparams", Title: "component has several parameters",
	Explanation: "React calls a component with one object that holds all its attributes. " +
		"A first parameter would get that whole object, and the others nothing.",
	Help:  "Take one `props` record with a field for each parameter.",
	Stage: rule.Typecheck, Languages: ir.Glyph,
	Nodes: []ir.Kind{ir.Func},
	Examples: []rule.Example{rule.GlyphExample(`module main

pub component Row(label: string, count: number) -> Component {
  return <p>{label}: {count}</p>
}
`, "label: string, count: number) -> Component {\n  return <p>{label}: {count}",
		"props: { label: string, count: number }) -> Component {\n  return <p>{props.label}: {props.count}")},
	Run: checkParameterCount,
})

func checkParameterCount(pass *rule.Pass) {
	for _, component := range pass.Nodes(ir.Func) {
		if !component.Has(ir.Component) {
			continue
		}
		if params := slices.Collect(component.Children(ir.Parameter)); len(params) > 1 {
			irutil.Report(pass, params[0], rule.Finding{
				Span:     ir.Span{Start: params[0].Span.Start, End: params[len(params)-1].Span.End},
				Message:  fmt.Sprintf("component `%s` has %d parameters, and is called with one props record", component.Name, len(params)),
				Cause:    component.Symbol,
				Declined: "the body and any direct callers would have to change too",
			})
		}
	}
}
