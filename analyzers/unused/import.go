package unused

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/surelint/surelint/analyzers/rule"
	"github.com/surelint/surelint/frontend/ir"
)

// Import is E0106.
var Import = rule.New(rule.Rule{
	Code:  "E0106",
	Name:  "unusedimport",
	Title: "import is unused",
	Explanation: "An import binds a name that its file never uses.\n\n" +
		"Removing it is exact, and keeps every comment. Where a Go directive such as `//go:embed` needs " +
		"the import, it becomes `_`. Removal is a guess when the import is the only one that links a package with " +
		"initialization side effects, as `net/http/pprof` does, or when it may be unused only because its use is " +
		"misspelled or did not parse.",
	Help:    "Remove the import, or use it.",
	Stage:   rule.Lint,
	WarnsIn: ir.Glyph,
	Fixes:   rule.ExactFixes | rule.GuessFixes,
	Faults:  []*ir.FaultKind{ir.UnusedImport},
	Examples: []rule.Example{{
		Language: ir.Glyph,
		Wrong: `module main

import std/array

pub fn one() -> number {
  return 1
}
`,
		Corrected: `module main

pub fn one() -> number {
  return 1
}
`,
	}, {
		Language: ir.Go,
		Wrong: `package main

import "sort"

func main() {}
`,
		Corrected: `package main

func main() {}
`,
	}},
	Run: checkUnusedImports,
})

func checkUnusedImports(pass *rule.Pass) {
	byFile := map[*ir.File][]*ir.Fault{}
	for fault := range pass.FaultsOf(ir.UnusedImport) {
		file := pass.FileAt(fault.Span.Start)
		byFile[file] = append(byFile[file], fault)
	}
	for _, file := range pass.Files {
		if faults := byFile[file]; faults != nil {
			slices.SortFunc(faults, func(a, b *ir.Fault) int { return cmp.Compare(a.Span.Start, b.Span.Start) })
			checkFileImports(pass, file, faults)
		}
	}
}

// checkFileImports plans a file's exact removals together, since what is left
// of a declaration depends on all of them.
func checkFileImports(pass *rule.Pass, file *ir.File, faults []*ir.Fault) {
	unusedCounts := map[*ir.Node]int{}
	for _, fault := range faults {
		unusedCounts[fault.Node.Parent]++
	}
	unresolved := listUnresolvedNames(pass.Unit, file)
	var removed []*ir.Node
	var removals []rule.Finding
	for _, fault := range faults {
		name, spec := fault.Node, fault.Node.Parent
		finding := rule.Finding{
			Span:     fault.Span,
			Message:  fmt.Sprintf("%s is imported and never used", describeImport(name)),
			Fault:    fault,
			Declined: explainPossibleImportUse(pass.Unit, file, name, unresolved),
		}
		if need, blank := pass.Dialect.KeepImport(file, name); need != "" {
			newFix := rule.Exact
			if finding.Declined != "" {
				newFix = rule.Guess
			}
			finding.Help = fmt.Sprintf("Name the import `_`, since %s needs it.", need)
			finding.Fixes = []rule.Fix{newFix("name the import `_`", blank)}
			pass.Report(finding)
			continue
		}
		if finding.Declined == "" && unusedCounts[spec] == spec.Count(ir.Target) {
			if linked := pass.Project().LinkedOnlyBy(spec); linked != "" {
				finding.Declined = fmt.Sprintf("only this import links `%s`, whose initialization may have side effects", linked)
				finding.Constraints = []string{fmt.Sprintf("keep `%s` linked if the program relies on what it registers", linked)}
			}
		}
		if finding.Declined == "" && pass.HasSuppressionComment(name.Span.Start) {
			finding.Declined = "its suppression comment would then apply to the next line"
		}
		if finding.Declined == "" {
			removed, removals = append(removed, name), append(removals, finding)
			continue
		}
		finding.Fixes = []rule.Fix{rule.Guess(formatRemovalMessage(name), pass.Dialect.RemoveImports(file, []*ir.Node{name})...)}
		pass.Report(finding)
	}
	for i, edit := range pass.Dialect.RemoveImports(file, removed) {
		removals[i].Fixes = []rule.Fix{rule.Exact(formatRemovalMessage(removed[i]), edit)}
		pass.Report(removals[i])
	}
}

func formatRemovalMessage(name *ir.Node) string {
	return "remove the import of " + describeImport(name)
}

func describeImport(name *ir.Node) string {
	if name.Has(ir.Namespace) {
		return "`" + name.Parent.Name + "`"
	}
	return "`" + name.Name + "`"
}
