package project

import (
	"go/ast"
	"go/token"
	"go/types"
	"path/filepath"
	"slices"
	"strings"

	"github.com/surelint/surelint/frontend/golang/internal/visibility"
	"github.com/surelint/surelint/frontend/ir"
)

// Providers implements [ir.Project]. An import binds only a package's name or an alias.
func (v *view) Providers(name string, members []string) ([]ir.Provider, bool) {
	if len(members) == 0 || slices.ContainsFunc(members, func(m string) bool { return !token.IsExported(m) }) {
		return nil, true
	}
	index := v.importable()
	candidates := slices.Clone(index.byName[name])
	for _, path := range index.aliases[name] {
		if !slices.Contains(candidates, index.byPath[path]) {
			candidates = append(candidates, index.byPath[path])
		}
	}
	var providers []ir.Provider
	complete := index.complete
	for _, pkg := range candidates {
		formsCycle := pkg.ImportPath == v.unit.Path || slices.Contains(pkg.Deps, v.unit.Path)
		if formsCycle || !v.mayImport(pkg) {
			continue
		}
		declared := v.getDeclarations(pkg)
		if slices.ContainsFunc(members, func(m string) bool { return !declared.names[m] }) {
			complete = complete && declared.complete
			continue
		}
		provider := ir.Provider{Path: pkg.ImportPath, Namespace: true, Alias: pkg.Name != name}
		if pkg.Standard {
			provider.NewerRelease = v.findNewerRelease(pkg.ImportPath, members)
		}
		providers = append(providers, provider)
	}
	return providers, complete
}

// MayExport implements [ir.Project].
func (v *view) MayExport(spec *ir.Node, name string) bool {
	pkg := v.pkg.Imports[spec.Name]
	if pkg == nil {
		return token.IsExported(name) && spec.Name != "unsafe" || types.Unsafe.Scope().Lookup(name) != nil
	}
	declared := v.imported.get(pkg, func() declarations { return v.parseDeclarations(pkg.Files) })
	return token.IsExported(name) && (declared.names[name] || !declared.complete)
}

// mayImport applies the rules for `internal` and `vendor` directories.
func (v *view) mayImport(pkg *listedPackage) bool {
	path := "/" + pkg.ImportPath + "/"
	// A module whose path has no dot only looks like part of the library.
	libraryOnly := pkg.Standard && !v.pkg.Standard && strings.Contains(path, "/internal/")
	return !libraryOnly && !strings.Contains(path, "/vendor/") && visibility.CanImport(strings.TrimSuffix(v.unit.Path, "_test"), pkg.ImportPath)
}

// declarations are the package-level names of a package.
type declarations struct {
	names map[string]bool
	// complete is false if the package did not load or has a syntax error.
	complete bool
}

func (x *Index) getDeclarations(pkg *listedPackage) declarations {
	return x.declared.get(pkg, func() declarations {
		var paths []string
		for _, base := range slices.Concat(pkg.GoFiles, pkg.CgoFiles) {
			paths = append(paths, filepath.Join(pkg.Dir, base))
		}
		return x.parseDeclarations(paths)
	})
}

func (x *Index) parseDeclarations(paths []string) declarations {
	declared := declarations{names: map[string]bool{}, complete: len(paths) > 0}
	for _, path := range paths {
		file, isComplete := x.parse(path)
		declared.complete = declared.complete && isComplete
		for _, decl := range file.Decls {
			for _, name := range listDeclaredNames(decl) {
				declared.names[name] = true
			}
		}
	}
	return declared
}

// listDeclaredNames returns the package-level names of a declaration.
func listDeclaredNames(decl ast.Decl) (names []string) {
	switch decl := decl.(type) {
	case *ast.FuncDecl:
		if decl.Recv == nil {
			names = append(names, decl.Name.Name)
		}
	case *ast.GenDecl:
		for _, spec := range decl.Specs {
			switch spec := spec.(type) {
			case *ast.TypeSpec:
				names = append(names, spec.Name.Name)
			case *ast.ValueSpec:
				for _, name := range spec.Names {
					names = append(names, name.Name)
				}
			}
		}
	}
	return names
}
