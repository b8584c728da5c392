package stdlib

import (
	"go/ast"
	"go/parser"
	"go/token"
	"go/types"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/surelint/surelint/frontend/glyph/internal/syntax"
	"github.com/surelint/surelint/frontend/glyph/release"
	"github.com/surelint/surelint/frontend/ir"
)

// The functions that x.go or x_y.go implements must be declared in x.sig.
func TestImplementedFunctionsHaveSignatures(t *testing.T) {
	paths, err := filepath.Glob("*.go")
	if err != nil {
		t.Fatal(err)
	}
	checkedCount := 0
	for _, path := range paths {
		module, _, _ := strings.Cut(strings.TrimSuffix(path, ".go"), "_")
		declared := listDeclaredNames(module)
		if module == Prelude {
			// The prelude forwards calls to its namespaces.
			declared = slices.Concat(declared, listDeclaredNames(Par), listDeclaredNames(Number))
		}
		for _, name := range listImplementedNames(t, path) {
			checkedCount++
			if !slices.Contains(declared, name) {
				t.Errorf("%s implements %s, which %s.sig does not declare", path, name, module)
			}
		}
	}
	if checkedCount < 200 {
		t.Errorf("found only %d implemented functions; listImplementedNames no longer recognizes the dispatch code", checkedCount)
	}
}

// listDeclaredNames returns the functions and methods in a module's .sig file.
func listDeclaredNames(module string) (names []string) {
	if isImportable(module) {
		module = "std/" + module
	}
	releases := release.NewRange("")
	signatures, _ := LoadSignatures(module, releases)
	syntax.Parse(signatures.Text, syntax.Library, releases, new(syntax.Arena)).Root.Walk(func(n *ir.Node) bool {
		if n.Kind == ir.Func || n.Has(ir.Method) {
			names = append(names, n.Name)
		}
		return true
	})
	return names
}

// listImplementedNames returns the string literals that a Go file compares with c.name.
func listImplementedNames(t *testing.T, path string) (names []string) {
	file, err := parser.ParseFile(token.NewFileSet(), path, nil, parser.SkipObjectResolution)
	if err != nil {
		t.Fatal(err)
	}
	addLiterals := func(subject ast.Expr, values ...ast.Expr) {
		for _, value := range values {
			if literal, ok := value.(*ast.BasicLit); ok && types.ExprString(subject) == "c.name" {
				names = append(names, strings.Trim(literal.Value, `"`))
			}
		}
	}
	for n := range ast.Preorder(file) {
		switch n := n.(type) {
		case *ast.BinaryExpr:
			addLiterals(n.X, n.Y)
		case *ast.SwitchStmt:
			for _, clause := range n.Body.List {
				addLiterals(n.Tag, clause.(*ast.CaseClause).List...)
			}
		}
	}
	return names
}
