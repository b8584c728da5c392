package lower

import (
	"go/token"
	"go/types"
	"strings"

	"github.com/surelint/surelint/frontend/golang/internal/sets"
	"github.com/surelint/surelint/frontend/golang/internal/visibility"
	"github.com/surelint/surelint/frontend/ir"
)

// goType implements [ir.Type].
type goType struct {
	view *view
	// actual is never an alias.
	actual types.Type
	// lazy is nil until members or a set are asked for, which is rare.
	lazy *typeDetails
}

type typeDetails struct {
	members            []ir.Field
	set                *ir.Set
	hasMembers, hasSet bool
}

// getType returns nil for a missing or invalid type.
func (v *view) getType(t types.Type) ir.Type {
	if t == nil {
		return nil
	}
	wrapped, seen := v.types[t]
	if !seen {
		if actual := types.Unalias(t); actual != t {
			wrapped, _ = v.getType(actual).(*goType)
		} else if t.Underlying() != types.Typ[types.Invalid] {
			wrapped = &goType{view: v, actual: t}
		}
		v.types[t] = wrapped
	}
	if wrapped == nil {
		return nil
	}
	return wrapped
}

func unwrap(t ir.Type) types.Type {
	if t, ok := t.(*goType); ok {
		return t.actual
	}
	return nil
}

func getPointee(t types.Type) types.Type {
	if pointer, ok := t.Underlying().(*types.Pointer); ok {
		return pointer.Elem()
	}
	return t
}

func (t *goType) lock() (unlock func()) {
	t.view.mu.Lock()
	return t.view.mu.Unlock
}

func (t *goType) details() *typeDetails {
	if t.lazy == nil {
		t.lazy = new(typeDetails)
	}
	return t.lazy
}

func (t *goType) Kind() ir.TypeKind {
	switch actual := t.actual.(type) {
	case *types.TypeParam:
		return ir.ParameterType
	case *types.Named:
		if actual.Obj().Pkg() == nil && actual.Obj().Name() == "error" {
			return ir.ErrorType
		}
	}
	switch underlying := t.actual.Underlying().(type) {
	case *types.Basic:
		switch info := underlying.Info(); {
		case info&types.IsBoolean != 0:
			return ir.BoolType
		case info&types.IsNumeric != 0:
			return ir.NumberType
		case info&types.IsString != 0:
			return ir.StringType
		}
	case *types.Slice, *types.Array:
		return ir.ArrayType
	case *types.Map:
		return ir.MapType
	case *types.Struct:
		return ir.RecordType
	case *types.Pointer:
		return ir.PointerType
	case *types.Signature:
		return ir.FunctionType
	case *types.Interface:
		if underlying.Empty() {
			return ir.TopType
		}
		return ir.InterfaceType
	case *types.Tuple:
		if underlying.Len() == 0 {
			return ir.VoidType
		}
		return ir.TupleType
	}
	return ir.OpaqueType
}

func (t *goType) String() string {
	if t.actual == types.Typ[types.UntypedNil] {
		return "nil"
	}
	if iface, ok := t.actual.(*types.Interface); ok && iface.Empty() {
		return "any"
	}
	return types.TypeString(types.Default(t.actual), func(pkg *types.Package) string {
		if pkg == t.view.pkg {
			return ""
		}
		return pkg.Name()
	})
}

func (t *goType) Symbol() *ir.Symbol {
	named, ok := t.actual.(interface{ Obj() *types.TypeName })
	if !ok {
		return nil
	}
	defer t.lock()()
	return t.view.getSymbol(named.Obj())
}

func (t *goType) Args() []ir.Type {
	parts := listTypeArguments(t.actual)
	if parts == nil {
		switch underlying := t.actual.Underlying().(type) {
		case *types.Map:
			parts = []types.Type{underlying.Key(), underlying.Elem()}
		case interface{ Elem() types.Type }:
			parts = []types.Type{underlying.Elem()}
		case *types.Tuple:
			for part := range underlying.Variables() {
				parts = append(parts, part.Type())
			}
		}
	}
	defer t.lock()()
	var args []ir.Type
	for _, part := range parts {
		args = append(args, t.view.getType(part))
	}
	return args
}

func listTypeArguments(t types.Type) []types.Type {
	var args []types.Type
	if named, ok := t.(*types.Named); ok {
		for arg := range named.TypeArgs().Types() {
			args = append(args, arg)
		}
	}
	return args
}

func (t *goType) Signature() *ir.Signature {
	actual, ok := t.actual.Underlying().(*types.Signature)
	if !ok {
		return nil
	}
	defer t.lock()()
	signature := &ir.Signature{Variadic: actual.Variadic(), Result: t.view.getType(actual.Results())}
	if actual.Results().Len() == 1 {
		signature.Result = t.view.getType(actual.Results().At(0).Type())
	}
	for param := range actual.Params().Variables() {
		signature.Params = append(signature.Params, ir.FuncParam{Name: param.Name(), Type: t.view.getType(param.Type())})
	}
	return signature
}

func (t *goType) AssignableTo(target ir.Type) bool {
	to := unwrap(target)
	if to == nil || !types.AssignableTo(t.actual, to) {
		return false
	}
	// go/types lets a type with an invalid part implement any interface.
	return !types.IsInterface(to) || !isIncomplete(t.actual) && !isIncomplete(to)
}

