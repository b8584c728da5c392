package ownership

import (
	"fmt"

	"github.com/surelint/surelint/analyzers/rule"
	"github.com/surelint/surelint/analyzers/rule/irutil"
	"github.com/surelint/surelint/frontend/ir"
)

// Alias is E0215.
var Alias = rule.New(rule.Rule{
	Code: "E0215", Name: "ownedalias", Title: "owned handle is given a second name",
	Explanation: "With two names for one handle, each could be consumed, and the double use would go undetected.",
	Help:        "Use the handle under its own name.",
	Stage:       rule.Typecheck, Languages: ir.Glyph,
	Nodes: []ir.Kind{ir.Let}, Needs: needsMisuses,
	Examples: []rule.Example{rule.GlyphExample(fileHandle+`
pub fn touch() -> void {
  let owned file = open()
  let same = file
  close(same)
}
`, "let same = file\n  close(same)", "close(file)")},
	Run: checkAlias,
})

func checkAlias(pass *rule.Pass) {
	for _, m := range misuses.Of(pass) {
		if m.alias != nil {
			pass.Report(rule.Finding{
				Span:    m.alias.Span,
				Message: fmt.Sprintf("`%s` would be a second name for the owned handle `%s`", m.alias.Child(ir.Target).Name, m.handle.Name),
				Cause:   irutil.TypeSymbol(getHeldType(m.let)), Constraints: m.constraints(),
				Declined: "with one name for both, the handle might be consumed twice",
			})
		}
	}
}
