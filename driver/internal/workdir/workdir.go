// Package workdir converts between absolute paths and the relative paths that
// diagnostics show.
package workdir

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
)

// Dir is the working directory, absolute and with symbolic links resolved.
type Dir string

// New resolves path. An empty path is the process's working directory.
func New(path string) (Dir, error) {
	dir, err := filepath.Abs(path)
	if err == nil {
		dir, err = filepath.EvalSymlinks(dir)
	}
	if err != nil {
		return "", fmt.Errorf("cannot use the working directory: %w", err)
	}
	return Dir(dir), nil
}

// Relative returns an absolute path as a slash path relative to d.
func (d Dir) Relative(path string) string {
	if rest, ok := strings.CutPrefix(path, string(d)); ok && rest != "" && os.IsPathSeparator(rest[0]) {
		return filepath.ToSlash(rest[1:])
	}
	if relative, err := filepath.Rel(string(d), path); err == nil {
		path = relative
	}
	return filepath.ToSlash(path)
}

// Absolute joins a relative path to d, and cleans an absolute one.
func (d Dir) Absolute(path string) string {
	if filepath.IsAbs(path) {
		return filepath.Clean(path)
	}
	return filepath.Join(string(d), path)
}

// Resolve is Absolute with the symbolic links in the directory part resolved.
// The last element is kept, because a Glyph module is named after it.
func (d Dir) Resolve(path string) string {
	path = d.Absolute(path)
	parent := filepath.Dir(path)
	if parent == path || parent == string(d) {
		return path
	}
	if resolved, err := filepath.EvalSymlinks(parent); err == nil {
		return filepath.Join(resolved, filepath.Base(path))
	}
	return filepath.Join(d.Resolve(parent), filepath.Base(path))
}
