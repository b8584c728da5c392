// Package graph finds the Go packages and how they import each other.
//
// The go command resolves each import path, and lists the files of the packages
// in the module cache and the standard library. Those results change only with
// go.mod and the toolchain, so they are cached. Editable directories are read
// here on every plan, with go/build's rules, so a new file, import or
// constraint needs no subprocess. The cost is that import cycles, internal
// packages and test variants are also handled here.
package graph

import (
	"context"
	"fmt"
	"go/types"
	"go/version"
	"runtime"
	"slices"
	"strings"
	"sync"

	"github.com/surelint/surelint/frontend/golang/internal/gocmd"
	"github.com/surelint/surelint/frontend/golang/internal/memo"
	"github.com/surelint/surelint/internal/plan"
	"github.com/surelint/surelint/internal/source"
)

// Package is one way of compiling a directory: without tests, with its tests,
// as its external tests, or against another package's tests.
type Package struct {
	Path, Name, Dir string
	// Files are absolute, with test files last.
	Files []string
	// Imports are sorted by written path.
	Imports []Import
	// IgnoredFiles are the Go files that constraints exclude.
	IgnoredFiles []string
	// OtherFiles are the non-Go source files that constraints include, and
	// IgnoredOtherFiles the rest. Both are known only for an editable package.
	OtherFiles, IgnoredOtherFiles []string
	// Module is nil in the standard library and outside modules.
	Module *gocmd.Module
	// GoVersion is the language version, such as go1.22.
	GoVersion string
	// ImmutableVersion identifies the content of a package in the module cache or
	// a released toolchain. It is empty for editable packages.
	ImmutableVersion    string
	Standard, InProject bool
	// AllowsMissingBodies is set when assembly, C or the runtime may implement a function.
	AllowsMissingBodies bool
}

// Import returns the import with the written path, or nil.
func (p *Package) Import(path string) *Import {
	if i, found := p.ImportIndex(path); found {
		return &p.Imports[i]
	}
	return nil
}

// ImportIndex finds a written path among the imports.
func (p *Package) ImportIndex(path string) (int, bool) {
	return slices.BinarySearchFunc(p.Imports, path, func(edge Import, path string) int { return strings.Compare(edge.Path, path) })
}

// Import is an import of one package by another.
type Import struct {
	// Path is as written.
	Path string
	// Package is nil if the import did not load.
	Package *Package
	// Base is set if Package is a test variant and the importer's other imports
	// depend on Base, the same package without tests. The importer must then see
	// the objects of Base for the declarations that both have.
	Base *Package
	// Failure is the reason, or empty if that is reported elsewhere.
	Failure string
}

// Build is a module, a workspace or some files outside any module.
type Build struct {
	// Packages has imports before importers.
	Packages []*Package
	// Requested are the packages that hold the requested files.
	Requested []*Package
	Toolchain *gocmd.Toolchain
	// Modules are the directories of the main modules.
	Modules []string
	// List runs `go list` with the build's settings.
	List func(args ...string) ([]byte, error)
}

// Graph accounts for each requested file.
type Graph struct {
	Builds        []*Build
	IgnoredFiles  []string
	ReplacedFiles []string
	LoadErrors    []plan.LoadError
}

// Loader caches the go command's output from one plan to the next. The zero
// value is ready to use.
type Loader struct {
	headers  memo.Table[*header]
	listings map[listingID]*listing
	// tree and firstResolvers are shared by the plans of one snapshot, which differ in their platform.
	tree           *tree
	firstResolvers map[string]*resolver
}

type listingID struct {
	workspace string
	platform  plan.Platform
}

