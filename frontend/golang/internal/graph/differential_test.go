package graph_test

import (
	"bytes"
	"encoding/json"
	"flag"
	"fmt"
	"maps"
	"math/rand/v2"
	"os"
	"os/exec"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/surelint/surelint/frontend/golang/internal/gocmd"
	"github.com/surelint/surelint/frontend/golang/internal/graph"
	"github.com/surelint/surelint/internal/plan"
	"github.com/surelint/surelint/internal/source"
)

var layoutCount = flag.Int("layouts", 4, "the number of layouts that TestGraphMatchesGoList generates")

// files maps slash-separated paths to content. Content that starts with "-> " is a symlink.
type files map[string]string

// mutations are added to a valid layout one at a time, relative to a random
// package. In them PKG is its name, PATH its import path, and a leading slash the layout's root.
var mutations = []files{
	{"A.go": "package PKG\n"},
	{"A.go": "//go:build ignore\n\npackage PKG\n"},
	{"_x.go": "package PKG\n", "_X.go": "package PKG\n", ".x.c": ""},
	{"-x.go": "package PKG\n"},
	{"x.c": ""},
	{"x.c": "//go:build ignore\n\n", "x_plan9.cc": "", "x.h": "", "x.s": ""},
	{"x.f90": ""},
	{"x.c": "", "x.go": "package PKG\nimport \"C\"\n"},
	{"x.go": "package PKG\n// #cgo WRONG: x\nimport \"C\"\n"},
	{"x_test.go": "package PKG\nimport \"C\"\n"},
	{"x.go": "//go:build (\n\npackage PKG\n"},
	{"x.go": "package documentation\n"},
	{"x.go": "package PKG\nimport _ \"PATH\"\n"},
	{"x_test.go": "package PKG\nimport _ \"example.com/m\"\n"},
	{"x_test.go": "package PKG_test\nimport _ \"example.com/m\"\n"},
	{"x.go": "package PKG\nimport _ \"./y\"\n", "y/y.go": "package y\n"},
	{"x.go": "package PKG\nimport _ \"PATH/y\"\n"},
	{"x.go": "package PKG\nimport _ \"PATH/y\"\n", "y/y.go": "package main\n"},
	{"x.go": "package PKG\nimport _ \"PATH/y\"\n", "y/y_test.go": "package y\n"},
	{"x.go": "package PKG\nimport _ \"PATH/y\"\n", "y/y_plan9.go": "package y\n"},
	{"x.go": "package PKG\nimport _ \"PATH/y\"\n", "y/y.go": "package y\n", "y/go.mod": "module other\n"},
	{"x.go": "package PKG\nimport _ \"PATH/y/internal\"\n", "y/internal/y.go": "package y\n"},
	{"x.go": "package PKG\nimport _ \"PATH/internal/y\"\n", "internal/y/y.go": "package y\n"},
	{"x.go": "package PKG\nimport _ \"PATH/y/vendor/z\"\n", "y/vendor/z/z.go": "package z\n"},
	{"x.go": "package PKG\nimport _ \"PATH/y/vendor\"\n", "y/vendor/z.go": "package vendor\n"},
	{"y/y.go": "package y\nimport _ \"PATH/y/vendor/z\"\n", "y/vendor/z/z.go": "package z\n"},
	{"x.go": "package PKG\nimport _ \"PATH/_y\"\n", "_y/y.go": "package y\n", "_y/y.c": ""},
	{"x.go": "package PKG\nimport _ \"internal/goos\"\n"},
	{"y/y.go": "package y\n", "Y/y.go": "package y\n"},
	{"-y/y.go": "package y\n"},
	{"y/y_test.go": "package y\n", "y/y.c": ""},
	{"/m/vendor/README": ""},
	{"/m/dep/d.go": "package dep\n"},
	{"/m/dep/inner/d.go": "package inner\n"},
	{"/m/go.work": "go 1.27\nuse .\n"},
	embedding("x.go", "data.txt", files{"data.txt": ""}),
	embedding("x.go", "data.txt", files{}),
	embedding("x_test.go", "data.txt", files{}),
	embedding("x.go", "\"a b\" *.txt", files{"a b": "", ".txt": ""}),
	embedding("x.go", "../a.go", files{}),
	embedding("x.go", "[", files{}),
	embedding("x.go", "d", files{"d/_x": "", "d/.y/z": ""}),
	embedding("x.go", "all:d", files{"d/_x": ""}),
	embedding("x.go", "all:d", files{"d/.git/x": ""}),
	embedding("x.go", "d", files{"d/x": "", "d/X": ""}),
	embedding("x.go", "d", files{"d/x": "", "d/a:b": ""}),
	embedding("x.go", "d/x", files{"d/x": "", "d/go.mod": "module other\n"}),
	embedding("x.go", "d", files{"d/e/x": "", "d/e/go.mod": "module other\n"}),
	embedding("x.go", "link", files{"link": "-> a.go"}),
	embedding("x.go", "d", files{"d/link": "-> ../a.go"}),
	embedding("x.go", "link/x", files{"link": "-> d", "d/x": ""}),
}

