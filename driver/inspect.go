package driver

import (
	"context"
	"errors"

	"golang.org/x/tools/go/analysis"

	"github.com/surelint/surelint/driver/internal/analyze"
	"github.com/surelint/surelint/internal/plan"
)

// InspectRequest runs a single analyzer in place of the selected rules. Its result is not cached.
type InspectRequest struct {
	Request
	// Analyzer may be running on several units at once, and runs on a unit once for each platform.
	Analyzer *analysis.Analyzer
	// Inputs are the results of analyzers that Analyzer requires, which then do not run.
	Inputs map[*analysis.Analyzer]any
	// SelectTargets, if set, chooses the targets to run on, and may include
	// dependencies. The default is the targets of the requested files.
	SelectTargets func(targets []*plan.Target) []*plan.Target
	// OnLoadError, if set, receives the load errors. Otherwise the first one ends the call.
	OnLoadError func(plan.LoadError)
	// OnIgnoredFile, if set, receives each requested file that build constraints exclude on every platform.
	OnIgnoredFile func(path string)
}

// Inspect runs an analyzer that collects data by side effect.
func (e *Engine) Inspect(ctx context.Context, request InspectRequest) error {
	_, err := e.runInspector(ctx, request, false)
	return err
}

// CheckRule runs one of the engine's rules. Settings and suppressions apply as
// in [Engine.Check], except that rules.toml need not select it. Fixes are not verified.
func (e *Engine) CheckRule(ctx context.Context, request InspectRequest) (*Report, error) {
	return e.runInspector(ctx, request, true)
}

func (e *Engine) runInspector(ctx context.Context, request InspectRequest, isRule bool) (report *Report, err error) {
	err = e.runSession(ctx, request.Request, func(s *session) error {
		report, err = e.inspectSession(ctx, s, request, isRule)
		return err
	})
	return report, err
}

// inspectSession runs the request's analyzer on the session's files.
func (e *Engine) inspectSession(ctx context.Context, s *session, request InspectRequest, isRule bool) (*Report, error) {
	merged := e.newCheckResult(s, s.snapshot)
	for _, language := range languages {
		if len(s.files.ByLanguage[language]) == 0 {
			continue
		}
		results, err := e.runOnPlatforms(ctx, s, language, s.snapshot, func(result *platformResult) error {
			return e.inspectPlatform(ctx, s, result, request, isRule)
		})
		if err != nil {
			return nil, err
		}
		merged.addPlatforms(results)
		if request.OnIgnoredFile != nil {
			for _, path := range results.listIgnoredFiles() {
				request.OnIgnoredFile(path)
			}
		}
	}
	merged.finish()
	if len(merged.failures) > 0 {
		return nil, errors.New(merged.failures[0])
	}
	return merged.buildReport(nil), nil
}

func (e *Engine) inspectPlatform(ctx context.Context, s *session, result *platformResult, request InspectRequest, isRule bool) error {
	for _, loadError := range result.planned.LoadErrors {
		if request.OnLoadError == nil {
			return errors.New(loadError.Message)
		}
		request.OnLoadError(loadError)
	}
	selectTargets := request.SelectTargets
	if selectTargets == nil {
		selectTargets = listReported
	}
	job := e.newJob(s, result)
	job.Requested = selectTargets(result.planned.Targets)
	job.Inspector = &analyze.Inspector{Analyzer: request.Analyzer, Inputs: request.Inputs, IsRule: isRule}
	unitResults, err := analyze.Run(ctx, job)
	if err != nil {
		return err
	}
	result.addUnits(job, unitResults)
	return nil
}
