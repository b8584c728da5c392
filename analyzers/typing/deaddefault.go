package typing

import (
	"fmt"

	"github.com/surelint/surelint/analyzers/rule"
	"github.com/surelint/surelint/analyzers/rule/irutil"
	"github.com/surelint/surelint/frontend/ir"
)

// DeadDefault is E0268.
var DeadDefault = rule.New(rule.Rule{
	Code: "E0268", Name: "deaddefault", Title: "`??` default never applies",
	Explanation: "`??` uses its right side only when the left is null or undefined. That takes a `Nullable`, an optional field or " +
		"a `?.` chain. An index out of range throws, so `xs[i] ?? 0` does not guard against one.\n\n" +
		"Removing the default is exact when the left side is a parameter or one of its fields, whose declaration says " +
		"that it is present, and no comment is lost. After an index or a call it is a guess: the author probably meant to " +
		"handle a missing value.",
	Help:  "Remove the `??` and its default.",
	Stage: rule.Typecheck, Languages: ir.Glyph, Since: "0.1.237", Fixes: rule.ExactFixes | rule.GuessFixes,
	Nodes: []ir.Kind{ir.Binary},
	Examples: []rule.Example{rule.GlyphExample(`module main

pub fn timeout(seconds: number) -> number {
  return seconds ?? 30
}
`, " ?? 30", "")},
	Run: checkDeadDefaults,
})

func checkDeadDefaults(pass *rule.Pass) {
	faults := irutil.NewFaultIndex(pass)
	for _, coalesce := range pass.Nodes(ir.Binary) {
		value, fallback := coalesce.First, coalesce.Last
		if coalesce.Name != "??" || !isAlwaysPresent(pass, value, 0) {
			continue
		}
		finding := rule.Finding{
			Message: fmt.Sprintf("`%s` is `%s` and never null or undefined, so this default never applies", irutil.FormatExcerpt(pass, value), value.Type),
			Actual:  value.Type.String(), CascadingFaults: faults.At(fallback),
		}
		switch {
		case value.Unparen().Is(ir.Index) && value.Unparen().First.TypeKind() == ir.ArrayType:
			finding.Help = "Use `array.get` if the index may be out of range, or remove the default."
			finding.Declined = "an index out of range throws, and the default suggests that it was meant to be handled"
		case !isParameterPath(value):
			finding.Declined = "the value may have been meant to be optional"
		case irutil.HasComment(pass, value.Span.End, coalesce.Span.End):
			finding.Declined = "the rewrite would drop a comment"
		case fallback.Unparen().Is(ir.Binary):
			finding.Declined = "`??` binds less tightly than the operator after it, which may not be intended"
		}
		edit := rule.Delete(ir.Span{Start: value.Span.End, End: coalesce.Span.End})
		finding.Fixes = irutil.ExactUnless(finding.Declined, "remove the default", []ir.Edit{edit})
		irutil.Report(pass, coalesce, finding)
	}
}

// isAlwaysPresent reports whether n is certainly neither null nor undefined.
// depth counts the variables and operators followed so far.
func isAlwaysPresent(pass *rule.Pass, n *ir.Node, depth int) bool {
	const maxDepth = 8
	n = n.Unparen()
	if !isNonNullKind(n.TypeKind()) || depth > maxDepth || irutil.MayBeUndefined(n) {
		return false
	}
	switch n.Kind {
	case ir.Binary:
		return n.Name != "??" || isAlwaysPresent(pass, n.Last, depth+1)
	case ir.Index:
		// Glyph does not type the index of a string.
		kind := n.First.TypeKind()
		return kind != ir.StringType && (kind != ir.MapType || !mayLackKey(n))
	case ir.Ident:
		// A variable has the type of its initializer even if that may be undefined, which is reported there.
		if value := irutil.FindInitializer(pass.Unit, n); value != nil {
			return value.Parent.Child(ir.Declared) != nil || isAlwaysPresent(pass, value, depth+1)
		}
		binding := pass.Declaration(n.Symbol)
		return binding == nil || binding.Parent.Kind != ir.FieldPattern || !binding.Parent.Symbol.Has(ir.IsOptional)
	default:
		return n.Kind != ir.Match
	}
}

func isNonNullKind(kind ir.TypeKind) bool {
	switch kind {
	case ir.BoolType, ir.NumberType, ir.BigIntType, ir.StringType, ir.ArrayType, ir.MapType, ir.RecordType, ir.InterfaceType, ir.UnionType, ir.FunctionType:
		return true
	default:
		return false
	}
}

// isParameterPath reports whether n is a parameter that is never reassigned, or a chain of its fields.
func isParameterPath(n *ir.Node) bool {
	for n = n.Unparen(); n.Is(ir.Member); {
		n = n.First.Unparen()
	}
	return n.Is(ir.Ident) && n.Symbol.Is(ir.ParamSymbol) && !n.Symbol.Has(ir.Reassigned)
}
