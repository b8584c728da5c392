package irutil

import (
	"github.com/surelint/surelint/analyzers/rule"
	"github.com/surelint/surelint/frontend/ir"
)

// FaultIndex finds the type errors that the frontend recorded for a node, so
// that a more specific rule can list them in [rule.Finding.CascadingFaults].
type FaultIndex struct {
	unit   *ir.Unit
	byNode map[*ir.Node][]*ir.Fault
}

// NewFaultIndex does no work until [FaultIndex.At] is called.
func NewFaultIndex(pass *rule.Pass) *FaultIndex { return &FaultIndex{unit: pass.Unit} }

// At returns the [ir.TypeMismatch] and [ir.UnknownMember] faults of the nodes.
func (x *FaultIndex) At(nodes ...*ir.Node) (faults []*ir.Fault) {
	if x.byNode == nil {
		x.byNode = map[*ir.Node][]*ir.Fault{}
		for fault := range x.unit.FaultsOf(ir.TypeMismatch, ir.UnknownMember) {
			if fault.Node != nil {
				x.byNode[fault.Node] = append(x.byNode[fault.Node], fault)
			}
		}
	}
	for _, n := range nodes {
		faults = append(faults, x.byNode[n]...)
	}
	return faults
}