// Members lists promoted members too, and the methods of an addressable value.
func (t *goType) Members() []ir.Field {
	defer t.lock()()
	details := t.details()
	if details.hasMembers {
		return details.members
	}
	var fields, methods []ir.Field
	seen := map[types.Object]bool{}
	add := func(candidate types.Object) {
		member, _, _ := types.LookupFieldOrMethod(t.actual, true, candidate.Pkg(), candidate.Name())
		if member == nil || seen[member] {
			return
		}
		seen[member] = true
		field := ir.Field{Name: member.Name(), Type: t.view.getType(member.Type()), Symbol: t.view.getSymbol(member), Hidden: !t.view.isAccessible(member)}
		_, field.Method = member.(*types.Func)
		if field.Method {
			methods = append(methods, field)
		} else {
			fields = append(fields, field)
		}
	}
	for _, part := range listEmbeddedTypes(t.actual) {
		if named, ok := part.(*types.Named); ok {
			for method := range named.Methods() {
				add(method)
			}
		}
		switch underlying := part.Underlying().(type) {
		case *types.Struct:
			for field := range underlying.Fields() {
				add(field)
			}
		case *types.Interface:
			for method := range underlying.Methods() {
				add(method)
			}
		}
	}
	details.members, details.hasMembers = append(fields, methods...), true
	return details.members
}

// FindMethod returns the signature of the accessible method called name, or nil.
func (t *goType) FindMethod(name string) *ir.Signature {
	member, _, _ := types.LookupFieldOrMethod(t.actual, true, t.view.pkg, name)
	if _, isMethod := member.(*types.Func); !isMethod {
		return nil
	}
	unlock := t.lock()
	methodType := t.view.getType(member.Type())
	unlock()
	return methodType.Signature()
}

// listEmbeddedTypes returns what t is or points to, and all that is embedded in it, shallowest first.
func listEmbeddedTypes(t types.Type) []types.Type {
	var parts []types.Type
	seen := map[types.Type]bool{}
	add := func(part types.Type) {
		part = types.Unalias(getPointee(part))
		key := part
		if named, ok := part.(*types.Named); ok {
			key = named.Origin()
		}
		if !seen[key] {
			seen[key] = true
			parts = append(parts, part)
		}
	}
	add(t)
	for i := 0; i < len(parts); i++ {
		switch underlying := parts[i].Underlying().(type) {
		case *types.Struct:
			for field := range underlying.Fields() {
				if field.Embedded() {
					add(field.Type())
				}
			}
		case *types.Interface:
			for embedded := range underlying.EmbeddedTypes() {
				add(embedded)
			}
		}
	}
	return parts
}

// isIncomplete reports whether t embeds an invalid type, and so may have
// unknown members.
func isIncomplete(t types.Type) bool {
	for _, part := range listEmbeddedTypes(t) {
		if part.Underlying() == types.Typ[types.Invalid] {
			return true
		}
	}
	return false
}

func (v *view) isAccessible(object types.Object) bool {
	return object.Exported() || object.Pkg() == v.pkg
}

func (t *goType) Set() *ir.Set {
	named, ok := t.actual.(*types.Named)
	if !ok || named.Obj().Pkg() == nil {
		return nil
	}
	defer t.lock()()
	details := t.details()
	if !details.hasSet {
		details.set, details.hasSet = t.view.buildSet(named), true
	}
	return details.set
}

func (v *view) buildSet(named *types.Named) *ir.Set {
	name, home := named.Obj(), named.Obj().Pkg()
	closed := v.finder.Declared(name)
	set := &ir.Set{Own: v.getPackage(home).flags&ir.InProject != 0}
	switch {
	case v.inProject == nil:
		set.Own = set.Own || closed != nil && closed.Origin == v.finder.Origin
	case closed == nil && !set.Own:
		closed = v.finder.Inferred(name)
	}
	if closed == nil {
		return nil
	}
	importable := home == v.pkg || visibility.CanImport(strings.TrimSuffix(v.pkg.Path(), "_test"), home.Path())
	scope := name.Parent()
	if scope == nil {
		scope = home.Scope()
	}
	for _, member := range closed.Members {
		if member.Partial && !implementsInstance(scope.Lookup(member.Name), named) {
			continue
		}
		variant := v.newVariant(named, scope, member)
		variant.Hidden = variant.Hidden || !importable
		set.Variants = append(set.Variants, variant)
	}
	if len(set.Variants) == 0 && len(closed.Members) > 0 {
		return nil
	}
	return set
}

func implementsInstance(member types.Object, set *types.Named) bool {
	return member != nil && types.Implements(types.NewPointer(member.Type()), set.Underlying().(*types.Interface))
}

func (v *view) newVariant(set *types.Named, scope *types.Scope, member sets.Member) ir.Variant {
	variant := ir.Variant{Name: member.Name, Form: ir.ConstantVariant, Value: member.Value, Aliases: member.Aliases}
	home, object := set.Obj().Pkg(), scope.Lookup(member.Name)
	variant.Symbol = v.getSymbol(object)
	if object == nil {
		// Export data holds only part of a package.
		variant.Symbol = &ir.Symbol{Kind: ir.ConstSymbol, Name: member.Name, Module: home.Path()}
	}
	if !types.IsInterface(set) {
		variant.Hidden = home != v.pkg && !token.IsExported(member.Name)
		for _, alias := range member.Aliases {
			if object := scope.Lookup(alias); variant.Hidden && object != nil && object.Exported() {
				variant.Name, variant.Symbol, variant.Hidden = alias, v.getSymbol(object), false
			}
		}
		return variant
	}

	variant.Form = ir.TypeVariant
	if object == nil {
		variant.Symbol.Kind, variant.Hidden = ir.TypeSymbol, true
		return variant
	}
	implementer := object.Type()
	if named, ok := implementer.(*types.Named); ok {
		implementer = sets.Instantiate(named, listTypeArguments(set))
	}
	if member.Pointer {
		implementer = types.NewPointer(implementer)
	}
	variant.Type, variant.Hidden = v.getType(implementer), !v.isAccessible(object)
	return variant
}
