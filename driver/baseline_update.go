package driver

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/surelint/surelint/driver/internal/baseline"
	"github.com/surelint/surelint/driver/internal/unitcheck"
	"github.com/surelint/surelint/fixer"
	"github.com/surelint/surelint/internal/git"
	"github.com/surelint/surelint/internal/source"
)

// BaselineRequest says which findings to record.
type BaselineRequest struct {
	Request
	// Prune only removes the entries whose findings no longer exist.
	Prune bool
}

// BaselineResult holds the new baseline files. Nothing is on disk until [BaselineResult.Write].
type BaselineResult struct {
	Files []BaselineFile
	// CompileErrors is the check without the findings that a baseline can record.
	CompileErrors *Report
	// IsPartial is set when no entry was removed, because compile errors may mask findings.
	IsPartial bool
}

// BaselineFile is the new content of one baseline. Before is empty for a new file.
type BaselineFile struct {
	Change
	EntryCount, AddedCount, RemovedCount int
}

// UpdateBaselines records the current findings. It keeps the entries of the files
// and rules that the request does not check.
func (e *Engine) UpdateBaselines(ctx context.Context, request BaselineRequest) (updated *BaselineResult, err error) {
	err = e.runSession(ctx, request.Request, func(s *session) error {
		result, err := e.checkAllFindings(ctx, s, s.snapshot)
		if err != nil {
			return err
		}
		if len(result.failures) > 0 {
			return errors.New(strings.Join(result.failures, "\n"))
		}
		finder := e.newBaselineFinder(s)
		finder.createsFiles = !request.Prune
		comparisons, err := e.compareBaselines(ctx, s, result, finder)
		if err != nil {
			return err
		}
		if len(comparisons) == 0 {
			return fmt.Errorf("found no %s to prune; run `surelint baseline` to create one", baseline.FileName)
		}
		updated = &BaselineResult{IsPartial: result.mayMaskFindings()}
		for _, path := range slices.Sorted(maps.Keys(comparisons)) {
			isChecked := map[entryScope]bool{}
			if !updated.IsPartial {
				isChecked, err = e.findCheckedScopes(ctx, s, result, filepath.Dir(path), comparisons[path].Recorded)
				if err != nil {
					return err
				}
			}
			file, err := e.newBaselineFile(s, path, comparisons[path].Comparison, request.Prune, isChecked)
			if err != nil {
				return err
			}
			updated.Files = append(updated.Files, file)
		}
		result.findings = slices.DeleteFunc(result.findings, func(finding *unitcheck.Finding) bool { return !e.failsCompilation(finding) })
		rejectedFixes, err := e.newWorkspace(ctx, s, result).Verify(result)
		updated.CompileErrors = result.buildReport(rejectedFixes)
		return err
	})
	return updated, err
}

// mayMaskFindings reports whether some code was not fully parsed or typed.
func (r *checkResult) mayMaskFindings() bool {
	return slices.ContainsFunc(r.compileErrors, func(compileError fixer.CompileError) bool {
		return compileError.Class != fixer.Unused && compileError.Class != fixer.Unchecked
	}) || slices.ContainsFunc(r.findings, func(finding *unitcheck.Finding) bool {
		return finding.Diagnostic.Code == unitcheck.LoadCode || finding.Diagnostic.Code == unitcheck.UnreadableCode
	})
}

// entryScope is a rule and a file that is relative to the baseline.
type entryScope struct{ file, code string }

// findCheckedScopes reports, for the entries' scopes, whether the run would have
// found a finding there: the rule is on, and the file was deleted or was checked
// on all its configured platforms.
func (e *Engine) findCheckedScopes(ctx context.Context, s *session, result *checkResult, root string, entries []baseline.Entry) (map[entryScope]bool, error) {
	paths := make([]string, len(entries))
	for i := range entries {
		paths[i] = filepath.Join(root, entries[i].File)
	}
	statuses, err := e.Statuses(paths)
	if err != nil {
		return nil, err
	}
	var index git.Index
	if len(entries) > 0 && git.FindRoot(root) != "" {
		index, err = git.ReadIndex(ctx, root)
		if err != nil {
			return nil, err
		}
	}
	isChecked := map[entryScope]bool{}
	for i, path := range paths {
		_, isCovered := slices.BinarySearch(result.checkedFiles, e.dir.Relative(path))
		if isCovered {
			isCovered, err = e.coversConfiguredPlatforms(s, path)
			if err != nil {
				return nil, err
			}
		}
		if !isCovered && !source.Exists(path) && !index.IsSparse[entries[i].File] {
			isCovered = slices.ContainsFunc(s.files.Roots, func(root string) bool { return source.Within(root, path) })
		}
		isChecked[entryScope{entries[i].File, entries[i].Kind}] = isCovered && statuses[i][entries[i].Kind].On
	}
	return isChecked, nil
}

func (e *Engine) newBaselineFile(s *session, path string, comparison *baseline.Comparison, prune bool, isChecked map[entryScope]bool) (BaselineFile, error) {
	entries, removedCount := comparison.Update(prune, func(entry *baseline.Entry) bool { return isChecked[entryScope{entry.File, entry.Kind}] })
	file := BaselineFile{File: e.dir.Relative(path), Path: path, EntryCount: len(entries), RemovedCount: removedCount}
	if !prune {
		file.AddedCount = comparison.CountNew()
	}
	file.Before, _ = s.snapshot.Read(path) // It has been read already, or does not exist.
	var err error
	file.After, err = baseline.Format(entries)
	if strings.HasSuffix(file.Before, "\r\n") {
		file.After = strings.ReplaceAll(file.After, "\n", "\r\n")
	}
	if len(file.After) > source.MaxFileSize {
		err = fmt.Errorf("%s would have %d entries and exceed the limit of %d MiB; select fewer rules", file.File, len(entries), source.MaxFileSize>>20)
	}
	return file, err
}

// Write creates or atomically replaces each baseline file that has changed.
func (r *BaselineResult) Write() error {
	var rewrites []fixer.Rewrite
	for _, file := range r.Files {
		if file.Before == "" {
			if err := createFile(file.Path, file.After); err != nil {
				return err
			}
		} else if file.Before != file.After {
			rewrites = append(rewrites, fixer.Rewrite{Path: file.Path, Before: file.Before, After: file.After})
		}
	}
	return fixer.Write(rewrites)
}

// createFile fails if path exists, and leaves no partial file.
func createFile(path, text string) error {
	file, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666)
	if err != nil {
		return err
	}
	_, err = file.WriteString(text)
	if err := cmp.Or(err, file.Close()); err != nil {
		return errors.Join(err, os.Remove(path))
	}
	return nil
}
