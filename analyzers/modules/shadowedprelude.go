package modules

import (
	"fmt"
	"slices"
	"strings"

	"github.com/surelint/surelint/analyzers/rule"
	"github.com/surelint/surelint/analyzers/rule/irutil"
	"github.com/surelint/surelint/frontend/glyph/release"
	"github.com/surelint/surelint/frontend/ir"
)

// ShadowedPrelude is E0110.
var ShadowedPrelude = rule.New(rule.Rule{
	Code: "E0110", Name: "hiddenprelude", Title: "declaration shadows a prelude name",
	Explanation: "`Array`, `Record`, the primitive types, `assert`, `par` and `print` are in scope everywhere, " +
		"and compiled code uses them even where the source does not. A top-level declaration or a variant " +
		"with one of those names would silently change what the rest of the module means. " +
		"Locals and fields may use them, and `Error`, `Number`, `Object` and `Promise` are free. So is `Issue` from Glyph 0.1.212.\n\n" +
		"From that release, no declaration or binding may start with `__`, the prefix of generated names.",
	Help:  "Rename the declaration.",
	Stage: rule.Resolve, Languages: ir.Glyph, Since: "0.1.54",
	Nodes: []ir.Kind{ir.Func, ir.TypeDecl, ir.Let},
	Examples: []rule.Example{rule.GlyphExample(`module main

pub type Record = { title: string, artist: string }
`, "Record", "Album")},
	Run: checkShadowedPrelude,
})

func checkShadowedPrelude(pass *rule.Pass) {
	releases := release.NewRange(pass.Version)
	reserved := []string{"Array", "Record", "assert", "never", "par", "print"}
	if releases.AllHave("0.1.62") && !releases.AnyHas(sinceGeneratedPrefix) {
		reserved = append(reserved, "Issue")
	}
	if releases.AllHave(sinceGeneratedPrefix) {
		checkGeneratedPrefix(pass)
	}
	check := func(n *ir.Node) {
		if n != nil && (isPrimitive(n.Name) || slices.Contains(reserved, n.Name)) {
			finding := rule.Finding{
				Span:    n.NameSpan,
				Message: fmt.Sprintf("this declaration shadows the built-in `%s` in the whole module", n.Name),
			}
			if n.Kind == ir.VariantDecl && isBarePrimitive(n) {
				finding.SupersededBy = rule.NewOverlap(n.Parent.Span, "E0111")
			}
			irutil.Report(pass, n, finding)
		}
	}
	for _, file := range pass.Files {
		for n := range file.Root.Children(ir.Decl) {
			if n.Kind == ir.Let {
				check(n.Child(ir.Target))
			} else if n.Kind == ir.Func || n.Kind == ir.TypeDecl {
				check(n)
			}
		}
	}
	for _, variant := range pass.Nodes(ir.VariantDecl) {
		if isNamedUnion(variant.Parent) {
			check(variant)
		}
	}
}

// sinceGeneratedPrefix is the first release that reserves `__`, and uses it to refer to `Issue`.
const sinceGeneratedPrefix = "0.1.212"

func checkGeneratedPrefix(pass *rule.Pass) {
	for _, kind := range append([]ir.Kind{ir.ImportName}, bindingKinds...) {
		for _, n := range pass.Nodes(kind) {
			if strings.HasPrefix(n.Name, "__") && n.Parent.Kind != ir.TypeFunc {
				irutil.Report(pass, n, rule.Finding{Span: n.NameSpan, Message: fmt.Sprintf("`%s` starts with `__`, which is reserved for generated names", n.Name)})
			}
		}
	}
}

func isPrimitive(name string) bool {
	switch name {
	case "string", "number", "int", "bigint", "bool", "unknown", "void":
		return true
	}
	return false
}
