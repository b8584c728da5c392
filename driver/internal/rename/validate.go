package rename

import (
	"fmt"
	"slices"
	"strings"

	"github.com/surelint/surelint/driver/internal/nearest"
	"github.com/surelint/surelint/frontend/ir"
)

// DeclaresEntity reports whether the module at path should declare a renamed entity.
func (s *Set) DeclaresEntity(path string) bool {
	return slices.ContainsFunc(s.entities, func(e *entity) bool { return e.module == path })
}

// RecordDeclarations records the siblings that unit declares for each renamed entity. Call
// it on the units for which [Set.DeclaresEntity] holds, before [Set.FindSites].
func (s *Set) RecordDeclarations(unit *ir.Unit) {
	if !s.DeclaresEntity(unit.Path) {
		return
	}
	declarations := listTopLevelSymbols(unit)
	names := make([]string, len(declarations))
	for i, symbol := range declarations {
		names[i] = symbol.Name
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	for _, e := range s.entities {
		switch owner := slices.Index(names, e.owner); {
		case e.module != unit.Path:
		case e.owner == "":
			e.addSiblings(names...)
		case owner < 0:
			e.ownerCandidates = append(e.ownerCandidates, cloneAll(names)...)
		default:
			e.addMembers(declarations[owner].Type)
		}
	}
}

func listTopLevelSymbols(unit *ir.Unit) []*ir.Symbol {
	var symbols []*ir.Symbol
	for _, kind := range []ir.Kind{ir.TypeDecl, ir.Func, ir.BindingPattern, ir.VariantDecl} {
		for _, n := range unit.Nodes(kind) {
			if n.Symbol != nil && n.Symbol.Kind != ir.MethodSymbol && n.Symbol.Module == unit.Path && !n.Symbol.Has(ir.Local) {
				symbols = append(symbols, n.Symbol)
			}
		}
	}
	return symbols
}

// addMembers records the members and variants of owner. Those of a variant,
// function or component are the fields of its parameters.
func (e *entity) addMembers(owner ir.Type) {
	if owner == nil {
		return
	}
	e.isDeclared = true
	members := owner.Members()
	if signature := owner.Signature(); signature != nil {
		for _, param := range signature.Params {
			if param.Type != nil {
				members = slices.Concat(members, param.Type.Members())
			}
		}
	}
	for _, member := range members {
		e.addSiblings(member.Name)
	}
	if set := owner.Set(); set != nil {
		for _, variant := range set.Variants {
			names := append([]string{variant.Name}, variant.Aliases...)
			e.addSiblings(names...)
			e.isVariant = e.isVariant || variant.Form != ir.LiteralVariant && slices.Contains(names, e.newName)
		}
	}
}

func (e *entity) addSiblings(names ...string) {
	e.siblings, e.isDeclared = append(e.siblings, cloneAll(names)...), true
}

// cloneAll copies names, so that they do not retain the source of their unit.
func cloneAll(names []string) []string {
	clones := make([]string, len(names))
	for i, name := range names {
		clones[i] = strings.Clone(name)
	}
	return clones
}

// Validate returns an error for a rename that does not describe the project.
// modules are the paths of all known modules. Call it after the search for
// sites. A rename that has been applied already is valid.
func (s *Set) Validate(modules []string) error {
	for _, e := range s.entities {
		if err := e.validate(modules); err != nil {
			return err
		}
	}
	for _, m := range s.moves {
		if err := m.validate(modules); err != nil {
			return err
		}
	}
	return nil
}

func (e *entity) validate(modules []string) error {
	scope := e.module
	if e.owner != "" {
		scope += "::" + e.owner
	}
	slices.Sort(e.siblings)
	slices.Sort(e.ownerCandidates)
	switch {
	case e.isDeclared && !slices.Contains(e.siblings, e.newName) && slices.Contains(e.siblings, e.oldName):
		return fmt.Errorf("`%s` still declares `%s`; rename the declaration to `%s` first", scope, e.oldName, e.newName)
	case e.isDeclared && !slices.Contains(e.siblings, e.newName):
		return fmt.Errorf("`%s` does not declare `%s`%s", scope, e.newName, nearest.FormatHint(e.newName, e.siblings))
	case e.hasSites:
		return nil
	case slices.Contains(e.siblings, e.oldName):
		return fmt.Errorf("`%s` declares both `%s` and `%s`, and only uses that do not resolve are rewritten", scope, e.oldName, e.newName)
	case e.isDeclared:
		return nil
	case len(e.ownerCandidates) > 0:
		return fmt.Errorf("`%s` does not declare `%s`%s", e.module, e.owner, nearest.FormatHint(e.owner, e.ownerCandidates))
	}
	return fmt.Errorf("unknown module `%s`%s", e.module, suggestModule(e.module, modules))
}

func (m *move) validate(modules []string) error {
	isBelowNewPath := func(module string) bool { return hasPathPrefix(module, m.newPath) }
	switch {
	case m.hasSites && !m.loads:
		return fmt.Errorf("cannot import `%s`%s", m.newPath, suggestModule(m.newPath, modules))
	case m.hasSites:
		return nil
	case slices.Contains(modules, m.oldPath):
		return fmt.Errorf("`%s` still loads; move it to `%s` first", m.oldPath, m.newPath)
	case !slices.ContainsFunc(modules, isBelowNewPath):
		return fmt.Errorf("nothing imports `%s` and `%s` is not a known module; to rename a declaration, write module::name=NEW or module::Type.member=NEW", m.oldPath, m.newPath)
	}
	return nil
}

// suggestModule prefers a module whose path ends with the written one.
func suggestModule(written string, modules []string) string {
	if i := slices.IndexFunc(modules, func(module string) bool { return strings.HasSuffix(module, "/"+written) }); i >= 0 {
		modules = modules[i : i+1]
	}
	return nearest.FormatHint(written, slices.DeleteFunc(slices.Clone(modules), func(module string) bool { return module == written }))
}
