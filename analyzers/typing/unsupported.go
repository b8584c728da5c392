package typing

import (
	"fmt"
	"slices"

	"github.com/surelint/surelint/analyzers/rule"
	"github.com/surelint/surelint/analyzers/rule/irutil"
	"github.com/surelint/surelint/frontend/ir"
)

// Unsupported is E0300.
var Unsupported = rule.New(rule.Rule{
	Code: "E0300", Name: "unsupported", Title: "construct cannot be compiled",
	Explanation: "These forms parse, and have no translation to TypeScript:\n\n" +
		"- `where` on anything but `string`, `int`, `number`, `bool` or `bigint`;\n" +
		"- a payload field named `tag`, which collides with the variant's discriminant;\n" +
		"- a variant with a payload in a union written inline;\n" +
		"- `is` with a generic tagged union;\n" +
		"- a block as an arm of a `match` that is part of a larger expression;\n" +
		"- `break` or `continue` outside a loop;\n" +
		"- one name twice among a block's `let`s, a function's parameters, or a record's fields;\n" +
		"- a circular alias;\n" +
		"- `<case>` outside `<match>`, anything else inside one, and `<if>` without `cond`.",
	Help:  "Rewrite it in a form that Glyph compiles.",
	Stage: rule.Typecheck, Languages: ir.Glyph,
	Nodes: []ir.Kind{ir.TypeDecl, ir.VariantDecl, ir.Match, ir.JSXElement, ir.Func, ir.Let},
	Examples: []rule.Example{rule.GlyphExample(`module main

pub type Item = { price: number } where value.price > 0
`, "pub type Item = { price: number } where value.price > 0", "pub type Price = number where value > 0\n\npub type Item = { price: Price }")},
	Run: func(pass *rule.Pass) {
		checkUnsupportedTypes(pass)
		checkUnsupportedMatches(pass)
		checkJSXDirectives(pass)
		checkMisplacedJumps(pass)
		checkDuplicateNames(pass)
		checkCircularAliases(pass)
	},
})

func checkUnsupportedTypes(pass *rule.Pass) {
	for _, declaration := range pass.Nodes(ir.TypeDecl) {
		if declaration.Child(ir.Condition) != nil {
			checkRefinement(pass, declaration)
		}
	}
	for _, variant := range pass.Nodes(ir.VariantDecl) {
		payload := variant.Child(ir.Payload)
		if payload != nil && !variant.Parent.Parent.Is(ir.TypeDecl) {
			irutil.Report(pass, variant, rule.Finding{
				Message: fmt.Sprintf("`%s` has a payload, so its union cannot be written inline", variant.Name),
				Help:    "Declare the union as a named type.",
			})
		}
		for field := range payload.Children(ir.Element) {
			if field.Kind == ir.FieldDecl && field.Name == "tag" {
				irutil.Report(pass, field, rule.Finding{
					Message: fmt.Sprintf("a field named `tag` would overwrite the name of the variant `%s`", variant.Name),
					Help:    "Rename the field.",
				})
			}
		}
	}
}

func checkRefinement(pass *rule.Pass, declaration *ir.Node) {
	base := declaration.Child(ir.Declared)
	finding := rule.Finding{Actual: irutil.FormatType(irutil.NodeType(base)), Declined: "which values the type should keep is not determined"}
	switch kind := base.TypeKind(); {
	case kind == ir.RecordType || base.Is(ir.TypeRecord):
		finding.Help = "Refine the type of the field that the condition is about."
	case kind == ir.UnionType || base.Is(ir.TypeUnion):
		finding.Help = "Refine the type of the payload that the condition is about."
	case kind == ir.StringType && base.Type.Set() != nil:
		finding.Help, finding.Since = "Write out the union of the literals that pass.", "0.1.151"
	default:
		return
	}
	finding.Message = fmt.Sprintf("`where` refines only a primitive type, and `%s` is not one", irutil.FormatExcerpt(pass, base))
	irutil.Report(pass, declaration, finding)
}

func checkUnsupportedMatches(pass *rule.Pass) {
	for _, pattern := range pass.Nodes(ir.TypePattern) {
		if tested := irutil.FindTestedType(pattern); irutil.IsGenericUnion(tested) {
			irutil.Report(pass, pattern, rule.Finding{
				Message: fmt.Sprintf("`is` cannot test for `%s`, because a generic union has no runtime check", tested),
				Help:    "Test for a union that takes no type parameters.",
				Actual:  tested.String(), Cause: tested.Symbol(),
			})
		}
	}
	for _, match := range pass.Nodes(ir.Match) {
		if match.Has(ir.JSX|ir.Garbled) || irutil.IsStatementLevelMatch(pass.Unit, match) {
			continue
		}
		for arm := range match.Children(ir.Case) {
			if arm.Child(ir.Body).Is(ir.Block) {
				irutil.Report(pass, arm, rule.Finding{
					Message: "an arm cannot be a block when its `match` is part of a larger expression",
					Help:    "Bind the `match` with `let` first, and use the name here.",
					// The same `let` fixes a `?` in the match.
					SupersededBy: rule.NewOverlap(match.Span, "E0302"),
				})
				break
			}
		}
	}
}

func checkJSXDirectives(pass *rule.Pass) {
	for _, element := range pass.Nodes(ir.JSXElement) {
		switch {
		case element.Parent.Kind == ir.Match && element.Role == ir.Element:
			irutil.Report(pass, element, rule.Finding{Message: "a `<match>` may contain only `<case>` elements", Help: "Move the element into a `<case>`, or out of the `<match>`."})
		case element.Name == "case":
			irutil.Report(pass, element, rule.Finding{Message: "`<case>` is outside a `<match>`", Help: "Put it directly inside `<match value={...}>`."})
		case element.Name == "if" && !slices.ContainsFunc(slices.Collect(element.Children(ir.Argument)), isCondition):
			irutil.Report(pass, element, rule.Finding{Message: "`<if>` has no `cond`", Help: "Write `<if cond={...}>`."})
		}
	}
}

func isCondition(attribute *ir.Node) bool { return attribute.Name == "cond" }
