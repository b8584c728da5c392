package glyph

import (
	"slices"
	"strings"
	"sync"

	"github.com/surelint/surelint/frontend/glyph/internal/check"
	"github.com/surelint/surelint/frontend/glyph/internal/layout"
	"github.com/surelint/surelint/frontend/glyph/internal/stdlib"
	"github.com/surelint/surelint/frontend/glyph/internal/syntax"
	"github.com/surelint/surelint/frontend/glyph/release"
	"github.com/surelint/surelint/frontend/ir"
	"github.com/surelint/surelint/internal/source"
)

// project answers, for one plan, the queries that concern modules other than a
// module's imports.
type project struct {
	*layout.Project
	snapshot *source.Snapshot
	manifest *layout.Manifest

	mutex    sync.Mutex
	catalogs map[release.Range]catalog
}

// catalog indexes the importable modules and their exports.
type catalog struct {
	// exporters maps a name to the modules that export it, and namespaces maps
	// the last segment of a path to the modules that have it.
	exporters, namespaces map[string][]string
	// aliases maps each name that a module is imported under with `as` to such modules.
	aliases map[string][]string
	// functions holds the project's functions, by module and name.
	functions map[[2]string]bool
	complete  bool
}

func newProject(located *layout.Project, snapshot *source.Snapshot) *project {
	return &project{Project: located, snapshot: snapshot, manifest: located.Manifest(), catalogs: map[release.Range]catalog{}}
}

// getCatalog returns the modules that an importer with those releases sees.
func (p *project) getCatalog(releases release.Range) catalog {
	p.mutex.Lock()
	defer p.mutex.Unlock()
	if _, found := p.catalogs[releases]; !found {
		p.catalogs[releases] = p.listExports(releases)
	}
	return p.catalogs[releases]
}

// loadVerifiedLibrary returns the newest library that is known.
func loadVerifiedLibrary() *check.Library {
	return check.LoadLibrary(release.NewRange(release.Verified))
}

func (p *project) listExports(releases release.Range) catalog {
	c := catalog{exporters: map[string][]string{}, namespaces: map[string][]string{}, aliases: map[string][]string{}, functions: map[[2]string]bool{}}
	add := func(path string, exports []string) {
		last := path[strings.LastIndexByte(path, '/')+1:]
		c.namespaces[last] = append(c.namespaces[last], path)
		for _, name := range exports {
			c.exporters[name] = append(c.exporters[name], path)
		}
	}
	// Exports that only later releases have are listed too, and offered as guesses.
	library := check.LoadLibrary(releases)
	for _, path := range stdlib.Paths() {
		var exports []string
		if m := library.Lookup(path); m != nil {
			exports = slices.Clone(m.Exports())
		}
		if m := loadVerifiedLibrary().Lookup(path); m != nil {
			exports = append(exports, m.Exports()...)
		}
		add(path, slices.Compact(slices.Sorted(slices.Values(exports))))
	}
	var paths []string
	paths, c.complete = p.Paths()
	for _, path := range paths {
		parse := parseFile(p.snapshot, p.File(path), syntax.Declarations, releases)
		if root := parse.tree.Root; root != nil {
			add(path, check.ListExports(root, library))
			for declaration := range root.Children(ir.Decl) {
				if declaration.Kind == ir.Func {
					c.functions[[2]string{path, declaration.Name}] = true
				} else if name := declaration.Child(ir.Target); declaration.Kind == ir.Import && name.Has(ir.Namespace) && name.Has(ir.Renamed) {
					c.aliases[name.Name] = append(c.aliases[name.Name], declaration.Name)
				}
			}
		}
		c.complete = c.complete && parse.tree.Root != nil && !parse.tree.Root.Has(ir.Garbled)
		parse.release()
	}
	return c
}

// projectView implements [ir.Project] for one module.
type projectView struct{ importer *module }

// Providers implements [ir.Project].
func (v projectView) Providers(name string, members []string) ([]ir.Provider, bool) {
	c, library := v.importer.project.getCatalog(v.importer.releases), check.LoadLibrary(v.importer.releases)
	var providers []ir.Provider
	for _, path := range c.namespaces[name] {
		lacks := func(member string) bool { return !slices.Contains(c.exporters[member], path) }
		if path != v.importer.Path && len(members) > 0 && !slices.ContainsFunc(members, lacks) {
			providers = append(providers, ir.Provider{Path: path, Namespace: true, NewerRelease: findNewerRelease(library, path, members...)})
		}
	}
	for _, path := range slices.Compact(slices.Sorted(slices.Values(c.aliases[name]))) {
		lacks := func(member string) bool { return !c.mayExport(path, member) }
		if path != v.importer.Path && len(members) > 0 && !slices.Contains(c.namespaces[name], path) && !slices.ContainsFunc(members, lacks) {
			providers = append(providers, ir.Provider{Path: path, Namespace: true, Alias: true, NewerRelease: findNewerRelease(library, path, members...)})
		}
	}
	for _, path := range c.exporters[name] {
		standard := loadVerifiedLibrary().Lookup(path)
		if path != v.importer.Path && (standard == nil || len(members) == 0 || standard.HasMembers(name, members)) {
			mayBeVariable := syntax.IsBindingName(name) && (standard != nil || c.functions[[2]string{path, name}])
			providers = append(providers, ir.Provider{Path: path, MayBeVariableName: mayBeVariable, NewerRelease: findNewerRelease(library, path, name)})
		}
	}
	// A provider that the project's release lacks does not compete with one that it has.
	isNewer := func(provider ir.Provider) bool { return provider.NewerRelease != "" }
	if available := slices.DeleteFunc(slices.Clone(providers), isNewer); len(available) > 0 {
		providers = available
	}
	return providers, c.complete
}

// findNewerRelease returns the [ir.Provider.NewerRelease] of the names in the module at path.
func findNewerRelease(library *check.Library, path string, names ...string) string {
	if since := library.FindNewerRelease(path, names...); since != "" {
		return "Glyph " + since
	}
	return ""
}

// MayExport implements [ir.Project].
func (v projectView) MayExport(spec *ir.Node, name string) bool {
	return v.importer.project.getCatalog(v.importer.releases).mayExport(spec.Name, name) || v.importer.releases.IsOpen() && strings.HasPrefix(spec.Name, "std/")
}

// mayExport reports whether the module at path may export name. That is always
// true of a module that is not analyzed, such as an npm package.
func (c catalog) mayExport(path, name string) bool {
	lastSegment := path[strings.LastIndexByte(path, '/')+1:]
	return slices.Contains(c.exporters[name], path) || !slices.Contains(c.namespaces[lastSegment], path)
}

// LinkedOnlyBy implements [ir.Project]. Loading a JavaScript module may have side effects.
func (v projectView) LinkedOnlyBy(spec *ir.Node) string {
	if spec.Symbol.Has(ir.InProject) || strings.HasPrefix(spec.Name, "std/") {
		return ""
	}
	return spec.Name
}

// MayDeclareInOtherBuild implements [ir.Project]. Glyph has no build tags.
func (projectView) MayDeclareInOtherBuild(string) bool { return false }

// LeftOutMentions implements [ir.Project]. Glyph has no build tags.
func (projectView) LeftOutMentions(_, _ string) bool { return false }
