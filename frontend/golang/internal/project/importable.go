package project

import (
	"bytes"
	"encoding/json"
	"go/parser"
	"go/token"
	"io/fs"
	"maps"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"golang.org/x/mod/modfile"
	"golang.org/x/mod/module"
)

// listedPackage is a package that the project could import without a change to go.mod.
// Name is empty if the package did not load.
type listedPackage struct {
	ImportPath, Name, Dir   string
	GoFiles, CgoFiles, Deps []string
	Standard                bool
}

// packageIndex holds the standard library, the main modules, the modules that
// they require directly, and all other packages that the project imports.
type packageIndex struct {
	byPath map[string]*listedPackage
	byName map[string][]*listedPackage
	// aliases maps each explicit import name in the project to its import paths.
	aliases map[string][]string
	// complete is false if a module could not be listed.
	complete bool
}

func (x *Index) buildPackageIndex() *packageIndex {
	index := &packageIndex{byPath: map[string]*listedPackage{}, byName: map[string][]*listedPackage{}, aliases: map[string][]string{}, complete: true}
	patterns := []string{"std"}
	var required []string
	for _, dir := range x.build.Modules {
		patterns = append(patterns, filepath.Join(dir, "..."))
		manifest, err := x.parseManifest(dir)
		if err != nil {
			index.complete = false
			continue
		}
		for _, requirement := range manifest.Require {
			if !requirement.Indirect {
				required = append(required, requirement.Mod.Path)
			}
		}
	}
	x.listPackages(index, patterns)
	x.listModules(index, required)

	unlisted := slices.DeleteFunc(x.scanImports(index), func(importPath string) bool { return index.byPath[importPath] != nil })
	for _, importPath := range unlisted {
		index.byPath[importPath] = &listedPackage{ImportPath: importPath}
	}
	// A failure here concerns only these packages, which stay recorded as not loaded.
	complete := index.complete
	x.listPackages(index, unlisted)
	index.complete = complete

	for _, importPath := range slices.Sorted(maps.Keys(index.byPath)) {
		pkg := index.byPath[importPath]
		if pkg.Name == "" {
			index.byName[path.Base(importPath)] = append(index.byName[path.Base(importPath)], pkg)
		} else if pkg.Name != "main" {
			index.byName[pkg.Name] = append(index.byName[pkg.Name], pkg)
		}
	}
	return index
}

func (x *Index) parseManifest(dir string) (*modfile.File, error) {
	manifestPath := filepath.Join(dir, "go.mod")
	text, err := x.build.Read(manifestPath)
	if err != nil {
		return nil, err
	}
	return modfile.ParseLax(manifestPath, []byte(text), nil)
}

// listPackages adds the packages that match patterns. Even with -e, one pattern
// can fail the whole command, so a failed list is bisected.
func (x *Index) listPackages(index *packageIndex, patterns []string) {
	if len(patterns) == 0 {
		return
	}
	packages, err := runList[listedPackage](x.build, "-json=ImportPath,Name,Dir,GoFiles,CgoFiles,Deps,Standard", patterns)
	if err != nil && len(patterns) > 1 {
		x.listPackages(index, patterns[:len(patterns)/2])
		x.listPackages(index, patterns[len(patterns)/2:])
		return
	}
	index.complete = index.complete && err == nil
	for _, pkg := range packages {
		if strings.HasSuffix(pkg.ImportPath, "...") {
			index.complete = false // The entry is the error of a pattern.
		} else {
			index.byPath[pkg.ImportPath] = pkg
		}
	}
}

// listModules adds the packages of the required modules. It reads their
// directories, because `go list MODULE/...` also resolves the imports of
// packages that the project never builds, and fails if go.mod lacks one.
func (x *Index) listModules(index *packageIndex, modulePaths []string) {
	if len(modulePaths) == 0 {
		return
	}
	// After an error, every module takes the path of one without a directory.
	modules, _ := runList[struct{ Path, Dir string }](x.build, "-json=Path,Dir", modulePaths, "-m")
	dirs := map[string]string{}
	for _, entry := range modules {
		dirs[entry.Path] = entry.Dir
	}
	var patterns []string
	for _, modulePath := range modulePaths {
		if dirs[modulePath] == "" {
			patterns = append(patterns, modulePath+"/...") // Vendored, or not downloaded.
		} else if !slices.Contains(x.build.Modules, dirs[modulePath]) {
			index.complete = x.walkModule(index, modulePath, dirs[modulePath]) == nil && index.complete
		}
	}
	x.listPackages(index, patterns)
}

