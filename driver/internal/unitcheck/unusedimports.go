package unitcheck

import (
	"slices"

	"github.com/surelint/surelint/analyzers/rule"
	"github.com/surelint/surelint/frontend/ir"
)

const unusedImportCode = "E0106"

// UnusedImport is an unused import whose rule is off. `fix` removes it only if
// another fix made it unused.
type UnusedImport struct {
	// The fix of Joint assumes that all of the file's unused imports are removed,
	// and that of Isolated that the others stay.
	Joint, Isolated Finding
}

// recordUnusedImports runs the rule for unused imports where the settings turn it off.
func (c *checker) recordUnusedImports() {
	entry := c.defaultProfile.Rules.Lookup(unusedImportCode)
	isUnreported := func(fault ir.Fault) bool {
		return fault.Kind == ir.UnusedImport && !c.profileAt(fault.Span.Start).Setting(entry).On
	}
	if entry == nil || !slices.ContainsFunc(c.unit.Faults, isUnreported) {
		return
	}
	result := c.runner.Result(entry.Analyzer)
	if result == nil {
		return
	}
	for _, found := range result.Findings {
		if !isUnreported(*found.Fault) || c.superseded[found.Fault] || c.profileAt(found.Span.Start).Setting(entry).NoFix {
			continue
		}
		joint := c.locator.newFinding(entry, &found)
		isolated, file := joint, c.unit.FileAt(found.Span.Start)
		neededBy, _ := c.unit.Dialect.KeepImport(file, found.Fault.Node)
		if neededBy == "" && joint.Diagnostic.ExactFix() != nil {
			edits := c.unit.Dialect.RemoveImports(file, []*ir.Node{found.Fault.Node})
			found.Fixes = []rule.Fix{rule.Exact(found.Fixes[0].Message, edits...)}
			isolated = c.locator.newFinding(entry, &found)
		}
		c.result.UnusedImports = append(c.result.UnusedImports, UnusedImport{joint, isolated})
	}
}
