package check

import (
	"go/ast"
	"go/token"
	"go/types"
	"slices"
	"strings"

	"github.com/surelint/surelint/frontend/golang/internal/parse"
	"github.com/surelint/surelint/frontend/golang/internal/sets"
)

// addNonTestErrors adds the errors that a package has only when built without
// its test files. It checks the package again only if non-test code may use a
// declaration in a test file.
func (p *Package) addNonTestErrors(errs []types.Error, config types.Config, files []*parse.File, pkg *types.Package, info *types.Info) []types.Error {
	count := slices.IndexFunc(p.Files, func(path string) bool { return strings.HasSuffix(path, "_test.go") })
	if count <= 0 || !dependsOnTestFiles(files[count:], pkg, info) {
		return errs
	}
	known := map[token.Pos]bool{}
	for _, err := range errs {
		known[err.Pos] = true
	}
	config.Error = func(err error) {
		if err := err.(types.Error); !known[err.Pos] {
			errs = append(errs, err)
		}
	}
	_ = types.NewChecker(&config, p.checker.fset, types.NewPackage(p.Path, p.Name), nil).Files(listSyntax(files[:count])) // It returns the first of errs.
	return errs
}

// dependsOnTestFiles reports whether non-test code may use a name or method
// from tests, which must have been parsed last.
func dependsOnTestFiles(tests []*parse.File, pkg *types.Package, info *types.Info) bool {
	start := tests[0].Syntax.FileStart
	for _, file := range tests {
		for _, decl := range file.Syntax.Decls {
			if method, ok := decl.(*ast.FuncDecl); ok && method.Recv != nil && len(method.Recv.List) > 0 {
				if owner := sets.UnwrapNamed(info.TypeOf(method.Recv.List[0].Type)); owner != nil && owner.Obj().Pos() < start {
					return true
				}
			}
		}
	}
	for use, object := range info.Uses {
		if use.Pos() < start && object.Pos() >= start && object.Pkg() == pkg {
			return true
		}
	}
	return false
}
