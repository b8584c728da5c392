package descriptors

import (
	"fmt"
	"slices"
	"strings"

	"github.com/surelint/surelint/analyzers/rule"
	"github.com/surelint/surelint/analyzers/rule/irutil"
	"github.com/surelint/surelint/frontend/ir"
)

// Unverifiable is E0304.
var Unverifiable = rule.New(rule.Rule{
	Code: "E0304", Name: "unverifiable", Title: "validation of a type that cannot be checked at run time",
	Explanation: "`T.parse`, `T.is`, `T.schema`, `json.parse<T>` and an `is T` pattern guarantee that a value is a `T`. " +
		"That is impossible if any part of `T`, at any depth and in any module, has no runtime check: " +
		"a host handle, an `extern_ts` or `typeof` type, an interface, a `Result` or other generic union, or a type parameter. " +
		"Declaring and building such a type is fine, and so is a field of `unknown`, which needs no check.\n\n" +
		"Patterns, variants' payloads and a type argument with no check of its own are checked from Glyph 0.1.148 on.",
	Help:  "Validate a wire type whose fields can all be checked, and build this one from it.",
	Stage: rule.Typecheck, Languages: ir.Glyph, Since: "0.1.69",
	Nodes: []ir.Kind{ir.Member, ir.Call, ir.TypePattern},
	Examples: []rule.Example{rule.GlyphExample(`module main

pub type Timer = extern_ts("NodeJS.Timeout")
pub type Job = { id: number, timer: Timer }
pub type WireJob = { id: number }

pub fn is_job(body: unknown) -> bool {
  return Job.is(body)
}
`, "Job.is", "WireJob.is")},
	Run: checkValidations,
})

func checkValidations(pass *rule.Pass) {
	p := typeWalker{checkable: map[*ir.Symbol]bool{}}
	for _, member := range pass.Nodes(ir.Member) {
		if member.Name != "parse" && member.Name != "is" && member.Name != "schema" {
			continue
		}
		if symbol := member.First.Symbol; symbol.Has(ir.InProject) && symbol.Is(ir.TypeSymbol) || symbol.Is(ir.TypeParamSymbol) {
			checkDescriptor(pass, &p, member, symbol)
		}
	}
	for _, call := range pass.Nodes(ir.Call) {
		if !irutil.IsLibrary(call.Symbol, "std/json", "parse") {
			continue
		}
		t := irutil.NodeType(call.Child(ir.TypeArgument))
		if found := p.find(t, false); found != nil {
			reportUncheckable(pass, call, t, found, found.path == nil)
		}
	}
	for _, pattern := range pass.Nodes(ir.TypePattern) {
		// The library's classes have a run-time type test.
		t := irutil.FindTestedType(pattern)
		if t == nil || t.Kind() == ir.OpaqueType && !t.Symbol().Has(ir.InProject) {
			continue
		}
		if found := p.find(t, false); found != nil {
			reportUncheckable(pass, pattern, t, found, true)
		}
	}
}

func checkDescriptor(pass *rule.Pass, p *typeWalker, member *ir.Node, symbol *ir.Symbol) {
	use, t := member, symbol.Type
	if member.Role == ir.Callee {
		use = member.Parent
	}
	// The declaration's type parameters are checked through the call's type
	// arguments.
	if found := p.find(t, symbol.Kind == ir.TypeSymbol); found != nil {
		reportUncheckable(pass, use, t, found, false)
		return
	}
	for argument := range use.Children(ir.TypeArgument) {
		if found := p.find(argument.Type, false); found != nil {
			reportUncheckable(pass, use, argument.Type, found, true)
			return
		}
	}
}

func reportUncheckable(pass *rule.Pass, use *ir.Node, t ir.Type, found *uncheckablePart, isNewerCheck bool) {
	finding := rule.Finding{
		Message: fmt.Sprintf("`%s` cannot be validated: it is %s", t, found.formatReason()),
		Actual:  found.typ.String(), Cause: t.Symbol(), Symbols: irutil.ListNamedSymbols(t, found.typ),
		Constraints: []string{"keep the input validated: do not pass it on unchecked, or loosen the field's type only to make this pass"},
		Declined:    "which fields arrive from outside is not determined",
	}
	if found.path != nil {
		slices.Reverse(found.path)
		finding.Message = fmt.Sprintf("`%s` cannot be validated: `%s` contains `%s`, %s", t, strings.Join(found.path, "."), found.typ, found.formatReason())
	} else if found.typ != t {
		finding.Message = fmt.Sprintf("`%s` cannot be validated: it contains `%s`, %s", t, found.typ, found.formatReason())
	}
	if found.typ.Kind() == ir.ParameterType {
		finding.Help = "Take a `Schema` for it as a parameter, and validate with that."
	}
	if use.Kind == ir.TypePattern {
		finding.SupersededBy = rule.NewOverlap(use.Span, "E0300")
	}
	if isNewerCheck || found.inPayload {
		finding.Since = "0.1.148"
	}
	irutil.Report(pass, use, finding)
}
