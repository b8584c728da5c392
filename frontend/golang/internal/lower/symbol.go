package lower

import (
	"go/token"
	"go/types"
	"slices"
	"sync"

	"github.com/surelint/surelint/frontend/golang/internal/sets"
	"github.com/surelint/surelint/frontend/ir"
)

// view converts the types and objects that one package sees. Rules may run
// concurrently, so the methods of [goType] lock it; lowering is single-threaded
// and does not.
type view struct {
	mu        sync.Mutex
	pkg       *types.Package
	fset      *token.FileSet
	finder    *sets.Finder
	inProject func(*types.Package) bool
	getOwners func(*types.Package) Owners

	types    map[types.Type]*goType
	symbols  map[types.Object]*ir.Symbol
	packages map[*types.Package]*packageView
}

type packageView struct {
	flags  ir.SymbolFlags
	cgo    bool
	owners Owners
}

func newView(in Input) *view {
	size := len(in.Pass.TypesInfo.Defs)
	return &view{
		pkg: in.Pass.Pkg, fset: in.Pass.Fset, finder: getSetFinder(in.Pass), inProject: in.InProject, getOwners: in.Owners,
		types:    make(map[types.Type]*goType, size),
		symbols:  make(map[types.Object]*ir.Symbol, size*3/2),
		packages: map[*types.Package]*packageView{},
	}
}

func (v *view) getPackage(pkg *types.Package) *packageView {
	p := v.packages[pkg]
	if p == nil {
		p = &packageView{cgo: slices.ContainsFunc(pkg.Imports(), func(i *types.Package) bool { return i.Path() == "C" })}
		if v.inProject == nil && pkg == v.pkg || v.inProject != nil && v.inProject(pkg) {
			p.flags = ir.InProject
		}
		v.packages[pkg] = p
	}
	return p
}

// getSymbol returns the symbol of object. All instances of a generic object
// share the symbol of their origin.
func (v *view) getSymbol(object types.Object) *ir.Symbol {
	switch o := object.(type) {
	case nil, *types.Label:
		return nil
	case *types.Var:
		object = o.Origin()
	case *types.Func:
		object = o.Origin()
	}
	symbol := v.symbols[object]
	if symbol == nil {
		symbol = &ir.Symbol{Name: object.Name(), Object: object, Type: v.getType(object.Type())}
		v.symbols[object] = symbol
		v.classify(symbol)
		if pkg := object.Pkg(); pkg != nil && symbol.Kind != ir.ModuleSymbol {
			v.setPackage(symbol, pkg)
		}
	}
	return symbol
}

func (v *view) classify(symbol *ir.Symbol) {
	switch object := symbol.Object.(type) {
	case *types.PkgName:
		symbol.Kind, symbol.Module = ir.ModuleSymbol, object.Imported().Path()
		symbol.Flags = v.getPackage(object.Imported()).flags
		if !object.Imported().Complete() && symbol.Module != "C" {
			symbol.Flags |= ir.NotLoaded
		}
	case *types.Const, *types.Nil:
		symbol.Kind = ir.ConstSymbol
	case *types.Builtin:
		symbol.Kind = ir.FuncSymbol
	case *types.TypeName:
		symbol.Kind = ir.TypeSymbol
		if object.IsAlias() {
			symbol.Flags |= ir.Alias
		} else if _, ok := object.Type().(*types.TypeParam); ok {
			symbol.Kind, symbol.Flags = ir.TypeParamSymbol, ir.Local
		}
	case *types.Func:
		symbol.Kind = ir.FuncSymbol
		if receiver := object.Signature().Recv(); receiver != nil {
			symbol.Kind = ir.MethodSymbol
			if owner := sets.UnwrapNamed(receiver.Type()); owner != nil {
				symbol.Owner = v.getSymbol(owner.Obj())
			}
		}
	case *types.Var:
		switch object.Kind() {
		case types.FieldVar:
			symbol.Kind, symbol.Owner = ir.FieldSymbol, v.findFieldOwner(object)
		case types.ParamVar, types.RecvVar, types.ResultVar:
			symbol.Kind, symbol.Flags = ir.ParamSymbol, ir.Local
		default:
			symbol.Kind = ir.VarSymbol
		}
	}
}

// setPackage sets the module and the scope flags of a symbol that pkg declares.
func (v *view) setPackage(symbol *ir.Symbol, pkg *types.Package) {
	declaring := v.getPackage(pkg)
	symbol.Flags |= declaring.flags
	if declaring.cgo && involvesC(symbol.Object.Type(), true) {
		symbol.Flags |= ir.Cgo
	}
	if scope := symbol.Object.Parent(); symbol.Has(ir.Local) || scope != nil && scope != pkg.Scope() {
		symbol.Flags |= ir.Local
		return
	}
	symbol.Module = pkg.Path()
	if symbol.Object.Exported() {
		symbol.Flags |= ir.Exported
	}
}

func (v *view) findFieldOwner(field *types.Var) *ir.Symbol {
	if field.Pkg() == nil {
		return nil
	}
	declaring := v.getPackage(field.Pkg())
	if declaring.owners == nil {
		declaring.owners = v.getOwners(field.Pkg())
	}
	if owner := declaring.owners[field]; owner != nil {
		return v.getSymbol(owner)
	}
	return nil
}

// Owners maps fields to the types that declare them, which go/types does not record.
type Owners map[*types.Var]*types.TypeName

// FindFieldOwners finds the owners among a package's top-level types.
func FindFieldOwners(pkg *types.Package) Owners {
	owners := Owners{}
	for _, name := range pkg.Scope().Names() {
		owner, ok := pkg.Scope().Lookup(name).(*types.TypeName)
		if !ok || owner.IsAlias() {
			continue
		}
		if record, ok := owner.Type().Underlying().(*types.Struct); ok {
			for field := range record.Fields() {
				// After `type B A` both have the field. Its owner is the type declared
				// closest before it.
				previous := owners[field]
				if previous == nil || owner.Pos() <= field.Pos() && (previous.Pos() > field.Pos() || previous.Pos() < owner.Pos()) {
					owners[field] = owner
				}
			}
		}
	}
	return owners
}

// InvolvesC reports whether t, a type of a cgo package, is made of a C type.
func InvolvesC(t types.Type) bool { return involvesC(t, true) }

// involvesC reports whether a type of a cgo package is made of a C type, which
// is invalid because cgo is not run. It looks inside one named type at most.
func involvesC(t types.Type, expandNamed bool) bool {
	anyInvolvesC := func(count int, at func(int) *types.Var) bool {
		for i := range count {
			if involvesC(at(i).Type(), expandNamed) {
				return true
			}
		}
		return false
	}
	switch t := types.Unalias(t).(type) {
	case *types.Basic:
		return t.Kind() == types.Invalid
	case *types.Named:
		return t.Underlying() == types.Typ[types.Invalid] || expandNamed && involvesC(t.Underlying(), false)
	case *types.Map:
		return involvesC(t.Key(), expandNamed) || involvesC(t.Elem(), expandNamed)
	case interface{ Elem() types.Type }:
		return involvesC(t.Elem(), expandNamed)
	case *types.Struct:
		return anyInvolvesC(t.NumFields(), t.Field)
	case *types.Signature:
		return anyInvolvesC(t.Params().Len(), t.Params().At) || anyInvolvesC(t.Results().Len(), t.Results().At)
	}
	return false
}
