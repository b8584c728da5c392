package depfacts

import (
	"context"
	"errors"
	"fmt"
	"sync"
	"sync/atomic"

	"github.com/surelint/surelint/driver/internal/facts"
	"github.com/surelint/surelint/driver/internal/passes"
	"github.com/surelint/surelint/internal/plan"
	"github.com/surelint/surelint/internal/source"
)

// dependency is the state of one package in one plan.
type dependency struct {
	*Provider
	target  *plan.Target
	key     source.Digest
	keyOnce sync.Once
	// record is nil until the first demand. A demand that it satisfies takes no lock.
	record atomic.Pointer[record]

	// mu guards the fields below. It is held while the imports' mutexes are locked, which
	// cannot deadlock because imports form no cycle.
	mu      sync.Mutex
	isDirty bool
	// imports are the direct and indirect ones, by path.
	imports   map[string]*plan.Target
	functions *functionAnalysis
}

func (d *dependency) getRecord() *record {
	if d.record.Load() == nil {
		d.record.CompareAndSwap(nil, d.cache.load(d.Key(d.target)))
	}
	return d.record.Load()
}

// resolve adds the demanded facts to the record.
func (d *dependency) resolve(ctx context.Context, demanded *demand) (err error) {
	d.mu.Lock()
	defer d.mu.Unlock()
	defer func() {
		if value := recover(); value != nil {
			d.functions, err = nil, fmt.Errorf("computing facts about %s failed: %w", d.target.Path, passes.NewPanicError(value))
		}
	}()
	known := d.getRecord()
	missing := known.findMissing(demanded)
	if missing == nil || ctx.Err() != nil {
		return ctx.Err()
	}

	added, needsWhole, err := d.analyzeFunctions(ctx, missing.functions)
	if err != nil {
		return err
	}
	missing.wholePackageAnalyzers |= needsWhole &^ known.Whole
	for i := range missing.wholePackageAnalyzers.all() {
		wholePackageAnalyzers, err := d.analyzePackage(ctx, i)
		if err != nil {
			return err
		}
		added = added.Merge(wholePackageAnalyzers)
	}

	updated := &record{Facts: known.Facts.Merge(added), Functions: missing.functions, Whole: known.Whole | missing.wholePackageAnalyzers}
	for name, analyzers := range known.Functions {
		updated.Functions[name] |= analyzers
	}
	d.record.Store(updated)
	d.isDirty = true
	return nil
}

// resolveImports returns the facts that the package's imports have for demands.
func (d *dependency) resolveImports(ctx context.Context, demands demands) (map[string]facts.Set, error) {
	if d.imports == nil && len(demands) > 0 {
		d.imports = d.target.IndexImports()
	}
	return d.resolveAll(ctx, demands, d.imports)
}

// findMissing returns the part of demanded that has not been computed, or nil.
func (r *record) findMissing(demanded *demand) *demand {
	missing := &demand{functions: map[functionName]analyzerSet{}, wholePackageAnalyzers: demanded.wholePackageAnalyzers &^ r.Whole}
	for name, analyzers := range demanded.functions {
		if rest := analyzers &^ (r.Functions[name] | r.Whole | demanded.wholePackageAnalyzers); rest != 0 {
			missing.functions[name] = rest
		}
	}
	if missing.wholePackageAnalyzers == 0 && len(missing.functions) == 0 {
		return nil
	}
	return missing
}

// analyzePackage returns all facts of the analyzer at index.
func (d *dependency) analyzePackage(ctx context.Context, index int) (facts.Set, error) {
	loaded, err := d.load(ctx, index)
	if loaded == nil {
		return nil, err
	}
	runner := passes.New(d.target.Path, loaded, d.snapshot, listNoFacts)
	defer runner.Close()
	if d.scopes[index].Marker == "" {
		runner.Facts.OnDemand, err = d.resolveImports(ctx, d.collectDemands(loaded.Go, d.findRequired(d.analyzers[index]), nil))
		if err != nil {
			return nil, err
		}
	}
	runner.Run(d.analyzers[index])
	if len(runner.Failures) > 0 {
		return nil, errors.New(runner.Failures[0])
	}
	return runner.Facts.Encode()
}

// load returns what the analyzer at index needs of the whole package, or nil if it can have no fact.
func (d *dependency) load(ctx context.Context, index int) (*plan.Loaded, error) {
	scope, loader := d.scopes[index], d.target.Loader.(plan.PartialLoader)
	switch {
	case scope.Marker == "":
		return loader.Load(ctx, plan.LoadFullTypeInfo)
	case scope.ReadsOnlyComments:
		return loader.LoadMarked(ctx, scope.Marker, plan.LoadDeclarations)
	}
	return loader.LoadMarked(ctx, scope.Marker, plan.LoadFullTypeInfo)
}

func listNoFacts() map[string]facts.Set { return nil }
