package syntax

import (
	"github.com/surelint/surelint/analyzers/rule"
	"github.com/surelint/surelint/frontend/ir"
)

// UnsupportedSyntax is E0005.
var UnsupportedSyntax = rule.New(rule.Rule{
	Code:  "E0005",
	Name:  "unbuilt",
	Title: "unsupported syntax",
	Explanation: "Glyph recognizes this syntax and does not implement it. A `let` can destructure an array, but not a record. " +
		"The code also reports syntax that was added after the release that the project pins.",
	Help:      "Bind the record to a name and read its fields, or destructure it in a `match`.",
	Stage:     rule.Parse,
	Languages: ir.Glyph,
	Faults:    []*ir.FaultKind{ir.UnbuiltSyntax, ir.NewerSyntax},
	Examples: []rule.Example{newExample(`
pub fn area(size: { w: number, h: number }) -> number {
  let { w, h } = size
  return w * h
}
`, `
pub fn area(size: { w: number, h: number }) -> number {
  return size.w * size.h
}
`)},
	Run: reportEachFault(describeUnsupportedSyntax),
})

func describeUnsupportedSyntax(_ *rule.Pass, fault *ir.Fault) rule.Finding {
	if fault.Kind == ir.NewerSyntax {
		return rule.Finding{
			Message: fault.Name + " needs Glyph " + fault.Detail + ", and the project uses an earlier release",
			Help:    "Upgrade Glyph, or write the code without it.",
		}
	}
	return rule.Finding{Message: "Glyph does not support " + fault.Detail}
}
