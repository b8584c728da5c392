package golang_test

import (
	"go/ast"
	"slices"
	"strings"
	"testing"

	"github.com/surelint/surelint/internal/plan"
)

func TestImportedObjectsHaveTruePositions(t *testing.T) {
	const library = "package lib\r\n\r\nconst (\r\n\tA = 4\r\n\tB = A/A\r\n)\r\n\r\nfunc hidden() {\r\n}\r\n\r\n// T is a type.\r\ntype T struct {\r\n\tX,  Y int\r\n}\r\n\r\nfunc (T) M() {}\r\n"
	p := newProject(t, "lib/lib.go", library, "z/z.go", "package z\nimport \"example.com/m/lib\"\nvar _, _, _ = lib.B, lib.T{}.Y, lib.T.M\n")
	for _, p.needsPositions = range []bool{false, true} {
		targets := p.plan().Targets
		loaded, err := targets[len(targets)-1].Load(t.Context(), plan.LoadFullTypeInfo)
		p.must(err)
		getPosition := loaded.Go.ResolvePosition
		if p.needsPositions {
			getPosition = loaded.Go.Fset.Position
		}
		var actual []string
		for node := range ast.Preorder(loaded.Go.Files[0]) {
			if selector, ok := node.(*ast.SelectorExpr); ok {
				position := getPosition(loaded.Go.Info.Uses[selector.Sel].Pos()).String()
				actual = append(actual, strings.TrimPrefix(position, p.path("lib/lib.go")))
			}
		}
		if expected := []string{":5:2", ":13:6", ":12:6", ":16:10", ":12:6"}; !slices.Equal(actual, expected) {
			t.Errorf("with NeedsPositions %t, got %q, expected %q", p.needsPositions, actual, expected)
		}
	}
}
