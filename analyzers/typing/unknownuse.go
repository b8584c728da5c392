package typing

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/surelint/surelint/analyzers/rule"
	"github.com/surelint/surelint/analyzers/rule/irutil"
	"github.com/surelint/surelint/frontend/ir"
)

// UnknownUse is E0265.
var UnknownUse = rule.New(rule.Rule{
	Code: "E0265", Name: "unknownuse", Title: "`unknown` value is used without a check",
	Explanation: "Nothing is known about a value of type `unknown`, so its members cannot be accessed, and it cannot be called, indexed, or " +
		"matched against a variant, array or record pattern. The same holds for calling or indexing a value of an " +
		"unbounded type parameter. A literal arm, an `is` arm and a binding are fine.",
	Help:  "Validate the value first, with an `is` arm, `Type.parse` or `json.parse<Type>`.",
	Stage: rule.Typecheck, Languages: ir.Glyph, Since: "0.1.222",
	Nodes: []ir.Kind{ir.Member, ir.Index, ir.Call, ir.Match},
	Examples: []rule.Example{rule.GlyphExample(`module main

pub type Order = { total: number }

pub fn total(body: unknown) -> number {
  return body.total
}
`, "body.total", "match body { is Order => body.total, else => 0, }")},
	Run: checkUnknownUses,
})

func checkUnknownUses(pass *rule.Pass) {
	faults := irutil.NewFaultIndex(pass)
	report := func(use *ir.Node, t ir.Type, action string, cascading []*ir.Fault) {
		irutil.Report(pass, use, rule.Finding{
			Message: fmt.Sprintf("a value of type `%s` cannot be %s", t, action),
			Actual:  t.String(), CascadingFaults: cascading,
			Constraints: []string{"validate the value: do not cast it with `extern_ts`"},
			Declined:    "which type the value should have is not determined",
		})
	}
	// The frontend's faults identify the uses of `unknown`, because they account for narrowing.
	for fault := range pass.FaultsOf(ir.UnknownMember, ir.TypeMismatch) {
		switch n := fault.Node; {
		case n == nil || !isUnknownOrUnbounded(pass, fault.Actual):
		case fault.Kind == ir.UnknownMember && n.Kind == ir.Member && n.First.TypeKind() != ir.ParameterType && fault.Actual.Kind() == ir.TopType:
			report(n, fault.Actual, "used to access the member `"+n.Name+"`", []*ir.Fault{fault})
		case fault.Kind == ir.TypeMismatch && n.Role == ir.Callee:
			report(n.Parent, fault.Actual, "called", []*ir.Fault{fault})
		case fault.Kind == ir.TypeMismatch && n.Role == ir.Operand && n.Parent.Kind == ir.Index:
			report(n.Parent, fault.Actual, "indexed", []*ir.Fault{fault})
		}
	}
	for _, index := range pass.Nodes(ir.Index) {
		if t := index.First.Type; ir.KindOf(t) == ir.ParameterType && ir.KindOf(irutil.ResolveBound(pass.Unit, t)) == ir.ParameterType {
			report(index, t, "indexed", nil)
		}
	}
	patterns := listPatternsOnUnknown(pass)
	for len(patterns) > 0 {
		first, match := patterns[0], patterns[0].Enclosing(ir.Match)
		var cascading []*ir.Fault
		for ; len(patterns) > 0 && patterns[0].Enclosing(ir.Match) == match; patterns = patterns[1:] {
			for part := range patterns[0].Preorder() {
				cascading = append(cascading, faults.At(part)...)
			}
		}
		report(first, first.Type, "matched against `"+irutil.FormatExcerpt(pass, first)+"`", cascading)
	}
}

func isUnknownOrUnbounded(pass *rule.Pass, t ir.Type) bool {
	kind := ir.KindOf(irutil.ResolveBound(pass.Unit, t))
	return kind == ir.TopType || kind == ir.ParameterType
}

// listPatternsOnUnknown returns the patterns of arms that destructure an `unknown`, grouped by match.
func listPatternsOnUnknown(pass *rule.Pass) (patterns []*ir.Node) {
	for _, kind := range []ir.Kind{ir.VariantPattern, ir.ArrayPattern, ir.RecordPattern} {
		for _, pattern := range pass.Nodes(kind) {
			if pattern.TypeKind() == ir.TopType && pattern.Enclosing(ir.Arm, ir.Let, ir.For).Is(ir.Arm) {
				patterns = append(patterns, pattern)
			}
		}
	}
	slices.SortFunc(patterns, func(a, b *ir.Node) int {
		return cmp.Or(cmp.Compare(a.Enclosing(ir.Match).Span.Start, b.Enclosing(ir.Match).Span.Start), cmp.Compare(a.Span.Start, b.Span.Start))
	})
	return patterns
}