// Load returns an error only if the toolchain cannot be used.
func (l *Loader) Load(ctx context.Context, request plan.Request) (*Graph, error) {
	binary, err := gocmd.Find(request.Tags)
	if err != nil {
		return nil, err
	}
	if l.tree == nil || l.tree.snapshot != request.Snapshot {
		l.headers.Begin(request.Store, memo.ComputeKey("go headers", request.Dir))
		l.tree = &tree{snapshot: request.Snapshot, headers: &l.headers}
		l.firstResolvers = map[string]*resolver{}
	}
	platformEnv, platformTags := gocmd.SplitPlatform(request.Platform)
	tags := slices.Concat(request.Tags, platformTags)
	environment := computeEnvironmentKey(binary, request.Platform, request.Tags)

	workspaces := findWorkspaces(l.tree, request)
	resolvers := make([]*resolver, len(workspaces))
	if l.listings == nil {
		l.listings = map[listingID]*listing{}
	}
	for i, w := range workspaces {
		command := &gocmd.Command{Binary: binary, Dir: w.dir, WorkingDir: request.Dir, WorkFile: w.workFile, Env: slices.Concat(w.env, platformEnv), Tags: tags, Overlay: w.overlay(request.Snapshot)}
		resolvers[i] = &resolver{workspace: w, tree: l.tree, command: command, request: request, listing: l.listings[listingID{w.id(), request.Platform}]}
		resolvers[i].sibling = l.firstResolvers[w.id()]
	}
	runParallel(resolvers, func(r *resolver) { r.err = r.resolve(ctx, environment) })

	graph := new(Graph)
	for _, r := range resolvers {
		if ctx.Err() != nil {
			return nil, ctx.Err()
		}
		if r.err != nil {
			graph.LoadErrors = append(graph.LoadErrors, r.newLoadError(r.err.Error()))
			continue
		}
		if err := checkToolchain(r.listing.Toolchain); err != nil {
			return nil, err
		}
		l.listings[listingID{r.id(), request.Platform}] = r.listing
		if r.sibling == nil && request.IsMultiPlatform {
			l.firstResolvers[r.id()] = r
		}
		graph.Builds = append(graph.Builds, link(ctx, r, graph))
	}
	return graph, nil
}

// Flush writes new headers and listings to the store.
func (l *Loader) Flush() {
	l.tree, l.firstResolvers = nil, nil
	l.headers.Flush()
	for _, listing := range l.listings {
		listing.flush()
	}
}

// checkToolchain rejects a toolchain that is newer than the go/types linked
// into this binary.
func checkToolchain(toolchain *gocmd.Toolchain) error {
	if types.SizesFor("gc", toolchain.GOARCH) == nil {
		return fmt.Errorf("GOARCH is %q, which is not an architecture that surelint knows", toolchain.GOARCH)
	}
	toolchainVersion, supportedVersion := getLanguageVersion(toolchain), version.Lang(runtime.Version())
	if supportedVersion != "" && version.Compare(toolchainVersion, supportedVersion) > 0 {
		return fmt.Errorf("the Go toolchain is %s, but this surelint was built with %s and cannot read newer Go: build it again with %s", toolchain.GOVERSION, supportedVersion, toolchainVersion)
	}
	return nil
}

func getLanguageVersion(toolchain *gocmd.Toolchain) string {
	if language := version.Lang(toolchain.GOVERSION); language != "" || len(toolchain.ReleaseTags) == 0 {
		return language
	}
	return toolchain.ReleaseTags[len(toolchain.ReleaseTags)-1]
}

// runParallel calls do for each item, on all processors.
func runParallel[T any](items []T, do func(T)) {
	queue := make(chan T, len(items))
	for _, item := range items {
		queue <- item
	}
	close(queue)
	var workers sync.WaitGroup
	for range min(len(items), runtime.GOMAXPROCS(0)) {
		workers.Go(func() {
			for item := range queue {
				do(item)
			}
		})
	}
	workers.Wait()
}

// hashFile adds a file's content, or its absence, to a key.
func hashFile(hasher *source.Hasher, snapshot *source.Snapshot, path string) {
	hasher.Text(path)
	hasher.Digest(snapshot.Digest(path))
}
