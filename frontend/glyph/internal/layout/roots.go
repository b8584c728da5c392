package layout

import (
	"path/filepath"
	"slices"
	"strings"

	"github.com/surelint/surelint/internal/source"
)

// directory holds the settings that a directory defines or inherits from its
// ancestors in the same repository.
type directory struct {
	path string
	// parent is nil at the root of a repository or of the file system.
	parent *directory
	// manifest is the directory's own package.json, and marker the nearest that marks a project.
	manifest, marker *Manifest
	// installed and locked are the directory's own releases of Glyph, read on first use.
	installed, locked *versionList
	inRepository      bool
}

func (f *finder) getDirectory(path string) *directory {
	if known := f.directories[path]; known != nil {
		return known
	}
	if known := f.parentDirectories[path]; known != nil {
		return known
	}
	d := &directory{path: path, inRepository: source.IsRepository(path)}
	f.directories[path] = d
	if ancestor := filepath.Dir(path); ancestor != path && !d.inRepository {
		d.parent = f.getDirectory(ancestor)
		d.marker, d.inRepository = d.parent.marker, d.parent.inRepository
	}
	if file := filepath.Join(path, "package.json"); f.exists(file) {
		if text, err := f.request.Snapshot.Read(file); err == nil {
			d.manifest = parseManifest(file, text)
		} else {
			d.manifest = newInvalidManifest(file, 1, err)
		}
	}
	if d.manifest != nil && d.manifest.isProjectMarker {
		d.marker = d.manifest
	}
	return d
}

// sourceRoot returns the directory that a marked project's import paths are
// relative to.
func (f *finder) sourceRoot(marker *Manifest) string {
	if marker.root != "" {
		return marker.root
	}
	dir := filepath.Dir(marker.File)
	marker.root = filepath.Join(dir, filepath.FromSlash(marker.src))
	if src := filepath.Join(dir, "src"); marker.src == "" {
		if len(f.listRequestedFiles(src)) > 0 || isDirectory(src) {
			marker.root = src
		}
	}
	return marker.root
}

// listRequestedFiles lists the requested files below dir.
func (f *finder) listRequestedFiles(dir string) []string {
	dir = strings.TrimSuffix(dir, string(filepath.Separator))
	from, _ := slices.BinarySearch(f.request.Files, dir+string(filepath.Separator))
	to, _ := slices.BinarySearch(f.request.Files, dir+string(filepath.Separator+1))
	return f.request.Files[from:to]
}

// assignProjects sets the project of each requested module.
func (f *finder) assignProjects() {
	var dirs []string
	unmarked := map[string][]*Module{}
	for _, m := range f.found {
		dir := filepath.Dir(m.File)
		if marker := f.getDirectory(dir).marker; marker != nil && source.Within(f.sourceRoot(marker), dir) {
			m.setProject(f.getProject(marker.root, marker))
			continue
		}
		if unmarked[dir] == nil {
			dirs = append(dirs, dir)
		}
		unmarked[dir] = append(unmarked[dir], m)
	}
	roots, inferredRoots := map[string]string{}, map[string]bool{}
	for _, dir := range dirs {
		if root := f.inferRoot(dir, unmarked[dir]); root != "" {
			roots[dir], inferredRoots[root] = root, true
		}
	}
	for _, dir := range dirs {
		d, named := f.getDirectory(dir), f.findArgumentRoot(dir)
		for ancestor := d; roots[dir] == "" && ancestor != nil && ancestor.marker == d.marker; ancestor = ancestor.parent {
			if inferredRoots[ancestor.path] {
				roots[dir] = ancestor.path
			}
		}
		if roots[dir] == "" {
			roots[dir] = named
		}
		for _, m := range unmarked[dir] {
			m.setProject(f.getProject(roots[dir], d.marker))
		}
	}
}

// findArgumentRoot returns the outermost path argument that contains dir, or
// dir itself.
func (f *finder) findArgumentRoot(dir string) string {
	named, marker := dir, f.getDirectory(dir).marker
	for _, root := range f.request.Roots {
		if source.Within(root, named) {
			named = root
		}
	}
	if marker != nil && source.Within(named, filepath.Dir(marker.File)) {
		return filepath.Dir(marker.File)
	}
	return named
}

// inferRoot returns the root directory that the module lines or the imports of
// modules indicate, or "" if they indicate none.
func (f *finder) inferRoot(dir string, modules []*Module) string {
	var imports []string
	for _, m := range modules {
		suffix := filepath.FromSlash("/" + m.outline.header + extension)
		if root, found := strings.CutSuffix(m.File, suffix); found && root != "" && strings.Contains(m.outline.header, "/") {
			return root
		}
		imports = append(imports, m.outline.imports...)
	}
	slices.Sort(imports)
	imports = slices.Compact(imports)
	named, best, bestCount := f.findArgumentRoot(dir), "", 0
	for d := f.getDirectory(dir); d != nil && len(imports) > 0; d = d.parent {
		// Outside the workspace, a file with a matching name may be unrelated.
		isInWorkspace := source.Within(named, d.path) || d.inRepository || source.Within(f.request.Dir, d.path)
		if !isInWorkspace || d.marker != f.getDirectory(dir).marker || bestCount > 0 && !source.Within(named, d.path) {
			break
		}
		resolved := 0
		for _, path := range imports {
			if f.exists(importPathToFile(d.path, path)) {
				resolved++
			}
		}
		if resolved > bestCount || resolved == bestCount && bestCount > 0 && d.path == named {
			best, bestCount = d.path, resolved
		}
	}
	return best
}
