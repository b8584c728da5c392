package components

import (
	"fmt"
	"slices"
	"strings"

	"github.com/surelint/surelint/analyzers/rule"
	"github.com/surelint/surelint/analyzers/rule/irutil"
	"github.com/surelint/surelint/frontend/ir"
)

// CaseBind is E0231.
var CaseBind = rule.New(rule.Rule{
	Code: "E0231", Name: "casebind", Title: "`<case>` has a `bind` attribute",
	Explanation: "A `<case>` takes the same pattern as an arm of `match`, and the pattern binds the payload: " +
		"`<case Loaded({ users })>` for a record's fields, `<case Loaded(users)>` for the whole of it. " +
		"`bind={users}` read a field of that name whether or not there was one.\n\n" +
		"The rewrite is exact when the payload is a record with that field.",
	Help:  "Bind the payload in the pattern.",
	Stage: rule.Typecheck, Languages: ir.Glyph, Since: "0.1.129", Fixes: rule.ExactFixes | rule.GuessFixes,
	Nodes: []ir.Kind{ir.JSXAttribute},
	Examples: []rule.Example{rule.GlyphExample(`module main

pub type Feed = Loading | Loaded({ title: string })

pub component Headline(props: { feed: Feed }) -> Component {
  return <match value={props.feed}>
    <case Loading><p>Loading</p></case>
    <case Loaded bind={title}><p>{title}</p></case>
  </match>
}
`, "Loaded bind={title}", "Loaded({ title })")},
	Run: checkCaseBinds,
})

func checkCaseBinds(pass *rule.Pass) {
	for _, bind := range pass.Nodes(ir.JSXAttribute) {
		if bind.Parent.Kind != ir.Arm {
			continue
		}
		finding := rule.Finding{Message: "`<case>` takes a pattern, and has no `bind`", Declined: "`bind` is not an identifier"}
		variant := bind.Parent.Child(ir.Pattern)
		if field := variant.Child(ir.Payload).Child(ir.Element); field != nil && bind.First == nil {
			payload, inexactReason := "({ "+field.Name+" })", ""
			if t := variant.Child(ir.Payload).Type; t == nil || !slices.ContainsFunc(t.Members(), func(f ir.Field) bool { return f.Name == field.Name }) {
				payload, inexactReason = "("+field.Name+")", fmt.Sprintf("the payload is not known to have a field `%s`", field.Name)
			} else if irutil.HasComment(pass, variant.NameSpan.End, bind.Span.End) || strings.TrimSpace(pass.Text(ir.Span{Start: variant.NameSpan.End, End: bind.Span.Start})) != "" {
				inexactReason = "the rewrite would drop the text before `bind`"
			}
			edit := rule.Replace(ir.Span{Start: variant.NameSpan.End, End: bind.Span.End}, payload)
			finding.Help = fmt.Sprintf("Write `<case %s%s>`.", variant.Name, payload)
			finding.Fixes, finding.Declined = irutil.ExactUnless(inexactReason, "bind it in the pattern", []ir.Edit{edit}), inexactReason
			finding.Cause = variant.Symbol
		}
		irutil.Report(pass, bind, finding)
	}
}
