package descriptors

import (
	"fmt"
	"slices"

	"github.com/surelint/surelint/analyzers/rule"
	"github.com/surelint/surelint/analyzers/rule/irutil"
	"github.com/surelint/surelint/frontend/ir"
)

// Redact is E0219.
var Redact = rule.New(rule.Rule{
	Code: "E0219", Name: "redact", Title: "`@redact` names a field that the type does not have",
	Explanation: "`@redact fields: [...]` makes the type's `redact` mask those fields. " +
		"A name that is misspelled, or left over from a rename, would mask nothing, and the data would be logged in plain text.\n\n" +
		"A similar name is only a guess: which data is sensitive is for a person to confirm.",
	Help:  "Name the field as the type declares it.",
	Stage: rule.Typecheck, Languages: ir.Glyph, Fixes: rule.GuessFixes,
	Nodes: []ir.Kind{ir.Annotation},
	Examples: []rule.Example{rule.GlyphExample(`module main

@redact fields: [pasport]
pub type Guest = { name: string, passport: string }
`, "pasport", "passport")},
	Run: checkRedactions,
})

func checkRedactions(pass *rule.Pass) {
	for _, annotation := range pass.Nodes(ir.Annotation) {
		declaration := annotation.Parent
		if annotation.Name != "redact" || declaration.Kind != ir.TypeDecl || declaration.Has(ir.Broken) || declaration.Symbol == nil || irutil.IsIndeterminate(declaration.Symbol.Type) {
			continue
		}
		var fields []string
		if t := declaration.Symbol.Type; t.Kind() == ir.RecordType || t.Kind() == ir.InterfaceType {
			for _, field := range t.Members() {
				fields = append(fields, field.Name)
			}
		}
		for name := range annotation.Children(ir.Element) {
			if !slices.Contains(fields, name.Name) {
				irutil.Report(pass, name, rule.Finding{
					Message: fmt.Sprintf("`%s` has no field `%s` to redact", declaration.Name, name.Name),
					Cause:   declaration.Symbol, Alternatives: irutil.SortByDistance(name.Name, fields),
					Constraints: []string{"keep the data masked: if the field was renamed, list its new name rather than dropping this one"},
					Fixes:       irutil.SuggestRespellings(name.Span, name.Name, fields),
					Declined:    "which field holds the sensitive data is for a person to confirm",
				})
			}
		}
	}
}
