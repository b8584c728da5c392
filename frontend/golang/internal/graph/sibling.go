package graph

import (
	"io/fs"
	"os"
	"slices"
	"strings"

	"github.com/surelint/surelint/frontend/golang/internal/gocmd"
)

// findByPath returns the package with an import path, or nil if the go command must list it.
func (r *resolver) findByPath(path string) *packageDir {
	if r.listing.byPath[path] == nil && r.sibling != nil {
		r.copyFromSibling(r.sibling.listing.byPath[path])
	}
	return r.getPackageDir(r.listing.byPath[path])
}

// findByDir is findByPath for a directory.
func (r *resolver) findByDir(dir string) *packageDir {
	if r.listing.byDir[dir] == nil && r.sibling != nil {
		r.copyFromSibling(r.sibling.listing.byDir[dir])
	}
	return r.getPackageDir(r.listing.byDir[dir])
}

// copyFromSibling lists a package that was found for another platform. In a
// module its location is the same on all of them, and choosing its files here
// takes a fraction of the time that the go command needs.
func (r *resolver) copyFromSibling(listed *listedPackage) {
	known := r.sibling.packageDirs[listed]
	if known == nil || r.manifest == "" || len(r.listing.Toolchain.Replacements) > 0 {
		return
	}
	pkg := &gocmd.Package{
		ImportPath: listed.Path, Name: listed.Name, Dir: listed.Dir, Standard: listed.Standard,
		Module: r.sibling.listing.getModule(listed), ImportMap: listed.ImportMap,
	}
	// An editable directory is classified on every plan, so it needs no files.
	if known.immutableVersion == "" || r.selectFiles(pkg, known) {
		r.listing.add(pkg, listed.Root, listed.Alternatives)
	}
}

// selectFiles sets the files and imports of an immutable package. It fails if there is none or an error.
func (r *resolver) selectFiles(pkg *gocmd.Package, known *packageDir) bool {
	entries, err := os.ReadDir(pkg.Dir)
	if err != nil {
		return false
	}
	entries = slices.DeleteFunc(entries, func(entry fs.DirEntry) bool {
		if entry.IsDir() || !strings.HasSuffix(entry.Name(), ".go") || strings.HasSuffix(entry.Name(), "_test.go") {
			return true
		}
		matches, err := r.context.MatchFile(pkg.Dir, entry.Name())
		return err == nil && !matches
	})
	for _, entry := range entries {
		pkg.GoFiles = append(pkg.GoFiles, entry.Name())
	}
	if strings.Join(pkg.GoFiles, "\n") == known.Files && !slices.Contains(known.imports, "C") {
		pkg.Imports = known.imports
		return true
	}

	context := r.context
	context.ReadDir = func(string) (infos []fs.FileInfo, err error) {
		for _, entry := range entries {
			info, err := entry.Info()
			if err != nil {
				return nil, err
			}
			infos = append(infos, info)
		}
		return infos, nil
	}
	imported, err := context.ImportDir(pkg.Dir, 0)
	pkg.Name, pkg.GoFiles, pkg.CgoFiles, pkg.Imports = imported.Name, imported.GoFiles, imported.CgoFiles, imported.Imports
	return err == nil && len(pkg.GoFiles)+len(pkg.CgoFiles) > 0
}
