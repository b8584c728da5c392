package typing

import (
	"github.com/surelint/surelint/analyzers/rule"
	"github.com/surelint/surelint/frontend/ir"
)

// Argument is E0211.
var Argument = rule.New(rule.Rule{
	Code: "E0211", Name: "argument", Title: "argument is not assignable to its parameter",
	Explanation: "Each argument must be assignable to the type of its parameter. " +
		"A variant's payload is an argument, and so is an attribute of a component's element.\n\n" +
		"No fix is exact, since either the argument or the signature may be wrong.",
	Help:  "Pass a value of the parameter's type.",
	Stage: rule.Typecheck, Fixes: rule.GuessFixes,
	Faults: []*ir.FaultKind{ir.ArgumentMismatch},
	Examples: []rule.Example{
		rule.GlyphExample(`module main

fn double(n: number) -> number {
  return n * 2
}

pub const FOUR = double("2")
`, `"2"`, "2"),
		rule.GoExample(`package main

func double(n int) int { return n * 2 }

func main() { println(double("2")) }
`, `"2"`, "2"),
	},
	Run: func(pass *rule.Pass) { checkMismatches(pass, ir.ArgumentMismatch) },
})
