package depfacts

import (
	"go/ast"
	"go/types"
)

// returnFlow finds the identifiers of a function whose values, or whose results
// if they are called, may be returned from it. It follows local variables by
// name in any order, which over-approximates the result. It does not follow a value
// through memory, a function literal or a call.
type returnFlow struct {
	info *types.Info
	// assigned has the values of each variable that is not yet known to be returned.
	assigned map[string][]ast.Expr
	returned map[*ast.Ident]bool
}

func findReturnedNames(info *types.Info, function *ast.FuncDecl) map[*ast.Ident]bool {
	if function.Type.Results == nil || function.Body == nil {
		return nil
	}
	f := &returnFlow{info: info, assigned: map[string][]ast.Expr{}, returned: map[*ast.Ident]bool{}}
	var results []ast.Expr
	for _, field := range function.Type.Results.List {
		for _, name := range field.Names {
			results = append(results, name)
		}
	}
	ast.Inspect(function.Body, func(node ast.Node) bool {
		switch node := node.(type) {
		case *ast.ReturnStmt:
			results = append(results, node.Results...)
		case *ast.AssignStmt:
			for i, target := range node.Lhs {
				f.recordAssignment(target, node.Rhs, i)
			}
		case *ast.ValueSpec:
			for i, target := range node.Names {
				f.recordAssignment(target, node.Values, i)
			}
		case ast.Expr:
			return false
		}
		return true
	})
	for _, result := range results {
		f.markReturned(result)
	}
	return f.returned
}

// recordAssignment records that target is the one at index among those that values are assigned to.
func (f *returnFlow) recordAssignment(target ast.Expr, values []ast.Expr, index int) {
	if name, ok := ast.Unparen(target).(*ast.Ident); ok && len(values) > 0 {
		f.assigned[name.Name] = append(f.assigned[name.Name], values[min(index, len(values)-1)])
	}
}

func (f *returnFlow) markReturned(value ast.Expr) {
	ast.Inspect(value, func(node ast.Node) bool {
		switch node := node.(type) {
		case *ast.Ident:
			f.returned[node] = true
			values := f.assigned[node.Name]
			delete(f.assigned, node.Name)
			for _, assigned := range values {
				f.markReturned(assigned)
			}
		case *ast.SelectorExpr:
			f.returned[node.Sel] = true
			return false
		case *ast.CallExpr:
			if callee := f.info.Types[node.Fun]; !callee.IsType() && !callee.IsBuiltin() {
				f.markReturned(node.Fun)
				return false
			}
		case *ast.CompositeLit, *ast.FuncLit:
			return false
		}
		return true
	})
}
