package components

import (
	"fmt"
	"strconv"

	"github.com/surelint/surelint/analyzers/rule"
	"github.com/surelint/surelint/analyzers/rule/irutil"
	"github.com/surelint/surelint/frontend/ir"
)

// HookIndex is E0260.
var HookIndex = rule.New(rule.Rule{
	Code: "E0260", Name: "hookindex", Title: "index is outside a hook's pair",
	Explanation: "`useState`, `useReducer` and `useTransition` return exactly two elements. Any constant index other than 0 and 1 " +
		"throws.",
	Help:  "Destructure the pair with `let [value, set_value] = ...`.",
	Stage: rule.Typecheck, Languages: ir.Glyph, Since: "0.1.227",
	Nodes: []ir.Kind{ir.Index},
	Examples: []rule.Example{rule.GlyphExample(`module main

import react { useState }

pub component Counter() -> Component {
  let state = useState(0)
  return <p>{state[2]}</p>
}
`, "state[2]", "state[0]")},
	Run: checkHookIndexes,
})

func checkHookIndexes(pass *rule.Pass) {
	if !importsReact(pass.Unit) {
		return
	}
	for _, index := range pass.Nodes(ir.Index) {
		pair := index.First.Unparen()
		if value := irutil.FindInitializer(pass.Unit, pair); value != nil && !pair.Symbol.Has(ir.Reassigned) {
			pair = value.Unparen()
		}
		hook := findReactExport(pair)
		if hook != "useState" && hook != "useReducer" && hook != "useTransition" {
			continue
		}
		position, isConstant := irutil.ParseNumber(index.Last)
		if index.Last.Is(ir.String) {
			parsed, err := strconv.ParseFloat(index.Last.Name, 64)
			position, isConstant = parsed, err == nil
		}
		if isConstant && position != 0 && position != 1 {
			irutil.Report(pass, index, rule.Finding{
				Message:      fmt.Sprintf("`%s` returns a pair, which has no element %s", hook, irutil.FormatExcerpt(pass, index.Last)),
				Alternatives: []string{"0", "1"}, Declined: "which element was meant is not determined",
			})
		}
	}
}
