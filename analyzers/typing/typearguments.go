package typing

import (
	"fmt"
	"strings"

	"github.com/surelint/surelint/analyzers/rule"
	"github.com/surelint/surelint/analyzers/rule/irutil"
	"github.com/surelint/surelint/frontend/ir"
)

// TypeArguments is E0233.
var TypeArguments = rule.New(rule.Rule{
	Code: "E0233", Name: "typearguments", Title: "wrong number of type arguments",
	Explanation: "A generic type needs one argument for each of its parameters, and cannot be written bare. " +
		"A call may give all of its type arguments, or none and have them inferred.",
	Help:  "Write one type argument for each type parameter.",
	Stage: rule.Typecheck, Languages: ir.Glyph,
	Faults: []*ir.FaultKind{ir.TypeArgumentCount},
	Examples: []rule.Example{rule.GlyphExample(`module main

pub type Scores = Record<number>
`, "<number>", "<string, number>")},
	Run: checkTypeArguments,
})

func checkTypeArguments(pass *rule.Pass) {
	for fault := range pass.FaultsOf(ir.TypeArgumentCount) {
		name := fault.Node.Name
		if callee := fault.Node.Child(ir.Callee); callee != nil {
			name = irutil.FormatExcerpt(pass, callee)
		}
		finding := rule.Finding{
			Span: fault.Span, Fault: fault, Cause: fault.Symbol, Expected: name,
			Message:  fmt.Sprintf("`%s` takes %s, and is given %d", name, irutil.FormatCount(len(fault.Candidates), "type argument"), fault.Node.Count(ir.TypeArgument)),
			Help:     "Remove the type arguments.",
			Declined: "which types were meant is not determined",
		}
		if len(fault.Candidates) > 0 {
			finding.Expected += "<" + strings.Join(fault.Candidates, ", ") + ">"
			finding.Help = fmt.Sprintf("Give a type for each parameter of `%s`.", finding.Expected)
		}
		pass.Report(finding)
	}
}
