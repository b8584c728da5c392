package check

import (
	"fmt"
	"go/ast"
	"go/parser"
	"go/types"
	"path/filepath"
	"slices"
	"strings"

	"github.com/surelint/surelint/frontend/golang/internal/outline"
	"github.com/surelint/surelint/frontend/golang/internal/parse"
	"github.com/surelint/surelint/internal/plan"
)

// FindMarkedFiles returns the package's files that contain marker, with their text.
func (p *Package) FindMarkedFiles(marker string) ([]outline.File, error) {
	var marked []outline.File
	for _, path := range p.Files {
		text, err := p.read(path)
		if err != nil && p.ImmutableVersion != "" {
			return nil, fmt.Errorf("cannot load %s: %w", p.Path, err)
		}
		if strings.Contains(text, marker) {
			marked = append(marked, outline.File{Path: path, Text: text})
		}
	}
	return marked, nil
}

// LoadCommentedDeclarations type-checks the package's outline with originals in
// place of the outlines of those files. The result has the syntax of originals alone.
func (p *Package) LoadCommentedDeclarations(originals []outline.File) (*plan.Loaded, error) {
	result := p.loadOutline(p.contentKey())
	if result.err != nil {
		return nil, result.err
	}
	var files []*parse.File
	var commented []*ast.File
	// The order of files decides the order of methods, by which some objects are named.
	for _, path := range p.Files {
		if i := slices.IndexFunc(originals, func(file outline.File) bool { return file.Path == path }); i >= 0 {
			file := parse.Source(p.checker.fset, path, originals[i].Text, p.Name, parser.ParseComments|parser.SkipObjectResolution)
			files, commented = append(files, file), append(commented, file.Syntax)
		} else if i := slices.IndexFunc(result.Files, func(file outline.File) bool { return file.Path == filepath.Base(path) }); i >= 0 {
			files = append(files, parse.Source(p.checker.fset, path, result.Files[i].Text, p.Name, parser.SkipObjectResolution))
		}
	}
	release := func() { p.checker.removeFiles(p.listTokenFiles(files)) }
	info := &types.Info{Defs: map[*ast.Ident]types.Object{}}
	pkg, err := p.checkDeclarations(files, result.Imports, info)
	if err != nil {
		release()
		return nil, err
	}
	return &plan.Loaded{
		Go:      &plan.GoPackage{Fset: p.checker.fset, Files: commented, Types: pkg, Info: info, Sizes: p.sizes, Module: p.module()},
		Release: release,
	}, nil
}

// checkDeclarations type-checks files without their function bodies. Only the
// imports at importPaths resolve. info may be nil.
func (p *Package) checkDeclarations(files []*parse.File, importPaths []string, info *types.Info) (*types.Package, error) {
	var gaps loadGaps
	imports := p.newImporter(importPaths)
	imports.await(&gaps)
	if gaps.err != nil {
		return nil, gaps.err
	}
	return p.checkWithoutBodies(files, imports, info), nil
}
