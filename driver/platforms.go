package driver

import (
	"context"
	"fmt"
	"maps"
	"slices"

	"github.com/surelint/surelint/driver/internal/analyze"
	"github.com/surelint/surelint/driver/internal/unitcheck"
	"github.com/surelint/surelint/frontend/ir"
	"github.com/surelint/surelint/internal/plan"
	"github.com/surelint/surelint/internal/source"
)

// platformScope is one build configuration, and the requested files to check on it.
type platformScope struct {
	language ir.Language
	platform plan.Platform
	// paths are absolute and sorted.
	paths []string
	// portable is nil if the language has only this scope.
	portable *analyze.PortableResults
}

func (s *platformScope) hasFile(path string) bool {
	_, found := slices.BinarySearch(s.paths, path)
	return found
}

// listScopes groups a language's files by platform, in the configured order.
// Each file is checked on the platforms of its own rules.toml.
func (e *Engine) listScopes(s *session, language ir.Language) ([]platformScope, error) {
	files := s.files.ByLanguage[language]
	if language != ir.Go {
		return []platformScope{{language: language, paths: files}}, nil
	}
	var scopes []platformScope
	for _, file := range files {
		profile, err := s.configs.Profile(file)
		if err != nil {
			return nil, err
		}
		platforms := e.platforms
		if len(platforms) == 0 {
			platforms = profile.ListPlatforms()
		}
		for _, platform := range platforms {
			index := slices.IndexFunc(scopes, func(scope platformScope) bool { return scope.platform.Name() == platform.Name() })
			if index < 0 {
				index, scopes = len(scopes), append(scopes, platformScope{language: language, platform: platform})
			}
			if !scopes[index].hasFile(file) {
				scopes[index].paths = append(scopes[index].paths, file)
			}
		}
	}
	if len(scopes) > 1 {
		portable := new(analyze.PortableResults)
		for i := range scopes {
			scopes[i].portable = portable
		}
	}
	return scopes, nil
}

// coversConfiguredPlatforms reports whether the run includes every platform that
// rules.toml lists for the file at path. [Options.Platforms] can omit some.
func (e *Engine) coversConfiguredPlatforms(s *session, path string) (bool, error) {
	if len(e.platforms) == 0 || source.DetectLanguage(path) != ir.Go {
		return true, nil
	}
	profile, err := s.configs.Profile(path)
	if err != nil {
		return false, err
	}
	isOmitted := func(platform plan.Platform) bool { return platform != "" && !slices.Contains(e.platforms, platform) }
	return !slices.ContainsFunc(profile.ListPlatforms(), isOmitted), nil
}

// parsePlatforms validates [Options.Platforms].
func parsePlatforms(texts []string) ([]plan.Platform, error) {
	platforms := make([]plan.Platform, len(texts))
	for i, text := range texts {
		platform, err := plan.ParsePlatform(text)
		if err != nil {
			return nil, err
		}
		platforms[i] = platform
	}
	return platforms, nil
}

// platformResult is the unmerged result of one scope.
type platformResult struct {
	platformScope
	*checkResult
	planned *plan.Plan
}

// runOnPlatforms plans the units of each platform and calls run to fill in its
// result. Platforms run sequentially, because a frontend serves one plan at a time.
func (e *Engine) runOnPlatforms(ctx context.Context, s *session, language ir.Language, snapshot *source.Snapshot, run func(*platformResult) error) (platformResults, error) {
	scopes, err := e.listScopes(s, language)
	if err != nil {
		return nil, err
	}
	results := make(platformResults, len(scopes))
	for i, scope := range scopes {
		planned, err := e.planUnits(ctx, s, scope, snapshot)
		if err == nil {
			results[i] = &platformResult{scope, e.newCheckResult(s, snapshot), planned}
			err = run(results[i])
		}
		if err != nil && len(scopes) > 1 {
			return nil, fmt.Errorf("%s: %w", scope.platform.Name(), err)
		} else if err != nil {
			return nil, err
		}
	}
	return results, nil
}

// platformResults are the results of one language.
type platformResults []*platformResult

// listIgnoredFiles returns the requested files that every platform's build constraints exclude.
func (results platformResults) listIgnoredFiles() []string {
	ignoredCounts := map[string]int{}
	for _, result := range results {
		for _, file := range result.planned.IgnoredFiles {
			ignoredCounts[file]++
		}
	}
	maps.DeleteFunc(ignoredCounts, func(file string, count int) bool { return count < results.countScopes(file) })
	return slices.Sorted(maps.Keys(ignoredCounts))
}

// countScopes counts the platforms on which the file at path was requested.
func (results platformResults) countScopes(path string) (count int) {
	for _, result := range results {
		if result.hasFile(path) {
			count++
		}
	}
	return count
}

// addPlatforms merges the results of one language, so that each file and each finding counts once.
func (r *checkResult) addPlatforms(results platformResults) {
	counts, isChecked := map[string]int{}, map[string]bool{}
	for _, result := range results {
		r.failures = append(r.failures, result.failures...)
		r.notes = append(r.notes, result.notes...)
		r.failedImports = append(r.failedImports, result.failedImports...)
		r.compileErrors = append(r.compileErrors, result.compileErrors...)
		for _, unused := range result.unusedImports {
			if !isChecked[unused.Joint.Diagnostic.File] {
				r.unusedImports = append(r.unusedImports, unused)
			}
		}
		for _, file := range result.checkedFiles {
			if !isChecked[file] {
				isChecked[file], r.checkedFiles = true, append(r.checkedFiles, file)
			}
		}
		for label, count := range result.counts {
			counts[label] = max(counts[label], count)
		}
	}
	for label, count := range counts {
		r.counts[label] += count
	}
	r.addIgnoredFiles(results)

	unchecked := newUncheckedFiles(results, r.snapshot)
	for _, finding := range results.mergeFindings() {
		if finding.StaleSuppression == nil || !unchecked.mayNeedSuppression(r.dir.Absolute(finding.Diagnostic.File), finding) {
			r.findings = append(r.findings, finding)
		}
	}
}

// addIgnoredFiles also records them as unchecked code, so that a fix which removes a file from any platform is rejected.
func (r *checkResult) addIgnoredFiles(results platformResults) {
	for _, file := range results.listIgnoredFiles() {
		r.ignoredFileCount++
		r.compileErrors = append(r.compileErrors, unitcheck.NewUncheckedError(r.dir.Relative(file), "build constraints exclude it"))
	}
	for _, result := range results {
		for _, file := range result.planned.IgnoredFiles {
			reason := "build constraints exclude " + r.dir.Relative(file) + " on " + result.platform.Name()
			r.compileErrors = append(r.compileErrors, unitcheck.NewUncheckedError("", reason))
		}
	}
}
