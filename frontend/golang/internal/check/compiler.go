package check

import (
	"go/ast"
	"go/types"
	"slices"
	"strings"

	"github.com/surelint/surelint/frontend/golang/internal/parse"
)

// findCompilerErrors returns the errors that the compiler or `go test` reports and go/types does not.
func (p *Package) findCompilerErrors(files []*parse.File, pkg *types.Package) []types.Error {
	var errs []types.Error
	report := func(node ast.Node, message string) {
		errs = append(errs, types.Error{Fset: p.checker.fset, Pos: node.Pos(), Msg: message, Soft: true})
	}
	for _, file := range files {
		if file.Syntax.Name.Name == "_" && p.Name == "_" {
			report(file.Syntax.Name, "invalid package name _")
		}
		validateDirectives(file, pkg, report)
		if strings.HasSuffix(p.checker.fset.File(file.Syntax.FileStart).Name(), "_test.go") {
			validateTestFunctions(file.Syntax, report)
		}
		for _, decl := range file.Syntax.Decls {
			function, ok := decl.(*ast.FuncDecl)
			if !ok || function.Body != nil || p.AllowsMissingBodies {
				continue
			}
			reportedByTypes := function.Type.TypeParams != nil || function.Recv == nil && function.Name.Name == "init"
			if !reportedByTypes && function.Name.Name != "_" && !hasExternalBody(function, file, files) {
				report(function.Name, "missing function body")
			}
		}
	}
	return errs
}

// hasExternalBody reports whether //go:wasmimport or //go:linkname supplies the body of a function in file.
func hasExternalBody(function *ast.FuncDecl, file *parse.File, files []*parse.File) bool {
	if strings.Contains(file.Source, "//go:wasmimport ") {
		return true
	}
	return slices.ContainsFunc(files, func(file *parse.File) bool {
		for _, group := range file.Syntax.Comments {
			for _, comment := range group.List {
				if strings.HasPrefix(comment.Text, "//go:linkname") && slices.Index(strings.Fields(comment.Text), function.Name.Name) == 1 {
					return true
				}
			}
		}
		return false
	})
}
