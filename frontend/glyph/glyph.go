// Package glyph is the frontend for Glyph.
//
// Planning only scans files for their imports (package layout). Loading parses
// one module (package syntax) and checks it (package check) against the exports
// of its imports. Exports come from the module's own load, or else from a parse
// that skips function bodies. They hold no nodes, so a tree is recycled as soon
// as its rules have run. The modules of an import cycle are declared as one
// group.
//
// A group's exports are reused by the next plan only if its text and the
// exports that it imports are identical, so two versions of a type are never
// compared. The cost is that after an edit to a function body, the module's
// importers are declared again when they are next needed.
package glyph

import (
	"context"

	"github.com/surelint/surelint/frontend/glyph/internal/layout"
	"github.com/surelint/surelint/frontend/glyph/release"
	"github.com/surelint/surelint/frontend/ir"
	"github.com/surelint/surelint/internal/plan"
	"github.com/surelint/surelint/internal/source"
)

// New returns a frontend with nothing loaded.
func New() plan.Frontend { return &frontend{fileCaches: map[string]*fileCache{}} }

type frontend struct {
	// fileCaches is keyed by file path.
	fileCaches map[string]*fileCache
}

// Format implements [plan.Frontend]. It returns the text unchanged, since there
// is no Glyph formatter here.
func (*frontend) Format(_, after string) string { return after }

// Flush implements [plan.Frontend]. Nothing is stored on disk, since declaring
// a module is cheaper than deserializing it.
func (*frontend) Flush() {}

// Plan implements [plan.Frontend].
func (f *frontend) Plan(ctx context.Context, request plan.Request) (*plan.Plan, error) {
	found := layout.Find(ctx, request)
	if err := ctx.Err(); err != nil {
		return nil, err
	}
	shared := &planState{snapshot: request.Snapshot, modules: make(map[*layout.Module]*module, len(found))}
	projects, reported := map[*layout.Project]*project{}, map[*layout.Manifest]bool{}
	modules := make([]*module, len(found))
	for i, located := range found {
		if projects[located.Project] == nil {
			projects[located.Project] = newProject(located.Project, request.Snapshot)
		}
		m := &module{Module: located, state: shared, project: projects[located.Project], cache: f.getFileCache(located, request.Snapshot)}
		m.releases = release.NewRange(m.Version)
		m.target = plan.Target{
			Path: located.Path, Language: ir.Glyph, Files: []string{located.File}, Reported: located.Requested, InProject: true, Loader: m,
		}
		if manifest := m.project.manifest; manifest != nil && len(manifest.Faults) > 0 && !reported[manifest] {
			m.badManifest, reported[manifest] = manifest, true
		}
		modules[i], shared.modules[located] = m, m
	}
	for _, m := range modules {
		for _, imported := range m.Imports {
			if other := shared.modules[imported.Module]; other != nil {
				m.imports, m.target.Imports = append(m.imports, other), append(m.target.Imports, &other.target)
			}
		}
	}
	result := &plan.Plan{Targets: make([]*plan.Target, 0, len(modules)), LoadErrors: layout.ListManifestErrors(found), Notes: describeOpenVersions(modules)}
	for _, g := range groupModules(modules) {
		g.reuseExports()
		for _, m := range g.members {
			result.Targets = append(result.Targets, &m.target)
		}
	}
	return result, nil
}

// getFileCache returns the results of earlier plans for m, or an empty cache
// if its text or version has changed.
func (f *frontend) getFileCache(m *layout.Module, snapshot *source.Snapshot) *fileCache {
	digest := snapshot.Digest(m.File)
	if cache := f.fileCaches[m.File]; cache == nil || cache.digest != digest || cache.version != m.Version {
		f.fileCaches[m.File] = &fileCache{digest: digest, version: m.Version}
	}
	return f.fileCaches[m.File]
}
