package check

import (
	"strings"

	"github.com/surelint/surelint/frontend/glyph/internal/types"
	"github.com/surelint/surelint/frontend/ir"
)

// sinceChildrenProp is the release from which the content between a component's
// tags is its `children` prop.
const sinceChildrenProp = "0.1.209"

// checkJSXElement checks a JSX element, and a component's attributes against its props.
func (c *Checker) checkJSXElement(n *ir.Node) {
	var props *types.Type
	if callee := n.Child(ir.Callee); callee != nil {
		component := c.checkExpr(callee, expectation{})
		n.Symbol = callee.Symbol
		if signature := component.Signature(); signature != nil && len(signature.Params) == 1 {
			props = types.Substitute(types.FromIR(signature.Params[0].Type), component.TypeParams(), nil).Apparent()
		}
	}
	if kind := props.Kind(); kind != ir.RecordType && kind != ir.InterfaceType || len(props.DeclaredMembers()) == 0 {
		props = nil
	}
	childExpected := expectation{typ: props, fault: ir.ArgumentMismatch, callee: n.Symbol}
	for child := n.First; child != nil; child = child.Next {
		if child.Kind == ir.JSXAttribute {
			c.checkJSXAttribute(child, childExpected)
		} else if child.Role != ir.Callee {
			c.checkExpr(child, expectation{})
		}
	}
	if props == nil || n.Has(ir.Broken) {
		return
	}
	faultCount := len(c.faults)
	c.reportExcessKeys(n, props, false)
	if given := c.inferRecordType(n); len(c.faults) == faultCount && len(types.ListMissingMembers(given, props)) > 0 {
		c.reportMismatch(n, given, childExpected, "")
	}
	if _, found := props.Member("children"); !found && n.Child(ir.Element) != nil {
		c.report(ir.Fault{
			Kind: ir.UnknownMember, Node: n, Span: n.Child(ir.Callee).Span, Name: "children", Actual: props, Symbol: props.Symbol(),
			Since: sinceChildrenProp,
		})
	}
}

func (c *Checker) checkJSXAttribute(n *ir.Node, props expectation) {
	field, _ := props.typ.Member(n.Name)
	childExpected := props.forPart(types.FromIR(field.Type))
	n.Symbol = field.Symbol
	if value := n.Child(ir.Value); value != nil {
		n.Type = c.checkExpr(value, childExpected).IR()
	} else {
		n.Type = types.Bool
		c.checkAssignable(n, types.Bool, childExpected)
	}
}

// isReservedAttribute reports whether every component accepts the attribute
// called name.
func isReservedAttribute(name string) bool {
	return name == "key" || name == "ref" || strings.Contains(name, "-")
}
