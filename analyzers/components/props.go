package components

import (
	"fmt"

	"github.com/surelint/surelint/analyzers/rule"
	"github.com/surelint/surelint/analyzers/rule/irutil"
	"github.com/surelint/surelint/frontend/ir"
)

// Props is E0229.
var Props = rule.New(rule.Rule{
	Code: "E0229", Name: "componentprops", Title: "component's parameter is not a record",
	Explanation: "A component's parameter always holds the object of its attributes, whatever type it declares. " +
		"So that type must be a record, an interface, a map, or a type parameter with a bound.",
	Help:  "Take a `props` record with this value as a field.",
	Stage: rule.Typecheck, Languages: ir.Glyph, Since: "0.1.125",
	Nodes: []ir.Kind{ir.Func},
	Examples: []rule.Example{rule.GlyphExample(`module main

pub component Greeting(name: string) -> Component {
  return <p>{name}</p>
}
`, "name: string) -> Component {\n  return <p>{name}", "props: { name: string }) -> Component {\n  return <p>{props.name}")},
	Run: checkPropsType,
})

func checkPropsType(pass *rule.Pass) {
	for _, component := range pass.Nodes(ir.Func) {
		if !component.Has(ir.Component) || component.Count(ir.Parameter) != 1 {
			continue
		}
		param := component.Child(ir.Parameter)
		t := irutil.NodeType(param.Child(ir.Declared))
		switch ir.KindOf(t) {
		case ir.UnknownType, ir.OpaqueType, ir.NeverType, ir.RecordType, ir.InterfaceType, ir.MapType:
			continue
		case ir.ParameterType:
			if irutil.ResolveBound(pass.Unit, t) != t {
				continue
			}
		default:
		}
		irutil.Report(pass, param, rule.Finding{
			Message: fmt.Sprintf("component `%s` is called with a props record, and its parameter is `%s`", component.Name, t),
			Actual:  t.String(), Cause: component.Symbol,
			Declined: "the body and any direct callers would have to change too",
		})
	}
}
