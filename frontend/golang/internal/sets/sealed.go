package sets

import (
	"go/types"
	"slices"
)

func (d *declarations) findSealedMembers(name *types.TypeName, iface *types.Interface) []Member {
	if !iface.IsMethodSet() || iface.NumMethods() == 0 {
		return nil
	}
	key := iface.Method(0)
	for method := range iface.Methods() {
		if !method.Exported() && method.Pkg() == name.Pkg() {
			key = method
		}
	}
	if (key.Exported() || key.Pkg() != name.Pkg()) && d.directives[name.Name()] != SumDirective {
		return nil
	}

	d.indexMethods()
	candidates := slices.Concat(d.methodOwners[key.Name()], d.methodOwners[""])
	sortByDeclaration(d.fset, candidates)
	set := name.Type().(*types.Named)
	params := listTypeParameters(set)
	target := Instantiate(set, params).Underlying().(*types.Interface)

	var members []Member
	for _, candidate := range slices.Compact(candidates) {
		if !d.canBeMember(candidate, name) || d.isOnlyEmbedded(candidate) {
			continue
		}
		if t := Instantiate(candidate.Type().(*types.Named), params); implements(t, target, key) {
			members = append(members, Member{Name: candidate.Name()})
		} else if implements(types.NewPointer(t), target, key) {
			members = append(members, Member{Name: candidate.Name(), Pointer: true})
		} else if len(params) > 0 && hasMethod(types.NewPointer(t), key) && candidate.Type().(*types.Named).TypeParams().Len() == 0 {
			members = append(members, Member{Name: candidate.Name(), Pointer: !hasMethod(t, key), Partial: true})
		}
	}
	return members
}

// implements also looks up the method key, since go/types lets an invalid type
// implement any interface.
func implements(t types.Type, iface *types.Interface, key *types.Func) bool {
	return hasMethod(t, key) && types.Implements(t, iface)
}

func hasMethod(t types.Type, key *types.Func) bool {
	method, _, _ := types.LookupFieldOrMethod(t, false, key.Pkg(), key.Name())
	return method != nil
}

// indexMethods indexes each concrete type by its methods' names, and by "" if
// it may have promoted methods, so that an interface is not tested against
// every type.
func (d *declarations) indexMethods() {
	if d.methodOwners != nil {
		return
	}
	d.methodOwners, d.embedded = map[string][]*types.TypeName{}, map[*types.TypeName]bool{}
	for _, name := range d.types {
		named := name.Type().(*types.Named)
		for method := range named.Methods() {
			d.methodOwners[method.Name()] = append(d.methodOwners[method.Name()], name)
		}
		record, ok := named.Underlying().(*types.Struct)
		if !ok {
			continue
		}
		for field := range record.Fields() {
			if !field.Embedded() {
				continue
			}
			d.methodOwners[""] = append(d.methodOwners[""], name)
			if base := UnwrapNamed(field.Type()); base != nil && d.canBeMember(name, base.Obj()) {
				d.embedded[base.Obj()] = true
			}
		}
	}
}

// UnwrapNamed returns the named type that t is or points to, or nil.
func UnwrapNamed(t types.Type) *types.Named {
	if pointer, ok := types.Unalias(t).(*types.Pointer); ok {
		t = pointer.Elem()
	}
	named, _ := types.Unalias(t).(*types.Named)
	return named
}

// Instantiate instantiates a generic type with args if their count matches, and
// otherwise with its own type parameters. Other types are returned unchanged.
func Instantiate(named *types.Named, args []types.Type) types.Type {
	if named.TypeParams().Len() == 0 {
		return named
	}
	if len(args) != named.TypeParams().Len() {
		args = listTypeParameters(named)
	}
	instance, err := types.Instantiate(nil, named, args, false)
	if err != nil {
		return named
	}
	return instance
}

func listTypeParameters(named *types.Named) []types.Type {
	var params []types.Type
	for param := range named.TypeParams().TypeParams() {
		params = append(params, param)
	}
	return params
}
