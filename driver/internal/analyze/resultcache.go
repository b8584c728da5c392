package analyze

import (
	"bytes"
	"cmp"
	"encoding/gob"
	"maps"
	"path"
	"slices"
	"strings"
	"sync"

	"github.com/surelint/surelint/driver/internal/cache"
	"github.com/surelint/surelint/driver/internal/depfacts"
	"github.com/surelint/surelint/driver/internal/workdir"
	"github.com/surelint/surelint/internal/plan"
	"github.com/surelint/surelint/internal/source"
)

// ResultCache maps unit keys to results. On disk it is one entry for each
// working directory, because writing a file takes longer than checking a Glyph module.
type ResultCache struct {
	store     *cache.Store
	storeKey  source.Digest
	wasStored bool
	// sharedKey, if not zero, has a copy of the entries for other checkouts of the project.
	sharedKey       source.Digest
	dependencyFacts depfacts.Cache

	mu      sync.Mutex
	entries map[source.Digest]cacheEntry
	// generation counts commits, for least-recently-used eviction.
	generation  int
	uncommitted []source.Digest
	isDirty     bool
}

type cacheEntry struct {
	Result *Result
	// LastUsed is a generation.
	LastUsed int
	// mayRetainSource is set while the result's strings may be substrings of the checked files.
	mayRetainSource bool
}

// LoadResultCache reads the results stored for dir. With a nil store, the cache lives in memory only.
func LoadResultCache(store *cache.Store, dir workdir.Dir) *ResultCache {
	c := &ResultCache{store: store, storeKey: source.Sum("results in " + string(dir)), entries: map[source.Digest]cacheEntry{}}
	if store != nil {
		c.dependencyFacts.Store = store
		c.wasStored = c.load(c.storeKey)
	}
	return c
}

// load adds the entries stored under key, and reports whether there were any.
func (c *ResultCache) load(key source.Digest) bool {
	var stored map[source.Digest]cacheEntry
	data, ok := c.store.Get(key)
	if !ok || gob.NewDecoder(bytes.NewReader(data)).Decode(&stored) != nil || stored == nil {
		return false
	}
	for _, entry := range stored {
		c.generation = max(c.generation, entry.LastUsed+1)
	}
	maps.Copy(stored, c.entries)
	c.entries = stored
	return true
}

// share makes the results available to the other checkouts of project. A
// directory that has no stored results starts from theirs.
func (c *ResultCache) share(project string) {
	if c.store == nil || c.sharedKey != (source.Digest{}) {
		return
	}
	c.sharedKey = source.Sum("results of " + project)
	if !c.wasStored {
		c.isDirty = c.load(c.sharedKey) || c.isDirty
	}
}

// identifyProject returns a name that is equal in all checkouts: the import
// path of dir if target is below it, and otherwise that of target.
func identifyProject(dir workdir.Dir, target *plan.Target) string {
	if len(target.Files) == 0 {
		return target.Path
	}
	return strings.TrimSuffix(strings.TrimSuffix(target.Path, "_test"), "/"+path.Dir(dir.Relative(target.Files[0])))
}

func (c *ResultCache) get(key source.Digest) *Result {
	c.mu.Lock()
	defer c.mu.Unlock()
	entry, ok := c.entries[key]
	if ok {
		entry.LastUsed = c.generation
		c.entries[key] = entry
	}
	return entry.Result
}

func (c *ResultCache) put(key source.Digest, result *Result) {
	if len(result.Check.Failures) > 0 || result.isUncacheable {
		return
	}
	c.mu.Lock()
	defer c.mu.Unlock()
	c.entries[key] = cacheEntry{Result: result, LastUsed: c.generation, mayRetainSource: true}
	c.uncommitted = append(c.uncommitted, key)
}

// RollBack removes the results added since the last commit.
func (c *ResultCache) RollBack() {
	for _, key := range c.uncommitted {
		delete(c.entries, key)
	}
	c.uncommitted = nil
}

// Commit keeps the results added since the last commit, and writes them to the store if persist is set.
func (c *ResultCache) Commit(persist bool) {
	if len(c.uncommitted) > 0 {
		c.evict()
		c.copyUnusedResults()
		c.uncommitted, c.isDirty = nil, true
	}
	c.generation++
	if c.store == nil {
		return
	}
	if persist && c.isDirty {
		c.save()
	}
	c.store.Trim()
}

func (c *ResultCache) save() {
	persisted := maps.Clone(c.entries)
	maps.DeleteFunc(persisted, func(_ source.Digest, entry cacheEntry) bool { return entry.Result.skipPersist })
	var data bytes.Buffer
	if gob.NewEncoder(&data).Encode(persisted) == nil {
		c.store.Put(c.storeKey, data.Bytes())
		if c.sharedKey != (source.Digest{}) {
			c.store.Put(c.sharedKey, data.Bytes())
		}
	}
	c.isDirty = false
}

// copyUnusedResults replaces the results that this generation did not use by
// deep copies, so that a server does not retain each version of an edited file.
func (c *ResultCache) copyUnusedResults() {
	var buffer bytes.Buffer
	encoder, decoder := gob.NewEncoder(&buffer), gob.NewDecoder(&buffer)
	for key, entry := range c.entries {
		if !entry.mayRetainSource || entry.LastUsed == c.generation {
			continue
		}
		copied := &Result{skipPersist: entry.Result.skipPersist}
		if encoder.Encode(entry.Result) != nil || decoder.Decode(copied) != nil {
			delete(c.entries, key)
			continue
		}
		c.entries[key] = cacheEntry{Result: copied, LastUsed: entry.LastUsed}
	}
}

// spareWeight is the capacity beyond twice the weight that the latest generation used.
const spareWeight = 5000

// factsPerFinding is about how many facts take the memory of one finding.
const factsPerFinding = 8

// weight estimates the entry's size, in findings.
func (e cacheEntry) weight() int {
	check := &e.Result.Check
	return 1 + max(len(check.Findings), len(check.CompileErrors)) + len(e.Result.Facts)/factsPerFinding
}

func (c *ResultCache) evict() {
	capacity, totalWeight := spareWeight, 0
	for _, entry := range c.entries {
		totalWeight += entry.weight()
		if entry.LastUsed == c.generation {
			capacity += 2 * entry.weight()
		}
	}
	if totalWeight <= capacity {
		return
	}
	oldestFirst := slices.SortedFunc(maps.Keys(c.entries), func(a, b source.Digest) int {
		return cmp.Compare(c.entries[a].LastUsed, c.entries[b].LastUsed)
	})
	for _, key := range oldestFirst {
		if totalWeight <= capacity {
			return
		}
		totalWeight -= c.entries[key].weight()
		delete(c.entries, key)
	}
}
