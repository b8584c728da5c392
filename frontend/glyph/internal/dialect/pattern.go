package dialect

import (
	"fmt"
	"path"
	"strings"
	"unicode"

	"github.com/surelint/surelint/frontend/glyph/grammar"
	"github.com/surelint/surelint/frontend/glyph/internal/syntax"
	"github.com/surelint/surelint/frontend/ir"
)

// Pattern implements [ir.Dialect]. If set is nested in a payload, the result
// includes the enclosing variants, so that it is a complete arm pattern.
func (d Dialect) Pattern(unit *ir.Unit, at *ir.Node, set ir.Type, variant ir.Variant) string {
	var text string
	if variant.Form == ir.LiteralVariant {
		text = quote(variant.Name)
	} else {
		text, _, _ = qualifyVariant(unit, at, variant)
		if variant.HasPayload {
			text += "(" + formatPayloadPattern(variant.Type) + ")"
		}
	}
	if at.Is(ir.Match) {
		at = findFirstVariantPattern(at, set)
	}
	for ; at != nil && at.Role == ir.Payload && at.Parent.Is(ir.VariantPattern); at = at.Parent {
		text = unit.Text(ir.Span{Start: at.Parent.Span.Start, End: at.Parent.NameSpan.End}) + "(" + text + ")"
	}
	return text
}

// PatternImport implements [ir.Dialect].
func (Dialect) PatternImport(unit *ir.Unit, at *ir.Node, _ ir.Type, variant ir.Variant) (string, ir.Provider) {
	_, name, provider := qualifyVariant(unit, at, variant)
	return name, provider
}

// Construct implements [ir.Dialect].
func (Dialect) Construct(_ ir.Type, variant ir.Variant) string {
	if variant.Form == ir.LiteralVariant {
		return quote(variant.Name)
	}
	name, _, _ := qualifyVariant(nil, nil, variant)
	switch {
	case !variant.HasPayload:
		return name
	case variant.Type == nil:
		return name + "(unknown)"
	}
	return name + "(" + variant.Type.String() + ")"
}

// qualifyVariant returns the name by which to refer to variant at the given
// node, qualified like the neighboring arms, and the import that the name
// requires, if any.
func qualifyVariant(unit *ir.Unit, at *ir.Node, variant ir.Variant) (text, importName string, provider ir.Provider) {
	symbol := variant.Symbol
	if symbol == nil || variant.Form != ir.TaggedVariant {
		return variant.Name, "", provider
	}
	// bound is the name that an import would bind.
	text, bound := variant.Name, variant.Name
	if !symbol.Has(ir.InProject|ir.Exported) && symbol.Owner != nil {
		text, bound = symbol.Path(), symbol.Owner.Name // As in `fs.ErrorKind.NotFound`.
	}
	if unit == nil || at == nil {
		return text, "", provider
	}
	if qualifier := findQualifier(at, symbol.Owner); qualifier != nil {
		return unit.Text(qualifier.Span) + "." + variant.Name, "", provider
	}
	if symbol.Module == "" || symbol.Module == unit.Path {
		return text, "", provider
	}
	namespace, hasConflict := "", false
	for _, imported := range unit.Nodes(ir.ImportName) {
		switch from := imported.Parent.Name; {
		case from == symbol.Module && imported.Has(ir.Namespace):
			namespace = imported.Name
		case from == symbol.Module && imported.Name == bound:
			return text, "", provider
		case imported.Name == bound:
			hasConflict = true
		}
	}
	hasConflict = hasConflict || declaresTypeOrVariant(unit, bound)
	switch inPrelude := symbol.Module == "std/option" || symbol.Module == "std/result"; {
	case inPrelude && !hasConflict:
		return text, "", provider
	case namespace != "":
		return namespace + "." + text, "", provider
	case hasConflict:
		namespace = path.Base(symbol.Module)
		return namespace + "." + text, namespace, ir.Provider{Path: symbol.Module, Namespace: true}
	}
	return text, bound, ir.Provider{Path: symbol.Module}
}

// declaresTypeOrVariant reports whether the unit has a type or variant of its own by that name.
func declaresTypeOrVariant(unit *ir.Unit, name string) bool {
	for _, kind := range []ir.Kind{ir.TypeDecl, ir.VariantDecl} {
		for _, declaration := range unit.Nodes(kind) {
			if declaration.Name == name {
				return true
			}
		}
	}
	return false
}

// findQualifier returns the qualifier of the first arm that names a variant of
// owner, in the match at or around a node.
func findQualifier(at *ir.Node, owner *ir.Symbol) *ir.Node {
	if !at.Is(ir.Match) {
		at = at.Enclosing(ir.Match)
	}
	return findPattern(at, func(p *ir.Node) bool {
		return p.Kind == ir.VariantPattern && p.Symbol != nil && p.Symbol.Owner == owner
	}).Child(ir.Qualifier)
}

// findFirstVariantPattern returns the first of a match's patterns that tests a variant of set.
func findFirstVariantPattern(match *ir.Node, set ir.Type) *ir.Node {
	if set == nil || set.Symbol() == nil {
		return nil
	}
	return findPattern(match, func(p *ir.Node) bool {
		return (p.Kind == ir.VariantPattern || p.Kind == ir.ConstantPattern) && p.Type != nil && p.Type.Symbol() == set.Symbol()
	})
}

// maxSearchedArms limits the arms that findPattern searches, since it runs for
// every finding in a match.
const maxSearchedArms = 200

// findPattern returns the first arm pattern or nested payload pattern that
// satisfies predicate.
func findPattern(match *ir.Node, predicate func(*ir.Node) bool) *ir.Node {
	armCount := 0
	for arm := range match.Children(ir.Case) {
		armCount++
		if armCount > maxSearchedArms {
			break
		}
		for p := arm.Child(ir.Pattern); p != nil; p = p.Child(ir.Payload) {
			if predicate(p) {
				return p
			}
		}
	}
	return nil
}

// formatPayloadPattern returns a pattern that binds the fields of an inline
// record payload, or `_`.
func formatPayloadPattern(payload ir.Type) string {
	if ir.KindOf(payload) != ir.RecordType || payload.Symbol() != nil {
		return "_"
	}
	var names []string
	for _, field := range payload.Members() {
		if syntax.IsBindingName(field.Name) && !grammar.IsReservedWord(field.Name) {
			names = append(names, field.Name)
		}
	}
	if len(names) == 0 {
		return "_"
	}
	return "{ " + strings.Join(names, ", ") + " }"
}

// quote returns text as a Glyph string literal.
func quote(text string) string {
	var b strings.Builder
	b.WriteByte('"')
	for i, r := range text {
		switch escape := strings.IndexRune("\"\\\n\r\t", r); {
		case escape >= 0:
			b.WriteString(`\` + `"\nrt`[escape:escape+1])
		case strings.HasPrefix(text[i:], "${"):
			b.WriteString(`\$`)
		case !unicode.IsPrint(r):
			fmt.Fprintf(&b, `\u{%x}`, r)
		default:
			b.WriteRune(r)
		}
	}
	b.WriteByte('"')
	return b.String()
}
