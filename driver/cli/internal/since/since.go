// Package since reports the findings that a change introduces, and the checks that it removes.
//
// The merge base is written to a temporary directory from git's objects, and
// checked by a second engine with the current rules.toml files. Package baseline
// then matches the findings, so a finding that a change causes in an unmodified
// file is new like any other. The cost is a second check, in which only
// dependencies are cached. Files that git ignores are read from the work tree.
package since

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"golang.org/x/tools/go/analysis"

	"github.com/surelint/surelint/analyzers/regression"
	"github.com/surelint/surelint/driver"
	"github.com/surelint/surelint/driver/cli/internal/report"
	"github.com/surelint/surelint/driver/cli/internal/roots"
	"github.com/surelint/surelint/driver/diagnostic"
	"github.com/surelint/surelint/internal/source"
)

// Check is [driver.Engine.Check] without the findings that exist at the merge
// base of HEAD and baseRevision, and with S0201.
func Check(ctx context.Context, options driver.Options, request driver.Request, baseRevision string) (*driver.Report, error) {
	result, err := compare(ctx, options, request, baseRevision)
	if err != nil {
		return nil, err
	}
	return result.report, nil
}

// comparisonResult is the head's report, with the old findings removed from it.
type comparisonResult struct {
	engine         *driver.Engine
	report         *driver.Report
	oldDiagnostics []diagnostic.Diagnostic
}

func compare(ctx context.Context, options driver.Options, request driver.Request, baseRevision string) (_ *comparisonResult, err error) {
	if !slices.Contains(options.Analyzers, regression.Weakened) {
		options.Analyzers = append(slices.Clip(options.Analyzers), regression.Weakened)
	}
	engine, err := driver.New(options)
	if err != nil {
		return nil, err
	}
	requested := roots.Resolve(engine.Dir(), request.Paths)
	repo, err := openRepository(ctx, requested[0])
	if err != nil {
		return nil, err
	}
	if i := slices.IndexFunc(requested, func(root string) bool { return !source.Within(repo.root, root) }); i >= 0 {
		return nil, fmt.Errorf("--since compares one repository, and %s is outside %s", requested[i], repo.root)
	}
	commit, err := repo.findMergeBase(ctx, baseRevision)
	if err != nil {
		return nil, err
	}
	head := &revision{Engine: engine, root: repo.root, request: request}
	head.report, err = engine.Check(ctx, request)
	if err != nil || len(head.report.Failures) > 0 {
		return &comparisonResult{engine: engine, report: head.report}, err
	}

	baseCheckout, err := repo.checkOut(ctx, commit)
	if err != nil {
		return nil, err
	}
	defer func() { err = errors.Join(err, baseCheckout.remove()) }()
	if err := baseCheckout.relinkModules(repo.root); err != nil {
		return nil, err
	}
	c := &comparison{options: options, head: head, checkout: baseCheckout}
	c.base, err = c.newBaseRevision(requested)
	if err != nil {
		return nil, err
	}
	return c.run(ctx)
}

// comparison is the state of one call of compare.
type comparison struct {
	options    driver.Options
	head, base *revision
	checkout   *checkout
}

// run checks the base, and reduces the head's report to what is new.
func (c *comparison) run(ctx context.Context) (*comparisonResult, error) {
	warnings, err := c.adoptSettings()
	if err != nil {
		return nil, err
	}
	changed := newChanges(c.head, c.base)
	c.head.index, err = buildIndex(ctx, c.head, changed)
	if err != nil {
		return nil, err
	}
	baseErr := c.checkBase(ctx, changed)
	if ctx.Err() != nil {
		return nil, ctx.Err()
	}
	if missing := c.checkout.missingFiles; len(missing) > 0 {
		baseErr = fmt.Errorf("git lacks %s of it, such as %s; %s", report.Pluralize(len(missing), "file", "files"), missing[0], describeFetchCommand(c.checkout.commit))
	}
	if baseErr != nil {
		cause := strings.ReplaceAll(baseErr.Error(), c.base.root, c.head.root)
		warnings = append(warnings, c.newWarning(".", "the merge base could not be fully checked, so old findings may be reported as new and a removed check may be missed: "+cause))
	}
	regressions, err := c.checkRegressions(ctx, changed)
	if err != nil {
		return nil, err
	}

	head, base := c.head.report, c.base.report
	// Baselined findings are matched too, or a copy of one would match its original in the base.
	isNew := c.markNew(slices.Concat(head.Baselined, head.Diagnostics), base.Diagnostics)
	newlyHidden, _ := partition(head.Baselined, isNew)
	added, old := partition(head.Diagnostics, isNew[len(head.Baselined):])
	newlySuppressed, _ := partition(head.Suppressed, c.markNew(head.Suppressed, base.Suppressed))
	head.Suppressed = slices.Concat(newlySuppressed, regressions.Suppressed)
	optOuts, err := c.filterEnabled(slices.Concat(c.listNewOptOuts(), c.reportBaselineGrowth(newlyHidden)))
	if err != nil {
		return nil, err
	}
	head.Diagnostics = append([]diagnostic.Diagnostic{}, slices.Concat(added, regressions.Diagnostics, warnings, optOuts)...)
	sortDiagnostics(head)
	return &comparisonResult{c.head.Engine, head, old}, nil
}

// sortDiagnostics restores a report's order and totals after diagnostics were added.
func sortDiagnostics(checked *driver.Report) {
	slices.SortStableFunc(checked.Diagnostics, func(a, b diagnostic.Diagnostic) int {
		return cmp.Or(strings.Compare(a.File, b.File), a.Line-b.Line, a.Col-b.Col, strings.Compare(a.Code, b.Code))
	})
	checked.Summary.CountDiagnostics(checked.Diagnostics)
}

// checkBase indexes the base, and checks it if the head has any finding to match.
func (c *comparison) checkBase(ctx context.Context, changed *changes) error {
	index, err := buildIndex(ctx, c.base, changed)
	if errors.Is(err, driver.ErrNoSource) {
		return nil
	}
	if err != nil {
		return err
	}
	c.base.index = index
	if len(c.head.report.Diagnostics)+len(c.head.report.Suppressed)+len(c.head.report.Baselined) > 0 {
		checked, err := c.base.Check(ctx, c.base.request)
		if err == nil {
			c.base.report = checked
		} else if !errors.Is(err, driver.ErrNoSource) {
			return err
		}
	}
	if index.loadError != "" && c.head.index.loadError == "" {
		return errors.New(index.loadError)
	}
	return nil
}

// checkRegressions runs S0201 on the head, with the base's statuses as its input.
func (c *comparison) checkRegressions(ctx context.Context, changed *changes) (*driver.Report, error) {
	statuses := c.findBaseStatuses()
	if len(statuses) == 0 {
		return &driver.Report{}, nil
	}
	request := changed.newInspectRequest(c.head, regression.Weakened)
	request.Inputs = map[*analysis.Analyzer]any{regression.BaseRevision.Analyzer: &statuses}
	return c.head.CheckRule(ctx, request)
}
