package components

import (
	"fmt"

	"github.com/surelint/surelint/analyzers/rule"
	"github.com/surelint/surelint/analyzers/rule/irutil"
	"github.com/surelint/surelint/frontend/ir"
)

// EffectResult is E0261.
var EffectResult = rule.New(rule.Rule{
	Code: "E0261", Name: "effectresult", Title: "effect returns something other than a cleanup function",
	Explanation: "React calls whatever the function given to `useEffect`, `useLayoutEffect` or `useInsertionEffect` returns, so it " +
		"must return nothing or a synchronous `fn() -> void`. A lambda without a result type returns its last expression, " +
		"which is easy to overlook.",
	Help:  "Declare the function `-> void`, so that its last expression is not returned.",
	Stage: rule.Typecheck, Languages: ir.Glyph, Since: "0.1.207",
	Nodes: []ir.Kind{ir.Import},
	Examples: []rule.Example{rule.GlyphExample(`module main

import react { useEffect }

fn record_view(_page: string) -> bool {
  return true
}

pub component Page() -> Component {
  useEffect(fn() { record_view("home") }, [])
  return <p>Home</p>
}
`, "fn() {", "fn() -> void {")},
	Run: checkEffectResults,
})

func checkEffectResults(pass *rule.Pass) {
	if !importsReact(pass.Unit) {
		return
	}
	for _, call := range pass.Nodes(ir.Call) {
		hook, effect := findReactExport(call), call.Child(ir.Argument).Unparen()
		if hook != "useEffect" && hook != "useLayoutEffect" && hook != "useInsertionEffect" ||
			effect.TypeKind() != ir.FunctionType || effect.Type.Signature().Async {
			continue
		}
		check := func(at *ir.Node, result ir.Type) {
			if !isValidEffectResult(result) {
				irutil.Report(pass, at, rule.Finding{
					Message:  fmt.Sprintf("this effect returns `%s`, which `%s` would call as its cleanup function", result, hook),
					Expected: "fn() -> void", Actual: result.String(),
					Declined: "whether a cleanup function was intended is not determined",
				})
			}
		}
		if effect.Kind != ir.Lambda || effect.Child(ir.Result) != nil {
			check(effect, effect.Type.Signature().Result)
			continue
		}
		irutil.VisitReturnedValues(effect, func(value *ir.Node) {
			irutil.VisitOutcomes(value, func(outcome *ir.Node) { check(outcome, outcome.Type) })
		})
	}
}

func isValidEffectResult(t ir.Type) bool {
	if ir.KindOf(t) != ir.FunctionType {
		return mayBeVoid(t)
	}
	cleanup := t.Signature()
	return !cleanup.Async && (len(cleanup.Params) == 0 || cleanup.Params[0].Optional) && mayBeVoid(cleanup.Result)
}

func mayBeVoid(t ir.Type) bool { return irutil.IsIndeterminate(t) || t.Kind() == ir.VoidType }
