package graph

import (
	"path/filepath"
	"slices"
	"strings"
)

// indexReplacements groups the Go files of GOFLAGS' -overlay by directory.
func (r *resolver) indexReplacements() {
	r.replacements = map[string][]file{}
	for path, replacement := range r.listing.Toolchain.Replacements {
		if !strings.HasSuffix(path, ".go") {
			continue
		}
		replaced := file{path: resolveParent(path)}
		if replacement != "" {
			replaced.contentPath = resolveParent(replacement)
			replaced.header = r.loadHeader(replaced.contentPath)
		}
		dir := filepath.Dir(replaced.path)
		r.replacements[dir] = append(r.replacements[dir], replaced)
	}
}

// goFiles returns a directory's Go files with GOFLAGS' -overlay applied.
//
// A package holds a replacement under the replacement's own path. So positions
// match the file that they name, and no edit computed for one file is written to another.
func (r *resolver) goFiles(dir string) []file {
	files, replacements := r.readDir(dir).goFiles, r.replacements[dir]
	if replacements == nil {
		return files
	}
	files = slices.Concat(replacements, files)
	slices.SortStableFunc(files, func(a, b file) int { return strings.Compare(a.path, b.path) })
	files = slices.CompactFunc(files, func(a, b file) bool { return a.path == b.path })
	return slices.DeleteFunc(files, func(f file) bool { return f.contentPath == "" })
}
