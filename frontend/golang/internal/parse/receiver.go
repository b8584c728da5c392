package parse

import "go/ast"

// GetReceiverName returns the name of a method's receiver type, or nil if it has none.
func GetReceiverName(method *ast.FuncDecl) *ast.Ident {
	if method.Recv.NumFields() == 0 {
		return nil
	}
	// The name precedes any type parameters.
	for node := range ast.Preorder(method.Recv.List[0].Type) {
		if name, ok := node.(*ast.Ident); ok {
			return name
		}
	}
	return nil
}
