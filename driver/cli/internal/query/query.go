// Package query looks up a project's symbols and their uses, in either
// language.
//
// A query inspects the module that declares the entity, and then only the units
// that import it transitively. There is no persistent index, so a result is
// never stale, but each query type-checks those units again.
package query

import (
	"cmp"
	"context"
	"maps"
	"slices"
	"strings"
	"sync"

	"golang.org/x/tools/go/analysis"

	"github.com/surelint/surelint/analyzers/rule"
	"github.com/surelint/surelint/driver"
	"github.com/surelint/surelint/driver/cli/internal/importers"
	"github.com/surelint/surelint/driver/diagnostic"
	"github.com/surelint/surelint/frontend/ir"
	"github.com/surelint/surelint/internal/plan"
	"github.com/surelint/surelint/internal/source"
)

// Scope is the set of files that a query searches.
type Scope struct {
	Engine *driver.Engine
	driver.Request
}

// Location is a span of a file, counted as in a diagnostic.
type Location struct {
	File    string `json:"file"`
	Line    int    `json:"line"`
	Col     int    `json:"col"`
	EndLine int    `json:"end_line"`
	EndCol  int    `json:"end_col"`
}

// Occurrence is a location and its enclosing declaration.
type Occurrence struct {
	Location
	Entity diagnostic.Text `json:"entity"`
}

func (l Location) compare(other Location) int {
	return cmp.Or(strings.Compare(l.File, other.File), l.Line-other.Line, l.Col-other.Col)
}

// unitContext gives access to one unit being inspected.
type unitContext struct {
	*rule.Pass
	engine    *driver.Engine
	positions map[*ir.File]*source.Positions
}

func (v *unitContext) locate(span ir.Span) Location {
	file := v.FileAt(span.Start)
	if v.positions[file] == nil {
		v.positions[file] = source.NewPositions(file.Source)
	}
	location := Location{File: v.engine.Relative(file.Path)}
	location.Line, location.Col = v.positions[file].At(int(span.Start - file.Base))
	location.EndLine, location.EndCol = v.positions[file].At(int(span.End - file.Base))
	return location
}

func (v *unitContext) newOccurrence(span ir.Span) Occurrence {
	return Occurrence{v.locate(span), diagnostic.Text(v.Entity(span).Address())}
}

// walk visits every node of the unit.
func (v *unitContext) walk(visit func(*ir.Node)) {
	for _, file := range v.Files {
		file.Root.Walk(func(n *ir.Node) bool {
			visit(n)
			return true
		})
	}
}

// targetSelector selects the targets that are relevant to a query.
type targetSelector func([]*plan.Target) []*plan.Target

// Completeness lists the files that a query could not search.
type Completeness struct {
	// Unchecked lists the files that may contain more results: they failed to
	// load or parse, or they mention the name and no platform builds them.
	Unchecked []string `json:"unchecked"`

	// ignoredFiles are the absolute paths of the files that no platform builds.
	ignoredFiles []string
}

// collect calls find on each selected unit and concatenates the results in a
// deterministic order.
func collect[T any](ctx context.Context, s Scope, selectTargets targetSelector, find func(*unitContext) []T, requires ...*analysis.Analyzer) ([]T, Completeness, error) {
	var mu sync.Mutex
	byUnit, unchecked := map[string][]T{}, []string{}
	addUnchecked := func(loadError plan.LoadError) {
		mu.Lock()
		defer mu.Unlock()
		unchecked = append(unchecked, s.Engine.Relative(loadError.Path))
	}
	inspector := rule.NewShared("query", rule.Needs{Requires: requires}, func(pass *rule.Pass) bool {
		found := find(&unitContext{pass, s.Engine, map[*ir.File]*source.Positions{}})
		var key strings.Builder
		for _, file := range pass.Files {
			key.WriteString(file.Path + "\x00")
			if file.Unreadable != nil {
				addUnchecked(plan.LoadError{Path: file.Path})
			}
		}
		for _, fault := range pass.Faults {
			if fault.Kind.Class == ir.Syntax || fault.Kind == ir.Unloadable {
				addUnchecked(plan.LoadError{Path: pass.FileAt(fault.Span.Start).Path})
			}
		}
		mu.Lock()
		defer mu.Unlock()
		byUnit[key.String()] = append(byUnit[key.String()], found...)
		return true
	})
	var ignoredFiles []string
	err := s.Engine.Inspect(ctx, driver.InspectRequest{
		Request: s.Request, Analyzer: inspector.Analyzer, SelectTargets: selectTargets, OnLoadError: addUnchecked,
		OnIgnoredFile: func(path string) { ignoredFiles = append(ignoredFiles, path) },
	})
	all := []T{}
	for _, unit := range slices.Sorted(maps.Keys(byUnit)) {
		all = append(all, byUnit[unit]...)
	}
	slices.Sort(unchecked)
	return all, Completeness{slices.Compact(unchecked), ignoredFiles}, err
}

// sortByLocation sorts items by location and removes the duplicates that come
// from Go's test variants and platforms.
func sortByLocation[T interface{ location() Location }](items []T) []T {
	slices.SortStableFunc(items, func(a, b T) int { return a.location().compare(b.location()) })
	return slices.CompactFunc(items, func(a, b T) bool { return a.location() == b.location() })
}

func (l Location) location() Location { return l }

// filterTargets returns a selector for the targets that satisfy keep.
func filterTargets(keep func(*plan.Target) bool) targetSelector {
	return func(targets []*plan.Target) []*plan.Target {
		return slices.DeleteFunc(slices.Clone(targets), func(t *plan.Target) bool { return !keep(t) })
	}
}

// selectDependents returns a selector for the requested units that declare or
// transitively import e. It follows import edges, so a same-named module of
// another project is excluded.
func selectDependents(e *entity) targetSelector {
	return func(targets []*plan.Target) []*plan.Target {
		return importers.FindTransitive(targets, func(t *plan.Target) bool {
			return t.Language == e.language && (e.file == "" || slices.ContainsFunc(t.Files, e.isDeclaredIn))
		})
	}
}
