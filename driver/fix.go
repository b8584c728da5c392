package driver

import (
	"context"
	"fmt"
	"maps"
	"slices"

	"github.com/surelint/surelint/driver/diagnostic"
	"github.com/surelint/surelint/fixer"
)

// Fix applies, in memory, the accepted guesses and then either the renames or all exact fixes.
func (e *Engine) Fix(ctx context.Context, request FixRequest) (result *FixResult, err error) {
	err = e.runSession(ctx, request.Request, func(s *session) error {
		s.skipped = request.Skip
		before, err := e.checkSnapshot(ctx, s, s.snapshot)
		if err != nil {
			return err
		}
		result = &FixResult{Applied: []FixStatus{}, Declined: []FixStatus{}}
		accepted, err := result.acceptFixes(before, request.Accept)
		if err != nil {
			return err
		}
		var texts map[string]string
		if len(request.Renames) > 0 {
			texts, err = e.applyRenames(ctx, s, before, request.Renames, accepted, result)
		} else {
			texts, err = e.applyExactFixes(ctx, s, before, accepted, result)
		}
		if err != nil {
			return err
		}
		result.Changes, err = listChanges(before, texts)
		return err
	})
	return result, err
}

// applyExactFixes applies the accepted edits and all exact fixes, and adds their statuses to result.
func (e *Engine) applyExactFixes(ctx context.Context, s *session, before *checkResult, accepted [][]fixer.Edit, result *FixResult) (texts map[string]string, err error) {
	fixed, err := e.newWorkspace(ctx, s, before).ApplyUntilFixedPoint(before, accepted)
	if err != nil {
		return nil, err
	}
	result.addFixed(before, fixed)
	result.After = fixed.Check.buildReport(fixed.Rejected)
	result.addDeclined(result.After.Diagnostics)
	return fixed.Texts, nil
}

// acceptFixes records as applied each fix whose own id or group id is among ids, and returns their edits.
func (r *FixResult) acceptFixes(before *checkResult, ids []string) ([][]fixer.Edit, error) {
	if len(ids) == 0 {
		return nil, nil
	}
	isAccepted, exists := map[string]bool{}, map[string]bool{}
	for _, id := range ids {
		isAccepted[id] = id != ""
	}
	var edits [][]fixer.Edit
	report := before.buildReport(nil)
	for _, d := range slices.Concat(report.Diagnostics, report.Suppressed) {
		for _, fix := range d.Fixes {
			if !isAccepted[fix.ID] && !isAccepted[fix.GroupID] {
				continue
			}
			if len(fix.Edits) == 0 {
				return nil, fmt.Errorf("fix %s is advice and has no edit to apply: %s", fix.ID, fix.Message)
			}
			if reason := before.findReadOnlyReason(&fix); reason != "" {
				return nil, fmt.Errorf("cannot apply fix %s: %s", fix.ID, reason)
			}
			exists[fix.ID], exists[fix.GroupID] = true, fix.GroupID != ""
			edits = append(edits, toFixerEdits(&fix))
			r.addApplied(before, &d, &fix)
		}
	}
	if i := slices.IndexFunc(ids, func(id string) bool { return !exists[id] }); i >= 0 {
		return nil, fmt.Errorf("no fix has the id %q: its source has changed, or it came from a check with other paths or rules; run `surelint check` again", ids[i])
	}
	return edits, nil
}

// listChanges pairs each fixed text with the text that before checked. A
// symbolic link's change is that of its target.
func listChanges(before *checkResult, fixedTexts map[string]string) ([]Change, error) {
	byFile := map[string]Change{}
	for _, file := range slices.Sorted(maps.Keys(fixedTexts)) {
		original, err := before.snapshot.Read(before.dir.Absolute(file))
		if err != nil {
			return nil, err
		}
		path := before.files.ResolveLink(before.dir.Absolute(file))
		change := Change{File: before.dir.Relative(path), Path: path, Before: original, After: fixedTexts[file]}
		byFile[change.File] = change
	}
	var changes []Change
	for _, file := range slices.Sorted(maps.Keys(byFile)) {
		changes = append(changes, byFile[file])
	}
	return changes, nil
}

func (r *FixResult) addFixed(before *checkResult, fixed *fixer.Result[*checkResult]) {
	for _, applied := range fixed.Applied {
		d := &applied.Check.findings[applied.Index].Diagnostic
		r.addApplied(before, d, d.ExactFix())
	}
}

func (r *FixResult) addDeclined(remaining []diagnostic.Diagnostic) {
	for i := range remaining {
		r.AddDeclined(&remaining[i])
	}
}

func (r *FixResult) addApplied(before *checkResult, d *diagnostic.Diagnostic, fix *diagnostic.Fix) {
	status := newFixStatus(d)
	status.Fix = diagnostic.Text(fix.Message)
	var paths []string
	for _, edit := range fix.Edits {
		paths = append(paths, before.files.ResolveLink(before.dir.Absolute(edit.File)))
	}
	r.Applied = append(r.Applied, status)
	r.editedPaths = append(r.editedPaths, slices.Compact(paths))
}

// AddDeclined lists d as not fixed.
func (r *FixResult) AddDeclined(d *diagnostic.Diagnostic) {
	status := newFixStatus(d)
	status.Reason = d.Declined
	r.Declined = append(r.Declined, status)
}

func newFixStatus(d *diagnostic.Diagnostic) FixStatus {
	return FixStatus{Code: d.Code, File: d.File, Line: d.Line, Col: d.Col, Message: d.Message}
}
