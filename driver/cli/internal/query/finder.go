package query

import (
	"cmp"
	"strings"

	"github.com/surelint/surelint/driver/internal/describe"
	"github.com/surelint/surelint/frontend/ir"
)

// symbolFinder searches a unit's symbols and type members for the qualified
// name in address.
type symbolFinder struct {
	searchResult
	*unitContext
	address string
	seen    map[*ir.Symbol]bool
}

func (v *unitContext) searchDeclarations(address string) searchResult {
	f := symbolFinder{unitContext: v, address: address, seen: map[*ir.Symbol]bool{}}
	for _, kind := range []ir.Kind{ir.TypeDecl, ir.Func, ir.BindingPattern, ir.VariantDecl, ir.FieldDecl} {
		for _, n := range v.Nodes(kind) {
			f.visitSymbol(n.Symbol)
		}
	}
	return f.searchResult
}

func (v *unitContext) searchUses(address string) searchResult {
	f := symbolFinder{unitContext: v, address: address, seen: map[*ir.Symbol]bool{}}
	v.walk(func(n *ir.Node) {
		f.visitSymbol(n.Symbol)
		f.visitType(n.Type, 0)
	})
	for i := range v.Faults {
		fault := &v.Faults[i]
		f.visitSymbol(fault.Symbol)
		f.visitType(fault.Expected, 0)
		if fault.Kind == ir.NotExported && fault.Symbol != nil {
			for _, name := range fault.Candidates {
				f.candidateAddresses = append(f.candidateAddresses, fault.Symbol.Module+"::"+name)
			}
		}
	}
	if f.found != nil {
		f.found.file = ""
	}
	return f.searchResult
}

// maxTypeDepth limits the recursion into type arguments.
const maxTypeDepth = 3

func (f *symbolFinder) visitType(t ir.Type, depth int) {
	if t == nil || depth > maxTypeDepth || f.found != nil {
		return
	}
	f.visitSymbol(t.Symbol())
	for _, argument := range t.Args() {
		f.visitType(argument, depth+1)
	}
}

func (f *symbolFinder) visitSymbol(symbol *ir.Symbol) {
	if symbol == nil || f.seen[symbol] || f.found != nil {
		return
	}
	f.seen[symbol] = true
	address := symbol.Address()
	if address == "" {
		return
	}
	f.matchAddress(address, symbol)
	f.visitSymbol(symbol.Owner)
	if !strings.HasPrefix(f.address, symbol.Module+"::") || symbol.Kind != ir.TypeSymbol || symbol.Type == nil {
		return
	}
	// A member can be addressed through any type that has it, and a variant also
	// through its module.
	if strings.HasPrefix(f.address, address+".") {
		for _, member := range symbol.Type.Members() {
			f.matchAddress(address+"."+member.Name, cmp.Or(member.Symbol,
				&ir.Symbol{Kind: ir.FieldSymbol, Flags: symbol.Flags & ir.Exported, Name: member.Name, Module: symbol.Module, Owner: symbol, Type: member.Type}))
		}
	}
	if set := symbol.Type.Set(); set != nil {
		for _, variant := range set.Variants {
			if variant.Symbol != nil && (f.address == address+"."+variant.Name || f.address == symbol.Module+"::"+variant.Name && variant.Form == ir.TaggedVariant) {
				f.matchAddress(f.address, variant.Symbol)
			}
		}
	}
}

func (f *symbolFinder) matchAddress(address string, symbol *ir.Symbol) {
	if address != f.address {
		f.candidateAddresses = append(f.candidateAddresses, strings.Clone(address))
		return
	}
	if f.found != nil {
		return
	}
	e := &entity{Symbol: Symbol{Symbol: describe.Symbol(f.Unit, nil, symbol)}, language: f.Language, name: symbol.Name}
	if declaration := f.Declaration(symbol); declaration != nil {
		e.file = f.FileAt(declaration.Span.Start).Path
		if symbol.Has(ir.InProject) {
			e.Location = new(f.locate(declaration.NameSpan))
		}
	}
	if symbol.Kind == ir.TypeSymbol && ir.KindOf(symbol.Type) == ir.InterfaceType {
		e.requirements = listRequirements(symbol.Type)
	}
	set := symbol.Type
	if symbol.Kind == ir.VariantSymbol && symbol.Owner != nil {
		set = symbol.Owner.Type
	} else if symbol.Kind != ir.TypeSymbol && symbol.Kind != ir.ConstSymbol {
		set = nil
	}
	if set != nil && set.Set() != nil {
		e.set = cmp.Or(set.Symbol(), symbol).Address()
		for _, v := range set.Set().Variants {
			e.variants = append(e.variants, variant{v.Name, v.Value, v.Symbol.Address()})
		}
	}
	f.found = e
}
