// Package describe converts an IR symbol to the plain description that both
// diagnostics and `query symbol` give.
package describe

import (
	"math"
	"slices"

	"github.com/surelint/surelint/driver/diagnostic"
	"github.com/surelint/surelint/frontend/ir"
)

// Symbol describes a symbol in full. Patterns are formatted as they must be written
// at the node of unit, or as in the declaring module if the node is nil.
func Symbol(unit *ir.Unit, at *ir.Node, symbol *ir.Symbol) diagnostic.Symbol {
	return (&Truncator{Limit: math.MaxInt}).DescribeSymbol(unit, at, symbol)
}

// Truncator shortens lists, and counts what it drops.
type Truncator struct {
	Limit int
	// Priority are the names to keep first in a truncated list.
	Priority []string
	Omitted  int
}

// TruncateNames returns at most Limit names, or nil for none.
func (t *Truncator) TruncateNames(names []string) []string {
	return slices.Clone(truncate(t, names, func(name string) string { return name }))
}

func truncate[T any](t *Truncator, items []T, name func(T) string) []T {
	if len(items) == 0 {
		return nil
	}
	if len(items) <= t.Limit {
		return items
	}
	t.Omitted += len(items) - t.Limit
	isPriority := map[string]bool{}
	for _, name := range t.Priority[:min(len(t.Priority), t.Limit)] {
		isPriority[name] = true
	}
	var first, rest []T
	for _, item := range items {
		if isPriority[name(item)] {
			first = append(first, item)
		} else if len(rest) < t.Limit {
			rest = append(rest, item)
		}
		if len(first) >= len(isPriority) && len(first)+len(rest) >= t.Limit {
			break
		}
	}
	return append(first, rest...)[:t.Limit]
}

// DescribeSymbol is [Symbol] with its lists truncated.
func (t *Truncator) DescribeSymbol(unit *ir.Unit, at *ir.Node, symbol *ir.Symbol) diagnostic.Symbol {
	description := diagnostic.Symbol{Entity: symbol.Address(), Kind: formatKind(symbol), Pub: symbol.Has(ir.Exported), Type: formatType(symbol.Type)}
	if symbol.Kind != ir.TypeSymbol || symbol.Type == nil {
		return description
	}
	visible := symbol.Type.Members()
	if isHidden := func(f ir.Field) bool { return f.Hidden }; slices.ContainsFunc(visible, isHidden) {
		visible = slices.DeleteFunc(slices.Clone(visible), isHidden)
	}
	for _, field := range truncate(t, visible, func(f ir.Field) string { return f.Name }) {
		description.Fields = append(description.Fields, diagnostic.Field{Name: field.Name, Type: formatType(field.Type), Optional: field.Optional})
	}
	set := symbol.Type.Set()
	if set == nil {
		return description
	}
	description.ExhaustiveMatch = set.Enforced || set.Own
	patternUnit := unit
	if at == nil {
		patternUnit = nil
	}
	for _, variant := range truncate(t, set.Variants, func(v ir.Variant) string { return v.Name }) {
		description.Variants = append(description.Variants, diagnostic.Variant{
			Name:      variant.Name,
			Payload:   formatPayload(variant),
			Construct: unit.Dialect.Construct(symbol.Type, variant),
			Pattern:   unit.Dialect.Pattern(patternUnit, at, symbol.Type, variant),
		})
	}
	description.Type = formatSet(description.Variants, set)
	return description
}

func formatKind(symbol *ir.Symbol) string {
	switch {
	case symbol.Has(ir.IsComponent):
		return "component"
	case symbol.Kind != ir.TypeSymbol:
		return [...]string{
			ir.ExternalSymbol: "external", ir.ModuleSymbol: "module", ir.TypeParamSymbol: "type-parameter",
			ir.FuncSymbol: "function", ir.ConstSymbol: "const", ir.VarSymbol: "variable", ir.ParamSymbol: "parameter",
			ir.FieldSymbol: "field", ir.MethodSymbol: "method", ir.VariantSymbol: "variant",
		}[symbol.Kind]
	case symbol.Type == nil:
		return "type"
	}
	if set := symbol.Type.Set(); set != nil && len(set.Variants) > 0 {
		return [...]string{
			ir.TaggedVariant: "union", ir.LiteralVariant: "string-literal-union", ir.ConstantVariant: "enum", ir.TypeVariant: "union",
		}[set.Variants[0].Form]
	}
	switch kind := symbol.Type.Kind(); {
	case symbol.Has(ir.Alias):
		return "alias"
	case kind == ir.RecordType:
		return "record"
	case kind == ir.InterfaceType:
		return "interface"
	case kind == ir.FunctionType:
		return "function-type"
	}
	return "type"
}

// ExplainUnresolved explains why a symbol has no address, or no known declaration.
func ExplainUnresolved(symbol *ir.Symbol) diagnostic.UnresolvedSymbol {
	reason := "it is built into the language"
	switch {
	case symbol.Kind == ir.ExternalSymbol:
		reason = "it is declared in code that the checker does not read"
	case symbol.Kind == ir.ModuleSymbol:
		reason = "it is a module, not a declaration"
	case symbol.Has(ir.Local) || symbol.Owner.Has(ir.Local) || symbol.Kind == ir.ParamSymbol || symbol.Kind == ir.TypeParamSymbol:
		reason = "it is local to its declaration"
	case symbol.Kind == ir.FieldSymbol && symbol.Owner == nil:
		reason = "it belongs to a type that has no name"
	}
	return diagnostic.UnresolvedSymbol{Symbol: symbol.Path(), Reason: reason}
}
