package graph

import (
	"go/ast"
	"go/parser"
	"go/token"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"sync"

	"github.com/surelint/surelint/frontend/golang/internal/memo"
	"github.com/surelint/surelint/frontend/golang/internal/parse"
	"github.com/surelint/surelint/internal/source"
)

// tree reads the directories that can be edited. It is safe for concurrent use.
type tree struct {
	snapshot *source.Snapshot
	headers  *memo.Table[*header]
	// directories and moduleRoots are by directory.
	directories, moduleRoots sync.Map
}

// header is the part of a file before its declarations.
type header struct {
	// Preamble is the text before the package clause, if it may hold a constraint.
	Preamble string
	// Package is empty if the clause is broken.
	Package string
	Imports []string
	Embeds  []embedDirective
}

type file struct {
	path string
	// contentPath differs from path if GOFLAGS' -overlay replaces the file.
	contentPath string
	*header
}

// directory is the inputs of a build in one directory, whatever their constraints.
type directory struct {
	goFiles    []file
	otherNames []string
}

func (f file) isTest() bool { return strings.HasSuffix(f.path, "_test.go") }

func (t *tree) readDir(dir string) *directory {
	if cached, ok := t.directories.Load(dir); ok {
		return cached.(*directory)
	}
	contents := new(directory)
	var paths []string
	entries, _ := os.ReadDir(dir) // The directory may exist only in the overlay.
	for _, entry := range entries {
		_, isOtherInput := classifyExtension(entry.Name())
		if !isOtherInput && !strings.HasSuffix(entry.Name(), ".go") || entry.IsDir() {
			continue
		}
		path := filepath.Join(dir, entry.Name())
		if entry.Type()&os.ModeSymlink != 0 {
			if info, err := os.Stat(path); err == nil && info.IsDir() {
				continue
			}
		}
		if isOtherInput {
			contents.otherNames = append(contents.otherNames, entry.Name())
		} else {
			paths = append(paths, path)
		}
	}
	for path := range t.snapshot.Overlay() {
		if strings.HasPrefix(path, dir) && strings.HasSuffix(path, ".go") && filepath.Dir(path) == dir {
			paths = append(paths, path)
		}
	}
	slices.Sort(paths)

	contents.goFiles = make([]file, 0, len(paths))
	for _, path := range slices.Compact(paths) {
		contents.goFiles = append(contents.goFiles, file{path, path, t.loadHeader(path)})
	}
	t.directories.Store(dir, contents)
	return contents
}

func (t *tree) loadHeader(path string) *header {
	return t.headers.Get(t.snapshot.Digest(path), func() *header {
		text, _ := t.snapshot.Read(path) // It is reported when its package is loaded.
		return readHeader(text)
	})
}

func parseHeader(text string) (*ast.File, *token.FileSet, error) {
	fset := token.NewFileSet()
	syntax, err := parser.ParseFile(fset, "", text, parser.ImportsOnly|parser.SkipObjectResolution)
	return syntax, fset, err
}

func readHeader(text string) *header {
	syntax, _, err := parseHeader(text)
	end := int(syntax.Package - syntax.FileStart)
	if err != nil {
		// These are the imports that will be in the tree.
		recovered, _ := parse.Recover(text)
		syntax, _, err = parseHeader(recovered)
		if err != nil {
			end = strings.Index(text, "\npackage") + 1
		}
	}
	h := &header{Package: syntax.Name.Name}
	if preamble := text[:max(end, 0)]; strings.Contains(preamble, "go:build") || strings.Contains(preamble, "+build") {
		h.Preamble = strings.Clone(strings.TrimPrefix(preamble, "\uFEFF"))
	}
	for _, spec := range syntax.Imports {
		if path, err := strconv.Unquote(spec.Path.Value); err == nil {
			h.Imports = append(h.Imports, path)
		}
	}
	h.Embeds = parseEmbedDirectives(text, slices.Contains(h.Imports, "embed"))
	return h
}

// importLine returns the line on which a file imports path, or 0.
func (t *tree) importLine(file, path string) int {
	text, _ := t.snapshot.Read(file) // On an error the line is reported as unknown.
	syntax, fset, _ := parseHeader(text)
	for _, spec := range syntax.Imports {
		if written, _ := strconv.Unquote(spec.Path.Value); written == path {
			return fset.PositionFor(spec.Pos(), false).Line
		}
	}
	return 0
}

func (t *tree) isFile(path string) bool {
	if _, unsaved := t.snapshot.Overlay()[path]; unsaved {
		return true
	}
	info, err := os.Stat(path)
	return err == nil && !info.IsDir()
}

// moduleRoot returns the nearest directory at or above dir that has a go.mod, or "".
func (t *tree) moduleRoot(dir string) string {
	if root, ok := t.moduleRoots.Load(dir); ok {
		return root.(string)
	}
	root := ""
	// The go command ignores a go.mod that lies directly in the temporary directory.
	if t.isFile(filepath.Join(dir, "go.mod")) && dir != filepath.Clean(os.TempDir()) {
		root = dir
	} else if parent := filepath.Dir(dir); parent != dir {
		root = t.moduleRoot(parent)
	}
	t.moduleRoots.Store(dir, root)
	return root
}
