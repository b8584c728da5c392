// Package project answers rules' queries about a Go project beyond one
// package's types: which packages provide a name, what an import links in, and
// which names its ignored files contain.
//
// Only code with errors triggers a query, so nothing is precomputed. Each
// result is computed on demand by parsing, without types, and cached for the
// rest of the plan. So the results are conservative: code that may have an
// effect at initialization is assumed to.
package project

import (
	"go/ast"
	"go/parser"
	"go/token"
	"sync"

	"github.com/surelint/surelint/frontend/ir"
)

// Package is a package as the go command lists it.
type Package struct {
	Path string
	// Files are compiled, cgo's included, and IgnoredFiles are excluded by build
	// constraints. Both are absolute.
	Files, IgnoredFiles []string
	// Imports are keyed by the path as written in source.
	Imports  map[string]*Package
	Standard bool
}

// Build is a module or workspace as one plan sees it.
type Build struct {
	// Modules are the absolute directories of the main modules.
	Modules []string
	// Read returns a file's text, which may be unsaved.
	Read func(path string) (string, error)
	// List runs `go list` with the plan's directory, environment and tags.
	List func(args ...string) ([]byte, error)
}

// Index holds the answers that the packages of one plan share. It is safe for
// concurrent use.
type Index struct {
	build               Build
	importable          func() *packageIndex
	declared            memo[*listedPackage, declarations]
	imported            memo[*Package, declarations]
	initEffects         memo[*Package, bool]
	ignoredIdentifiers  memo[*Package, ir.IdentifierSet]
	ignoredDeclarations memo[*Package, declarations]
}

// New returns an index that has done no work yet.
func New(build Build) *Index {
	index := &Index{build: build}
	index.importable = sync.OnceValue(index.buildPackageIndex)
	return index
}

// For returns the project as unit sees it. The unit was lowered from pkg, whose
// Imports include those of any test files that the unit holds.
func (x *Index) For(unit *ir.Unit, pkg *Package) ir.Project {
	return &view{Index: x, unit: unit, pkg: pkg}
}

type view struct {
	*Index
	unit *ir.Unit
	pkg  *Package
}

// parse returns as much of a file as parses, and whether that is all of it.
func (x *Index) parse(path string) (*ast.File, bool) {
	text, readErr := x.build.Read(path)
	file, err := parser.ParseFile(token.NewFileSet(), path, text, parser.SkipObjectResolution)
	return file, readErr == nil && err == nil
}

// memo computes each key's value once.
type memo[K comparable, V any] struct{ values sync.Map }

func (m *memo[K, V]) get(key K, compute func() V) V {
	value, _ := m.values.LoadOrStore(key, sync.OnceValue(compute))
	return value.(func() V)()
}

// addReachable adds pkg and all that it imports to seen, and returns those that were new.
func addReachable(pkg *Package, seen map[*Package]bool) []*Package {
	var found []*Package
	add := func(p *Package) {
		if p != nil && !seen[p] {
			seen[p] = true
			found = append(found, p)
		}
	}
	add(pkg)
	for i := 0; i < len(found); i++ {
		for _, imported := range found[i].Imports {
			add(imported)
		}
	}
	return found
}
