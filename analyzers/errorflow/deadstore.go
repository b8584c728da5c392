package errorflow

import (
	"fmt"

	"github.com/surelint/surelint/analyzers/rule"
	"github.com/surelint/surelint/analyzers/rule/irutil"
	"github.com/surelint/surelint/frontend/cfg"
	"github.com/surelint/surelint/frontend/ir"
)

// DeadStore is S0407.
var DeadStore = rule.New(rule.Rule{
	Code: "S0407", Name: "deadstore", Title: "assigned value is never read",
	Explanation: "A value is stored in a local variable, and every path overwrites it or leaves the function before reading it. " +
		"Either the assignment is unnecessary, or a later line uses the wrong variable. " +
		"A declaration with a zero value, such as `count := 0`, is not reported. S0400 reports errors.",
	Help:    "Use the value, or remove the assignment.",
	WarnsIn: ir.Glyph | ir.Go, Fixes: rule.GuessFixes, Optional: true,
	Nodes: []ir.Kind{ir.Let, ir.Assign}, Needs: cfg.Needs,
	Examples: []rule.Example{rule.GoExample(`package main

import "strings"

func normalize(name string) string {
	result := strings.TrimSpace(name)
	result = strings.ToLower(name)
	return result
}

func main() { println(normalize(" A ")) }
`, "ToLower(name)", "ToLower(result)"), rule.GlyphExample(`module main

pub fn total(price: number, tax: number) -> number {
  let sum = price * 2
  mut sum = price + tax
  return sum
}
`, "= price + tax", "= sum + tax")},
	Run: checkDeadStores,
})

func checkDeadStores(pass *rule.Pass) {
	unused := findUnusedVariables(pass)
	for graph := range cfg.Of(pass).Graphs() {
		for _, definition := range graph.Definitions() {
			statement := definition.Target.Parent
			isAssigned := definition.Value != nil || statement.Kind == ir.Assign
			if !isAssigned || definition.IsRead() || isError(definition.Target) || unused[definition.Variable] || isZeroValue(definition) {
				continue
			}
			irutil.Report(pass, definition.Target, rule.Finding{
				Message:  fmt.Sprintf("the value assigned to `%s` is lost: %s", definition.Variable.Name, formatLossSite(pass, graph, definition)),
				Fixes:    removeAssignment(pass, statement),
				Declined: "a later line may be meant to read the value",
			})
		}
	}
}

// isZeroValue reports whether definition declares its variable with a zero value, or clears a reference.
func isZeroValue(definition *cfg.Definition) bool {
	value := definition.Value
	if value == nil || definition.Target.Kind != ir.BindingPattern {
		return cfg.IsNil(value)
	}
	if value.Kind == ir.Other && value.Name == "conversion" {
		value = value.Last
	}
	return isPlaceholder(value) || value.Kind == ir.Bool
}

// removeAssignment returns a fix that deletes statement, if it is an assignment with no other effect.
func removeAssignment(pass *rule.Pass, statement *ir.Node) []rule.Fix {
	if statement.Kind != ir.Assign || statement.Role != ir.Statement || statement.Count(ir.Target) > 1 || irutil.Contains(statement, ir.Call) {
		return nil
	}
	return []rule.Fix{rule.Guess("remove the assignment", pass.FileAt(statement.Span.Start).Erase(statement.Span)...)}
}
