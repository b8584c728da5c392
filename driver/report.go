package driver

import (
	"slices"

	"github.com/surelint/surelint/driver/diagnostic"
)

// buildReport makes guesses of the fixes that failed verification. rejectedFixes
// maps the index of a finding to the reason.
func (r *checkResult) buildReport(rejectedFixes map[int]string) *Report {
	report := &Report{
		Diagnostics: make([]diagnostic.Diagnostic, 0, len(r.findings)), Failures: r.failures, Files: r.checkedFiles,
		Summary: Summary{Files: len(r.checkedFiles), LeftOut: r.ignoredFileCount, Counts: r.counts, Notes: r.notes},
		dir:     r.dir, snapshot: r.snapshot,
	}
	for i, finding := range r.findings {
		d := finding.Diagnostic
		if reason, isRejected := rejectedFixes[i]; isRejected {
			d.DowngradeToGuess("the fix of " + d.Code + " (" + d.Name + ") was rejected: " + reason)
		}
		fillEmptyLists(&d)
		switch {
		case r.hidden[finding] == hiddenByRequest:
		case r.hidden[finding] == hiddenByBaseline:
			d.DowngradeToGuess("the finding is in the baseline")
			report.Baselined = append(report.Baselined, d)
		case finding.IsSuppressed:
			d.DowngradeToGuess("the finding is suppressed")
			report.Suppressed = append(report.Suppressed, d)
		default:
			report.Diagnostics = append(report.Diagnostics, d)
		}
	}
	report.BaselineFiles, report.Summary.Baselined = r.baselineFiles, len(report.Baselined)
	attachFailedImports(report.Diagnostics, r.failedImports)
	diagnostic.AssignGroupIDs(report.Diagnostics)
	report.Summary.CountDiagnostics(report.Diagnostics)
	return report
}

// fillEmptyLists replaces the nil slices that must be [] in JSON.
func fillEmptyLists(d *diagnostic.Diagnostic) {
	d.Constraints, d.Symbols, d.SymbolsAbsent = orEmpty(d.Constraints), orEmpty(d.Symbols), orEmpty(d.SymbolsAbsent)
	d.Fixes = orEmpty(slices.Clone(d.Fixes))
	for i := range d.Fixes {
		d.Fixes[i].Edits = orEmpty(d.Fixes[i].Edits)
	}
}

func orEmpty[T any](list []T) []T {
	if list == nil {
		return []T{}
	}
	return list
}
