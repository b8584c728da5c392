package irutil

import (
	"github.com/surelint/surelint/analyzers/rule"
	"github.com/surelint/surelint/frontend/ir"
)

// LoadDeclaration returns the top-level declaration of symbol, which a node of
// unit refers to, and the unit that contains it. It loads that unit if
// necessary, and returns nils if there is no such declaration in the project.
func LoadDeclaration(pass *rule.Pass, unit *ir.Unit, symbol *ir.Symbol) (*ir.Unit, *ir.Node) {
	if symbol.Module == unit.Path {
		return unit, unit.Declaration(symbol)
	}
	owner := pass.Unit
	if symbol.Module != owner.Path {
		owner = pass.Load(symbol.Module)
	}
	if owner == nil {
		return nil, nil
	}
	for _, file := range owner.Files {
		for declaration := range file.Root.Children(ir.Decl) {
			if declaration.Name == symbol.Name && declaration.Symbol.Is(symbol.Kind) {
				return owner, declaration
			}
		}
	}
	return nil, nil
}
