package coverage

import (
	"slices"
	"strconv"
	"strings"

	"github.com/surelint/surelint/frontend/ir"
)

// isCatchAll reports whether a pattern is `else`, `default`, `_` or a binding.
// An absent payload pattern is one too.
func isCatchAll(p *ir.Node) bool {
	return p == nil || p.Kind == ir.WildcardPattern || p.Kind == ir.BindingPattern
}

// isIrrefutable reports whether a pattern matches every value of its type without testing it.
func isIrrefutable(p *ir.Node) bool {
	switch {
	case isCatchAll(p):
		return true
	case p.Kind == ir.ArrayPattern:
		return p.First.Is(ir.RestPattern)
	case p.Kind == ir.RecordPattern:
		for field := range p.Children(ir.Element) {
			if !isIrrefutable(field.Child(ir.Pattern)) {
				return false
			}
		}
		return true
	}
	return false
}

// countElements counts an array pattern's fixed elements, and reports whether a rest follows them.
func countElements(array *ir.Node) (fixed int, rest bool) {
	fixed = array.Count(ir.Element)
	if array.Last.Is(ir.RestPattern) {
		return fixed - 1, true
	}
	return fixed, false
}

func findClosedSet(t ir.Type) *ir.Set {
	if t == nil {
		return nil
	}
	return t.Set()
}

// isVariantPattern reports whether p is the kind of pattern that names the
// variants of set.
func isVariantPattern(p *ir.Node, set *ir.Set) bool {
	if len(set.Variants) == 0 {
		return false
	}
	switch set.Variants[0].Form {
	case ir.TaggedVariant:
		return p.Kind == ir.VariantPattern
	case ir.TypeVariant:
		return p.Kind == ir.TypePattern && findTestedType(p) != nil
	default:
		return p.Kind == ir.ConstantPattern
	}
}

// findTestedType is the type that a TypePattern tests for, or nil.
func findTestedType(p *ir.Node) ir.Type {
	if declared := p.Child(ir.Declared); declared != nil {
		return declared.Type
	}
	return nil
}

// isInterface reports whether values of other types can be of type t.
func isInterface(t ir.Type) bool {
	kind := ir.KindOf(t)
	return kind == ir.InterfaceType || kind == ir.TopType || kind == ir.ErrorType
}

// Matches reports whether a pattern tests for the variant, regardless of its payload pattern.
func Matches(p *ir.Node, variant ir.Variant) bool {
	switch p.Kind {
	case ir.VariantPattern:
		return p.Name == variant.Name
	case ir.ConstantPattern:
		return p.Name == variantKey(&variant)
	case ir.TypePattern:
		tested := findTestedType(p)
		if isInterface(tested) {
			return variant.Type != nil && variant.Type.AssignableTo(tested)
		}
		return variant.Symbol != nil && findNamedType(tested) == variant.Symbol
	default:
		return false
	}
}

// findNamedType returns the declaration of t or of what it points to. A type and its
// pointer are one member, since a project uses one or the other.
func findNamedType(t ir.Type) *ir.Symbol {
	if ir.KindOf(t) == ir.PointerType && t.Symbol() == nil && len(t.Args()) == 1 {
		t = t.Args()[0]
	}
	if t == nil {
		return nil
	}
	return t.Symbol()
}

// variantKey is what identifies a variant in the patterns that test for it.
func variantKey(variant *ir.Variant) string {
	if variant.Form == ir.ConstantVariant {
		return variant.Value
	}
	return variant.Name
}

// isNonMemberCharacter reports whether p is a character literal and set has no
// character members. A scanner's token type often names a few values and also
// holds any character.
func (a *analysis) isNonMemberCharacter(p *ir.Node, set *ir.Set) bool {
	return !set.Enforced && strings.HasPrefix(a.unit.Text(p.Span), "'") && !slices.ContainsFunc(set.Variants, func(v ir.Variant) bool {
		code, err := strconv.Atoi(v.Value)
		return err == nil && ' ' < code && code <= '~'
	})
}

// maxUnindexedVariants is the size up to which a search beats building an index.
const maxUnindexedVariants = 24

// findVariant returns the index of the variant with the key, or -1.
func (a *analysis) findVariant(set *ir.Set, key string) int {
	if len(set.Variants) <= maxUnindexedVariants {
		for i := range set.Variants {
			if variantKey(&set.Variants[i]) == key {
				return i
			}
		}
		return -1
	}
	index := a.indexes[set]
	if index == nil {
		index = make(map[string]int, len(set.Variants))
		for i := range set.Variants {
			index[variantKey(&set.Variants[i])] = i
		}
		if a.indexes == nil {
			a.indexes = map[*ir.Set]map[string]int{}
		}
		a.indexes[set] = index
	}
	if i, ok := index[key]; ok {
		return i
	}
	return -1
}
