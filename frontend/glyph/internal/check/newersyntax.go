package check

import (
	"github.com/surelint/surelint/frontend/glyph/release"
	"github.com/surelint/surelint/frontend/ir"
)

// sincePub is the release that added `pub`. Earlier ones export every declaration.
const sincePub = "0.1.16"

// addedSyntax lists the constructs that the first release lacked. The parser
// accepts them in every release.
var addedSyntax = []struct {
	name, since string
	matches     func(n *ir.Node) bool
}{
	{"`extern_ts`", "0.1.14", func(n *ir.Node) bool { return n.Kind == ir.Extern || n.Kind == ir.TypeExtern }},
	{"a union of string literals", "0.1.15", func(n *ir.Node) bool { return n.Kind == ir.TypeLiterals }},
	{"`pub`", sincePub, func(n *ir.Node) bool { return n.Has(ir.Public) }},
	{"`interface`", "0.1.16", func(n *ir.Node) bool { return n.Kind == ir.TypeDecl && n.Has(ir.Interface) }},
	{"`defer`", "0.1.16", func(n *ir.Node) bool { return n.Has(ir.Deferred) }},
	{"`typeof`", "0.1.16", func(n *ir.Node) bool { return n.Kind == ir.TypeOf }},
	{"`new`", "0.1.26", func(n *ir.Node) bool { return n.Kind == ir.New }},
	{"a `bigint` literal", "0.1.29", func(n *ir.Node) bool { return n.Kind == ir.BigInt }},
	{"`where`", "0.1.30", func(n *ir.Node) bool { return n.Role == ir.Condition && n.Parent.Kind == ir.TypeDecl }},
	{"an `async fn` type", "0.1.53", func(n *ir.Node) bool { return n.Kind == ir.TypeFunc && n.Has(ir.Async) }},
	{"a destructuring `let`", "0.1.128", func(n *ir.Node) bool { return n.Kind == ir.ArrayPattern && n.Parent.Kind == ir.Let }},
}

// reportNewerSyntax reports the constructs that none of the releases has.
func (c *Checker) reportNewerSyntax() {
	if c.releases.AnyHas(release.Baseline) {
		return // it has all of addedSyntax
	}
	c.source.Root.Walk(func(n *ir.Node) bool {
		for _, syntax := range addedSyntax {
			if syntax.matches(n) && !c.releases.AnyHas(syntax.since) && !n.Has(ir.Broken) {
				fault := ir.Fault{Kind: ir.NewerSyntax, Node: n, Name: syntax.name, Detail: syntax.since}
				if n.Role == ir.Decl {
					fault.Span = n.NameSpan
				}
				c.report(fault)
			}
		}
		return true
	})
}
