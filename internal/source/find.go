package source

import (
	"cmp"
	"context"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/surelint/surelint/frontend/ir"
	"github.com/surelint/surelint/internal/git"
)

// DetectLanguage returns a source file's language from its extension. It is zero
// for other files.
func DetectLanguage(path string) ir.Language {
	switch filepath.Ext(path) {
	case ".glyph":
		return ir.Glyph
	case ".go":
		return ir.Go
	}
	return 0
}

// Exists reports whether anything is at path.
func Exists(path string) bool {
	_, err := os.Lstat(path)
	return err == nil
}

// IsRepository reports whether dir is the root of a git work tree.
func IsRepository(dir string) bool { return Exists(filepath.Join(dir, ".git")) }

// Within reports whether path is root or lies below it. Both are clean and absolute.
func Within(root, path string) bool {
	rest, ok := strings.CutPrefix(path, root)
	return ok && (rest == "" || os.IsPathSeparator(rest[0]) || os.IsPathSeparator(root[len(root)-1]))
}

// Found lists the source files below a directory.
type Found struct {
	Files []string
	// Links are those of Files that are symbolic links.
	Links []string
	// Unlisted maps each directory that could not be read to the error.
	Unlisted map[string]error
	// Err is set if git could not list a directory's ignored files. Files may then
	// include ignored ones, and the directory is in Unlisted.
	Err error
}

// Find searches root for source. It omits hidden entries, dependencies, test
// data, what skip rejects and what git ignores in any repository, and follows no
// link to a directory. As for the go command's ./..., a leading underscore or an
// `ignore` directive in go.mod hides Go files, and a vendor directory's own Go
// files are a package. root itself is searched even if it is ignored.
func Find(ctx context.Context, root string, skip func(path string) bool) Found {
	w := walker{ctx: ctx, root: root, skip: skip, ignored: map[string]bool{}}
	w.Unlisted = map[string]error{}
	if git.FindRoot(root) != "" {
		pending := make(chan ignoreList, 1)
		go func() { pending <- listIgnored(ctx, root) }()
		w.pending = pending
	}
	w.walk(root, ir.Glyph|ir.Go, findGoIgnores(root))
	w.awaitIgnored()
	if len(w.ignored) > 0 {
		maps.DeleteFunc(w.Unlisted, func(dir string, _ error) bool { return w.isIgnored(dir) })
		w.Files, w.Links = slices.DeleteFunc(w.Files, w.isIgnored), slices.DeleteFunc(w.Links, w.isIgnored)
	}
	return w.Found
}

type walker struct {
	Found
	ctx  context.Context
	root string
	skip func(path string) bool
	// pending delivers git's list for root during the walk, and is nil afterwards.
	pending chan ignoreList
	ignored map[string]bool
}

func (w *walker) walk(dir string, languages ir.Language, ignores goIgnores) {
	if len(w.pending) > 0 {
		w.awaitIgnored()
	}
	if w.ignored[dir] || w.ctx.Err() != nil {
		return
	}
	entries, err := os.ReadDir(dir)
	if err != nil {
		w.Unlisted[dir] = stripPath(err)
	}
	isSubdirectory := dir != w.root
	if isSubdirectory && hasEntry(entries, ".git") && git.IsRoot(dir) {
		// A nested repository that the outer one ignores must not cause an error.
		w.awaitIgnored()
		if w.isIgnored(dir) {
			return
		}
		w.addIgnored(listIgnored(w.ctx, dir))
	}
	if isSubdirectory && hasEntry(entries, "go.mod") {
		ignores = readGoIgnores(dir)
	}
	isVendor := isSubdirectory && filepath.Base(dir) == "vendor"
	for _, entry := range entries {
		name, visible := entry.Name(), languages
		if name[0] == '_' {
			visible &^= ir.Go
		}
		if isVendor && (entry.IsDir() || DetectLanguage(name) != ir.Go) {
			continue
		}
		if name[0] == '.' || name == "node_modules" || name == "testdata" || !entry.IsDir() && DetectLanguage(name)&visible == 0 {
			continue
		}
		switch path := filepath.Join(dir, name); {
		case w.skip(path):
		case entry.IsDir() && ignores.matches(path):
			w.walk(path, visible&^ir.Go, ignores)
		case entry.IsDir():
			w.walk(path, visible, ignores)
		case entry.Type()&os.ModeSymlink != 0:
			if info, err := os.Stat(path); err != nil || !info.IsDir() {
				w.Files, w.Links = append(w.Files, path), append(w.Links, path)
			}
		default:
			w.Files = append(w.Files, path)
		}
	}
}

func hasEntry(entries []fs.DirEntry, name string) bool {
	return slices.ContainsFunc(entries, func(entry fs.DirEntry) bool { return entry.Name() == name })
}

// ignoreList is the result of [git.ListIgnored] for dir.
type ignoreList struct {
	dir   string
	paths []string
	err   error
}

// listIgnored runs git, since no library agrees with it on every pattern.
func listIgnored(ctx context.Context, dir string) ignoreList {
	paths, err := git.ListIgnored(ctx, dir)
	return ignoreList{dir, paths, err}
}

func (w *walker) awaitIgnored() {
	if w.pending != nil {
		w.addIgnored(<-w.pending)
		w.pending = nil
	}
}

func (w *walker) addIgnored(list ignoreList) {
	if list.err != nil {
		w.Unlisted[list.dir] = list.err
		w.Err = cmp.Or(w.Err, fmt.Errorf("cannot list the files that git ignores in %s: %w", list.dir, list.err))
	}
	for _, path := range list.paths {
		w.ignored[filepath.Join(list.dir, path)] = true
	}
}

func (w *walker) isIgnored(path string) bool {
	for ; len(path) > len(w.root); path = filepath.Dir(path) {
		if w.ignored[path] {
			return true
		}
	}
	return false
}
