package driver

import (
	"cmp"
	"context"
	"maps"
	"slices"
	"sync"

	"github.com/surelint/surelint/driver/diagnostic"
	"github.com/surelint/surelint/driver/internal/rename"
	"github.com/surelint/surelint/driver/internal/unitcheck"
	"github.com/surelint/surelint/fixer"
	"github.com/surelint/surelint/frontend/ir"
	"github.com/surelint/surelint/internal/plan"
	"github.com/surelint/surelint/internal/source"
)

// renamer applies the renames of one request. The fixer verifies them as it
// does exact fixes, but sees no other finding, so nothing else changes.
type renamer struct {
	engine  *Engine
	session *session
	renames *rename.Set
}

// applyRenames applies the accepted edits and the renames, and adds their statuses to result.
func (e *Engine) applyRenames(ctx context.Context, s *session, before *checkResult, specs []string, accepted [][]fixer.Edit, result *FixResult) (texts map[string]string, err error) {
	renames, err := rename.Parse(specs)
	if err != nil {
		return nil, err
	}
	r := &renamer{e, s, renames}
	modules, err := r.resolve(ctx)
	if err != nil {
		return nil, err
	}
	sites, err := r.findSites(ctx, before)
	if err != nil {
		return nil, err
	}

	workspace := e.newWorkspace(ctx, s, before)
	check := workspace.Check
	workspace.Check = func(texts map[string]string) (*checkResult, error) {
		checked, err := check(texts)
		if err != nil {
			return nil, err
		}
		return r.findSites(ctx, checked)
	}
	fixed, err := workspace.ApplyUntilFixedPoint(sites, accepted)
	if err != nil {
		return nil, err
	}
	// One rename can complete another's declaration, as when a method's receiver
	// has the old name of its type.
	if renames.Validate(modules) != nil {
		declaresEntity := func(target *plan.Target) bool { return renames.DeclaresEntity(target.Path) }
		err := r.visitUnits(ctx, fixed.Check.snapshot, declaresEntity, renames.RecordDeclarations)
		if err := cmp.Or(err, renames.Validate(modules)); err != nil {
			return nil, err
		}
	}
	result.addFixed(before, fixed)
	result.addDeclined(fixed.Check.buildReport(fixed.Rejected).Diagnostics)
	result.Declined = append(result.Declined, r.listUncheckedMentions(fixed.Check)...)

	after, err := e.checkSnapshot(ctx, s, s.snapshot.With(s.files.BuildOverlay(fixed.Texts)))
	if err != nil {
		return nil, err
	}
	result.After = after.buildReport(nil)
	return fixed.Texts, nil
}

// resolve looks up the new declarations and modules, and returns the paths of all modules.
func (r *renamer) resolve(ctx context.Context) (modules []string, err error) {
	var mu sync.Mutex
	updated := map[string]string{}
	isRelevant := func(target *plan.Target) bool {
		modules = append(modules, target.Path)
		return r.renames.DeclaresEntity(target.Path) || r.renames.HasMoves() && r.hasMention(r.session.snapshot, target)
	}
	err = r.visitUnits(ctx, r.session.snapshot, isRelevant, func(unit *ir.Unit) {
		r.renames.RecordDeclarations(unit)
		texts := r.renames.UpdateImportPaths(unit)
		mu.Lock()
		defer mu.Unlock()
		maps.Copy(updated, texts)
	})
	if err != nil || len(updated) == 0 {
		return modules, err
	}
	isUpdated := func(target *plan.Target) bool {
		return target.Reported && slices.ContainsFunc(target.Files, func(file string) bool { return updated[file] != "" })
	}
	return modules, r.visitUnits(ctx, r.session.snapshot.With(updated), isUpdated, r.renames.RecordModuleNames)
}

