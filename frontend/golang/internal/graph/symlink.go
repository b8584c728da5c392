package graph

import (
	"path/filepath"

	"github.com/surelint/surelint/frontend/golang/internal/gocmd"
	"github.com/surelint/surelint/internal/source"
)

// localModule is a main module, or one that is replaced by a directory.
//
// Requested files have real paths, while the go command never resolves the
// symlinks in GOWORK, `use` or `replace`. Paths are converted between the two.
type localModule struct {
	path string
	// goDir is the go command's path for the real directory dir.
	dir, goDir string
}

// resolveSymlinks accepts a directory that does not exist.
func resolveSymlinks(dir string) string {
	existingDir := findExistingDir(dir)
	resolved, err := filepath.EvalSymlinks(existingDir)
	if err != nil {
		return dir
	}
	return filepath.Join(resolved, dir[len(existingDir):])
}

// resolveParent resolves the symlinks in a file's directory.
func resolveParent(path string) string {
	return filepath.Join(resolveSymlinks(filepath.Dir(path)), filepath.Base(path))
}

// toGoPath returns the go command's path for a real one.
func (w *workspace) toGoPath(path string) string {
	var innermost localModule
	if w.workFile != "" {
		innermost = localModule{dir: filepath.Dir(w.manifest), goDir: filepath.Dir(w.workFile)}
	}
	for _, module := range w.localModules {
		if source.Within(module.dir, path) && (len(module.dir) > len(innermost.dir) || !source.Within(innermost.dir, path)) {
			innermost = module
		}
	}
	if innermost.dir == innermost.goDir || !source.Within(innermost.dir, path) {
		return path
	}
	return filepath.Join(innermost.goDir, path[len(innermost.dir):])
}

// resolvePackagePaths replaces the go command's paths in pkg with real ones.
func (w *workspace) resolvePackagePaths(pkg *gocmd.Package) {
	for _, module := range w.localModules {
		if pkg.Module != nil && pkg.Module.Dir == module.goDir && module.dir != module.goDir && source.Within(module.goDir, pkg.Dir) {
			pkg.Dir = filepath.Join(module.dir, pkg.Dir[len(module.goDir):])
			pkg.Module.Dir, pkg.Module.GoMod = module.dir, filepath.Join(module.dir, "go.mod")
			return
		}
	}
}
