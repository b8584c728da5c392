package regression

import (
	"slices"

	"github.com/surelint/surelint/analyzers/rule"
	"github.com/surelint/surelint/analyzers/rule/irutil"
	"github.com/surelint/surelint/frontend/cfg"
	"github.com/surelint/surelint/frontend/ir"
)

// storedError is the most recent error that a function assigned to a variable.
type storedError struct {
	call     *ir.Node
	variable *ir.Symbol
	isRead   bool
}

// listReturnSites returns the statements that return while a stored error may be
// non-nil: under a test of `err != nil`, or before the error is read at all.
func listReturnSites(pass *rule.Pass) (sites []Site) {
	for _, function := range slices.Concat(pass.Nodes(ir.Func), pass.Nodes(ir.Lambda)) {
		var stored storedError
		function.Child(ir.Body).Walk(func(n *ir.Node) bool {
			switch {
			case n.Kind == ir.Call:
				if variable := findErrorVariable(n); variable != nil {
					stored = storedError{call: n, variable: variable}
				}
			case n.Kind == ir.Ident && n.Symbol == stored.variable:
				stored.isRead = true
			case n.Kind == ir.Return && stored.call != nil:
				if site, ok := newReturnSite(pass, n, stored); ok {
					sites = append(sites, site)
				}
			}
			return n.Kind != ir.Lambda
		})
	}
	return sites
}

// findErrorVariable returns the local variable that call's error is assigned to, or nil.
func findErrorVariable(call *ir.Node) *ir.Symbol {
	index := ir.FailureIndex(call.Type)
	if index < 0 {
		return nil
	}
	if target := findAssignmentTarget(call, index); target != nil && !isBlank(target) && target.Symbol.Has(ir.Local) {
		return target.Symbol
	}
	return nil
}

func newReturnSite(pass *rule.Pass, statement *ir.Node, stored storedError) (Site, bool) {
	conditions := listConditions(statement, stored.call)
	isGuarded := slices.ContainsFunc(conditions, func(condition *ir.Node) bool { return impliesNonNil(condition, stored.variable) })
	values := slices.Collect(statement.Children(ir.Value))
	if !isGuarded && stored.isRead || len(values) == 0 {
		return Site{}, false
	}
	// An error is a function's last result by convention.
	status, result := Unknown, values[len(values)-1]
	if irutil.FindReference(result, stored.variable) != nil {
		status = Checked
	} else if cfg.IsNil(result) && irutil.FindReference(statement, stored.variable) == nil {
		status = Bypassed
	}
	// The conditions tell an edited return from one that was added for a special case.
	subject := describeCallee(pass, stored.call)
	for _, condition := range conditions {
		subject += " " + describeFirstLine(pass, condition)
	}
	site := newSite(pass, ReturnSite, statement, subject, status)
	site.call = stored.call
	return site, true
}

// listConditions returns the conditions, evaluated after call, whose true branch contains statement.
func listConditions(statement, call *ir.Node) (conditions []*ir.Node) {
	for n := statement; n.Parent != nil && n.Span.Start >= call.Span.End; n = n.Parent {
		if n.Role == ir.Body && n.Parent.Is(ir.If) {
			conditions = append(conditions, n.Parent.Child(ir.Condition))
		}
	}
	return slices.DeleteFunc(conditions, func(condition *ir.Node) bool { return condition == nil })
}

// impliesNonNil reports whether condition is `variable != nil`, or a conjunction that includes it.
func impliesNonNil(condition *ir.Node, variable *ir.Symbol) bool {
	condition = condition.Unparen()
	if !condition.Is(ir.Binary) {
		return false
	}
	left, right := condition.Child(ir.Left), condition.Child(ir.Right)
	if condition.Name == "&&" {
		return impliesNonNil(left, variable) || impliesNonNil(right, variable)
	}
	return condition.Name == "!=" && left.Is(ir.Ident) && left.Symbol == variable && cfg.IsNil(right)
}
