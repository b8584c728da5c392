package graph_test

import (
	"fmt"
	"path/filepath"
	"slices"
	"testing"

	"github.com/surelint/surelint/frontend/golang/internal/graph"
	"github.com/surelint/surelint/internal/plan"
	"github.com/surelint/surelint/internal/source"
)

// A later platform copies packages from the first one's listing, and must get what the go command lists.
func TestLaterPlatformsMatchTheirOwnListing(t *testing.T) {
	t.Parallel()
	root, err := filepath.EvalSymlinks(t.TempDir())
	requireNoError(t, err)
	writeFiles(t, root, files{
		"go.mod": "module example.com/m\n\ngo 1.27\n",
		"a.go":   "package m\n\nimport (\n\t_ \"net/http\"\n\t_ \"os/user\"\n)\n",
	})
	request := plan.Request{Dir: root, Roots: []string{root}, Files: []string{filepath.Join(root, "a.go")}, Snapshot: source.NewSnapshot(nil), IsMultiPlatform: true}
	describePackages := func(loader *graph.Loader) (descriptions []string) {
		loaded, err := loader.Load(t.Context(), request)
		requireNoError(t, err)
		if len(loaded.LoadErrors) > 0 {
			t.Fatalf("%s: %v", request.Platform, loaded.LoadErrors)
		}
		for _, pkg := range loaded.Builds[0].Packages {
			description := fmt.Sprint(pkg.Path, pkg.Name, pkg.ImmutableVersion, pkg.Files)
			for _, edge := range pkg.Imports {
				description += " " + edge.Package.Path
			}
			descriptions = append(descriptions, description)
		}
		return descriptions
	}
	shared := new(graph.Loader)
	for _, request.Platform = range []plan.Platform{"linux/amd64+cgo", "windows/amd64", "darwin/arm64+cgo", "linux/arm+purego"} {
		actual, expected := describePackages(shared), describePackages(new(graph.Loader))
		if !slices.Equal(actual, expected) {
			t.Errorf("%s: the packages are\n%q\nexpected\n%q", request.Platform, actual, expected)
		}
	}
}
