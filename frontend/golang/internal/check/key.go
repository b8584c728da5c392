package check

import (
	"go/types"
	"slices"
	"strconv"
	"strings"

	"github.com/surelint/surelint/frontend/golang/internal/graph"
	"github.com/surelint/surelint/internal/plan"
	"github.com/surelint/surelint/internal/source"
)

// Fingerprint covers all that [Package.Load] depends on, except for directories.
func (p *Package) Fingerprint(mode plan.LoadMode) source.Digest {
	if p.isServedByAPI(mode) {
		return p.apiKey()
	}
	var hasher source.Hasher
	hasher.Digest(p.LocalFingerprint(mode))
	hasher.Text(p.graph.Toolchain.GOARCH)
	for _, imported := range p.imports {
		if imported != nil {
			hasher.Digest(imported.apiKey())
		}
	}
	return hasher.Sum()
}

// LocalFingerprint implements [plan.PortableLoader].
func (p *Package) LocalFingerprint(mode plan.LoadMode) source.Digest {
	var hasher source.Hasher
	hasher.Digest(p.contentKey())
	wordSize := p.sizes.Sizeof(types.Typ[types.Int])
	hasher.Text(strconv.Itoa(int(mode)), p.GoVersion, strconv.FormatInt(wordSize, 10), strconv.FormatBool(p.AllowsMissingBodies))
	if module := p.module(); module != nil {
		hasher.Text(module.Path, module.Version)
	}
	for _, edge := range p.Imports {
		hasher.Text(edge.Failure)
	}
	if mode == plan.LoadFullTypeInfo && p.ImmutableVersion == "" {
		other, ignored := p.listOtherFiles()
		hasher.Text(strconv.Itoa(len(other)))
		for _, path := range slices.Concat(other, ignored) {
			hasher.Text(strings.TrimPrefix(path, p.Dir))
			hasher.Digest(p.snapshot.Digest(path))
		}
	}
	return hasher.Sum()
}

// contentKey hashes all that the outline depends on. It includes no directory,
// so projects and worktrees share outlines.
func (p *Package) contentKey() source.Digest {
	p.contentOnce.Do(func() { p.content = p.hashContent() })
	return p.content
}

func (p *Package) hashContent() source.Digest {
	var hasher source.Hasher
	hasher.Text("go outline", p.Path, p.Name, p.ImmutableVersion, strconv.FormatBool(p.InProject), strconv.FormatBool(p.needsPositions))
	for _, path := range p.Files {
		hasher.Text(strings.TrimPrefix(path, p.Dir))
		if p.ImmutableVersion == "" {
			hasher.Digest(p.snapshot.Digest(path))
		}
	}
	for _, edge := range p.Imports {
		hasher.Text(edge.Path, getImportName(&edge))
	}
	return hasher.Sum()
}

func getImportName(edge *graph.Import) string {
	if edge == nil || edge.Package == nil {
		return ""
	}
	return edge.Package.Name
}

// summary is the part of an outline that an API key covers.
type summary struct {
	// Digest is the digest of the outline's text.
	Digest  string
	Imports []string
}

// apiKey returns the key of the package's API, which includes no directory. It
// also sets p.api, which is built only on demand.
func (p *Package) apiKey() source.Digest {
	p.keyOnce.Do(func() {
		// Types hold absolute file names, so the key in memory does cover directories.
		var hasher, inMemory source.Hasher
		hasher.Text(p.Path, p.Name, p.graph.Toolchain.GOARCH, strconv.FormatBool(p.InProject))
		content, needed := p.contentKey(), p.imports
		var computed *outlineResult
		if p.ImmutableVersion != "" {
			// An immutable package is keyed without reading it, so the key covers all
			// of its imports.
			hasher.Digest(content)
		} else {
			summary := p.checker.summaries.Get(content, func() summary {
				computed = p.loadOutline(content)
				return computed.summary()
			})
			hasher.Text(summary.Digest)
			needed = p.findImports(summary.Imports)
		}
		if p.base != nil {
			needed = append(slices.Clip(needed), p.base)
		}
		for _, imported := range needed {
			hasher.Text("")
			if imported != nil {
				hasher.Digest(imported.apiKey())
				inMemory.Digest(imported.memoryKey)
			}
		}
		p.key = hasher.Sum()
		inMemory.Digest(p.key)
		inMemory.Text(p.Dir)
		p.memoryKey = inMemory.Sum()
		p.api = p.checker.getOrCreateAPI(p.memoryKey, computed)
	})
	return p.key
}

// findImports returns the imports with the written paths, and nil for any that did not load.
func (p *Package) findImports(paths []string) []*Package {
	imports := make([]*Package, len(paths))
	for i, path := range paths {
		if at, found := p.ImportIndex(path); found {
			imports[i] = p.imports[at]
		}
	}
	return imports
}

func (c *Checker) getOrCreateAPI(key source.Digest, computed *outlineResult) *packageAPI {
	c.mu.Lock()
	defer c.mu.Unlock()
	api := c.apis[key]
	if api == nil {
		api = &packageAPI{outline: computed, done: make(chan struct{})}
		c.apis[key] = api
	}
	api.lastUsed = c.generation
	return api
}
