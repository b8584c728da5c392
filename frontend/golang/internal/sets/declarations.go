package sets

import (
	"cmp"
	"go/ast"
	"go/token"
	"go/types"
	"slices"
)

// declarations are what one scope declares, each list in declared order.
type declarations struct {
	fset      *token.FileSet
	types     []*types.TypeName
	constants map[*types.TypeName][]*types.Const
	// directives and values are by name, and empty without source.
	directives map[string]string
	values     map[string]ast.Expr
	// methodOwners and embedded are filled for the first sealed interface.
	methodOwners map[string][]*types.TypeName
	embedded     map[*types.TypeName]bool
	// boxed is nil without source. See [findBoxedTypes].
	boxed func() map[*types.TypeName]bool
}

func collectDeclarations(fset *token.FileSet, scope *types.Scope, decls []*ast.GenDecl) *declarations {
	d := &declarations{
		fset:       fset,
		constants:  map[*types.TypeName][]*types.Const{},
		directives: map[string]string{},
		values:     map[string]ast.Expr{},
	}
	for _, name := range scope.Names() {
		switch object := scope.Lookup(name).(type) {
		case *types.TypeName:
			if _, named := object.Type().(*types.Named); named && !object.IsAlias() {
				d.types = append(d.types, object)
			}
		case *types.Const:
			if named, ok := types.Unalias(object.Type()).(*types.Named); ok {
				d.constants[named.Obj()] = append(d.constants[named.Obj()], object)
			}
		}
	}
	sortByDeclaration(fset, d.types)
	for _, decl := range decls {
		d.read(decl)
	}
	return d
}

func (d *declarations) read(decl *ast.GenDecl) {
	var values []ast.Expr
	for _, spec := range decl.Specs {
		switch spec := spec.(type) {
		case *ast.TypeSpec:
			if directive := FindDirective(decl, spec); directive != "" {
				d.directives[spec.Name.Name] = directive
			}
		case *ast.ValueSpec:
			if decl.Tok != token.CONST {
				return
			}
			if spec.Values != nil {
				values = spec.Values
			}
			for i, name := range spec.Names[:min(len(spec.Names), len(values))] {
				d.values[name.Name] = values[i]
			}
		}
	}
}

// findMembers returns the members of a closed set, or nil for any other type.
func (d *declarations) findMembers(name *types.TypeName) []Member {
	if d.directives[name.Name()] == OpenDirective {
		return nil
	}
	switch underlying := name.Type().Underlying().(type) {
	case *types.Basic:
		if underlying.Info()&(types.IsInteger|types.IsString) != 0 {
			return d.findEnumMembers(name)
		}
	case *types.Interface:
		return d.findSealedMembers(name, underlying)
	}
	return nil
}

// canBeMember reports whether member can belong to set. A declaration in a test
// file is no member of a non-test set, whose package cannot refer to it.
func (d *declarations) canBeMember(member, set types.Object) bool {
	return !isInTestFile(d.fset, member.Pos()) || isInTestFile(d.fset, set.Pos())
}

// sortByDeclaration sorts by file name first, since drivers parse files in any
// order.
func sortByDeclaration[T types.Object](fset *token.FileSet, objects []T) {
	slices.SortStableFunc(objects, func(a, b T) int {
		if fileA, fileB := fset.File(a.Pos()), fset.File(b.Pos()); fileA != fileB && fileA != nil && fileB != nil {
			return cmp.Compare(fileA.Name(), fileB.Name())
		}
		return cmp.Compare(a.Pos(), b.Pos())
	})
}
