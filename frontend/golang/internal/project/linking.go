package project

import (
	"go/ast"
	"go/build"
	"go/token"
	"go/types"
	"io"
	"path/filepath"
	"slices"
	"strings"

	"github.com/surelint/surelint/frontend/ir"
)

// LinkedOnlyBy implements [ir.Project].
func (v *view) LinkedOnlyBy(spec *ir.Node) string {
	imported := v.pkg.Imports[spec.Name]
	if imported == nil {
		if spec.Name == "unsafe" {
			return ""
		}
		return spec.Name
	}
	linked := map[*Package]bool{}
	for _, path := range listKeptImports(v.unit, spec) {
		addReachable(v.pkg.Imports[path], linked)
	}
	unlinked := addReachable(imported, linked)
	slices.SortFunc(unlinked[min(1, len(unlinked)):], func(a, b *Package) int { return strings.Compare(a.Path, b.Path) })
	for _, pkg := range unlinked {
		// A package that only the standard library imports registers nothing for
		// the user.
		if pkg.Standard && registersAtInit(pkg.Path) && (pkg == imported || slices.ContainsFunc(unlinked, importsDirectly(pkg))) {
			return pkg.Path
		}
		if !pkg.Standard && v.initEffects.get(pkg, func() bool { return v.hasInitEffects(pkg) }) {
			return pkg.Path
		}
	}
	return ""
}

func importsDirectly(library *Package) func(*Package) bool {
	return func(pkg *Package) bool { return !pkg.Standard && pkg.Imports[library.Path] == library }
}

// listKeptImports lists the paths that stay imported in every build that has spec's
// file, once the unused imports are gone.
func listKeptImports(unit *ir.Unit, spec *ir.Node) []string {
	unused := map[*ir.Node]bool{spec: true}
	for fault := range unit.FaultsOf(ir.UnusedImport) {
		unused[fault.Node.Parent] = true
	}
	specFile := unit.FileAt(spec.Span.Start)
	var paths []string
	for _, other := range unit.Nodes(ir.Import) {
		file := unit.FileAt(other.Span.Start)
		if !unused[other] && (file == specFile || !isConditional(file) && (!isTest(file) || isTest(specFile))) {
			paths = append(paths, other.Name)
		}
	}
	return paths
}

func isTest(file *ir.File) bool { return strings.HasSuffix(file.Path, "_test.go") }

// registersAtInit reports whether a package of the standard library is imported for
// what its initialization does.
func registersAtInit(path string) bool {
	switch path {
	case "expvar", "net/http/pprof", "time/tzdata", "image/gif", "image/jpeg", "image/png",
		"crypto/md5", "crypto/sha1", "crypto/sha256", "crypto/sha3", "crypto/sha512",
		"crypto/tls/fipsonly", "runtime/cgo", "runtime/race":
		return true
	}
	return false
}

// hasInitEffects reports whether a package has an init function, or a variable whose
// initializer makes a call.
func (x *Index) hasInitEffects(pkg *Package) bool {
	var decls []ast.Decl
	for _, path := range slices.Concat(pkg.Files, pkg.IgnoredFiles) {
		if strings.HasSuffix(path, "_test.go") {
			continue
		}
		file, isComplete := x.parse(path)
		if !isComplete {
			return true
		}
		decls = append(decls, file.Decls...)
	}
	// A name that is not a type in every build counts as a function.
	isType := map[string]bool{}
	for _, decl := range decls {
		general, _ := decl.(*ast.GenDecl)
		for _, name := range listDeclaredNames(decl) {
			was, seen := isType[name]
			isType[name] = (was || !seen) && general != nil && general.Tok == token.TYPE
		}
	}
	return slices.ContainsFunc(decls, func(decl ast.Decl) bool { return hasInitEffect(decl, isType) })
}

func hasInitEffect(decl ast.Decl, isType map[string]bool) bool {
	switch decl := decl.(type) {
	case *ast.FuncDecl:
		return decl.Recv == nil && decl.Name.Name == "init"
	case *ast.GenDecl:
		found := false
		ast.Inspect(decl, func(n ast.Node) bool {
			if call, ok := n.(*ast.CallExpr); ok && !isPureCallee(call.Fun, isType) {
				found = true
			}
			_, isDeferred := n.(*ast.FuncLit)
			return decl.Tok == token.VAR && !found && !isDeferred
		})
		return found
	}
	return false
}

// isPureCallee reports whether a callee is surely a conversion or a builtin.
func isPureCallee(callee ast.Expr, isType map[string]bool) bool {
	switch callee := ast.Unparen(callee).(type) {
	case *ast.Ident:
		if converts, declared := isType[callee.Name]; declared {
			return converts
		}
		return types.Universe.Lookup(callee.Name) != nil && !slices.Contains([]string{"copy", "panic", "print", "println"}, callee.Name)
	case *ast.StarExpr, *ast.ArrayType, *ast.MapType, *ast.ChanType, *ast.FuncType, *ast.InterfaceType:
		return true
	}
	return false
}

// isConditional reports whether some builds exclude the file, by its name or by
// a constraint.
func isConditional(file *ir.File) bool {
	unknownPlatform := build.Context{GOOS: "none", GOARCH: "none", OpenFile: func(string) (io.ReadCloser, error) {
		return io.NopCloser(strings.NewReader("package p")), nil
	}}
	matches, err := unknownPlatform.MatchFile(filepath.Split(file.Path))
	return !matches || err != nil || strings.Contains(file.Source, "//go:build")
}
