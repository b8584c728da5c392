package names

import (
	"github.com/surelint/surelint/analyzers/rule"
	"github.com/surelint/surelint/analyzers/rule/irutil"
	"github.com/surelint/surelint/frontend/ir"
)

// checkInvalidAccesses reports the uses of a value's members that name no single member.
func checkInvalidAccesses(pass *rule.Pass) {
	faults := irutil.NewFaultIndex(pass)
	for fault := range pass.FaultsOf(ir.InvalidAccess) {
		pass.Report(rule.Finding{
			Span: fault.Span, Fault: fault, CascadingFaults: faults.At(fault.Node),
			Message: describeType(fault.Actual) + " " + fault.Detail,
			Actual:  fault.Actual.String(), Cause: ir.DeclarationOf(fault.Actual),
			Alternatives: irutil.SortByDistance(fault.Name, fault.Candidates),
			Declined:     "what should be read is not determined",
		})
	}
}
