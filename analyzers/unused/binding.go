package unused

import (
	"fmt"

	"github.com/surelint/surelint/analyzers/rule"
	"github.com/surelint/surelint/frontend/ir"
)

// Binding is E0107.
var Binding = rule.New(rule.Rule{
	Code:  "E0107",
	Name:  "unusedbinding",
	Title: "binding is unused",
	Explanation: "A variable is declared and never read. Often another variable is read in its place.\n\n" +
		"No fix is exact: the missing use may be the bug, and evaluating the value may have side effects.",
	Help:    "Use the variable, or remove it.",
	Stage:   rule.Lint,
	WarnsIn: ir.Glyph,
	Fixes:   rule.GuessFixes,
	Faults:  []*ir.FaultKind{ir.UnusedBinding},
	Examples: []rule.Example{{
		Language: ir.Glyph,
		Wrong: `module main

pub fn twice(n: number) -> number {
  let doubled = n * 2
  return n
}
`,
		Corrected: `module main

pub fn twice(n: number) -> number {
  let doubled = n * 2
  return doubled
}
`,
	}, {
		Language: ir.Go,
		Wrong: `package main

func main() {
	greeting := "hello"
	println()
}
`,
		Corrected: `package main

func main() {
	greeting := "hello"
	println(greeting)
}
`,
	}},
	Run: checkUnusedBindings,
})

func checkUnusedBindings(pass *rule.Pass) {
	for fault := range pass.FaultsOf(ir.UnusedBinding) {
		finding := rule.Finding{
			Span:     fault.Span,
			Message:  fmt.Sprintf("`%s` is declared and never used", fault.Name),
			Fault:    fault,
			Declined: "the missing use may be the bug, and the value may have side effects",
		}
		if binding := fault.Node; binding.Is(ir.BindingPattern) {
			if binding.Enclosing(ir.Func).Has(ir.Broken) {
				continue
			}
			finding.Fixes = suggestBindingFixes(pass, binding)
		}
		pass.Report(finding)
	}
}

func suggestBindingFixes(pass *rule.Pass, binding *ir.Node) []rule.Fix {
	// Later assignments would be left with no variable.
	if binding.Symbol.Has(ir.Reassigned) {
		return nil
	}
	file, let := pass.FileAt(binding.Span.Start), binding.Parent
	fixes := []rule.Fix{rule.Guess("mark the value as intentionally unused", pass.Dialect.IgnoreBinding(file, binding)...)}
	if let.Is(ir.Let) && let.Role == ir.Statement && let.Count(ir.Target) == 1 {
		fixes = append(fixes, rule.Guess("remove the statement", file.Erase(let.Span)...))
	}
	return fixes
}
