package rename

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/surelint/surelint/analyzers/rule"
	"github.com/surelint/surelint/frontend/ir"
)

// importKey identifies the import of path in a file, whose name is absolute.
type importKey struct{ file, path string }

func hasPathPrefix(path, prefix string) bool { return strings.HasPrefix(path+"/", prefix+"/") }

// findMove returns the most specific move that applies to the Import n, and
// the path that it gives. The move is nil if there is none.
func (s *Set) findMove(n *ir.Node) (found *move, newPath string) {
	if !n.IsUnresolvedImport() {
		return nil, ""
	}
	for _, m := range s.moves {
		// After a move into a subdirectory, the new paths have the old prefix too.
		isUpdated := hasPathPrefix(m.newPath, m.oldPath) && hasPathPrefix(n.Name, m.newPath)
		if hasPathPrefix(n.Name, m.oldPath) && !isUpdated && (found == nil || len(m.oldPath) > len(found.oldPath)) {
			found, newPath = m, m.newPath+n.Name[len(m.oldPath):]
		}
	}
	return found, newPath
}

func replacePath(unit *ir.Unit, n *ir.Node, path string) ir.Edit {
	if unit.Text(n.NameSpan) != n.Name {
		path = strconv.Quote(path)
	}
	return rule.Replace(n.NameSpan, path)
}

// UpdateImportPaths returns the text of each file of unit that imports a moved
// module, with only the import paths changed. The keys are absolute paths.
// Loading these texts for [Set.RecordModuleNames] shows what each import binds.
func (s *Set) UpdateImportPaths(unit *ir.Unit) map[string]string {
	texts := map[string]string{}
	s.mu.Lock()
	defer s.mu.Unlock()
	for _, n := range slices.Backward(unit.Nodes(ir.Import)) {
		m, newPath := s.findMove(n)
		if m == nil {
			continue
		}
		m.hasSites = true
		file, edit := unit.FileAt(n.Span.Start), replacePath(unit, n, newPath)
		text := cmp.Or(texts[file.Path], file.Source)
		texts[file.Path] = text[:edit.Span.Start-file.Base] + edit.Text + text[edit.Span.End-file.Base:]
	}
	return texts
}

// RecordModuleNames records the imports of unit that load from a new path.
func (s *Set) RecordModuleNames(unit *ir.Unit) {
	s.mu.Lock()
	defer s.mu.Unlock()
	for _, n := range unit.Nodes(ir.Import) {
		for _, m := range s.moves {
			if n.IsUnresolvedImport() || !hasPathPrefix(n.Name, m.newPath) {
				continue
			}
			m.loads = true
			key := importKey{unit.FileAt(n.Span.Start).Path, strings.Clone(n.Name)}
			s.moduleNames[key] = cmp.Or(s.moduleNames[key], strings.Clone(getImplicitName(n)))
		}
	}
}

// getImplicitName returns the name that the Import n binds implicitly, or "".
func getImplicitName(n *ir.Node) string {
	if name := n.Child(ir.Target); name.Has(ir.Namespace) && !name.Has(ir.Renamed) {
		return name.Name
	}
	return ""
}

func (s *Set) findMovedImports(unit *ir.Unit) []rule.Finding {
	var findings []rule.Finding
	for _, n := range unit.Nodes(ir.Import) {
		m, newPath := s.findMove(n)
		if m == nil {
			continue
		}
		fault := &ir.Fault{Kind: ir.Unloadable, Span: n.NameSpan}
		if unit.Language == ir.Glyph {
			fault.Kind = ir.UnknownModule
		}
		newName, loads := s.moduleNames[importKey{unit.FileAt(n.Span.Start).Path, newPath}]
		if !loads {
			findings = append(findings, newFinding(fault, n.Name, newPath, fmt.Sprintf("`%s` cannot be imported here", newPath), nil))
			continue
		}
		edits := append(updateQualifiers(unit, n, newName), replacePath(unit, n, newPath))
		findings = append(findings, newFinding(fault, n.Name, newPath, "", edits))
	}
	return findings
}

// updateQualifiers returns the edits that are needed when the Import n comes to
// bind newName. If that name is taken, or a qualifier may refer to a local
// declaration instead, the import keeps the old name as an alias.
func updateQualifiers(unit *ir.Unit, n *ir.Node, newName string) []ir.Edit {
	oldName := getImplicitName(n)
	if oldName == "" || oldName == newName {
		return nil
	}
	file := unit.FileAt(n.Span.Start)
	uses := listUses(file, n.Child(ir.Target))
	oldBindings := newBindings(unit, oldName)
	mayBeLocal := func(use *ir.Node) bool { return use.Symbol == nil && oldBindings.isShadowed(use) }
	if slices.ContainsFunc(uses, mayBeLocal) || newBindings(unit, newName).wouldConflict(file, uses) && len(uses) > 0 {
		if unit.Language == ir.Glyph {
			return ir.Insertion(n.NameSpan.End, " as "+oldName)
		}
		return ir.Insertion(n.NameSpan.Start, oldName+" ")
	}
	var edits []ir.Edit
	for _, use := range uses {
		edits = append(edits, replaceName(unit, use, newName)...)
	}
	return edits
}
