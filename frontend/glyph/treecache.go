package glyph

import (
	"slices"
	"sync"

	"github.com/surelint/surelint/frontend/glyph/internal/syntax"
	"github.com/surelint/surelint/frontend/ir"
)

// maxCachedSourceBytes limits the total source size of the trees in a
// treeCache.
const maxCachedSourceBytes = 512 << 10

// treeCache is an LRU cache of the checked trees that rules loaded, since the
// importers of a module tend to be checked consecutively. A tree is removed
// from the cache while it is in use.
type treeCache struct {
	mu          sync.Mutex
	trees       []*parsedModule
	sourceBytes int
}

func (c *treeCache) acquire(m *module) *parsedModule {
	c.mu.Lock()
	defer c.mu.Unlock()
	i := slices.IndexFunc(c.trees, func(p *parsedModule) bool { return p.module == m })
	if i < 0 {
		return nil
	}
	p := c.trees[i]
	c.trees, c.sourceBytes = slices.Delete(c.trees, i, i+1), c.sourceBytes-len(p.text)
	return p
}

func (c *treeCache) release(p *parsedModule) {
	const maxCachedTrees = 64
	c.mu.Lock()
	defer c.mu.Unlock()
	c.trees, c.sourceBytes = append(c.trees, p), c.sourceBytes+len(p.text)
	for c.sourceBytes > maxCachedSourceBytes || len(c.trees) > maxCachedTrees {
		oldest := c.trees[0]
		c.trees, c.sourceBytes = slices.Delete(c.trees, 0, 1), c.sourceBytes-len(oldest.text)
		oldest.release()
	}
}

// importLoader loads, for the rules of one unit, the trees of the modules that
// it imports directly or indirectly.
type importLoader struct {
	module   *module
	acquired map[string]*parsedModule
	// visited holds the modules found so far, and queue those whose imports have
	// not been visited.
	visited map[string]*module
	queue   []*module
}

func (l *importLoader) load(path string) *ir.Unit {
	if p := l.acquired[path]; p != nil {
		return &p.builder.Unit
	}
	m := l.find(path)
	if m == nil {
		return nil
	}
	p := m.state.treeCache.acquire(m)
	if p == nil {
		p = m.check(syntax.Full)
	}
	l.acquired[path] = p
	return &p.builder.Unit
}

// find searches the imports breadth-first, resuming the previous search.
func (l *importLoader) find(path string) *module {
	if l.visited == nil {
		l.acquired, l.visited, l.queue = map[string]*parsedModule{}, map[string]*module{l.module.Path: l.module}, []*module{l.module}
	}
	for ; l.visited[path] == nil && len(l.queue) > 0; l.queue = l.queue[1:] {
		for _, imported := range l.queue[0].imports {
			if l.visited[imported.Path] == nil {
				l.visited[imported.Path], l.queue = imported, append(l.queue, imported)
			}
		}
	}
	return l.visited[path]
}

func (l *importLoader) releaseAll() {
	for _, p := range l.acquired {
		l.module.state.treeCache.release(p)
	}
}
