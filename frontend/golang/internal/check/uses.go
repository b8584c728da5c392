package check

import (
	"go/types"
	"slices"
	"strconv"
	"strings"
	"sync"

	"github.com/surelint/surelint/internal/plan"
	"github.com/surelint/surelint/internal/source"
)

// HashUses implements [plan.PortableLoader].
func (p *Package) HashUses(uses []plan.ImportUse) (digest source.Digest, ok bool) {
	paths := make([]string, len(p.Imports))
	for i, edge := range p.Imports {
		paths[i] = edge.Path
	}
	imports := p.newImporter(paths)
	var gaps loadGaps
	imports.await(&gaps)
	if gaps.err != nil || len(gaps.incompletePaths) > 0 || slices.Contains(imports.apis, nil) {
		return digest, false
	}
	scopes := make(map[string]*types.Scope, len(paths))
	for _, api := range imports.apis {
		scopes[api.types.Path()] = api.types.Scope()
	}

	var queue []types.Object
	isQueued := map[types.Object]bool{}
	for _, use := range uses {
		if scopes[use.Path] == nil || scopes[use.Path].Lookup(use.Name) == nil {
			return digest, false
		}
		queue = append(queue, scopes[use.Path].Lookup(use.Name))
	}
	var hasher source.Hasher
	for i := 0; i < len(queue); i++ {
		surface := p.surfaces.get(queue[i])
		hasher.Digest(surface.digest)
		for _, referenced := range surface.references {
			if !isQueued[referenced] {
				isQueued[referenced], queue = true, append(queue, referenced)
			}
		}
	}
	return hasher.Sum(), true
}

// surface is the exported API of one declaration. It refers to
// other named types by name, so that cycles need no special handling.
type surface struct {
	digest     source.Digest
	references []types.Object
}

// surfaceCache is safe for concurrent use.
type surfaceCache struct{ byObject, sealingMethodsByPackage sync.Map }

func (c *surfaceCache) get(object types.Object) *surface {
	if known, ok := c.byObject.Load(object); ok {
		return known.(*surface)
	}
	w := surfaceWriter{cache: c}
	w.writeObject(object)
	computed := &surface{w.Sum(), w.references}
	c.byObject.Store(object, computed)
	return computed
}

// getSealingMethods returns the unexported methods of a package's interfaces.
// Any other unexported method has no effect outside the package.
func (c *surfaceCache) getSealingMethods(pkg *types.Package) map[string]bool {
	if known, ok := c.sealingMethodsByPackage.Load(pkg); ok {
		return known.(map[string]bool)
	}
	names := map[string]bool{}
	for _, name := range pkg.Scope().Names() {
		if iface, ok := pkg.Scope().Lookup(name).Type().Underlying().(*types.Interface); ok {
			for method := range iface.ExplicitMethods() {
				names[method.Name()] = !method.Exported()
			}
		}
	}
	c.sealingMethodsByPackage.Store(pkg, names)
	return names
}

type surfaceWriter struct {
	source.Hasher
	cache      *surfaceCache
	references []types.Object
}

func (w *surfaceWriter) writeObject(object types.Object) {
	w.Text(object.Pkg().Path(), object.Name())
	w.writeType(object.Type())
	switch object := object.(type) {
	case *types.Const:
		w.Text("const", object.Val().ExactString())
	case *types.Var:
		w.Text("var")
	case *types.TypeName:
		w.Text("type")
		if named, ok := object.Type().(*types.Named); ok && !object.IsAlias() {
			w.writeDefinition(named)
		} else if alias, ok := object.Type().(*types.Alias); ok {
			w.writeTypeParams(alias.TypeParams())
		}
	}
}

func (w *surfaceWriter) writeDefinition(named *types.Named) {
	w.writeTypeParams(named.TypeParams())
	w.writeType(named.Underlying())
	for _, method := range w.listVisibleMethods(named) {
		_, isPointer := types.Unalias(method.Signature().Recv().Type()).(*types.Pointer)
		w.Text(method.Name(), strconv.FormatBool(isPointer))
		w.writeType(method.Type())
	}
	w.writeSetMembers(named)
}

// writeSetMembers adds the declarations from which a closed set may be inferred.
func (w *surfaceWriter) writeSetMembers(named *types.Named) {
	_, isBasic := named.Underlying().(*types.Basic)
	iface, isSealed := named.Underlying().(*types.Interface)
	isSealed = isSealed && slices.ContainsFunc(slices.Collect(iface.Methods()), func(method *types.Func) bool { return !method.Exported() })
	if !isBasic && !isSealed {
		return
	}
	scope := named.Obj().Pkg().Scope()
	for _, name := range scope.Names() {
		switch member := scope.Lookup(name).(type) {
		case *types.Const:
			if types.Unalias(member.Type()) == named {
				w.Text(name, member.Val().ExactString())
			}
		case *types.TypeName:
			if isSealed && hasUnexportedMethods(member.Type(), iface) {
				w.references = append(w.references, member)
			}
		}
	}
}

