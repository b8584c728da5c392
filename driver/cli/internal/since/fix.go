package since

import (
	"context"
	"maps"
	"slices"

	"github.com/surelint/surelint/driver"
	"github.com/surelint/surelint/driver/diagnostic"
)

// Fix is [driver.Engine.Fix] for the findings that [Check] reports. The result's
// After includes S0201, as a check afterwards would.
func Fix(ctx context.Context, options driver.Options, request driver.FixRequest, baseRevision string) (*driver.FixResult, error) {
	before, err := compare(ctx, options, request.Request, baseRevision)
	if err != nil {
		return nil, err
	}
	if len(before.report.Failures) > 0 {
		// The old findings are unknown, so nothing may be fixed.
		return &driver.FixResult{Applied: []driver.FixStatus{}, Declined: []driver.FixStatus{}, After: before.report}, nil
	}
	request.Skip = before.oldDiagnostics
	result, err := before.engine.Fix(ctx, request)
	if err != nil {
		return nil, err
	}
	after := before
	if len(result.Changes) > 0 && slices.ContainsFunc(before.report.Diagnostics, isRegression) {
		// The fixes may have moved them.
		fixed := driver.Request{Paths: request.Paths, Overlay: map[string]string{}}
		maps.Copy(fixed.Overlay, request.Overlay)
		for _, change := range result.Changes {
			fixed.Overlay[change.Path] = change.After
		}
		after, err = compare(ctx, options, fixed, baseRevision)
		if err != nil {
			return nil, err
		}
	}
	for _, d := range after.report.Diagnostics {
		if isRegression(d) {
			result.After.Diagnostics = append(result.After.Diagnostics, d)
			result.AddDeclined(&d)
		}
	}
	sortDiagnostics(result.After)
	return result, nil
}

func isRegression(d diagnostic.Diagnostic) bool { return d.Code == getRegressionCode() }
