package layout

import (
	"cmp"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"github.com/surelint/surelint/frontend/glyph/internal/editdistance"
	"github.com/surelint/surelint/frontend/glyph/internal/stdlib"
	"github.com/surelint/surelint/frontend/ir"
	"github.com/surelint/surelint/internal/plan"
	"github.com/surelint/surelint/internal/source"
)

// Project is a set of modules that can import each other.
type Project struct {
	// Root is the directory that import paths are relative to.
	Root string

	finder    *finder
	directory *directory
	marker    *Manifest
	// version is the release of Glyph that the project pins, if any.
	version      string
	versionError *plan.LoadError
	// unresolvedImports caches the results of classifyUnresolved.
	unresolvedImports map[string]Import

	listing  func() listing
	imported func() map[string]bool
	ambient  func() []string
}

// listing holds the sorted import paths of the files below a project's root:
// its own, and those of nested projects.
type listing struct {
	own, nested []string
	complete    bool
}

func (f *finder) getProject(root string, marker *Manifest) *Project {
	if known := f.projects[root]; known != nil {
		return known
	}
	p := &Project{Root: root, finder: f, directory: f.getDirectory(root), marker: marker, unresolvedImports: map[string]Import{}}
	p.version, p.versionError = f.findVersion(p.directory)
	p.listing, p.imported, p.ambient = sync.OnceValue(p.listModules), sync.OnceValue(p.scanImports), sync.OnceValue(p.readAmbientModules)
	f.projects[root] = p
	return p
}

// Manifest is the package.json that marks the project, or nil.
func (p *Project) Manifest() *Manifest { return cmp.Or(p.directory.marker, p.marker) }

// Bans returns the imports that are banned in the module at path.
func (p *Project) Bans(path string) []ir.Ban {
	if p.marker == nil {
		return nil
	}
	var bans []ir.Ban
	for _, ban := range p.marker.bans {
		covers := func(allowed string) bool {
			allowed = strings.TrimSuffix(strings.TrimSuffix(allowed, extension), "/")
			return path == allowed || strings.HasPrefix(path, allowed+"/")
		}
		if path != ban.Use && !slices.ContainsFunc(ban.allowIn, covers) {
			bans = append(bans, ban.Ban)
		}
	}
	return bans
}

// Paths returns the sorted paths of all modules in the project, including those
// that were not requested.
func (p *Project) Paths() (paths []string, complete bool) {
	return p.listing().own, p.listing().complete
}

// File returns the file path of the module at path.
func (p *Project) File(path string) string { return importPathToFile(p.Root, path) }

// maxUnmarkedEntries limits the search of a directory that has no project
// marker, which may be a whole home directory.
const maxUnmarkedEntries = 100_000

func (p *Project) listModules() listing {
	request, visited := p.finder.request, 0
	found := source.Find(p.finder.ctx, p.Root, func(string) bool {
		visited++
		return p.marker == nil && visited > maxUnmarkedEntries
	})
	files := slices.Concat(found.Files, p.finder.listRequestedFiles(p.Root), slices.Collect(maps.Keys(request.Snapshot.Overlay())))
	// Modules load in parallel, so this search must not write to the shared
	// directory cache.
	private := &finder{request: request, directories: map[string]*directory{}, parentDirectories: p.finder.directories}
	own := private.getDirectory(p.Root).marker
	l := listing{complete: len(found.Unlisted) == 0 && (p.marker != nil || visited <= maxUnmarkedEntries)}
	slices.Sort(files)
	for _, file := range slices.Compact(files) {
		switch {
		case filepath.Ext(file) != extension || !source.Within(p.Root, file):
		case private.getDirectory(filepath.Dir(file)).marker == own:
			l.own = append(l.own, fileToImportPath(p.Root, file))
		default:
			l.nested = append(l.nested, fileToImportPath(p.Root, file))
		}
	}
	return l
}

func (p *Project) scanImports() map[string]bool {
	imported := map[string]bool{}
	for _, path := range p.listing().own {
		if p.finder.modules[p.File(path)] != nil {
			continue // its imports have been followed
		}
		if text, err := p.finder.request.Snapshot.Read(p.File(path)); err == nil {
			for _, other := range scanOutline(text).imports {
				imported[other] = true
			}
		}
	}
	return imported
}

// classifyUnresolved classifies an import that matches no module of the
// project. It may be an npm package that is not installed yet, so it is
// reported as missing only if nothing declares it and there is evidence of an
// error.
func (p *Project) classifyUnresolved(path string) Import {
	result, known := p.unresolvedImports[path]
	if !known {
		result = Import{Path: path}
		if declared, listed := p.lookupExternal(path); !declared {
			result.Undeclared = true
			result.Detail = cmp.Or(p.describeOtherLocation(path), describeLibraryModule(path))
			result.Missing = listed || result.Detail != "" || p.resemblesProjectModule(path)
		}
		p.unresolvedImports[path] = result
	}
	return result
}

const nodeModules = " assert async_hooks buffer child_process cluster console constants crypto dgram diagnostics_channel dns" +
	" domain events fs http http2 https inspector module net os path perf_hooks process punycode querystring readline repl" +
	" stream string_decoder timers tls trace_events tty url util v8 vm wasi worker_threads zlib "

