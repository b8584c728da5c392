package modules

import (
	"fmt"
	"slices"

	"github.com/surelint/surelint/analyzers/rule"
	"github.com/surelint/surelint/analyzers/rule/irutil"
	"github.com/surelint/surelint/frontend/ir"
)

// UnknownAnnotation is E0221.
var UnknownAnnotation = rule.New(rule.Rule{
	Code: "E0221", Name: "unknownannotation", Title: "annotation is not one of Glyph's",
	Explanation: "The annotations are `@example`, `@doc`, `@redact`, `@open`, `@pure` and `@public`. " +
		"Any other would look as if it did something, and do nothing.\n\n" +
		"A similar name is only a guess, because an annotation changes what is tested or accepted.",
	Help:  "Correct the annotation's name, or remove it.",
	Stage: rule.Typecheck, Languages: ir.Glyph, Since: "0.1.13", Fixes: rule.GuessFixes,
	Nodes: []ir.Kind{ir.Annotation},
	Examples: []rule.Example{rule.GlyphExample(`module main

@exmaple double(2) == 4
pub fn double(n: number) -> number {
  return n * 2
}
`, "exmaple", "example")},
	Run: checkAnnotations,
})

var annotations = []string{"example", "doc", "redact", "open", "pure", "public"}

func checkAnnotations(pass *rule.Pass) {
	for _, n := range pass.Nodes(ir.Annotation) {
		if slices.Contains(annotations, n.Name) {
			continue
		}
		name := ir.Span{Start: n.NameSpan.End - ir.Pos(len(n.Name)), End: n.NameSpan.End}
		irutil.Report(pass, n, rule.Finding{
			Message:      fmt.Sprintf("there is no annotation `@%s`", n.Name),
			Alternatives: irutil.SortByDistance(n.Name, annotations),
			Fixes:        irutil.SuggestRespellings(name, n.Name, annotations),
			Declined:     "an annotation changes what is tested or accepted, so choosing one is left to the author",
		})
	}
}
