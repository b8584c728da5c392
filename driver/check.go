package driver

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"github.com/surelint/surelint/driver/internal/analyze"
	"github.com/surelint/surelint/driver/internal/unitcheck"
	"github.com/surelint/surelint/frontend/ir"
	"github.com/surelint/surelint/internal/plan"
	"github.com/surelint/surelint/internal/source"
)

// Check discovers the requested files, plans and analyzes their units, verifies
// the exact fixes, and reports. An error means that there is no usable result.
func (e *Engine) Check(ctx context.Context, request Request) (report *Report, err error) {
	err = e.runSession(ctx, request, func(s *session) error {
		result, err := e.checkSnapshot(ctx, s, s.snapshot)
		if err != nil {
			return err
		}
		rejectedFixes, err := e.newWorkspace(ctx, s, result).Verify(result)
		report = result.buildReport(rejectedFixes)
		return err
	})
	return report, err
}

// checkSnapshot checks the session's files with the text that snapshot has. It verifies no fix.
func (e *Engine) checkSnapshot(ctx context.Context, s *session, snapshot *source.Snapshot) (*checkResult, error) {
	result, err := e.checkAllFindings(ctx, s, snapshot)
	if err != nil {
		return nil, err
	}
	if err := e.applyBaselines(ctx, s, result); err != nil {
		return nil, err
	}
	e.hideSkipped(s, result)
	return result, nil
}

// checkAllFindings is checkSnapshot before any finding is hidden.
func (e *Engine) checkAllFindings(ctx context.Context, s *session, snapshot *source.Snapshot) (*checkResult, error) {
	result := e.newCheckResult(s, snapshot)
	var languageErr error
	for _, language := range languages {
		if len(s.files.ByLanguage[language]) == 0 {
			continue
		}
		// One language that cannot be loaded does not hide the other's findings.
		if err := e.checkLanguage(ctx, s, language, result); err != nil {
			languageErr = err
			result.failures = append(result.failures, err.Error())
		}
	}
	for dir, err := range s.files.UnreadableDirs {
		result.addLoadError(unitcheck.UnreadableCode, plan.LoadError{Path: dir, Message: fmt.Sprintf("cannot search this directory: %v", err)})
	}
	if err := ctx.Err(); err != nil {
		return nil, err
	}
	if len(result.checkedFiles)+len(result.findings) == 0 {
		reason := fmt.Sprintf("build constraints exclude all %d Go files; see --tags and --platforms", result.ignoredFileCount)
		if result.counts[replacedFilesLabel] > 0 {
			reason = "GOFLAGS=-overlay replaces every requested Go file of this build"
		}
		return nil, cmp.Or(languageErr, fmt.Errorf("%w: %s", ErrNoSource, reason))
	}
	result.finish()
	return result, nil
}

// checkLanguage checks one language's files on each of their platforms, and adds the outcome to merged.
func (e *Engine) checkLanguage(ctx context.Context, s *session, language ir.Language, merged *checkResult) error {
	results, err := e.runOnPlatforms(ctx, s, language, merged.snapshot, func(result *platformResult) error { return e.checkPlatform(ctx, s, result) })
	if err != nil {
		return err
	}
	ignoredFiles := results.listIgnoredFiles()
	if i := slices.IndexFunc(ignoredFiles, s.files.IsNamed); i >= 0 {
		return fmt.Errorf("%w: build constraints exclude %s; see --tags and --platforms", ErrNoSource, e.dir.Relative(ignoredFiles[i]))
	}
	merged.addPlatforms(results)
	return nil
}

// checkPlatform analyzes the units of one platform's plan.
func (e *Engine) checkPlatform(ctx context.Context, s *session, result *platformResult) (err error) {
	planned := result.planned
	if i := slices.IndexFunc(planned.ReplacedFiles, s.files.IsNamed); i >= 0 {
		return fmt.Errorf("%w: GOFLAGS=-overlay replaces %s", ErrNoSource, e.dir.Relative(planned.ReplacedFiles[i]))
	}

	dependencies := findProjectDependencies(planned.Targets, s.files)
	job := e.newJob(s, result)
	job.Requested = append(listReported(planned.Targets), dependencies...)
	for _, dependency := range dependencies {
		job.Profiles, err = s.files.AppendProfiles(job.Profiles, dependency.Files)
		if err != nil {
			return err
		}
	}
	unitResults, err := analyze.Run(ctx, job)
	if err != nil {
		return err
	}

	result.addUnits(job, unitResults)
	result.notes = append(result.notes, planned.Notes...)
	result.addUnloadedFiles()
	return nil
}

func (e *Engine) planUnits(ctx context.Context, s *session, scope platformScope, snapshot *source.Snapshot) (*plan.Plan, error) {
	tags := slices.Clone(e.options.Tags)
	for _, profile := range s.files.Profiles {
		tags = append(tags, profile.Tags...)
	}
	slices.Sort(tags)
	request := plan.Request{
		Dir: string(e.dir), Roots: s.files.Roots, Files: scope.paths, Platform: scope.platform, IsMultiPlatform: scope.portable != nil,
		Tags: slices.Compact(tags), Snapshot: snapshot, IsExcluded: s.files.IsExcluded,
		FindConfiguredVersion: s.files.FindLanguageVersion,
		NeedsPositions:        slices.ContainsFunc(s.files.Profiles, analyze.NeedsPositions),
	}
	if e.store != nil {
		request.Store = e.store
	}
	return e.frontends[scope.language].Plan(ctx, request)
}

// newJob returns a job with no requested target.
func (e *Engine) newJob(s *session, result *platformResult) analyze.Job {
	return analyze.Job{
		Dir: e.dir, Language: result.language, Traits: e.frontends[result.language].Traits(), Snapshot: result.snapshot, Targets: result.planned.Targets,
		Platform: result.platform, Portable: result.portable,
		Configs: s.configs, Profiles: slices.Clip(s.files.Profiles), Flags: &e.flags, Cache: e.results, Progress: e.options.Progress,
	}
}

func listReported(targets []*plan.Target) []*plan.Target {
	return slices.DeleteFunc(slices.Clone(targets), func(target *plan.Target) bool { return !target.Reported })
}
