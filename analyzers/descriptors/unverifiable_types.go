package descriptors

import (
	"github.com/surelint/surelint/analyzers/rule/irutil"
	"github.com/surelint/surelint/frontend/ir"
)

// uncheckablePart is a part of a type that no runtime check can verify.
type uncheckablePart struct {
	typ ir.Type
	// path lists the enclosing fields and variants, innermost first.
	path []string
	// inPayload is set when the path goes through a variant.
	inPayload bool
}

// typeWalker finds uncheckable parts at any depth, including in imported types.
type typeWalker struct {
	// checkable has the declarations known, or during a search assumed, to be
	// checkable.
	checkable map[*ir.Symbol]bool
	// visited lists the symbols that the current search added to checkable.
	visited []*ir.Symbol
}

// find returns the first uncheckable part of t, or nil. If isDeclaration is
// set, t's own type parameters count as checkable.
func (p *typeWalker) find(t ir.Type, isDeclaration bool) *uncheckablePart {
	p.visited = p.visited[:0]
	found := p.search(t, isDeclaration)
	if found != nil {
		for _, symbol := range p.visited {
			delete(p.checkable, symbol)
		}
	}
	return found
}

// search visits each declaration once. That suffices for generic ones: their
// arguments are searched at every use, so their parameters count as checkable.
func (p *typeWalker) search(t ir.Type, inDeclaration bool) *uncheckablePart {
	switch kind := ir.KindOf(t); {
	case kind == ir.UnknownType, kind == ir.FunctionType, kind == ir.ParameterType && inDeclaration:
		return nil
	case kind == ir.OpaqueType, kind == ir.InterfaceType, kind == ir.ResultType, kind == ir.PromiseType,
		kind == ir.ParameterType, irutil.IsGenericUnion(t):
		return &uncheckablePart{typ: t}
	}
	for _, arg := range t.Args() {
		if found := p.search(arg, inDeclaration); found != nil {
			return found
		}
	}
	if symbol := t.Symbol(); symbol != nil {
		if p.checkable[symbol] {
			return nil
		}
		p.checkable[symbol], inDeclaration = true, true
		p.visited = append(p.visited, symbol)
	}
	return p.searchParts(t, inDeclaration)
}

func (p *typeWalker) searchParts(t ir.Type, inDeclaration bool) *uncheckablePart {
	if t.Kind() == ir.RecordType {
		for _, field := range t.Members() {
			if found := p.search(field.Type, inDeclaration); found != nil {
				found.path = append(found.path, field.Name)
				return found
			}
		}
	}
	if t.Kind() == ir.UnionType && t.Set() != nil {
		for _, variant := range t.Set().Variants {
			if found := p.search(variant.Type, inDeclaration); found != nil {
				found.path, found.inPayload = append(found.path, variant.Name), true
				return found
			}
		}
	}
	return nil
}

// formatReason describes the kind of type that has no runtime check.
func (g *uncheckablePart) formatReason() string {
	switch g.typ.Kind() {
	case ir.ParameterType:
		return "a type parameter, which is erased at run time"
	case ir.UnionType, ir.ResultType:
		return "a generic union, which has no runtime check"
	default:
		return "a type with no runtime check"
	}
}