func embedding(name, patterns string, data files) files {
	data[name] = "package PKG\nimport \"embed\"\n//go:embed " + patterns + "\nvar data embed.FS\n"
	return data
}

// generateLayout returns a module m whose packages, in dirs, import each other
// and a second module. The seed decides how that one is supplied.
func generateLayout(seed int, random *rand.Rand) (layout files, dirs []string) {
	const depImport = "example.com/m/dep"
	layout = files{
		"m/go.mod":       "module example.com/m\ngo 1.27\nrequire " + depImport + " v1.0.0\nreplace " + depImport + " => ../dep\n",
		"dep/go.mod":     "module " + depImport + "\ngo 1.27\n",
		"dep/d.go":       "package dep\nimport _ \"" + depImport + "/inner\"\n",
		"dep/inner/i.go": "package inner\n",
	}
	switch seed % 4 {
	case 1:
		layout["m/go.mod"], layout["go.work"] = "module example.com/m\ngo 1.27\n", "go 1.27\nuse (\n./m\n./link\n)\n"
		layout["link"] = "-> dep"
	case 2:
		layout["m/vendor/modules.txt"] = fmt.Sprintf("# %[1]s v1.0.0 => ../dep\n## explicit; go 1.27\n%[1]s\n# %[1]s => ../dep\n", depImport)
		layout["m/vendor/"+depImport+"/d.go"] = "package dep\n"
	case 3:
		layout["m/go.mod"] = strings.Replace(layout["m/go.mod"], "replace", "// replace", 1)
		layout["go.work"] = "go 1.27\nuse ./m\nreplace " + depImport + " => ./dep\n"
	}
	dirs = []string{"m/internal/q", "m/p/r", "m/p", "m/s", "m"}
	importable := []string{depImport, "unsafe"}
	for _, dir := range dirs {
		for _, name := range []string{"a.go", "b_linux.go", "b_windows.go", "c_arm64.go", "t_test.go", "u_test.go"} {
			header, pkgName := "", path.Base(dir)
			if name != "a.go" {
				header = []string{"", "//go:build cgo\n\n", "//go:build !unix || go1.99\n\n", "// +build ignore\n\n"}[random.IntN(4)]
			}
			if name == "u_test.go" {
				pkgName += "_test"
			}
			if name == "a.go" || random.IntN(2) == 0 {
				layout[dir+"/"+name] = fmt.Sprintf("%spackage %s\nimport _ %q\n", header, pkgName, importable[random.IntN(len(importable))])
			}
		}
		importable = append(importable, "example.com/"+dir)
	}
	layout["m/d.go"] = "package m\nimport _ \"" + depImport + "\"\n"
	return layout, dirs
}

// TestGraphMatchesGoList compares the graph with `go list` after each mutation.
// One loader serves a whole layout, so a stale listing is a difference too.
// Every four layouts share the mutations between them.
func TestGraphMatchesGoList(t *testing.T) {
	for seed := range *layoutCount {
		t.Run(fmt.Sprint("seed", seed), func(t *testing.T) {
			t.Parallel()
			root, err := filepath.EvalSymlinks(t.TempDir())
			requireNoError(t, err)
			random := rand.New(rand.NewPCG(uint64(seed), 0))
			layout, dirs := generateLayout(seed, random)
			writeFiles(t, root, layout)
			loader := new(graph.Loader)
			if !compareWithGoList(t, loader, root, nil) {
				t.Fatal("go list rejects the generated layout")
			}
			for i, template := range mutations {
				if (i+seed+seed/4)%4 != 0 {
					continue
				}
				dir := dirs[random.IntN(len(dirs))]
				mutation := files{}
				for name, text := range template {
					if !path.IsAbs(name) {
						name = path.Join(dir, name)
					}
					mutation[name] = strings.NewReplacer("PKG", path.Base(dir), "PATH", "example.com/"+dir).Replace(text)
				}
				writeFiles(t, root, mutation)
				compareWithGoList(t, loader, root, mutation)
				requireNoError(t, os.RemoveAll(root))
				writeFiles(t, root, layout)
			}
		})
	}
}

