package mcp

import (
	"cmp"
	"context"
	"fmt"

	"github.com/surelint/surelint/driver"
	"github.com/surelint/surelint/driver/cli/internal/report"
	"github.com/surelint/surelint/driver/cli/internal/since"
	"github.com/surelint/surelint/driver/diagnostic"
)

// A group lists at most sitesPerLimit times the request's limit of sites.
const sitesPerLimit = 10

type checkInput struct {
	scopeInput
	limitInput
	Since  string `json:"since,omitempty" jsonschema:"a git revision; report only what is new since its merge base with HEAD"`
	Format string `json:"format,omitempty" jsonschema:"grouped (the default) for one entry per cause, or json for every diagnostic in full"`
}

type groupedOutput struct {
	Groups  []report.Group `json:"groups"`
	Summary driver.Summary `json:"summary"`
	truncation
}

type diagnosticsOutput struct {
	Diagnostics []diagnostic.Diagnostic `json:"diagnostics"`
	Summary     driver.Summary          `json:"summary"`
	truncation
}

func (*groupedOutput) isCompact() bool     { return true }
func (*diagnosticsOutput) isCompact() bool { return false }

func (s *server) check(ctx context.Context, input checkInput) (compactOutput, error) {
	if input.Format != "" && input.Format != "grouped" && input.Format != "json" {
		return nil, fmt.Errorf("unknown format %q; expected grouped or json", input.Format)
	}
	checked, err := s.runCheck(ctx, input)
	if err != nil {
		return nil, err
	}
	if err := report.JoinFailures(checked); err != nil {
		return nil, err
	}
	if input.Format == "json" {
		shown := report.TruncateBySeverity(checked.Diagnostics, input.getLimit())
		return &diagnosticsOutput{shown, checked.Summary, describeTruncation(len(checked.Diagnostics)-len(shown), "diagnostics")}, nil
	}
	if err := s.newQueryScope(input.scopeInput).LocateIncompleteTypes(ctx, checked.Diagnostics); err != nil {
		return nil, err
	}
	return newGroupedOutput(checked, input.getLimit()), nil
}

func (s *server) runCheck(ctx context.Context, input checkInput) (*driver.Report, error) {
	if input.Since == "" {
		return s.engine.Check(ctx, input.toRequest())
	}
	return since.Check(ctx, s.options, input.toRequest(), input.Since)
}

func newGroupedOutput(checked *driver.Report, limit int) *groupedOutput {
	groups := report.NewGroups(checked.Diagnostics)
	shown := report.TruncateGroups(groups, limit)
	omittedSites := 0
	for i, group := range shown {
		shown[i].Sites = report.Truncate(group.Sites, sitesPerLimit*limit)
		omittedSites += len(group.Sites) - len(shown[i].Sites)
	}
	truncated := cmp.Or(describeTruncation(len(groups)-len(shown), "groups"), describeTruncation(omittedSites, "sites"))
	return &groupedOutput{shown, checked.Summary, truncated}
}
