package modules

import (
	"fmt"
	"strings"

	"github.com/surelint/surelint/analyzers/rule"
	"github.com/surelint/surelint/analyzers/rule/irutil"
	"github.com/surelint/surelint/frontend/ir"
)

// DuplicateEntry is E0263.
var DuplicateEntry = rule.New(rule.Rule{
	Code: "E0263", Name: "duplicateentry", Title: "name appears twice in one list",
	Explanation: "A name may appear once among a literal's keys, an element's attributes, a record's fields, a function's " +
		"parameters or a list of type parameters. For keys and attributes the last value would silently replace the " +
		"first.\n\n" +
		"That includes `class` with `className` and `on_click` with `onClick` on a DOM element, a `children` attribute on " +
		"an element that has children, and, from Glyph 0.1.218, a key before a spread that always sets it.",
	Help:  "Remove or rename one of the two.",
	Stage: rule.Typecheck, Languages: ir.Glyph, Since: "0.1.209",
	Nodes: []ir.Kind{ir.Object, ir.JSXElement, ir.TypeRecord, ir.Param, ir.TypeParam},
	Examples: []rule.Example{rule.GlyphExample(`module main

pub const ORIGIN = { x: 0, x: 1 }
`, "x: 1", "y: 1")},
	Run: checkDuplicateEntries,
})

func checkDuplicateEntries(pass *rule.Pass) {
	for _, list := range []struct{ parent, item ir.Kind }{
		{ir.Object, ir.Entry}, {ir.TypeRecord, ir.FieldDecl},
		{ir.Func, ir.Param}, {ir.Lambda, ir.Param}, {ir.TypeFunc, ir.Param},
		{ir.Func, ir.TypeParam}, {ir.Lambda, ir.TypeParam}, {ir.TypeDecl, ir.TypeParam},
	} {
		irutil.VisitDuplicateNames(pass.Unit, list.parent, list.item, func(duplicate *ir.Node) {
			reportDuplicateEntry(pass, duplicate, rule.Finding{Message: fmt.Sprintf("`%s` appears twice in this list", duplicate.Name)})
		})
	}
	for _, element := range pass.Nodes(ir.JSXElement) {
		checkAttributes(pass, element)
	}
	for _, spread := range pass.Nodes(ir.Spread) {
		checkOverwrittenKeys(pass, spread)
	}
}

func reportDuplicateEntry(pass *rule.Pass, entry *ir.Node, finding rule.Finding) {
	finding.Span, finding.Declined = entry.NameSpan, "which of the two is intended is not determined"
	irutil.Report(pass, entry, finding)
}

func checkAttributes(pass *rule.Pass, element *ir.Node) {
	if element.Child(ir.Argument) == nil {
		return
	}
	spellings := map[string]string{}
	for attribute := range element.Children(ir.Argument) {
		if attribute.Kind != ir.JSXAttribute {
			continue
		}
		prop := attribute.Name
		if element.Child(ir.Callee) == nil {
			prop = toDOMProperty(prop)
		}
		if earlier, isSet := spellings[prop]; isSet {
			reportDuplicateEntry(pass, attribute, rule.Finding{Message: fmt.Sprintf("`%s` sets the same prop as the earlier `%s`", attribute.Name, earlier)})
		} else if prop == "children" && hasChildren(element) {
			reportDuplicateEntry(pass, attribute, rule.Finding{Message: "`children` is set by this attribute and by the content between the tags"})
		}
		spellings[prop] = attribute.Name
	}
}

// toDOMProperty returns a key that is equal for the spellings of one DOM property.
func toDOMProperty(attribute string) string {
	switch {
	case attribute == "class":
		return "className"
	case strings.HasPrefix(attribute, "on"):
		return strings.ToLower(strings.ReplaceAll(attribute, "_", ""))
	default:
		return attribute
	}
}

func checkOverwrittenKeys(pass *rule.Pass, spread *ir.Node) {
	t := irutil.ResolveBound(pass.Unit, irutil.NodeType(spread.First))
	if kind := ir.KindOf(t); kind != ir.RecordType && kind != ir.InterfaceType || spread.Parent.First == spread || irutil.MayBeUndefined(spread.First) {
		return
	}
	isRequired := map[string]bool{}
	for _, field := range t.Members() {
		isRequired[field.Name] = !field.Optional
	}
	for entry := spread.Parent.First; entry != spread; entry = entry.Next {
		if isRequired[entry.Name] && (entry.Kind == ir.Entry || entry.Kind == ir.JSXAttribute && entry.Name != "key") {
			reportDuplicateEntry(pass, entry, rule.Finding{
				Message: fmt.Sprintf("`%s` is always overwritten by the later `%s`", entry.Name, irutil.FormatExcerpt(pass, spread)),
				Help:    "Move it after the spread, or remove it.", Since: "0.1.218",
			})
		}
	}
}

func hasChildren(element *ir.Node) bool {
	for child := range element.Children(ir.Element) {
		if child.Kind != ir.JSXText || strings.TrimSpace(child.Name) != "" {
			return true
		}
	}
	return false
}