// compareWithGoList reports whether go list accepts the module in root/m.
func compareWithGoList(t *testing.T, loader *graph.Loader, root string, mutation files) bool {
	dir := filepath.Join(root, "m")
	expected, expectedErrors := runGoList(t, dir)
	actual, actualErrors := loadGraph(t, loader, dir)
	if (len(expectedErrors) == 0) != (len(actualErrors) == 0) {
		t.Errorf("with %q\ngo list reports %q\nthe graph reports %q", mutation, expectedErrors, actualErrors)
	} else if len(expectedErrors) == 0 && !maps.Equal(expected, actual) {
		t.Errorf("with %q\ngo list has %q\nthe graph has %q", mutation, expected, actual)
	}
	return len(expectedErrors) == 0
}

// describePackage returns a key and a value that are equal for equal packages.
func describePackage(importPath string, paths, imports []string) (key, value string) {
	imports = slices.DeleteFunc(imports, func(path string) bool { return path == "C" })
	slices.Sort(paths)
	slices.Sort(imports)
	return fmt.Sprint(importPath, paths), fmt.Sprint(slices.Compact(imports))
}

func runGoList(t *testing.T, dir string) (packages map[string]string, errs []string) {
	// go list resolves embed patterns only if it is asked for their files.
	command := exec.CommandContext(t.Context(), "go", "list", "-e", "-deps", "-test", "-buildvcs=false",
		"-json=ImportPath,Dir,Standard,GoFiles,CgoFiles,Imports,Error,EmbedFiles,TestEmbedFiles,XTestEmbedFiles", "./...")
	command.Dir = dir
	output, err := command.Output()
	if err != nil {
		return nil, []string{err.Error()}
	}
	withoutVariant := func(importPath string) string { return strings.Fields(importPath)[0] }
	packages = map[string]string{}
	testOnly := map[string]bool{}
	for decoder := json.NewDecoder(bytes.NewReader(output)); decoder.More(); {
		var pkg gocmd.Package
		requireNoError(t, decoder.Decode(&pkg))
		if pkg.Error != nil {
			errs = append(errs, pkg.Error.Err)
		}
		testOnly[pkg.ImportPath] = len(pkg.GoFiles)+len(pkg.CgoFiles) == 0
		if pkg.Error != nil || pkg.Standard || strings.HasSuffix(pkg.ImportPath, ".test") {
			continue
		}
		realDir, err := filepath.EvalSymlinks(pkg.Dir)
		requireNoError(t, err)
		var paths, imports []string
		for _, name := range slices.Concat(pkg.GoFiles, pkg.CgoFiles) {
			paths = append(paths, filepath.Join(realDir, name))
		}
		for _, importPath := range pkg.Imports {
			imports = append(imports, withoutVariant(importPath))
			if testOnly[importPath] { // Only go build reports this.
				errs = append(errs, "no non-test Go files in "+importPath)
			}
		}
		key, value := describePackage(withoutVariant(pkg.ImportPath), paths, imports)
		packages[key] = value
	}
	return packages, errs
}

func loadGraph(t *testing.T, loader *graph.Loader, dir string) (packages map[string]string, errs []string) {
	request := plan.Request{Dir: dir, Roots: []string{dir}, Snapshot: source.NewSnapshot(nil)}
	requireNoError(t, filepath.WalkDir(dir, func(path string, entry os.DirEntry, err error) error {
		if entry.IsDir() && path != dir && (entry.Name() == "vendor" || entry.Name()[0] == '_' || source.Exists(filepath.Join(path, "go.mod"))) {
			return filepath.SkipDir
		}
		if strings.HasSuffix(path, ".go") {
			request.Files = append(request.Files, path)
		}
		return err
	}))
	slices.Sort(request.Files)
	loaded, err := loader.Load(t.Context(), request)
	requireNoError(t, err)
	for _, loadError := range loaded.LoadErrors {
		errs = append(errs, loadError.Message)
	}
	packages = map[string]string{}
	for _, build := range loaded.Builds {
		for _, pkg := range build.Packages {
			var imports []string
			for _, edge := range pkg.Imports {
				imports = append(imports, edge.Path)
				if edge.Failure != "" {
					errs = append(errs, edge.Failure)
				}
			}
			if !pkg.Standard {
				key, value := describePackage(pkg.Path, slices.Clone(pkg.Files), imports)
				packages[key] = value
			}
		}
	}
	return packages, errs
}

func writeFiles(t *testing.T, root string, contents files) {
	for name, text := range contents {
		path := filepath.Join(root, name)
		requireNoError(t, os.MkdirAll(filepath.Dir(path), 0o755))
		if target, isSymlink := strings.CutPrefix(text, "-> "); isSymlink {
			requireNoError(t, os.Symlink(target, path))
		} else {
			requireNoError(t, os.WriteFile(path, []byte(text), 0o644))
		}
	}
}

func requireNoError(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}
