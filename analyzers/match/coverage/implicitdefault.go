package coverage

import (
	"slices"

	"github.com/surelint/surelint/analyzers/rule/irutil"
	"github.com/surelint/surelint/frontend/ir"
)

// hasInitialValueAsDefault reports whether the statements directly before a
// switch assign a value that every case overwrites, unless it exits.
func hasInitialValueAsDefault(unit *ir.Unit, match *ir.Node) bool {
	var assignments []*ir.Node
	for n := match.Parent.First; n != match; n = n.Next {
		if n.Kind == ir.Let || n.Kind == ir.Assign {
			assignments = append(assignments, n)
		} else {
			assignments = assignments[:0]
		}
	}
	subject := unit.Text(match.Child(ir.Subject).Span)
	return slices.ContainsFunc(assignments, func(assignment *ir.Node) bool {
		return assignment.Count(ir.Value) == assignment.Count(ir.Target) && slices.ContainsFunc(listAssignedNames(unit, assignment), func(name string) bool {
			return name != subject && name != "_" && isOverwrittenByEveryArm(unit, match, name)
		})
	})
}

// listAssignedNames returns the source text of the targets that statement declares or overwrites.
func listAssignedNames(unit *ir.Unit, statement *ir.Node) []string {
	var names []string
	if statement.Kind == ir.Let || statement.Kind == ir.Assign && statement.Name == "=" {
		for target := range statement.Children(ir.Target) {
			names = append(names, unit.Text(target.Span))
		}
	}
	return names
}

func isOverwrittenByEveryArm(unit *ir.Unit, match *ir.Node, name string) bool {
	isOverwritten := false
	for arm := range match.Children(ir.Case) {
		body := arm.Child(ir.Body)
		overwrites := slices.ContainsFunc(slices.Collect(body.Children(ir.Statement)), func(statement *ir.Node) bool {
			return statement.Kind == ir.Assign && slices.Contains(listAssignedNames(unit, statement), name)
		})
		if !overwrites && !body.Has(ir.Diverges) {
			return false
		}
		isOverwritten = isOverwritten || overwrites
	}
	return isOverwritten
}

// handlesSpecialCases reports whether every case of a switch exits, and the
// general case follows it: more code than an error for an unknown value.
func handlesSpecialCases(match *ir.Node) bool {
	for arm := range match.Children(ir.Case) {
		if !arm.Child(ir.Body).Has(ir.Diverges) {
			return false
		}
	}
	next := match.Next
	return next != nil && !next.Has(ir.Diverges) && !(next.Is(ir.ExprStmt) && (irutil.IsLastStatement(next) || next.Next.Has(ir.Diverges)))
}

// isOptionalStep reports whether a switch is one step of a longer computation
// that runs for every member: a case completes, and more code or another iteration follows.
func isOptionalStep(match *ir.Node) bool {
	arms := slices.Collect(match.Children(ir.Case))
	// A switch whose cases are all empty is unfinished.
	if !slices.ContainsFunc(arms, func(arm *ir.Node) bool { return arm.Child(ir.Body).First != nil }) {
		return false
	}
	hasCompletingCase := slices.ContainsFunc(arms, func(arm *ir.Node) bool { return !arm.Child(ir.Body).Has(ir.Diverges) })
	if !hasCompletingCase {
		return match.Enclosing(ir.For, ir.Loop) != nil && match.Next == nil
	}
	if !match.Parent.Parent.Is(ir.Func) {
		return true
	}
	// Another switch is a separate dispatch, not code for the members that this one omits.
	next := match.Next
	return next != nil && !next.Has(ir.Diverges) && !next.Is(ir.Match) && !next.Child(ir.Value).Is(ir.Match)
}

// areDeclaredLast reports whether the missing variants follow all the covered
// ones, as when they were added after the switch was written.
func areDeclaredLast(p *Position, missing []ir.Variant) bool {
	first := slices.IndexFunc(p.Set.Variants, func(variant ir.Variant) bool { return variant.Name == missing[0].Name })
	return first > 0 && !slices.Contains(p.states[first:], complete)
}
