package driver

import (
	"os"
	"path/filepath"
	"slices"

	"github.com/surelint/surelint/driver/internal/baseline"
	"github.com/surelint/surelint/driver/internal/config"
	"github.com/surelint/surelint/internal/source"
)

// baselineFinder finds the nearest baseline file at or above a directory.
type baselineFinder struct {
	workingDir string
	// rootDirs are the requested directories, and those of the requested files.
	rootDirs []string
	// createsFiles makes find return the path of a new file where there is none.
	createsFiles bool
	// pathByDir and newPathByDir cache findExisting and chooseNewPath.
	pathByDir, newPathByDir map[string]string
}

func (e *Engine) newBaselineFinder(s *session) *baselineFinder {
	finder := &baselineFinder{workingDir: string(e.dir), pathByDir: map[string]string{}, newPathByDir: map[string]string{}}
	for _, root := range s.files.Roots {
		if info, err := os.Stat(root); err != nil || !info.IsDir() {
			root = filepath.Dir(root)
		}
		finder.rootDirs = append(finder.rootDirs, root)
	}
	slices.Sort(finder.rootDirs)
	finder.rootDirs = slices.Compact(finder.rootDirs)
	return finder
}

// find returns the path of the baseline for the files in dir, or "" if there is none.
func (f *baselineFinder) find(dir string) string {
	path := f.findExisting(dir)
	if path != "" || !f.createsFiles {
		return path
	}
	if f.newPathByDir[dir] == "" {
		f.newPathByDir[dir] = f.chooseNewPath(dir)
	}
	return f.newPathByDir[dir]
}

func (f *baselineFinder) findExisting(dir string) string {
	path, isCached := f.pathByDir[dir]
	if isCached {
		return path
	}
	if source.Exists(filepath.Join(dir, baseline.FileName)) {
		path = filepath.Join(dir, baseline.FileName)
	} else if !f.endsSearch(dir) {
		path = f.findExisting(filepath.Dir(dir))
	}
	f.pathByDir[dir] = path
	return path
}

// endsSearch reports whether dir is the root of a repository, other than a
// submodule below the working directory or a requested one.
func (f *baselineFinder) endsSearch(dir string) bool {
	isAncestor := func(other string) bool { return other != dir && source.Within(other, dir) }
	return dir == filepath.Dir(dir) || source.IsRepository(dir) && !isAncestor(f.workingDir) && !slices.ContainsFunc(f.rootDirs, isAncestor)
}

// chooseNewPath returns a path beside the working directory's rules.toml, or else
// in the working directory. For a dir outside that, the requested directory takes
// the working directory's role.
func (f *baselineFinder) chooseNewPath(dir string) string {
	for _, start := range append([]string{f.workingDir}, f.rootDirs...) {
		if root := f.findConfigDir(start); source.Within(root, dir) {
			return filepath.Join(root, baseline.FileName)
		}
	}
	return ""
}

// findConfigDir returns the directory of the nearest rules.toml, or start if there is none.
func (f *baselineFinder) findConfigDir(start string) string {
	dir := start
	for !source.Exists(filepath.Join(dir, config.FileName)) {
		if f.endsSearch(dir) {
			return start
		}
		dir = filepath.Dir(dir)
	}
	return dir
}
