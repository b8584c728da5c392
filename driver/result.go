package driver

import (
	"cmp"
	"slices"
	"strings"

	"github.com/surelint/surelint/driver/diagnostic"
	"github.com/surelint/surelint/driver/internal/analyze"
	"github.com/surelint/surelint/driver/internal/discovery"
	"github.com/surelint/surelint/driver/internal/ruleset"
	"github.com/surelint/surelint/driver/internal/unitcheck"
	"github.com/surelint/surelint/driver/internal/workdir"
	"github.com/surelint/surelint/fixer"
	"github.com/surelint/surelint/internal/plan"
	"github.com/surelint/surelint/internal/source"
)

// replacedFilesLabel is a key of [Summary.Counts].
const replacedFilesLabel = "files replaced by GOFLAGS=-overlay"

// checkResult merges the units' results for one snapshot. Its exact fixes are not verified yet.
type checkResult struct {
	dir      workdir.Dir
	rules    *ruleset.Set
	files    *discovery.Files
	snapshot *source.Snapshot

	// findings point into cached results, which must not change.
	findings         []*unitcheck.Finding
	compileErrors    []fixer.CompileError
	unusedImports    []unitcheck.UnusedImport
	failedImports    []diagnostic.Import
	failures, notes  []string
	checkedFiles     []string
	ignoredFileCount int
	counts           map[string]int

	// isAccounted holds the files that were checked, ignored or reported as not loadable.
	isAccounted   map[string]bool
	fixerFindings []fixer.Finding

	hidden        map[*unitcheck.Finding]hiddenBy
	baselineFiles []string
}

func (e *Engine) newCheckResult(s *session, snapshot *source.Snapshot) *checkResult {
	return &checkResult{
		dir: e.dir, rules: e.configs.Rules, files: s.files, snapshot: snapshot,
		counts: map[string]int{}, isAccounted: map[string]bool{},
	}
}

// addUnits adds the findings of the job's requested targets, and the failures of all.
func (r *platformResult) addUnits(job analyze.Job, results map[*plan.Target]*analyze.Result) {
	for _, result := range results {
		r.failures = append(r.failures, result.Check.Failures...)
	}
	for _, target := range job.Requested {
		r.addUnit(target, &results[target].Check)
	}
}

// addUnit adds a unit's findings in the requested files, and its compile errors in the other files.
func (r *platformResult) addUnit(target *plan.Target, result *unitcheck.Result) {
	// otherFiles maps each file that is not checked as part of this unit to
	// whether its compile errors are reported from here.
	var otherFiles map[string]bool
	for _, file := range target.Files {
		if r.hasFile(file) && !r.isAccounted[file] {
			r.checkedFiles = append(r.checkedFiles, r.dir.Relative(file))
		} else {
			if otherFiles == nil {
				otherFiles = map[string]bool{}
			}
			otherFiles[r.dir.Relative(file)] = !r.isAccounted[file] && !r.files.IsExcluded(file)
		}
		r.isAccounted[file] = true
	}
	for i := range result.Findings {
		finding := &result.Findings[i]
		reportsErrors, isOther := otherFiles[finding.Diagnostic.File]
		if isOther && (!reportsErrors || !failsBuild(target, finding)) {
			continue
		}
		if reason := r.findReadOnlyReason(finding.Diagnostic.ExactFix()); reason != "" {
			finding = new(*finding)
			finding.Diagnostic.DowngradeToGuess(reason)
		}
		r.findings = append(r.findings, finding)
	}
	r.compileErrors = append(r.compileErrors, result.CompileErrors...)
	r.failedImports = append(r.failedImports, result.FailedImports...)
	if !target.Reported {
		return
	}
	r.unusedImports = append(r.unusedImports, result.UnusedImports...)
	for label, count := range result.Counts {
		r.counts[label] += count
	}
}

// findReadOnlyReason says why fix, which may be nil, cannot be written. It is empty if it can.
func (r *checkResult) findReadOnlyReason(fix *diagnostic.Fix) string {
	if fix == nil {
		return ""
	}
	for _, edit := range fix.Edits {
		if reason := r.files.ReadOnlyReason(r.dir.Absolute(edit.File)); reason != "" {
			return reason
		}
	}
	return ""
}

// addUnloadedFiles accounts for each of the requested files that no unit contains.
func (r *platformResult) addUnloadedFiles() {
	planned := r.planned
	for _, file := range planned.IgnoredFiles {
		r.isAccounted[file] = true
	}
	for _, file := range planned.ReplacedFiles {
		r.isAccounted[file] = true
		r.counts[replacedFilesLabel]++
		r.compileErrors = append(r.compileErrors, unitcheck.NewUncheckedError(r.dir.Relative(file), "GOFLAGS=-overlay replaces it"))
	}
	for _, loadError := range planned.LoadErrors {
		r.addLoadError(unitcheck.LoadCode, loadError)
	}
	for _, file := range r.paths {
		if !r.isAccounted[file] {
			r.addLoadError(unitcheck.LoadCode, plan.LoadError{Path: file, Message: "this file is in no package or module that could be loaded"})
		}
	}
}

func (r *checkResult) addLoadError(code string, loadError plan.LoadError) {
	d := unitcheck.NewDiagnostic(r.rules.Lookup(code), r.dir.Relative(loadError.Path), loadError.Message)
	d.Line, d.EndLine = max(loadError.Line, 1), max(loadError.Line, 1)
	d.IsCompileError, d.Declined = true, unitcheck.NoFixReason
	r.findings = append(r.findings, &unitcheck.Finding{Diagnostic: d})
	r.compileErrors = append(r.compileErrors, unitcheck.NewUncheckedError(d.File, d.Message))
	for _, file := range loadError.Files {
		r.isAccounted[file] = true
	}
}

// finish sorts the result, so that it does not depend on scheduling.
func (r *checkResult) finish() {
	slices.Sort(r.checkedFiles)
	slices.Sort(r.failures)
	r.failures = slices.Compact(r.failures)
	for _, failure := range r.failures {
		r.compileErrors = append(r.compileErrors, unitcheck.NewUncheckedError("", failure))
	}
	slices.SortStableFunc(r.findings, func(a, b *unitcheck.Finding) int {
		x, y := &a.Diagnostic, &b.Diagnostic
		if order := cmp.Or(strings.Compare(x.File, y.File), x.Start-y.Start, x.Line-y.Line); order != 0 {
			return order
		}
		return cmp.Or(strings.Compare(x.Code, y.Code), x.End-y.End, strings.Compare(x.Message, y.Message))
	})
}
