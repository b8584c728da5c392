package regression

import (
	"slices"
	"strings"

	"github.com/surelint/surelint/analyzers/rule"
	"github.com/surelint/surelint/frontend/ir"
)

func listCallSites(pass *rule.Pass) (sites []Site) {
	uses := findLastUses(pass.Unit)
	for _, call := range pass.Nodes(ir.Call) {
		value := call
		for value.Parent.Is(ir.Paren) || value.Parent.Is(ir.Await) {
			value = value.Parent
		}
		if index := ir.FailureIndex(value.Type); index >= 0 {
			sites = append(sites, newSite(pass, CallSite, call, describeCallee(pass, call), classifyCall(value, index, uses)))
		}
	}
	return sites
}

// classifyCall returns the status of a call whose error is result errorIndex of value.
func classifyCall(value *ir.Node, errorIndex int, uses map[*ir.Symbol]lastUses) Status {
	target := findAssignmentTarget(value, errorIndex)
	switch {
	case value.Parent.Is(ir.ExprStmt) && !value.Parent.Has(ir.Yields):
		return Unknown
	case isBlank(target):
		return Bypassed
	case (target.Is(ir.BindingPattern) || target.Is(ir.Ident)) && target.Symbol.Has(ir.Local):
		// As in `err := f(); _ = err`, or Glyph's `let _unused = f()`.
		last, assignedAt := uses[target.Symbol], value.Span.End
		if last.read < assignedAt && (last.discarded > assignedAt || last.read == 0 && strings.HasPrefix(target.Name, "_")) {
			return Bypassed
		}
	}
	return Checked
}

// maxSubjectSize bounds, in bytes, the source text that identifies a site.
const maxSubjectSize = 200

// describeCallee returns the called function's name, or the call's first line if it has none.
func describeCallee(pass *rule.Pass, call *ir.Node) string {
	if call.Symbol != nil {
		return call.Symbol.Path()
	}
	return describeFirstLine(pass, call)
}

// describeFirstLine returns the first line of n without white space.
func describeFirstLine(pass *rule.Pass, n *ir.Node) string {
	text := pass.Text(ir.Span{Start: n.Span.Start, End: min(n.Span.End, n.Span.Start+maxSubjectSize)})
	firstLine, _, _ := strings.Cut(text, "\n")
	return strings.Join(strings.Fields(firstLine), "")
}

// findAssignmentTarget returns the target that result index of value is assigned to, or nil.
func findAssignmentTarget(value *ir.Node, index int) *ir.Node {
	statement := value.Parent
	if value.Role != ir.Value || !statement.Is(ir.Let) && !statement.Is(ir.Assign) {
		return nil
	}
	if statement.Count(ir.Value) > 1 {
		index = slices.Index(slices.Collect(statement.Children(ir.Value)), value)
	}
	if targets := slices.Collect(statement.Children(ir.Target)); index < len(targets) {
		return targets[index]
	}
	return nil
}

func isBlank(target *ir.Node) bool {
	return target != nil && (target.Kind == ir.WildcardPattern || target.Name == "_" && target.Kind != ir.Member)
}

// lastUses holds the positions where a local variable is last read, and last assigned to `_`.
type lastUses struct{ read, discarded ir.Pos }

func findLastUses(unit *ir.Unit) map[*ir.Symbol]lastUses {
	uses := map[*ir.Symbol]lastUses{}
	for _, n := range unit.Nodes(ir.Ident) {
		if !n.Symbol.Has(ir.Local) || n.Role == ir.Target {
			continue
		}
		last := uses[n.Symbol]
		if isBlank(findAssignmentTarget(n, 0)) {
			last.discarded = n.Span.Start
		} else {
			last.read = n.Span.Start
		}
		uses[n.Symbol] = last
	}
	return uses
}
