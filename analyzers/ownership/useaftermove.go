package ownership

import (
	"fmt"

	"github.com/surelint/surelint/analyzers/rule"
	"github.com/surelint/surelint/analyzers/rule/irutil"
	"github.com/surelint/surelint/frontend/ir"
)

// UseAfterMove is E0207.
var UseAfterMove = rule.New(rule.Rule{
	Code: "E0207", Name: "useaftermove", Title: "owned handle is used after it was consumed",
	Explanation: "Passing a handle to an `owned` parameter consumes it: the callee may have closed it. " +
		"It cannot be read or consumed again on any path that follows, and a deferred call counts as one.",
	Help:  "Move every use before the one call that consumes the handle.",
	Stage: rule.Typecheck, Languages: ir.Glyph,
	Nodes: []ir.Kind{ir.Let}, Needs: needsMisuses,
	Examples: []rule.Example{rule.GlyphExample(fileHandle+`
pub fn descriptor() -> number {
  let owned file = open()
  close(file)
  return file.descriptor
}
`, "  close(file)", "  defer close(file)")},
	Run: checkUseAfterMove,
})

func checkUseAfterMove(pass *rule.Pass) {
	for _, m := range misuses.Of(pass) {
		if m.reuse != nil {
			pass.Report(rule.Finding{
				Span:    m.reuse.Span,
				Message: fmt.Sprintf("the owned handle `%s` was already consumed on a path that leads here", m.handle.Name),
				Cause:   irutil.TypeSymbol(getHeldType(m.let)), Constraints: m.constraints(),
				Declined: "which of the uses should move is not determined",
			})
		}
	}
}