// findSites returns checked with the unresolved uses of the old names as its only findings.
func (r *renamer) findSites(ctx context.Context, checked *checkResult) (*checkResult, error) {
	sites := r.engine.newCheckResult(r.session, checked.snapshot)
	var mu sync.Mutex
	unitCounts := map[string]int{}
	hasMention := func(target *plan.Target) bool { return r.hasMention(checked.snapshot, target) }
	err := r.visitUnits(ctx, checked.snapshot, hasMention, func(unit *ir.Unit) {
		findings := unitcheck.ConvertFindings(sites.dir, sites.rules, unit, r.renames.FindSites(unit))
		mu.Lock()
		defer mu.Unlock()
		sites.findings = append(sites.findings, findings...)
		for _, file := range unit.Files {
			unitCounts[sites.dir.Relative(file.Path)]++
		}
	})
	declineUnsharedFixes(sites.findings, unitCounts)
	for _, finding := range sites.findings {
		if reason := sites.findReadOnlyReason(finding.Diagnostic.ExactFix()); reason != "" {
			finding.Diagnostic.DowngradeToGuess(reason)
		}
	}
	sites.finish()
	// A file can be in several units, as with Go's test variants.
	sites.findings = slices.CompactFunc(sites.findings, func(a, b *unitcheck.Finding) bool {
		return a.Diagnostic.Position() == b.Diagnostic.Position()
	})
	sites.compileErrors = checked.compileErrors
	return sites, err
}

// declineUnsharedFixes downgrades the fix of a use unless every unit that has its
// file proposes the same edits: on another platform, the old name may still resolve.
// unitCounts has the number of those units for each file.
func declineUnsharedFixes(findings []*unitcheck.Finding, unitCounts map[string]int) {
	findingsByPosition := map[diagnostic.Position][]*unitcheck.Finding{}
	for _, finding := range findings {
		position := finding.Diagnostic.Position()
		findingsByPosition[position] = append(findingsByPosition[position], finding)
	}
	for _, group := range findingsByPosition {
		first := &group[0].Diagnostic
		hasOtherEdits := func(other *unitcheck.Finding) bool {
			return !hasSameEdits(first.ExactFix(), other.Diagnostic.ExactFix())
		}
		if len(group) >= unitCounts[first.File] && !slices.ContainsFunc(group, hasOtherEdits) {
			continue
		}
		for _, finding := range group {
			finding.Diagnostic.DowngradeToGuess("the file is also in another build configuration, where this edit does not apply")
		}
	}
}

// hasMention reports whether target is requested and may use an old name. Reading
// a unit is much cheaper than type-checking it.
func (r *renamer) hasMention(snapshot *source.Snapshot, target *plan.Target) bool {
	return target.Reported && slices.ContainsFunc(target.Files, func(file string) bool {
		text, _ := snapshot.Read(file) // The check reports an unreadable file.
		_, offset := r.renames.FindMention(text)
		return offset >= 0
	})
}

// visitUnits calls visit, concurrently, on the unit of each target that satisfies keep.
func (r *renamer) visitUnits(ctx context.Context, snapshot *source.Snapshot, keep func(*plan.Target) bool, visit func(*ir.Unit)) error {
	edited := *r.session
	edited.snapshot = snapshot
	_, err := r.engine.inspectSession(ctx, &edited, InspectRequest{
		Analyzer: rename.NewVisitor(visit),
		SelectTargets: func(targets []*plan.Target) []*plan.Target {
			return slices.DeleteFunc(slices.Clone(targets), func(target *plan.Target) bool { return !keep(target) })
		},
		OnLoadError: func(plan.LoadError) {}, // The check reports them.
	}, false)
	return err
}

// listUncheckedMentions returns a status for each file that contains an old name
// but was not checked, such as one for another platform.
func (r *renamer) listUncheckedMentions(checked *checkResult) []FixStatus {
	var statuses []FixStatus
	for _, unchecked := range checked.compileErrors {
		if unchecked.Class != fixer.Unchecked || source.DetectLanguage(unchecked.File) == 0 {
			continue
		}
		text, _ := checked.snapshot.Read(checked.dir.Absolute(unchecked.File)) // The check reports an unreadable file.
		mention, offset := r.renames.FindMention(text)
		if offset < 0 {
			continue
		}
		line, col := source.NewPositions(text).At(offset)
		statuses = append(statuses, FixStatus{
			Code: unitcheck.LoadCode, File: unchecked.File, Line: line, Col: col, Message: "this file mentions `" + mention + "`",
			Reason: diagnostic.Text("the file was not checked (see --tags and --platforms): " + unchecked.Name),
		})
	}
	slices.SortStableFunc(statuses, func(a, b FixStatus) int { return cmp.Compare(a.File, b.File) })
	return statuses
}
