package depfacts

import (
	"context"
	"go/ast"
	"go/types"
	"slices"

	"golang.org/x/tools/go/analysis"

	"github.com/surelint/surelint/driver/internal/facts"
	"github.com/surelint/surelint/driver/internal/passes"
	"github.com/surelint/surelint/internal/plan"
)

// functionAnalysis is the per-package state that persists across batches of functions.
type functionAnalysis struct {
	loader plan.FunctionLoader
	// table has the facts of the earlier batches, which the analyzers import as the package's own.
	table facts.Table
	// analyzed has the analyzers whose facts about each function are in table.
	analyzed map[*types.Func]analyzerSet
}

// batch is a set of demanded functions and the same-package functions that their facts depend on.
type batch struct {
	*Provider
	*functionAnalysis
	added map[*types.Func]analyzerSet
	// toRun is the union of the analyzer sets in added.
	toRun analyzerSet
	// demands lists the facts that those analyzers need from imported packages.
	demands demands
	// wholePackageAnalyzers has the analyzers that read a fact which only the whole package determines.
	wholePackageAnalyzers analyzerSet
}

// analyzeFunctions returns at least the demanded facts, except those that an earlier
// call returned and those of wholePackageAnalyzers, which must run on the whole package.
func (d *dependency) analyzeFunctions(ctx context.Context, demanded map[functionName]analyzerSet) (newFacts facts.Set, wholePackageAnalyzers analyzerSet, err error) {
	if len(demanded) == 0 {
		return nil, 0, nil
	}
	if d.functions == nil {
		loader, err := d.target.Loader.(plan.PartialLoader).NewFunctionLoader()
		if err != nil {
			return nil, 0, err
		}
		d.functions = &functionAnalysis{loader: loader, analyzed: map[*types.Func]analyzerSet{}}
		d.functions.table = facts.Table{Package: loader.Types(), Imported: listNoFacts}
	}
	b := &batch{Provider: d.Provider, functionAnalysis: d.functions, added: map[*types.Func]analyzerSet{}, demands: demands{}}
	for name, analyzers := range demanded {
		if function, ok := facts.FindObject(b.loader.Types(), name.Qualifier, name.Name).(*types.Func); ok {
			b.add(function, analyzers)
		}
	}
	if len(b.added) == 0 {
		return nil, 0, nil
	}
	runner := passes.New(d.target.Path, b.loader.Finish(), d.snapshot, listNoFacts)
	defer runner.Close()

	b.table.OnDemand, err = d.resolveImports(ctx, b.demands)
	if err != nil {
		return nil, 0, err
	}
	b.table.Accepts, runner.Facts = b.isDemanded, &b.table
	for i := range (b.toRun &^ b.wholePackageAnalyzers).all() {
		if !runner.Run(d.analyzers[i]) {
			// The analyzer may require declarations that the batch omits.
			d.functions = nil
			return nil, b.toRun, nil
		}
	}
	for function, analyzers := range b.added {
		b.analyzed[function] |= analyzers
	}
	b.table.Accepts, b.table.OnDemand = nil, nil
	newFacts, err = b.table.Encode()
	return newFacts, b.wholePackageAnalyzers, err
}

// add adds function to the batch for analyzers, with the functions that its facts depend on.
func (b *batch) add(function *types.Func, analyzers analyzerSet) {
	analyzers &^= b.added[function]
	for i := range (analyzers & b.analyzed[function]).all() {
		if !b.scopes[i].IgnoresOwnFacts || !b.table.HasOwnFact(b.analyzers[i], function) {
			analyzers &^= 1 << i
		}
	}
	if analyzers == 0 {
		return
	}
	b.added[function] |= analyzers
	b.toRun |= analyzers

	var bodyAnalyzers analyzerSet
	decl, info := b.loader.Add(function, func(body *ast.BlockStmt) bool {
		for i := range analyzers.all() {
			if needsBody := b.scopes[i].NeedsBody; needsBody == nil || needsBody(body) {
				bodyAnalyzers |= b.findRequired(b.analyzers[i])
			}
		}
		return bodyAnalyzers != 0
	})
	if decl == nil {
		return
	}
	for reference := range findReferences(b.loader.Types(), info, decl, false) {
		applicable := b.filterApplicable(bodyAnalyzers, reference)
		switch {
		case applicable == 0:
		case !reference.IsLocal:
			b.demands.add(reference.Object, applicable)
		case hasDeclaredBody(reference.Object):
			b.add(reference.Object.(*types.Func), applicable)
		default:
			b.wholePackageAnalyzers |= applicable
		}
	}
}

// isDemanded reports whether object is a function, or a parameter of one, that was
// added for analyzer. A fact about any other object may depend on facts that were not computed.
func (b *batch) isDemanded(analyzer *analysis.Analyzer, object types.Object) bool {
	bit := analyzerSet(1) << slices.Index(b.analyzers, analyzer)
	if function, ok := object.(*types.Func); ok {
		return b.added[function]&bit != 0
	}
	for function, analyzers := range b.added {
		if object != nil && function.Scope() == object.Parent() {
			return analyzers&bit != 0
		}
	}
	return false
}
