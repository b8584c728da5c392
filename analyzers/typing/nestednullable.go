package typing

import (
	"fmt"

	"github.com/surelint/surelint/analyzers/rule"
	"github.com/surelint/surelint/analyzers/rule/irutil"
	"github.com/surelint/surelint/frontend/ir"
)

// NestedNullable is E0227.
var NestedNullable = rule.New(rule.Rule{
	Code: "E0227", Name: "nestednullable", Title: "Nullable of a type that can already be absent",
	Explanation: "`Nullable<T>` is a `T` or JSON's null. Around another `Nullable`, two kinds of absence would share one null; " +
		"around an `Option`, one absence would have two representations.",
	Help:  "Write `Nullable` of the plain type, and convert with `nullable.to_option` where an `Option` is expected.",
	Stage: rule.Typecheck, Languages: ir.Glyph, Since: "0.1.117", Fixes: rule.GuessFixes,
	Nodes: []ir.Kind{ir.TypeName},
	Examples: []rule.Example{rule.GlyphExample(`module main

pub type Frame = { sequence: Nullable<Nullable<int>> }
`, "Nullable<Nullable<int>>", "Nullable<int>")},
	Run: checkNestedNullables,
})

func checkNestedNullables(pass *rule.Pass) {
	for _, n := range pass.Nodes(ir.TypeName) {
		if n.Name != "Nullable" || n.Symbol == nil || n.Symbol.Has(ir.InProject) {
			continue
		}
		inner := n.Child(ir.TypeArgument)
		if kind := inner.TypeKind(); kind != ir.NullableType && kind != ir.OptionType {
			continue
		}
		finding := rule.Finding{
			Message:  fmt.Sprintf("`%s` can already be absent, so it cannot be made `Nullable`", inner.Type),
			Actual:   inner.Type.String(),
			Declined: "which kind of absence the data uses is not determined",
		}
		if plain := inner.Child(ir.TypeArgument); plain != nil && !inner.Symbol.Has(ir.InProject) {
			finding.Fixes = []rule.Fix{rule.Guess("keep only the outer `Nullable`", rule.Replace(inner.Span, pass.Text(plain.Span)))}
		}
		irutil.Report(pass, n, finding)
	}
}