func runList[T any](build Build, fields string, patterns []string, flags ...string) ([]*T, error) {
	output, err := build.List(slices.Concat(flags, []string{"-e", fields, "--"}, patterns)...)
	if err != nil {
		return nil, err
	}
	var entries []*T
	for decoder := json.NewDecoder(bytes.NewReader(output)); decoder.More(); {
		entry := new(T)
		if err := decoder.Decode(entry); err != nil {
			return nil, err
		}
		entries = append(entries, entry)
	}
	return entries, nil
}

// walkModule adds the packages under root, with their files for every platform.
func (x *Index) walkModule(index *packageIndex, modulePath, root string) error {
	found := map[string]*listedPackage{}
	files := os.DirFS(root)
	err := fs.WalkDir(files, ".", func(relative string, entry fs.DirEntry, err error) error {
		if err != nil || relative == "." {
			return err
		}
		name := entry.Name()
		if entry.IsDir() {
			_, noManifest := fs.Stat(files, path.Join(relative, "go.mod"))
			if isIgnoredName(name) || noManifest == nil {
				return fs.SkipDir
			}
		} else if !isIgnoredName(name) && strings.HasSuffix(name, ".go") && !strings.HasSuffix(name, "_test.go") {
			importPath := path.Join(modulePath, path.Dir(relative))
			if found[importPath] == nil {
				found[importPath] = &listedPackage{ImportPath: importPath, Dir: filepath.Join(root, path.Dir(relative))}
			}
			found[importPath].GoFiles = append(found[importPath].GoFiles, name)
		}
		return nil
	})
	for importPath, pkg := range found {
		pkg.Name, index.byPath[importPath] = readPackageName(pkg), pkg
	}
	return err
}

// readPackageName skips `package main`, which a library's generator declares.
func readPackageName(pkg *listedPackage) (name string) {
	for _, base := range pkg.GoFiles {
		if file, err := parser.ParseFile(token.NewFileSet(), filepath.Join(pkg.Dir, base), nil, parser.PackageClauseOnly); err == nil {
			name = file.Name.Name
			if name != "main" {
				break
			}
		}
	}
	return name
}

// scanImports records the project's aliases, and returns the paths that it imports.
func (x *Index) scanImports(index *packageIndex) []string {
	imported := map[string]bool{}
	for text := range x.readSources {
		// A file with a syntax error still has the imports that precede the error.
		file, _ := parser.ParseFile(token.NewFileSet(), "", text, parser.ImportsOnly|parser.SkipObjectResolution)
		for _, spec := range file.Imports {
			importPath, err := strconv.Unquote(spec.Path.Value)
			if err != nil || importPath == "C" || module.CheckImportPath(importPath) != nil {
				continue
			}
			imported[importPath] = true
			if spec.Name != nil && !slices.Contains(index.aliases[spec.Name.Name], importPath) {
				index.aliases[spec.Name.Name] = append(index.aliases[spec.Name.Name], importPath)
			}
		}
	}
	return slices.Sorted(maps.Keys(imported))
}

// readSources yields the text of the main modules' Go files, under any build tags.
func (x *Index) readSources(yield func(string) bool) {
	for _, root := range x.build.Modules {
		// The driver reports what cannot be read, so the walk continues past it.
		_ = filepath.WalkDir(root, func(filePath string, entry fs.DirEntry, err error) error {
			switch {
			case err != nil || filePath == root:
			case entry.IsDir() && isIgnoredName(entry.Name()):
				return fs.SkipDir
			case strings.HasSuffix(filePath, ".go"):
				if text, err := x.build.Read(filePath); err == nil && !yield(text) {
					return fs.SkipAll
				}
			}
			return nil
		})
	}
}

// isIgnoredName reports whether a file or directory holds none of a module's own packages.
func isIgnoredName(name string) bool {
	return name[0] == '.' || name[0] == '_' || name == "testdata" || name == "vendor" || name == "node_modules"
}
