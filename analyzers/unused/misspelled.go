package unused

import (
	"fmt"
	"path"
	"slices"

	"github.com/surelint/surelint/analyzers/rule/spelling"
	"github.com/surelint/surelint/frontend/ir"
)

// unresolvedName is a name that did not resolve.
type unresolvedName struct {
	name string
	// member is the name selected from it, if any.
	member string
	// variant is an imported variant that it may have been intended to name, if
	// it is an arm's pattern.
	variant string
}

// listUnresolvedNames lists the distinct unresolved names in file that may be
// misspelled uses of an import.
func listUnresolvedNames(unit *ir.Unit, file *ir.File) []unresolvedName {
	var names []unresolvedName
	seen := map[unresolvedName]bool{}
	for fault := range unit.FaultsOf(ir.UnknownName, ir.UnknownVariant, ir.UnknownMember) {
		name := unresolvedName{name: fault.Name, member: fault.Node.Selected()}
		if fault.Kind == ir.UnknownMember {
			// A variable may shadow the import of the same name.
			operand := fault.Node.Child(ir.Operand)
			if !operand.Is(ir.Ident) || !importsName(unit, operand.Name) {
				continue
			}
			name = unresolvedName{name: operand.Name, member: fault.Name}
		}
		if unit.FileAt(fault.Span.Start) != file || seen[name] {
			continue
		}
		seen[name] = true
		names = append(names, name)
		if fault.Kind == ir.UnknownVariant && fault.Actual != nil && fault.Actual.Set() != nil {
			for _, variant := range fault.Actual.Set().Variants {
				if importsName(unit, variant.Name) {
					names = append(names, unresolvedName{name: fault.Name, variant: variant.Name})
				}
			}
		}
	}
	return names
}

func importsName(unit *ir.Unit, name string) bool {
	return slices.ContainsFunc(unit.Nodes(ir.ImportName), func(n *ir.Node) bool { return n.Name == name })
}

// explainPossibleImportUse describes another error that may hide a use of the import, or returns "".
func explainPossibleImportUse(unit *ir.Unit, file *ir.File, name *ir.Node, unresolved []unresolvedName) string {
	if file.Root.Has(ir.Broken) {
		return "text that did not parse may use it"
	}
	spellings := []string{name.Name}
	if name.Has(ir.Namespace) {
		spellings = append(spellings, path.Base(name.Parent.Name))
	}
	for _, use := range unresolved {
		isIntended := name.Name == "." || name.Name == use.variant || len(spelling.Likely(use.name, spellings)) > 0 ||
			slices.ContainsFunc(spellings, func(candidate string) bool { return spelling.Distance(use.name, candidate) <= 1 })
		if !isIntended && use.member != "" && name.Has(ir.Namespace) {
			isIntended = unit.Project().MayExport(name.Parent, use.member)
		}
		if isIntended {
			return fmt.Sprintf("`%s` may be a misspelled use of it", use.name)
		}
	}
	return ""
}