// lookupExternal reports whether TypeScript can find path, and whether the
// project installs or lists its packages at all.
func (p *Project) lookupExternal(path string) (declared, listed bool) {
	name, rest, _ := strings.Cut(path, "/")
	if name == "extern" || strings.Contains(nodeModules, " "+name+" ") {
		return true, false
	}
	if strings.HasPrefix(name, "@") {
		inScope, _, _ := strings.Cut(rest, "/")
		name += "/" + inScope
	}
	for d := p.directory; d != nil; d = d.parent {
		if d.manifest != nil && (d.manifest.packages[name] || d.manifest.packages["@types/"+name]) {
			return true, false
		}
		listed = listed || d.manifest != nil && d.manifest == p.marker && d.manifest.dependsOnPackages
		if installed := filepath.Join(d.path, "node_modules"); isDirectory(installed) {
			if source.Exists(filepath.Join(installed, name)) || source.Exists(filepath.Join(installed, "@types", name)) {
				return true, false
			}
			listed = listed || d.manifest != nil && (d.inRepository || d.marker == d.manifest)
		}
	}
	return slices.ContainsFunc(p.ambient(), func(pattern string) bool {
		prefix, suffix, hasWildcard := strings.Cut(pattern, "*")
		return pattern == path || hasWildcard && strings.HasPrefix(path, prefix) && strings.HasSuffix(path, suffix)
	}), listed
}

// readAmbientModules lists the modules that the project's .types directory declares.
func (p *Project) readAmbientModules() []string {
	var names []string
	dir := filepath.Join(p.Root, ".types")
	// Unreadable files and directories are skipped.
	_ = fs.WalkDir(os.DirFS(dir), ".", func(file string, _ fs.DirEntry, _ error) error {
		if !strings.HasSuffix(file, ".d.ts") {
			return nil
		}
		text, _ := p.finder.request.Snapshot.Read(filepath.Join(dir, file))
		for _, rest := range strings.Split(text, "declare module ")[1:] {
			if quoted := strings.FieldsFunc(rest, func(r rune) bool { return r == '"' || r == '\'' || r == ' ' }); len(quoted) > 0 {
				names = append(names, quoted[0])
			}
		}
		return nil
	})
	return names
}

// describeOtherLocation returns a hint that says where a module with that path
// exists, or "" if there is none.
func (p *Project) describeOtherLocation(path string) string {
	hasSameSuffix := func(other string) bool { return other == path || strings.HasSuffix(other, "/"+path) }
	l := p.listing()
	if i := slices.IndexFunc(l.own, hasSameSuffix); i >= 0 {
		return fmt.Sprintf("import paths are relative to the project's root, where that module is `%s`", l.own[i])
	}
	const otherProjectFormat = "`%s` belongs to another project, and imports resolve only within their own"
	if i := slices.IndexFunc(l.nested, hasSameSuffix); i >= 0 {
		return fmt.Sprintf(otherProjectFormat, l.nested[i]+extension)
	}
	if p.marker == nil {
		return ""
	}
	projectDir := p.finder.getDirectory(filepath.Dir(p.marker.File))
	if projectDir.parent == nil {
		return ""
	}
	// Search the enclosing project and the sibling projects.
	others := []*Manifest{projectDir.parent.marker}
	for _, entry := range listSubdirectories(projectDir.parent.path) {
		if d := p.finder.getDirectory(entry); d != projectDir && (d.inRepository || source.Within(p.finder.request.Dir, d.path)) {
			others = append(others, d.marker)
		}
	}
	for _, other := range others {
		if other == nil {
			continue
		}
		if file := importPathToFile(p.finder.sourceRoot(other), path); p.finder.exists(file) {
			if relative, err := filepath.Rel(p.Root, file); err == nil {
				return fmt.Sprintf(otherProjectFormat, filepath.ToSlash(relative))
			}
		}
	}
	return ""
}

// describeLibraryModule returns a hint if path names a standard library module
// without its `std/` prefix, or "".
func describeLibraryModule(path string) string {
	if libraryPath := "std/" + strings.TrimPrefix(path, "std"); slices.Contains(stdlib.Paths(), libraryPath) {
		return fmt.Sprintf("the standard library module is `%s`", libraryPath)
	}
	return ""
}

// listSubdirectories returns the directories in dir, or nil if it has too many
// entries.
func listSubdirectories(dir string) []string {
	const maxEntries = 200
	entries, err := os.ReadDir(dir)
	if err != nil || len(entries) > maxEntries {
		return nil
	}
	var dirs []string
	for _, entry := range entries {
		if entry.IsDir() {
			dirs = append(dirs, filepath.Join(dir, entry.Name()))
		}
	}
	return dirs
}

// resemblesProjectModule reports whether path is a likely typo of one of the
// project's modules, or is in a directory that contains some.
func (p *Project) resemblesProjectModule(path string) bool {
	dir := path[:strings.LastIndexByte(path, '/')+1]
	return slices.ContainsFunc(p.listing().own, func(other string) bool {
		return len(path) > 4 && editdistance.IsLikelyTypo(path, other) || dir != "" && strings.HasPrefix(other, dir) && p.marker != nil
	})
}
