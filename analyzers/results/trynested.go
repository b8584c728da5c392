package results

import (
	"github.com/surelint/surelint/analyzers/rule"
	"github.com/surelint/surelint/analyzers/rule/irutil"
	"github.com/surelint/surelint/frontend/ir"
)

// TryNested is E0302.
var TryNested = rule.New(rule.Rule{
	Code: "E0302", Name: "trynested", Title: "`?` in a match that is part of a larger expression",
	Explanation: "A `match` used as an argument, an operand or an element compiles to a closure, " +
		"and a `?` in one of its arms would leave only that closure. " +
		"A `match` that is the whole value of a `let`, `mut`, `return` or arm has no such limit.",
	Help:  "Bind the `match` with `let` first, and use the name here.",
	Stage: rule.Typecheck, Languages: ir.Glyph,
	Nodes: []ir.Kind{ir.Try},
	Examples: []rule.Example{rule.GlyphExample(`module main

import std/result { Result, Ok }

pub fn port(secure: bool, configured: Result<number, string>) -> Result<number, string> {
  return Ok(match secure { true => 443, false => configured?, })
}
`, "return Ok(match secure { true => 443, false => configured?, })",
		"let chosen = match secure { true => 443, false => configured?, }\n  return Ok(chosen)")},
	Run: checkTryNested,
})

func checkTryNested(pass *rule.Pass) {
	reported := map[*ir.Node]bool{}
	for _, try := range pass.Nodes(ir.Try) {
		// One `let` fixes every `?` of a match.
		if match, _ := findInvalidTryContext(pass.Unit, try); match != nil && !reported[match] {
			reported[match] = true
			irutil.Report(pass, try, rule.Finding{
				Message:     "`?` cannot return from a `match` that is part of a larger expression",
				Constraints: []string{preserveErrorConstraint},
				Declined:    "moving the `match` earlier could reorder side effects",
			})
		}
	}
}
