// Package roots resolves the paths of a request.
package roots

import "path/filepath"

// Resolve returns the absolute form of paths that are relative to dir, with symbolic links resolved if they exist.
func Resolve(dir string, paths []string) []string {
	if len(paths) == 0 {
		return []string{dir}
	}
	roots := make([]string, len(paths))
	for i, path := range paths {
		if filepath.Base(path) == "..." {
			path = filepath.Dir(path)
		}
		roots[i] = filepath.Clean(path)
		if !filepath.IsAbs(path) {
			roots[i] = filepath.Join(dir, path)
		}
		if resolved, err := filepath.EvalSymlinks(roots[i]); err == nil {
			roots[i] = resolved
		}
	}
	return roots
}
