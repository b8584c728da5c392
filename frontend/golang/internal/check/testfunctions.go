package check

import (
	"fmt"
	"go/ast"
	"strings"
	"unicode"
	"unicode/utf8"
)

// validateTestFunctions reports each test, benchmark and fuzz target whose signature `go test` rejects.
func validateTestFunctions(file *ast.File, report func(ast.Node, string)) {
	for _, decl := range file.Decls {
		function, ok := decl.(*ast.FuncDecl)
		if !ok || function.Recv != nil {
			continue
		}
		name := function.Name.Name
		expected, actual := getTestingType(name), getParameterTypeName(function.Type)
		if name == "TestMain" && actual != "T" {
			expected = "M"
		}
		if expected != "" && actual != expected {
			report(function.Name, fmt.Sprintf("wrong signature for %s: expected func %[1]s(*testing.%s)", name, expected))
		}
	}
}

// getTestingType returns the type in package testing that a function of this name takes, or "".
func getTestingType(functionName string) string {
	for _, prefix := range []string{"Test", "Benchmark", "Fuzz"} {
		suffix, hasPrefix := strings.CutPrefix(functionName, prefix)
		first, _ := utf8.DecodeRuneInString(suffix)
		if hasPrefix && !unicode.IsLower(first) {
			return prefix[:1]
		}
	}
	return ""
}

// getParameterTypeName returns X for func(*X) and func(*pkg.X), and "" for any other signature.
func getParameterTypeName(signature *ast.FuncType) string {
	if signature.TypeParams != nil || signature.Params.NumFields() != 1 || signature.Results.NumFields() != 0 {
		return ""
	}
	if pointer, ok := signature.Params.List[0].Type.(*ast.StarExpr); ok {
		switch element := pointer.X.(type) {
		case *ast.Ident:
			return element.Name
		case *ast.SelectorExpr:
			return element.Sel.Name
		}
	}
	return ""
}
