// Package check type-checks Go packages from source.
//
// Importers see a package through its API: the types of its outline, built once
// on demand and shared. A package under analysis is checked again with its
// function bodies, and those types are discarded afterwards. So no package
// waits for another's bodies, and only APIs stay in memory.
//
// An API's key covers its outline and the keys of the imports that the outline
// needs. Equal keys give the same types.Package, in this plan and later ones,
// so two versions of a package are never mixed. Cached and uncached runs build
// the same types because only the outline is cached.
package check

import (
	"go/token"
	"go/types"
	"sync"

	"github.com/surelint/surelint/frontend/golang/internal/graph"
	"github.com/surelint/surelint/frontend/golang/internal/memo"
	"github.com/surelint/surelint/internal/plan"
	"github.com/surelint/surelint/internal/source"
)

// Checker keeps package APIs from one plan to the next.
type Checker struct {
	fset      *token.FileSet
	summaries memo.Table[summary]

	mu   sync.Mutex
	apis map[source.Digest]*packageAPI
	// apisByTypes maps a *types.Package to its *packageAPI.
	apisByTypes sync.Map
	generation  int
	// apiCounts counts the APIs that use each file, since platforms share syntax.
	apiCounts map[*token.File]int
	// sharedOutlines maps a sharedOutlineKey to its *sharedOutline.
	sharedOutlines sync.Map
}

// New returns an empty checker.
func New() *Checker {
	return &Checker{fset: token.NewFileSet(), apis: map[source.Digest]*packageAPI{}, apiCounts: map[*token.File]int{}}
}

// retainedGenerations is the number of plans for which an unused API is kept,
// since a fix may be tried and dropped, and an editor moves between packages.
const retainedGenerations = 8

// Begin starts a plan. The packages of earlier plans must no longer be in use.
func (c *Checker) Begin(request plan.Request) {
	c.summaries.Begin(request.Store, memo.ComputeKey("go summaries", request.Dir))
	c.mu.Lock()
	defer c.mu.Unlock()
	c.generation++
	// Using an API also uses those of its imports, so none is evicted before its
	// importers.
	for key, api := range c.apis {
		if api.lastUsed+retainedGenerations < c.generation || api.err != nil {
			delete(c.apis, key)
			c.apisByTypes.Delete(api.types)
			c.releaseFiles(api.tokenFiles)
		}
	}
}

// Flush writes new outline summaries to the store, and ends the sharing between platforms.
func (c *Checker) Flush() {
	c.summaries.Flush()
	c.sharedOutlines.Clear()
}

func (c *Checker) retainFiles(files []*token.File) {
	c.mu.Lock()
	defer c.mu.Unlock()
	for _, file := range files {
		c.apiCounts[file]++
		// A shared file may outlive the API that was first built from it.
		c.fset.AddExistingFiles(file)
	}
}

// releaseFiles removes the files that no API uses any more. c.mu must be held.
func (c *Checker) releaseFiles(files []*token.File) {
	for _, file := range files {
		c.apiCounts[file]--
		if c.apiCounts[file] == 0 {
			delete(c.apiCounts, file)
			c.fset.RemoveFile(file)
		}
	}
}

func (c *Checker) removeFiles(files []*token.File) {
	for _, file := range files {
		c.fset.RemoveFile(file)
	}
}

// Package is a package of one plan. It is safe for concurrent use.
type Package struct {
	*graph.Package
	*build
	// imports is parallel to the graph package's Imports, with nil for one that
	// did not load.
	imports []*Package
	// base is set by [Package.extend].
	base *Package

	contentOnce, keyOnce    sync.Once
	content, key, memoryKey source.Digest
	api                     *packageAPI
}

// build is what the packages of one [graph.Build] share.
type build struct {
	checker  *Checker
	graph    *graph.Build
	snapshot *source.Snapshot
	store    plan.Store
	sizes    types.Sizes
	// isExcluded is [plan.Request.IsExcluded].
	isExcluded func(path string) bool
	// isMultiPlatform is [plan.Request.IsMultiPlatform].
	isMultiPlatform bool
	// needsPositions is [plan.Request.NeedsPositions].
	needsPositions bool
	surfaces       *surfaceCache
}

// Packages wraps each package of a build.
func (c *Checker) Packages(b *graph.Build, request plan.Request) map[*graph.Package]*Package {
	shared := &build{c, b, request.Snapshot, request.Store, types.SizesFor("gc", b.Toolchain.GOARCH), request.IsExcluded, request.IsMultiPlatform, request.NeedsPositions, new(surfaceCache)}
	packages := make(map[*graph.Package]*Package, len(b.Packages))
	for _, pkg := range b.Packages {
		p := &Package{Package: pkg, build: shared, imports: make([]*Package, len(pkg.Imports))}
		for i, edge := range pkg.Imports {
			p.imports[i] = packages[edge.Package]
			if edge.Base != nil {
				p.imports[i] = p.imports[i].extend(packages[edge.Base])
			}
		}
		packages[pkg] = p
	}
	return packages
}
