package check

import (
	"go/ast"
	"go/token"
	"go/types"
	"strings"
)

// maxUndefinedExports is how many errors of the form `undefined: pkg.Name`
// go/types may report for one package. It sorts all names of the imported package
// for each of them, which is quadratic after a mass rename.
const maxUndefinedExports = 64

// maskPrefix makes a name invalid, so that go/types treats its selector as an
// error that was reported already.
const maskPrefix = "?"

// checkFiles type-checks files and returns their errors.
func checkFiles(config types.Config, fset *token.FileSet, pkg *types.Package, info *types.Info, files []*ast.File) (errs []types.Error) {
	var masked []*ast.SelectorExpr
	isReported := map[token.Pos]bool{}
	config.Error = func(err error) {
		typeErr := err.(types.Error)
		errs = append(errs, typeErr)
		if strings.HasPrefix(typeErr.Msg, "undefined: ") && strings.Contains(typeErr.Msg, ".") && len(isReported) < maxUndefinedExports {
			isReported[typeErr.Pos] = true
			if len(isReported) == maxUndefinedExports {
				masked = maskUndefinedExports(pkg, files, isReported)
			}
		}
	}
	_ = types.NewChecker(&config, fset, pkg, info).Files(files) // It returns the first of errs.
	for _, selector := range masked {
		selector.Sel.Name = strings.TrimPrefix(selector.Sel.Name, maskPrefix)
		errs = append(errs, types.Error{Fset: fset, Pos: selector.Sel.Pos(), Msg: "undefined: " + types.ExprString(selector)})
	}
	return errs
}

// maskUndefinedExports masks and returns the selectors that name nothing in an imported package.
func maskUndefinedExports(pkg *types.Package, files []*ast.File, isReported map[token.Pos]bool) (masked []*ast.SelectorExpr) {
	for _, file := range files {
		fileScope := pkg.Scope().Innermost(file.Package)
		for qualifier, selectors := range groupByQualifier(file) {
			_, object := fileScope.LookupParent(qualifier, token.NoPos)
			name, isImport := object.(*types.PkgName)
			// The placeholder for an import that did not load has no names.
			if !isImport || name.Imported().Scope().Len() < maxUndefinedExports {
				continue
			}
			for _, selector := range selectors {
				if name.Imported().Scope().Lookup(selector.Sel.Name) == nil && !isReported[selector.Sel.Pos()] {
					selector.Sel.Name = maskPrefix + selector.Sel.Name
					masked = append(masked, selector)
				}
			}
		}
	}
	return masked
}

// groupByQualifier omits each qualifier that also occurs on its own, since a local declaration may shadow it.
func groupByQualifier(file *ast.File) map[string][]*ast.SelectorExpr {
	byQualifier, occursAlone := map[string][]*ast.SelectorExpr{}, map[string]bool{}
	ast.Inspect(file, func(node ast.Node) bool {
		switch node := node.(type) {
		case *ast.ImportSpec:
			return false
		case *ast.SelectorExpr:
			if qualifier, ok := node.X.(*ast.Ident); ok {
				byQualifier[qualifier.Name] = append(byQualifier[qualifier.Name], node)
				return false
			}
		case *ast.Ident:
			occursAlone[node.Name] = true
		}
		return true
	})
	for name := range occursAlone {
		delete(byQualifier, name)
	}
	return byQualifier
}
