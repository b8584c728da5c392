// Package layout determines the project of each Glyph file and resolves its
// imports.
//
// A package.json with a "glyph" key marks a project, and the nearest one
// applies. Without one, import paths are relative to the directory that the
// user named, unless a `module a/b` line or the imports that resolve indicate
// another root. A file therefore resolves the same way whichever path argument
// selected it.
//
// Only the requested files and their imports are read, and they are scanned
// rather than parsed. A whole project is listed only to diagnose an error.
package layout

import (
	"context"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"sync"
	"sync/atomic"

	"github.com/surelint/surelint/internal/plan"
	"github.com/surelint/surelint/internal/source"
)

const extension = ".glyph"

// Module is one source file.
type Module struct {
	File string
	// Path is the module's import path.
	Path    string
	Project *Project
	// Version is the configured release of Glyph, or else the one that the project pins, or "".
	Version string
	// Imports omits the standard library, and is sorted by path.
	Imports   []Import
	Requested bool
	// HasImporter is set when one of the modules found imports this one.
	HasImporter bool

	outline outline
	// versionError is set if Version may be wrong.
	versionError *plan.LoadError
}

// Import is a resolved import path. If Module is nil and Missing is false, it
// refers to code that is not analyzed, such as an npm package.
type Import struct {
	Path   string
	Module *Module
	// Missing is set when there is certainly no such module.
	Missing bool
	// Undeclared is set when neither the project nor its dependencies declare the module.
	Undeclared bool
	// Detail says where a module of that name is, if anywhere.
	Detail string
}

// finder caches the file system lookups of one search.
type finder struct {
	ctx     context.Context
	request plan.Request
	modules map[string]*Module
	found   []*Module
	// parentDirectories is the read-only directory cache of an earlier search.
	directories, parentDirectories map[string]*directory
	// projects are keyed by their root.
	projects map[string]*Project
}

// Find returns the requested files' modules in order, followed by the others
// that they import, directly or not.
func Find(ctx context.Context, request plan.Request) []*Module {
	f := &finder{
		ctx: ctx, request: request, modules: make(map[string]*Module, len(request.Files)),
		directories: map[string]*directory{}, projects: map[string]*Project{},
	}
	for _, file := range request.Files {
		f.add(file).Requested = true
	}
	f.scan(f.found)
	f.assignProjects()
	for resolvedCount := 0; resolvedCount < len(f.found) && ctx.Err() == nil; {
		batch := f.found[resolvedCount:]
		resolvedCount = len(f.found)
		for _, m := range batch {
			for _, path := range m.outline.imports {
				m.Imports = append(m.Imports, f.resolve(m, path))
			}
		}
		f.scan(f.found[resolvedCount:])
	}
	return f.found
}

func (f *finder) add(file string) *Module {
	m := &Module{File: file}
	f.modules[file], f.found = m, append(f.found, m)
	return m
}

// scan reads the modules' outlines in parallel.
func (f *finder) scan(modules []*Module) {
	var next atomic.Int64
	work := func() {
		for i := next.Add(1) - 1; i < int64(len(modules)) && f.ctx.Err() == nil; i = next.Add(1) - 1 {
			// A read error is reported when the module is loaded.
			if text, err := f.request.Snapshot.Read(modules[i].File); err == nil {
				modules[i].outline = scanOutline(text)
			}
		}
	}
	var workers sync.WaitGroup
	for range min(runtime.GOMAXPROCS(0), len(modules)/8) - 1 {
		workers.Go(work)
	}
	work()
	workers.Wait()
}

func (f *finder) exists(file string) bool {
	if _, unsaved := f.request.Snapshot.Overlay()[file]; unsaved || f.modules[file] != nil {
		return true
	}
	return source.Exists(file)
}

func isDirectory(path string) bool {
	info, err := os.Stat(path)
	return err == nil && info.IsDir()
}

// importPathToFile returns the file for an import path relative to root.
func importPathToFile(root, path string) string {
	return filepath.Join(root, filepath.FromSlash(path)+extension)
}

// fileToImportPath is the inverse of importPathToFile.
func fileToImportPath(root, file string) string {
	return filepath.ToSlash(strings.TrimLeft(strings.TrimSuffix(file[len(root):], extension), string(filepath.Separator)))
}

func (m *Module) setProject(project *Project) {
	m.Project, m.Path = project, fileToImportPath(project.Root, m.File)
	if findConfigured := project.finder.request.FindConfiguredVersion; findConfigured != nil {
		m.Version = findConfigured(m.File)
	}
	if m.Version == "" {
		m.Version, m.versionError = project.version, project.versionError
	}
}

func (f *finder) resolve(importer *Module, path string) Import {
	project := importer.Project
	file := importPathToFile(project.Root, path)
	if marker := project.marker; marker != nil && marker.root != project.Root && !f.exists(file) {
		// A file outside the source root, such as a script, can import from it.
		project = f.getProject(marker.root, marker)
		file = importPathToFile(project.Root, path)
	}
	if !f.exists(file) || f.getDirectory(filepath.Dir(file)).marker != project.marker {
		return project.classifyUnresolved(path)
	}
	m := f.modules[file]
	if m == nil {
		m = f.add(file)
		m.setProject(project)
	}
	m.HasImporter = true
	return Import{Path: path, Module: m}
}

// Import returns the resolution of one of the module's import paths.
func (m *Module) Import(path string) (Import, bool) {
	i, found := slices.BinarySearchFunc(m.Imports, path, func(i Import, path string) int { return strings.Compare(i.Path, path) })
	if !found {
		return Import{}, false
	}
	return m.Imports[i], true
}

// Imported reports whether another module of the project imports m. Modules
// that were not requested are searched only if m has no `pub` and no `main`,
// since the result is not used otherwise.
func (m *Module) Imported() bool {
	return m.HasImporter || !m.outline.hasExportOrMain && m.Project.imported()[m.Path]
}
