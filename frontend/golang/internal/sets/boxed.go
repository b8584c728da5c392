package sets

import (
	"go/ast"
	"go/types"

	"golang.org/x/tools/go/analysis"
)

// isOnlyEmbedded reports whether name is an unexported type that is only
// embedded in other types.
func (d *declarations) isOnlyEmbedded(name *types.TypeName) bool {
	return d.embedded[name] && !name.Exported() && (d.boxed == nil || !d.boxed()[name])
}

// findBoxedTypes returns the types that a package visibly stores in an
// interface: it asserts to them, or returns or passes them as one. Uses in test
// files count only for types declared in test files.
func findBoxedTypes(pass *analysis.Pass) map[*types.TypeName]bool {
	boxed, info := map[*types.TypeName]bool{}, pass.TypesInfo
	record := func(e ast.Expr) {
		if named := UnwrapNamed(info.TypeOf(e)); named != nil && (!isInTestFile(pass.Fset, e.Pos()) || isInTestFile(pass.Fset, named.Obj().Pos())) {
			boxed[named.Obj()] = true
		}
	}
	recordAll := func(values []ast.Expr, targets *types.Tuple) {
		for i, value := range values[:min(len(values), targets.Len())] {
			if target, ok := targets.At(i).Type().Underlying().(*types.Interface); ok && !target.Empty() {
				record(value)
			}
		}
	}
	for _, file := range pass.Files {
		ast.PreorderStack(file, nil, func(n ast.Node, stack []ast.Node) bool {
			switch n := n.(type) {
			case *ast.CaseClause:
				if _, ok := stack[len(stack)-2].(*ast.TypeSwitchStmt); ok {
					for _, tested := range n.List {
						record(tested)
					}
				}
			case *ast.TypeAssertExpr:
				if n.Type != nil {
					record(n.Type)
				}
			case *ast.CallExpr:
				if signature, ok := info.TypeOf(n.Fun).(*types.Signature); ok {
					recordAll(n.Args, signature.Params())
				}
			case *ast.ReturnStmt:
				recordAll(n.Results, findEnclosingResults(info, stack))
			}
			return true
		})
	}
	return boxed
}

// findEnclosingResults returns the results of the innermost function, or nil.
func findEnclosingResults(info *types.Info, stack []ast.Node) *types.Tuple {
	var function types.Type
	for _, n := range stack {
		switch n := n.(type) {
		case *ast.FuncDecl:
			function = info.TypeOf(n.Name)
		case *ast.FuncLit:
			function = info.TypeOf(n)
		}
	}
	if signature, ok := function.(*types.Signature); ok {
		return signature.Results()
	}
	return nil
}
