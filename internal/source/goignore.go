package source

import (
	"path/filepath"
	"slices"
	"strings"

	"golang.org/x/mod/modfile"
)

// goIgnores are the `ignore` directives of one Go module.
type goIgnores struct {
	moduleDir string
	patterns  []string
}

// findGoIgnores returns the directives of the module that contains dir.
func findGoIgnores(dir string) goIgnores {
	for !Exists(filepath.Join(dir, "go.mod")) && dir != filepath.Dir(dir) {
		dir = filepath.Dir(dir)
	}
	return readGoIgnores(dir)
}

// readGoIgnores returns no patterns for an invalid go.mod. The Go frontend
// reports that error, and then neither checks nor edits the module.
func readGoIgnores(moduleDir string) goIgnores {
	ignores := goIgnores{moduleDir: moduleDir}
	text, err := readText(filepath.Join(moduleDir, "go.mod"))
	if err != nil || !strings.Contains(text, "ignore") {
		return ignores
	}
	if module, err := modfile.ParseLax("go.mod", []byte(text), nil); err == nil {
		for _, directive := range module.Ignore {
			ignores.patterns = append(ignores.patterns, filepath.ToSlash(directive.Path))
		}
	}
	return ignores
}

// matches reports whether a directive names dir itself: "./x" at the module's
// root, and "x" at any depth.
func (g goIgnores) matches(dir string) bool {
	return slices.ContainsFunc(g.patterns, func(pattern string) bool {
		relative := "/" + strings.TrimPrefix(filepath.ToSlash(dir[len(g.moduleDir):]), "/")
		pattern, anchored := strings.CutPrefix(pattern, "./")
		pattern = "/" + strings.Trim(pattern, "/")
		return relative == pattern || !anchored && strings.HasSuffix(relative, pattern)
	})
}
