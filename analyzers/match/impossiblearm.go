package match

import (
	"fmt"

	"github.com/surelint/surelint/analyzers/rule"
	"github.com/surelint/surelint/analyzers/rule/irutil"
	"github.com/surelint/surelint/frontend/ir"
)

// ImpossibleArm is E0274.
var ImpossibleArm = rule.New(rule.Rule{
	Code: "E0274", Name: "impossiblearm", Title: "pattern cannot match the subject's type",
	Explanation: "A literal pattern needs a value of its own type, a variant pattern a tagged union, and an array pattern an " +
		"array, at the top of an arm or nested in it. A `Nullable` can be matched only by literals: convert it with " +
		"`nullable.to_option` first.",
	Help:  "Use a pattern of the matched type, or match on another value.",
	Stage: rule.Typecheck, Languages: ir.Glyph, Since: "0.1.272",
	Nodes: []ir.Kind{ir.Match},
	Examples: []rule.Example{rule.GlyphExample(`module main

pub fn label(status: string) -> string {
  return match status {
    404 => "not found",
    else => "other",
  }
}
`, "status: string", "status: number")},
	Run: checkImpossibleArms,
})

func checkImpossibleArms(pass *rule.Pass) {
	faults := irutil.NewFaultIndex(pass)
	for _, kind := range []ir.Kind{ir.ConstantPattern, ir.VariantPattern, ir.ArrayPattern} {
		for _, pattern := range pass.Nodes(kind) {
			if !cannotMatch(pass, pattern) || !pattern.Enclosing(ir.Arm, ir.Let, ir.For).Is(ir.Arm) {
				continue
			}
			finding := rule.Finding{
				Message: fmt.Sprintf("`%s` can never match a value of type `%s`", irutil.FormatExcerpt(pass, pattern), pattern.Type),
				Actual:  pattern.Type.String(), Cause: pattern.Type.Symbol(), CascadingFaults: faults.At(pattern),
				Declined: "either the pattern or the subject may be wrong",
			}
			if kind == ir.VariantPattern && pattern.Symbol == nil {
				finding.SupersededBy = rule.NewOverlap(pattern.Span, "E0103", "E0105", "E0220", "S0100")
			} else if subject := pattern.Enclosing(ir.Match).Child(ir.Subject); subject != nil && irutil.MayBeUndefined(subject) {
				finding.SupersededBy = rule.NewOverlap(subject.Span, "E0235")
			}
			if pattern.TypeKind() == ir.NullableType && kind != ir.ConstantPattern {
				finding.Help = "Give a default with `??`, or match on `nullable.to_option(value)`."
			}
			irutil.Report(pass, pattern, finding)
		}
	}
}

func cannotMatch(pass *rule.Pass, pattern *ir.Node) bool {
	if pattern.Kind == ir.ConstantPattern {
		literal := irutil.NodeType(pattern.First)
		// A string that is not in a union of literals is an unknown variant.
		return ir.KindOf(literal) != pattern.TypeKind() && irutil.AreDisjoint(pass.Unit, literal, pattern.Type)
	}
	switch t := irutil.ResolveBound(pass.Unit, pattern.Type); ir.KindOf(t) {
	case ir.BoolType, ir.NumberType, ir.BigIntType, ir.StringType, ir.NullableType:
		return true
	case ir.RecordType, ir.InterfaceType:
		return len(t.Members()) > 0
	case ir.ArrayType:
		return pattern.Kind == ir.VariantPattern
	case ir.UnionType, ir.OptionType, ir.ResultType:
		return pattern.Kind == ir.ArrayPattern
	default:
		return false
	}
}
