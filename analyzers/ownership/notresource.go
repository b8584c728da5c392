package ownership

import (
	"cmp"
	"fmt"

	"github.com/surelint/surelint/analyzers/rule"
	"github.com/surelint/surelint/analyzers/rule/irutil"
	"github.com/surelint/surelint/frontend/ir"
)

// NotResource is E0205.
var NotResource = rule.New(rule.Rule{
	Code: "E0205", Name: "notresource", Title: "`owned` on a type that is not a resource",
	Explanation: "`owned` tracks a handle that must be consumed exactly once, such as a file or a socket. " +
		"It applies only to a type declared with `resource type`.",
	Help:  "Declare the type with `resource type` if it is a handle; `owned` means nothing on other values.",
	Stage: rule.Typecheck, Languages: ir.Glyph,
	Nodes: []ir.Kind{ir.Let, ir.Param},
	Examples: []rule.Example{rule.GlyphExample(`module main

pub type File = { descriptor: number }

pub fn close(owned file: File) -> void {
  print("closed ${file.descriptor}")
}
`, "pub type", "pub resource type")},
	Run: checkNotResource,
})

func checkNotResource(pass *rule.Pass) {
	for _, kind := range []ir.Kind{ir.Let, ir.Param} {
		for _, n := range pass.Nodes(kind) {
			if !n.Has(ir.Owned) || isResource(n) {
				continue
			}
			if t := getHeldType(n); !irutil.IsIndeterminate(t) {
				irutil.Report(pass, n, rule.Finding{
					Message: fmt.Sprintf("`owned` needs a resource type, and `%s` is not one", t),
					Actual:  t.String(), Cause: t.Symbol(),
					Declined: "whether the type should be a resource is the author's decision",
				})
			}
		}
	}
}

// getHeldType is the type of what a Let or Param binds.
func getHeldType(n *ir.Node) ir.Type {
	return irutil.NodeType(cmp.Or(n.Child(ir.Declared), n.Child(ir.Value)))
}

func isResource(n *ir.Node) bool {
	written := n.Child(ir.Declared)
	return written != nil && written.Symbol.Has(ir.IsResource) || irutil.TypeSymbol(getHeldType(n)).Has(ir.IsResource)
}
