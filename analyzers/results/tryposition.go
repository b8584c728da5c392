package results

import (
	"github.com/surelint/surelint/analyzers/rule"
	"github.com/surelint/surelint/analyzers/rule/irutil"
	"github.com/surelint/surelint/frontend/ir"
)

// TryPosition is E0303.
var TryPosition = rule.New(rule.Rule{
	Code: "E0303", Name: "tryposition", Title: "`?` in a position that does not allow an early return",
	Explanation: "`?` compiles to a conditional `return` before the enclosing statement. " +
		"The subject of a `match` or `for`, the target of a `mut` and the inside of JSX do not allow an early return.",
	Help:  "Bind the value with `let name = ...?` first, and use the name here.",
	Stage: rule.Typecheck, Languages: ir.Glyph,
	Nodes: []ir.Kind{ir.Try},
	Examples: []rule.Example{rule.GlyphExample(`module main

import std/result { Result, Ok }

pub fn label(ready: Result<bool, string>) -> Result<string, string> {
  return match ready? {
    true => Ok("ready"),
    false => Ok("waiting"),
  }
}
`, "return match ready?", "let is_ready = ready?\n  return match is_ready")},
	Run: checkTryPosition,
})

func checkTryPosition(pass *rule.Pass) {
	for _, try := range pass.Nodes(ir.Try) {
		if _, position := findInvalidTryContext(pass.Unit, try); position != "" {
			irutil.Report(pass, try, rule.Finding{
				Message:     "`?` cannot be used in " + position,
				Constraints: []string{preserveErrorConstraint},
				Declined:    "the value needs a name, and moving it earlier could reorder side effects",
			})
		}
	}
}

// findInvalidTryContext returns what prevents a `?` from returning: a match
// that compiles to a closure, or the name of a position. It returns neither for
// a `?` that another rule reports.
func findInvalidTryContext(unit *ir.Unit, try *ir.Node) (closure *ir.Node, position string) {
	for at := try; at.Parent != nil && at.Kind != ir.Lambda && closure == nil && position == ""; at = at.Parent {
		switch parent := at.Parent; {
		case parent.Kind == ir.JSXElement || parent.Has(ir.JSX):
			position = "JSX"
		case at.Role == ir.Subject && parent.Kind == ir.Match:
			position = "the subject of a `match`"
		case at.Role == ir.Subject:
			position = "the subject of a `for`"
		case at.Role == ir.Target:
			position = "the target of a `mut`"
		case at.Role == ir.Case && !irutil.IsStatementLevelMatch(unit, parent):
			closure = parent
		}
	}
	if hasInvalidOperand(try) || cannotReturn(try) {
		return nil, ""
	}
	return closure, position
}
