package results

import (
	"slices"

	"github.com/surelint/surelint/frontend/cfg"
	"github.com/surelint/surelint/frontend/ir"
)

// usage indexes the uses of variables and fields in one top-level declaration.
// Unlike def-use chains, it covers fields and crosses function literals.
type usage struct {
	assignedValues  map[*ir.Symbol][]*ir.Node
	hasCheckedClose map[*ir.Symbol]bool
	// checkedSyncs are the calls of Sync whose error is used, by receiver.
	checkedSyncs map[*ir.Symbol][]*ir.Node
	// isTemporary marks the files whose removal is deferred.
	isTemporary map[*ir.Symbol]bool
	// writeCounts are the numbers of calls of a Write method or io.WriteString, by writer.
	writeCounts map[*ir.Symbol]int
	// hasMetadataUse marks the receivers of a method such as Name or Fd, and
	// mayBeWritten the variables with any other use than that, Close or a comparison.
	hasMetadataUse, mayBeWritten map[*ir.Symbol]bool
}

// getUsage returns the usage of the top-level declaration that contains n.
func (e *exemptions) getUsage(n *ir.Node) *usage {
	for !n.Parent.Is(ir.Root) {
		n = n.Parent
	}
	if e.usages[n] == nil {
		u := &usage{
			assignedValues: map[*ir.Symbol][]*ir.Node{}, hasCheckedClose: map[*ir.Symbol]bool{}, checkedSyncs: map[*ir.Symbol][]*ir.Node{},
			isTemporary: map[*ir.Symbol]bool{}, writeCounts: map[*ir.Symbol]int{}, hasMetadataUse: map[*ir.Symbol]bool{}, mayBeWritten: map[*ir.Symbol]bool{},
		}
		for part := range n.Preorder() {
			switch part.Kind {
			case ir.Let, ir.Assign:
				u.recordAssignment(part)
			case ir.Call:
				u.recordCall(part)
			case ir.Ident:
				u.recordUse(part)
			default:
			}
		}
		e.usages[n] = u
	}
	return e.usages[n]
}

func (u *usage) recordAssignment(assignment *ir.Node) {
	// The first target receives the first result of a single call.
	value := assignment.Child(ir.Value)
	for target := range assignment.Children(ir.Target) {
		if value == nil {
			return
		}
		if target.Symbol != nil {
			u.assignedValues[target.Symbol] = append(u.assignedValues[target.Symbol], value.Unparen())
		}
		value = value.Next
	}
}

func (u *usage) recordUse(ident *ir.Node) {
	if !ident.Symbol.Has(ir.Local) || ident.Role == ir.Target || ident.Parent.Is(ir.Binary) {
		return
	}
	method := ""
	if ident.Parent.Is(ir.Member) {
		method = ident.Parent.Name
	}
	switch method {
	case "Close":
	case "Name", "Fd", "Stat", "Chown", "Chmod":
		u.hasMetadataUse[ident.Symbol] = true
	default:
		u.mayBeWritten[ident.Symbol] = true
	}
}

func (u *usage) recordCall(call *ir.Node) {
	c, use := resolveCallee(call), call.Parent
	if c.matches("os::Remove") && isTeardown(use) {
		if name := resolveCallee(c.argument(0)); name.matches("os::File.Name") && name.receiver.Symbol != nil {
			u.isTemporary[name.receiver.Symbol] = true
		}
	}
	if c.isNamed(writeMethods...) {
		writer := c.receiver
		if c.matches("io::WriteString", "encoding/binary::Write") {
			writer = c.argument(0)
		}
		if writer != nil {
			u.writeCounts[writer.Symbol]++
		}
	}
	if c.receiver == nil || c.receiver.Symbol == nil || use.Is(ir.ExprStmt) || use.Is(ir.Assign) && use.First.Name == "_" {
		return
	}
	switch receiver := c.receiver.Symbol; c.selector {
	case "Close":
		u.hasCheckedClose[receiver] = true
	case "Sync":
		u.checkedSyncs[receiver] = append(u.checkedSyncs[receiver], call)
	}
}

// isSyncedAt reports whether a checked Sync of file runs before the statement closing.
func (u *usage) isSyncedAt(file, closing *ir.Node) bool {
	return slices.ContainsFunc(u.checkedSyncs[file.Symbol], func(sync *ir.Node) bool {
		return isTeardown(closing) || sync.Span.Start < closing.Span.Start && cfg.EnclosingFunction(sync) == cfg.EnclosingFunction(closing)
	})
}

// findOrigins returns the values that the variable n may hold, also through other variables.
func (u *usage) findOrigins(n *ir.Node) []*ir.Node {
	var origins []*ir.Node
	// Only a closure or a later iteration sees an assignment that follows n.
	seesLater := n.Enclosing(ir.Lambda, ir.For, ir.Loop) != nil
	variables := []*ir.Symbol{n.Symbol}
	for i := 0; i < len(variables); i++ {
		for _, value := range u.assignedValues[variables[i]] {
			switch {
			case value.Span.Start > n.Span.Start && !seesLater:
			case !value.Is(ir.Ident):
				origins = append(origins, value)
			case !slices.Contains(variables, value.Symbol):
				variables = append(variables, value.Symbol)
			}
		}
	}
	return origins
}
