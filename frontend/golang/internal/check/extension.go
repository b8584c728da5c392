package check

import (
	"go/ast"
	"go/token"
	"go/types"
	"slices"
	"strings"

	"github.com/surelint/surelint/frontend/golang/internal/parse"
)

// extend returns the test variant p with an API that shares the objects of
// base, the same package without tests. See [graph.Import.Base].
func (p *Package) extend(base *Package) *Package {
	return &Package{Package: p.Package, build: p.build, imports: p.imports, base: base}
}

// checkExtension returns a package that has the objects of base, and new objects
// for the declarations in files that base lacks.
func (p *Package) checkExtension(base *types.Package, files []*parse.File, imports *importer) *types.Package {
	pkg := types.NewPackage(p.Path, p.Name)
	for _, name := range base.Scope().Names() {
		pkg.Scope().Insert(base.Scope().Lookup(name))
	}
	syntax := listSyntax(files)
	for i, file := range syntax {
		isTest := strings.HasSuffix(p.checker.fset.File(file.FileStart).Name(), "_test.go")
		// Platforms share the syntax, so it is copied.
		syntax[i] = new(*file)
		syntax[i].Decls = slices.DeleteFunc(slices.Clone(file.Decls), func(decl ast.Decl) bool {
			return isDeclaredIn(base.Scope(), decl, isTest)
		})
	}
	p.addDeclarations(pkg, syntax, imports, nil)
	return pkg
}

// isDeclaredIn reports whether base, the scope of a project package's API, already has decl.
func isDeclaredIn(base *types.Scope, decl ast.Decl, isTest bool) bool {
	isInBase := func(name *ast.Ident) bool { return name != nil && base.Lookup(name.Name) != nil }
	switch decl := decl.(type) {
	case *ast.FuncDecl:
		if decl.Recv != nil {
			// The API has all the non-test types, with their methods.
			return !isTest || isInBase(parse.GetReceiverName(decl))
		}
		return isInBase(decl.Name)
	case *ast.GenDecl:
		// A test file's redeclaration is an error that go/types recovers from.
		return !isTest && decl.Tok != token.IMPORT && slices.ContainsFunc(decl.Specs, func(spec ast.Spec) bool {
			if value, ok := spec.(*ast.ValueSpec); ok {
				return slices.ContainsFunc(value.Names, isInBase)
			}
			return isInBase(spec.(*ast.TypeSpec).Name)
		})
	}
	return false
}

// importBases adds to pkg's imports the packages that its imports extend, since
// SSA construction finds an object only through the package that declares it.
func (im *importer) importBases(pkg *types.Package) {
	for _, api := range im.apis {
		if api != nil && api.base != nil {
			pkg.SetImports(append(pkg.Imports(), api.base))
		}
	}
}
