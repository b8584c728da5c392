package match

import (
	"fmt"

	"github.com/surelint/surelint/analyzers/match/coverage"
	"github.com/surelint/surelint/analyzers/rule"
	"github.com/surelint/surelint/analyzers/rule/irutil"
	"github.com/surelint/surelint/frontend/ir"
)

// DuplicateArm reports an arm that tests for what an earlier one does.
var DuplicateArm = rule.New(rule.Rule{
	Code:  "E0305",
	Name:  "duplicatearm",
	Title: "two arms test the same case",
	Explanation: "The later of two arms for one case never runs, and was usually meant for another case. " +
		"In Go this covers what the compiler rejects (one constant or type twice, under any name) and what it " +
		"accepts: a repeated condition or variable, unless a case between the two calls something. " +
		"That includes the conditions of an `else if` chain and the operands of `||`.\n\n" +
		"Which body was meant is not determined, so deleting the later arm is only a guess.",
	Help:  "Give the later arm the case that it was meant for, or merge the two.",
	Stage: rule.Typecheck, Since: "0.1.93",
	Fixes: rule.GuessFixes,
	Examples: []rule.Example{
		newGlyphStatusExample(`    Loading => "wait",
    Ready => "done",
    Loading => "busy",
`),
		newGoStatusExample(`	case Loading:
		return "wait"
	case Ready, Loading:
		return "done"
`),
	},
	Nodes:  []ir.Kind{ir.Match, ir.If, ir.Binary},
	Faults: []*ir.FaultKind{ir.DuplicateCase},
	Needs:  needsCoverage,
	Run:    checkDuplicateArm,
})

func checkDuplicateArm(pass *rule.Pass) {
	report := func(pattern *ir.Node, fault *ir.Fault) {
		finding := newUnreachableFinding(pass, pattern)
		finding.Message = fmt.Sprintf("an earlier %s already matches `%s`, so this one can never run", pass.Dialect.Words().Arm, irutil.FormatExcerpt(pass, pattern))
		finding.Fault = fault
		pass.Report(finding)
	}
	for fault := range pass.FaultsOf(ir.DuplicateCase) {
		if fault.Node != nil && fault.Node.Parent.Is(ir.Arm) {
			report(fault.Node, fault)
		} else {
			pass.Report(rule.Finding{Span: fault.Span, Message: fault.Detail, Fault: fault})
		}
	}
	rejected, unreachable := findRejectedDuplicates(pass), map[*ir.Node]bool{}
	for _, dead := range coverage.Shared.Of(pass).Dead {
		unreachable[dead.Pattern] = true
		if isDuplicateArm(pass, dead) && rejected[dead.Pattern] == nil {
			report(dead.Pattern, nil)
		}
	}
	checkRepeatedConditions(pass, unreachable)
}

// findRejectedDuplicates returns the patterns that the compiler rejects as
// duplicates.
func findRejectedDuplicates(pass *rule.Pass) map[*ir.Node]*ir.Fault {
	rejected := map[*ir.Node]*ir.Fault{}
	for fault := range pass.FaultsOf(ir.DuplicateCase) {
		rejected[fault.Node] = fault
	}
	return rejected
}
