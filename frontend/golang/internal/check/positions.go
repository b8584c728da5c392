package check

import (
	"go/ast"
	"go/parser"
	"go/token"
	"path/filepath"
	"slices"

	"github.com/surelint/surelint/frontend/golang/internal/outline"
	"github.com/surelint/surelint/frontend/golang/internal/parse"
)

// ResolvePosition implements [plan.GoPackage.ResolvePosition]. It outlines the
// declaring package again, which is slow, but few diagnostics point into an import.
func (p *Package) ResolvePosition(pos token.Pos) token.Position {
	position, file := p.checker.fset.Position(pos), p.checker.fset.File(pos)
	if file == nil || p.needsPositions || slices.Contains(p.Files, file.Name()) {
		return position
	}
	owner := p.findImportWithFile(file.Name(), map[*Package]bool{})
	if owner == nil {
		return position
	}
	// Both outlines have the same names in the same order.
	index := slices.IndexFunc(owner.listNamePositions(file.Name(), false), func(name token.Position) bool { return name.Offset >= position.Offset })
	if names := owner.listNamePositions(file.Name(), true); index >= 0 && index < len(names) {
		position.Line, position.Column = names[index].Line, names[index].Column
	}
	return position
}

// findImportWithFile returns the direct or indirect import that has the file at path, or nil.
func (p *Package) findImportWithFile(path string, visited map[*Package]bool) *Package {
	for _, imported := range p.imports {
		if imported == nil || visited[imported] {
			continue
		}
		visited[imported] = true
		if imported.base != nil && slices.Contains(imported.base.Files, path) {
			return imported.base
		}
		if slices.Contains(imported.Files, path) {
			return imported
		}
		if owner := imported.findImportWithFile(path, visited); owner != nil {
			return owner
		}
	}
	return nil
}

// listNamePositions returns the position of each identifier in the outline of the file at path.
func (p *Package) listNamePositions(path string, keepsPositions bool) []token.Position {
	files := p.buildOutline(outline.Package{KeepsSetMembers: p.InProject, KeepsPositions: keepsPositions}).Files
	index := slices.IndexFunc(files, func(file outline.File) bool { return file.Path == filepath.Base(path) })
	if index < 0 {
		return nil
	}
	var positions []token.Position
	fset := token.NewFileSet()
	for node := range ast.Preorder(parse.Source(fset, path, files[index].Text, p.Name, parser.SkipObjectResolution).Syntax) {
		if name, ok := node.(*ast.Ident); ok {
			positions = append(positions, fset.Position(name.Pos()))
		}
	}
	return positions
}
