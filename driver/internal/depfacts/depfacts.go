// Package depfacts computes facts about Go dependencies on demand, for the
// analyzers that have a [metadata.FactScope].
//
// A project calls a small part of its dependencies. When a unit is loaded, the
// functions that it refers to are analyzed, with those that their facts depend
// on, and no others. The facts are stored by the content of their package and of
// its imports, so they are shared by all projects, and a unit's cached result
// depends on that content and is validated without loading a dependency.
//
// The cost is that the analyzers see a package in several parts. One that breaks
// recursion at whichever function it meets first may then give a less or more
// precise fact than it would for the whole package.
package depfacts

import (
	"bytes"
	"context"
	"encoding/gob"
	"flag"
	"go/types"
	"maps"
	"slices"
	"sync"

	"golang.org/x/sync/errgroup"
	"golang.org/x/tools/go/analysis"

	"github.com/surelint/surelint/driver/internal/facts"
	"github.com/surelint/surelint/driver/internal/metadata"
	"github.com/surelint/surelint/internal/plan"
	"github.com/surelint/surelint/internal/source"
)

// Cache keeps facts from one run to the next. The zero value keeps them in memory only.
type Cache struct {
	// Store is nil when nothing is cached on disk.
	Store plan.Store
	// records maps a source.Digest to an immutable *record.
	records sync.Map
}

// record holds the computed facts of one package. Its fields are exported for encoding/gob.
type record struct {
	Facts facts.Set
	// Functions has the analyzers that ran on each function, and Whole those that ran on the package.
	Functions map[functionName]analyzerSet
	Whole     analyzerSet
}

type functionName struct{ Qualifier, Name string }

// analyzerSet has a bit for each index of [Provider.analyzers].
type analyzerSet uint32

// Provider computes the facts for one plan. It is safe for concurrent use.
type Provider struct {
	cache    *Cache
	snapshot *source.Snapshot
	// analyzers has each analyzer after those that it requires. scopes is parallel to it.
	analyzers []*analysis.Analyzer
	scopes    []*metadata.FactScope
	// salt hashes the analyzers and their flags.
	salt         source.Digest
	dependencies map[*plan.Target]*dependency
}

// NewProvider returns the provider of the analyzers' facts about targets.
// analyzers must list each one after the fact analyzers that it requires.
func NewProvider(cache *Cache, snapshot *source.Snapshot, targets []*plan.Target, analyzers []*analysis.Analyzer) *Provider {
	p := &Provider{cache: cache, snapshot: snapshot, analyzers: analyzers}
	if len(analyzers) == 0 {
		return p
	}
	var hasher source.Hasher
	hasher.Text("dependency facts")
	for _, analyzer := range analyzers {
		p.scopes = append(p.scopes, metadata.Get(analyzer).FactScope)
		hasher.Text(analyzer.Name)
		analyzer.Flags.VisitAll(func(f *flag.Flag) { hasher.Text(f.Name, f.Value.String()) })
	}
	p.salt = hasher.Sum()
	p.dependencies = make(map[*plan.Target]*dependency, len(targets))
	states := make([]dependency, len(targets))
	for i, target := range targets {
		states[i].Provider, states[i].target = p, target
		p.dependencies[target] = &states[i]
	}
	return p
}

// IsEmpty reports whether no analyzer needs facts from p.
func (p *Provider) IsEmpty() bool { return len(p.analyzers) == 0 }

// Key hashes every input of the facts about target, except for directory paths.
func (p *Provider) Key(target *plan.Target) source.Digest {
	d := p.dependencies[target]
	d.keyOnce.Do(func() {
		var hasher source.Hasher
		hasher.Digest(p.salt)
		hasher.Digest(target.Fingerprint(plan.LoadBodies))
		for _, imported := range target.Imports {
			hasher.Digest(p.Key(imported))
		}
		d.key = hasher.Sum()
	})
	return d.key
}

// Provide fills table with the facts that running analyzers on pkg can read from
// its dependencies. imports are its direct and indirect imports, by path.
func (p *Provider) Provide(ctx context.Context, table *facts.Table, pkg *plan.GoPackage, imports map[string]*plan.Target, analyzers []*analysis.Analyzer) error {
	table.UsedObjects = facts.ListUsedObjects(pkg.Types, pkg.Info)
	demands := p.collectDemands(pkg, p.findRequired(analyzers...), table.UsedObjects)
	maps.DeleteFunc(demands, func(imported *types.Package, _ *demand) bool {
		return imports[imported.Path()] == nil || imports[imported.Path()].InProject
	})
	var err error
	table.OnDemand, err = p.resolveAll(ctx, demands, imports)
	return err
}

// findRequired returns those of p's analyzers that are among roots or their requirements.
func (p *Provider) findRequired(roots ...*analysis.Analyzer) (set analyzerSet) {
	for _, root := range roots {
		if i := slices.Index(p.analyzers, root); i >= 0 {
			set |= 1 << i
		}
		set |= p.findRequired(root.Requires...)
	}
	return set
}

// resolveAll returns facts that satisfy the demands, by path. The packages that
// lack some are analyzed concurrently, since another unit may hold one's lock.
func (p *Provider) resolveAll(ctx context.Context, demands demands, imports map[string]*plan.Target) (map[string]facts.Set, error) {
	var group errgroup.Group
	dependencies := make(map[string]*dependency, len(demands))
	for pkg, demand := range demands {
		d := p.dependencies[imports[pkg.Path()]]
		if d == nil || pkg == types.Unsafe {
			continue
		}
		dependencies[pkg.Path()] = d
		if d.getRecord().findMissing(demand) != nil {
			group.Go(func() error { return d.resolve(ctx, demand) })
		}
	}
	if err := group.Wait(); err != nil {
		return nil, err
	}
	sets := make(map[string]facts.Set, len(dependencies))
	for path, d := range dependencies {
		sets[path] = d.getRecord().Facts
	}
	return sets, nil
}

// Save writes the modified records to the cache. No other call may be in progress.
func (p *Provider) Save() {
	for _, d := range p.dependencies {
		if !d.isDirty {
			continue
		}
		p.cache.records.Store(d.key, d.record.Load())
		var data bytes.Buffer
		if p.cache.Store != nil && gob.NewEncoder(&data).Encode(d.record.Load()) == nil {
			p.cache.Store.Put(d.key, data.Bytes())
		}
	}
}

func (c *Cache) load(key source.Digest) *record {
	if cached, ok := c.records.Load(key); ok {
		return cached.(*record)
	}
	if c.Store != nil {
		stored := new(record)
		if data, ok := c.Store.Get(key); ok && gob.NewDecoder(bytes.NewReader(data)).Decode(stored) == nil {
			c.records.Store(key, stored)
			return stored
		}
	}
	return new(record)
}
