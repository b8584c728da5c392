package graph_test

import (
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/surelint/surelint/frontend/golang/internal/graph"
	"github.com/surelint/surelint/internal/plan"
	"github.com/surelint/surelint/internal/source"
)

func TestExternalTestsAddALinearNumberOfPackages(t *testing.T) {
	const depth = 200
	root, err := filepath.EvalSymlinks(t.TempDir())
	requireNoError(t, err)
	layout := files{"go.mod": "module m\ngo 1.27\n", "p0/a.go": "package p0\n"}
	for i := 1; i <= depth; i++ {
		layout[fmt.Sprintf("p%d/a.go", i)] = fmt.Sprintf("package p%d\nimport _ \"m/p%d\"\n", i, i-1)
		layout[fmt.Sprintf("p%d/export_test.go", i)] = fmt.Sprintf("package p%d\ntype Fake int\nfunc (Fake) M() {}\n", i)
		layout[fmt.Sprintf("p%d/a_test.go", i)] = fmt.Sprintf("package p%d_test\nimport _ \"m/p%d\"\n", i, depth)
	}
	writeFiles(t, root, layout)
	var paths []string
	for name := range layout {
		if strings.HasSuffix(name, ".go") {
			paths = append(paths, filepath.Join(root, name))
		}
	}
	slices.Sort(paths)
	loaded, err := new(graph.Loader).Load(t.Context(), plan.Request{Dir: root, Files: paths, Snapshot: source.NewSnapshot(nil)})
	requireNoError(t, err)
	if count := len(loaded.Builds[0].Packages); count < 3*depth || count > 4*depth {
		t.Errorf("the build has %d packages, expected %d to %d", count, 3*depth, 4*depth)
	}
}
