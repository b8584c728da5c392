package main

import (
	"github.com/surelint/surelint/analyzers/rule"
	"github.com/surelint/surelint/frontend/cfg"
)

// Overwritten reports a value that no path reads before the next assignment.
var Overwritten = rule.New(rule.Rule{
	Code:  "TEAM003",
	Name:  "overwritten",
	Title: "value is overwritten before it is read",
	Help:  "Use the value, or remove the assignment.",
	Needs: cfg.Needs,
	Run:   checkOverwritten,
})

func checkOverwritten(pass *rule.Pass) {
	for graph := range cfg.Of(pass).Graphs() {
		for _, definition := range graph.Definitions() {
			if definition.Value != nil && !definition.IsRead() && len(definition.Overwrites) > 0 {
				pass.Reportf(definition.Target.Span, "`%s` is overwritten before it is read", definition.Variable.Name)
			}
		}
	}
}
