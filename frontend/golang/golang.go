// Package golang is the frontend for Go.
//
// Its work is done in three steps. Package graph finds the packages, with the
// go command's help. Package check parses and type-checks them from source, so
// nothing is compiled and code that does not compile is still understood.
// Package lower turns each into the IR, and its type errors into faults.
//
// cgo is never run, so C types are unknown and errors that involve them are dropped.
package golang

import (
	"context"
	"slices"
	"sync"

	"github.com/surelint/surelint/frontend/golang/internal/check"
	"github.com/surelint/surelint/frontend/golang/internal/graph"
	"github.com/surelint/surelint/frontend/golang/internal/project"
	"github.com/surelint/surelint/frontend/ir"
	"github.com/surelint/surelint/internal/plan"
)

// New returns a frontend with nothing loaded.
func New() plan.Frontend { return &frontend{checker: check.New()} }

type frontend struct {
	loader  graph.Loader
	checker *check.Checker
}

// Plan makes each package a target that supplies facts, and each requested one
// a second, reported target that nothing imports.
func (f *frontend) Plan(ctx context.Context, request plan.Request) (*plan.Plan, error) {
	var checkerReady sync.WaitGroup
	checkerReady.Go(func() { f.checker.Begin(request) })
	packageGraph, err := f.loader.Load(ctx, request)
	checkerReady.Wait()
	if err != nil {
		return nil, err
	}
	planned := &plan.Plan{IgnoredFiles: packageGraph.IgnoredFiles, ReplacedFiles: packageGraph.ReplacedFiles, LoadErrors: packageGraph.LoadErrors}
	for _, build := range packageGraph.Builds {
		packages, getProjectIndex := f.checker.Packages(build, request), newProjectIndex(build, request)
		targets := make(map[*graph.Package]*plan.Target, len(build.Packages))
		for _, pkg := range build.Packages {
			target := &plan.Target{Path: pkg.Path, Language: ir.Go, Files: pkg.Files, IgnoredFiles: pkg.IgnoredFiles, InProject: pkg.InProject, Loader: loader{packages[pkg], getProjectIndex}}
			for _, edge := range pkg.Imports {
				if edge.Package != nil {
					target.Imports = append(target.Imports, targets[edge.Package])
				}
			}
			targets[pkg], planned.Targets = target, append(planned.Targets, target)
		}
		for _, pkg := range build.Requested {
			reported := new(*targets[pkg])
			reported.Reported, planned.Targets = true, append(planned.Targets, reported)
		}
		linkFactSources(planned.Targets[len(planned.Targets)-len(build.Packages)-len(build.Requested):])
	}
	return planned, nil
}

// linkFactSources sets the FactSource of each variant of a package in one build:
// the reported variant if it has all of its files, and otherwise the first with the same files.
func linkFactSources(targets []*plan.Target) {
	reported, first := map[string]*plan.Target{}, map[string]*plan.Target{}
	for _, target := range targets {
		if target.Reported {
			reported[target.Path] = target
		}
	}
	for _, target := range targets {
		if target.Reported {
			continue
		}
		superset, earlier := reported[target.Path], first[target.Path]
		switch {
		case earlier != nil && slices.Equal(earlier.Files, target.Files):
			target.FactSource = earlier
		case superset != nil && slices.Equal(superset.Files[:min(len(superset.Files), len(target.Files))], target.Files):
			target.FactSource = superset
		}
		if earlier == nil {
			first[target.Path] = target
		}
	}
}

var traits = plan.Traits{RejectsUnused: true, IsEnforced: func(_, _ string) bool { return true }}

func (*frontend) Traits() *plan.Traits { return &traits }

func (f *frontend) Flush() {
	f.loader.Flush()
	f.checker.Flush()
}

// loader implements [plan.PartialLoader].
type loader struct {
	*check.Package
	getProjectIndex func() *projectIndex
}

func (l loader) Load(ctx context.Context, mode plan.LoadMode) (*plan.Loaded, error) {
	if ctx.Err() != nil {
		return nil, ctx.Err()
	}
	loaded, err := l.Package.Load(mode, func(unit *ir.Unit) ir.Project {
		projects := l.getProjectIndex()
		return projects.index.For(unit, projects.packages[l.Package.Package])
	})
	if err == nil {
		loaded.Go.ResolvePosition = l.ResolvePosition
	}
	return loaded, err
}

func (l loader) LoadMarked(ctx context.Context, marker string, mode plan.LoadMode) (*plan.Loaded, error) {
	marked, err := l.FindMarkedFiles(marker)
	if err != nil || len(marked) == 0 {
		return nil, err
	}
	if mode == plan.LoadDeclarations {
		return l.LoadCommentedDeclarations(marked)
	}
	return l.Load(ctx, mode)
}

// projectIndex is a build's packages as package project represents them.
type projectIndex struct {
	index    *project.Index
	packages map[*graph.Package]*project.Package
}

func newProjectIndex(build *graph.Build, request plan.Request) func() *projectIndex {
	return sync.OnceValue(func() *projectIndex {
		packages := make(map[*graph.Package]*project.Package, len(build.Packages))
		for _, pkg := range build.Packages {
			imports := make(map[string]*project.Package, len(pkg.Imports))
			for _, edge := range pkg.Imports {
				if edge.Package != nil {
					imports[edge.Path] = packages[edge.Package]
				}
			}
			packages[pkg] = &project.Package{Path: pkg.Path, Files: pkg.Files, IgnoredFiles: pkg.IgnoredFiles, Imports: imports, Standard: pkg.Standard}
		}
		return &projectIndex{project.New(project.Build{Modules: build.Modules, Read: request.Snapshot.Read, List: build.List}), packages}
	})
}