// hasUnexportedMethods reports whether t has a method named as each unexported one of iface.
func hasUnexportedMethods(t types.Type, iface *types.Interface) bool {
	for method := range iface.Methods() {
		if method.Exported() {
			continue
		}
		if found, _, _ := types.LookupFieldOrMethod(t, true, method.Pkg(), method.Name()); found == nil {
			return false
		}
	}
	return true
}

// isOpaquePointer reports whether t points to a struct that has no member to promote.
func (w *surfaceWriter) isOpaquePointer(t types.Type) bool {
	pointer, ok := t.(*types.Pointer)
	if !ok {
		return false
	}
	named, isNamed := pointer.Elem().(*types.Named)
	fields, isStruct := pointer.Elem().Underlying().(*types.Struct)
	return isNamed && isStruct && len(w.listVisibleMethods(named)) == 0 &&
		!slices.ContainsFunc(slices.Collect(fields.Fields()), func(field *types.Var) bool { return field.Exported() || field.Embedded() })
}

// listVisibleMethods sorts by name, because the declared order depends on the files' names.
func (w *surfaceWriter) listVisibleMethods(named *types.Named) []*types.Func {
	var methods []*types.Func
	for method := range named.Methods() {
		if method.Exported() || w.cache.getSealingMethods(method.Pkg())[method.Name()] {
			methods = append(methods, method)
		}
	}
	slices.SortFunc(methods, func(a, b *types.Func) int { return strings.Compare(a.Name(), b.Name()) })
	return methods
}

func (w *surfaceWriter) writeTypeParams(params *types.TypeParamList) {
	for param := range params.TypeParams() {
		w.Text("type parameter")
		w.writeType(param.Constraint())
	}
}

func (w *surfaceWriter) writeType(t types.Type) {
	switch t := types.Unalias(t).(type) {
	case *types.Named:
		w.Text("named", t.Obj().Name())
		if t.Obj().Pkg() != nil {
			w.Text(t.Obj().Pkg().Path())
			w.references = append(w.references, t.Origin().Obj())
		}
		for argument := range t.TypeArgs().Types() {
			w.writeType(argument)
		}
	case *types.Pointer:
		w.writeComposite("pointer", t.Elem())
	case *types.Slice:
		w.writeComposite("slice", t.Elem())
	case *types.Array:
		w.writeComposite("array"+strconv.FormatInt(t.Len(), 10), t.Elem())
	case *types.Chan:
		w.writeComposite("chan"+strconv.Itoa(int(t.Dir())), t.Elem())
	case *types.Map:
		w.writeComposite("map", t.Key(), t.Elem())
	case *types.Signature:
		w.writeTypeParams(t.TypeParams())
		w.writeComposite("func"+strconv.FormatBool(t.Variadic()), t.Params(), t.Results())
	case *types.Tuple:
		for variable := range t.Variables() {
			w.writeComposite(variable.Name(), variable.Type())
		}
	case *types.Struct:
		w.writeStruct(t)
	case *types.Interface:
		w.writeComposite("interface", slices.Collect(t.EmbeddedTypes())...)
		for method := range t.ExplicitMethods() {
			w.writeComposite(method.Name(), method.Type())
		}
	case *types.Union:
		for term := range t.Terms() {
			w.writeComposite("term"+strconv.FormatBool(term.Tilde()), term.Type())
		}
	default:
		w.Text(t.String())
	}
	w.Text("end")
}

func (w *surfaceWriter) writeComposite(label string, components ...types.Type) {
	w.Text(label)
	for _, component := range components {
		w.writeType(component)
	}
}

// writeStruct omits unexported fields, except for their effect on literals and comparisons.
func (w *surfaceWriter) writeStruct(t *types.Struct) {
	hasHiddenField := false
	for i := range t.NumFields() {
		field := t.Field(i)
		if !field.Exported() && (!field.Embedded() || w.isOpaquePointer(field.Type())) {
			hasHiddenField = true
			continue
		}
		w.Text(t.Tag(i), strconv.FormatBool(field.Embedded()))
		w.writeComposite(field.Name(), field.Type())
	}
	w.Text("struct", strconv.FormatBool(hasHiddenField), strconv.FormatBool(types.Comparable(t)))
}
