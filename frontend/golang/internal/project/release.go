package project

import (
	"go/ast"
	"go/token"
	"go/types"
	"go/version"
	"path/filepath"
	"slices"
	"strings"

	"golang.org/x/tools/go/analysis"
	"golang.org/x/tools/go/analysis/passes/inspect"
	"golang.org/x/tools/go/analysis/passes/stdversion"
	"golang.org/x/tools/go/ast/inspector"
)

// findNewerRelease returns the Go release that added members to the standard
// package at path, if that is later than the `go` line of the unit's module.
func (v *view) findNewerRelease(path string, members []string) string {
	if release := findFirstRelease(path, members); release != "" && version.Compare(release, v.readGoLine()) > 0 {
		return "Go " + strings.TrimPrefix(release, "go")
	}
	return ""
}

// readGoLine returns the language version of the unit's module.
func (v *view) readGoLine() string {
	for dir := filepath.Dir(v.unit.Files[0].Path); dir != filepath.Dir(dir); dir = filepath.Dir(dir) {
		if manifest, err := v.parseManifest(dir); err == nil && manifest.Go != nil {
			return version.Lang("go" + manifest.Go.Version)
		}
		if slices.Contains(v.build.Modules, dir) {
			return "go1.16" // The go command's default for a go.mod without the line.
		}
	}
	return "go1.9999" // Outside a module, the whole library is available.
}

// findFirstRelease returns the first release, such as "go1.21", in which the
// standard package at path has all of members. It is empty for Go 1.0.
//
// Not every toolchain ships GOROOT/api, and x/tools exposes its copy only through
// the stdversion analyzer. So that runs on a Go 1.0 file that uses each member.
func findFirstRelease(path string, members []string) (release string) {
	library := types.NewPackage(path, "library")
	file := &ast.File{Name: ast.NewIdent("client")}
	fset := token.NewFileSet()
	// The analyzer skips packages older than Go 1.21. An empty package has no errors.
	client, _ := (&types.Config{GoVersion: "go1.21"}).Check("client", fset, nil, nil)
	info := &types.Info{Uses: map[*ast.Ident]types.Object{}, FileVersions: map[*ast.File]string{file: "go1.0"}}
	uses := &ast.ValueSpec{}
	for _, member := range members {
		ident := ast.NewIdent(member)
		info.Uses[ident] = types.NewVar(token.NoPos, library, member, types.Typ[types.Int])
		library.Scope().Insert(info.Uses[ident])
		uses.Values = append(uses.Values, ident)
	}
	file.Decls = []ast.Decl{&ast.GenDecl{Tok: token.VAR, Specs: []ast.Spec{uses}}}
	// The analyzer returns neither a result nor an error.
	_, _ = stdversion.Analyzer.Run(&analysis.Pass{
		Fset: fset, Pkg: client, TypesInfo: info,
		ResultOf: map[*analysis.Analyzer]any{inspect.Analyzer: inspector.New([]*ast.File{file})},
		Report: func(diagnostic analysis.Diagnostic) {
			for word := range strings.FieldsSeq(diagnostic.Message) {
				if version.IsValid(word) && version.Compare(word, release) > 0 {
					release = word
				}
			}
		},
	})
	return release
}
