package facts

import (
	"go/types"
	"strings"

	"golang.org/x/tools/go/types/objectpath"
)

// objectPathPrefix starts a qualifier that is an object path.
const objectPathPrefix = "/"

// Namer computes the qualifiers of Go objects. The zero value is ready to use.
type Namer struct{ paths objectpath.Encoder }

// Qualify returns "" for a package-level object, the receiver's name for a
// concrete method, and otherwise an object path. Those index methods by position
// and are slow to compute. It reports false if no importer can reach object.
func (n *Namer) Qualify(object types.Object) (string, bool) {
	if object.Parent() == object.Pkg().Scope() {
		// An importer can reach an unexported type, but no other unexported object.
		_, isType := object.(*types.TypeName)
		return "", isType || object.Exported()
	}
	if method, ok := object.(*types.Func); ok && method.Signature().Recv() != nil {
		receiver := types.Unalias(method.Signature().Recv().Type())
		if pointer, ok := receiver.(*types.Pointer); ok {
			receiver = types.Unalias(pointer.Elem())
		}
		if named, ok := receiver.(*types.Named); ok && !types.IsInterface(named) {
			return named.Obj().Name(), true
		}
	}
	path, err := n.paths.For(object)
	return objectPathPrefix + string(path), err == nil
}

// FindObject is the inverse of [Namer.Qualify]. It returns nil if pkg has no such object.
func FindObject(pkg *types.Package, qualifier, name string) types.Object {
	if qualifier == "" {
		return pkg.Scope().Lookup(name)
	}
	if path, ok := strings.CutPrefix(qualifier, objectPathPrefix); ok {
		object, _ := objectpath.Object(pkg, objectpath.Path(path))
		return object
	}
	receiver := pkg.Scope().Lookup(qualifier)
	if receiver == nil {
		return nil
	}
	method, _, _ := types.LookupFieldOrMethod(receiver.Type(), true, pkg, name)
	return getOrigin(method)
}

// getOrigin returns the generic declaration of an instantiated method or field, and any other object unchanged.
func getOrigin(object types.Object) types.Object {
	switch object := object.(type) {
	case *types.Func:
		return object.Origin()
	case *types.Var:
		return object.Origin()
	}
	return object
}

func collectImportedPackages(root *types.Package) map[string]*types.Package {
	packages := map[string]*types.Package{}
	for queue := []*types.Package{root}; len(queue) > 0; queue = queue[1:] {
		for _, pkg := range queue[0].Imports() {
			if packages[pkg.Path()] == nil {
				packages[pkg.Path()] = pkg
				queue = append(queue, pkg)
			}
		}
	}
	return packages
}

// ListUsedObjects returns the distinct objects of other packages that info
// records a use of, in no particular order.
func ListUsedObjects(pkg *types.Package, info *types.Info) []types.Object {
	var used []types.Object
	isListed := map[types.Object]bool{}
	for _, object := range info.Uses {
		if object.Pkg() == nil || object.Pkg() == pkg {
			continue
		}
		object = getOrigin(object)
		if !isListed[object] {
			isListed[object], used = true, append(used, object)
		}
	}
	return used
}
