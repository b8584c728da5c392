// Package passes runs analyzers on one loaded unit: each once, after what it
// requires, and with a panic confined to the analyzer that caused it.
package passes

import (
	"fmt"
	"go/token"
	"go/types"
	"maps"
	"os"
	"reflect"
	"slices"
	"sync"

	"golang.org/x/tools/go/analysis"

	"github.com/surelint/surelint/analyzers/rule"
	"github.com/surelint/surelint/driver/internal/facts"
	"github.com/surelint/surelint/frontend"
	"github.com/surelint/surelint/frontend/ir"
	"github.com/surelint/surelint/internal/plan"
	"github.com/surelint/surelint/internal/ruleoptions"
	"github.com/surelint/surelint/internal/source"
)

// Runner is the passes on one unit. It is not safe for concurrent use.
type Runner struct {
	Facts *facts.Table
	// Failures name the analyzers that crashed or returned an error.
	Failures []string
	// SkipReason says why some external analyzer could not run, if one could not.
	SkipReason string

	loaded *plan.Loaded
	// template is shared by all passes, ResultOf included: a map for each pass
	// would cost more than most rules do.
	template, current analysis.Pass
	running           *analysis.Analyzer
	failed            []*analysis.Analyzer
	reported          map[*analysis.Analyzer][]analysis.Diagnostic
}

// New prepares to analyze the unit at path.
func New(path string, loaded *plan.Loaded, snapshot *source.Snapshot, imported func() map[string]facts.Set) *Runner {
	r := &Runner{loaded: loaded}
	if pkg := loaded.Go; pkg != nil {
		r.template = analysis.Pass{
			Fset: pkg.Fset, Files: pkg.Files, OtherFiles: pkg.OtherFiles, IgnoredFiles: pkg.IgnoredFiles,
			Pkg: pkg.Types, TypesInfo: pkg.Info, TypesSizes: pkg.Sizes, TypeErrors: pkg.Errors, Module: pkg.Module,
			ReadFile: func(name string) ([]byte, error) {
				if text, unsaved := snapshot.Overlay()[name]; unsaved {
					return []byte(text), nil
				}
				return os.ReadFile(name)
			},
		}
	} else {
		r.template = analysis.Pass{Fset: token.NewFileSet(), Pkg: types.NewPackage(path, "")}
	}
	r.template.ResultOf, r.template.Report = results.Get().(map[*analysis.Analyzer]any), r.report
	r.Facts = &facts.Table{Package: r.template.Pkg, Imported: imported, UsesProxyObjects: loaded.Go == nil}
	return r
}

var results = sync.Pool{New: func() any { return map[*analysis.Analyzer]any{} }}

// Close ends the passes and releases the unit.
func (r *Runner) Close() {
	clear(r.template.ResultOf)
	results.Put(r.template.ResultOf)
	if r.loaded.Release != nil {
		r.loaded.Release()
	}
}

func (r *Runner) report(diagnostic analysis.Diagnostic) {
	if r.reported == nil {
		r.reported = map[*analysis.Analyzer][]analysis.Diagnostic{}
	}
	r.reported[r.running] = append(r.reported[r.running], diagnostic)
}

// Configure sets the rules' options, and forgets the results that earlier options gave.
func (r *Runner) Configure(settings *ruleoptions.Settings) {
	for analyzer := range r.template.ResultOf {
		if rule.Describe(analyzer) != nil {
			delete(r.template.ResultOf, analyzer)
		}
	}
	r.template.ResultOf[ruleoptions.Analyzer] = settings
}

// Provide sets the results of analyzers, which then do not run.
func (r *Runner) Provide(results map[*analysis.Analyzer]any) { maps.Copy(r.template.ResultOf, results) }

// Unit returns the IR, or nil if lowering failed.
func (r *Runner) Unit() *ir.Unit {
	r.Run(frontend.Analyzer)
	return r.Lowered()
}

// Lowered returns the IR if something has needed it, and otherwise nil.
func (r *Runner) Lowered() *ir.Unit {
	unit, _ := r.template.ResultOf[frontend.Analyzer].(*ir.Unit)
	return unit
}

// Run runs the analyzer if it has not run, and reports whether it has a result.
func (r *Runner) Run(analyzer *analysis.Analyzer) bool {
	if _, done := r.template.ResultOf[analyzer]; done {
		return true
	}
	if slices.Contains(r.failed, analyzer) {
		return false
	}
	ok := r.runRequirements(analyzer)
	if ok {
		result, err := r.call(analyzer)
		ok = err == nil
		if ok {
			r.template.ResultOf[analyzer] = result
		} else if r.loaded.Go != nil && r.loaded.Go.Cgo && rule.Describe(analyzer) == nil && !analyzer.RunDespiteErrors {
			// The analyzer may assume a type for every expression, which requires
			// running cgo.
			r.SkipReason = "analyzer " + analyzer.Name + " could not run, because it needs the types of C expressions"
		} else {
			r.Failures = append(r.Failures, fmt.Sprintf("analyzer %s failed on %s: %v", analyzer.Name, r.template.Pkg.Path(), err))
		}
	}
	if !ok {
		r.failed = append(r.failed, analyzer)
	}
	return ok
}

func (r *Runner) runRequirements(analyzer *analysis.Analyzer) bool {
	pkg := r.loaded.Go
	if pkg == nil && analyzer == frontend.Analyzer {
		return true
	}
	if pkg != nil && pkg.Broken && !analyzer.RunDespiteErrors {
		r.SkipReason = "some analyzers did not run, because the package or one of its imports does not compile"
		return false
	}
	for _, required := range analyzer.Requires {
		// An external analyzer has nothing to read in Glyph, so its result there is the zero value.
		if _, done := r.template.ResultOf[required]; !done && pkg == nil && required != frontend.Analyzer && rule.Describe(required) == nil {
			r.template.ResultOf[required] = newZeroResult(required)
		}
		if !r.Run(required) {
			return false
		}
	}
	return true
}

func newZeroResult(analyzer *analysis.Analyzer) any {
	if analyzer.ResultType == nil {
		return nil
	}
	return reflect.Zero(analyzer.ResultType).Interface()
}

func (r *Runner) call(analyzer *analysis.Analyzer) (result any, err error) {
	defer func() {
		if panicValue := recover(); panicValue != nil {
			err = NewPanicError(panicValue)
		}
	}()
	// Only rules run on Glyph, and their passes end with their runs. An external
	// analyzer's result may hold on to its own.
	pass := &r.current
	if r.loaded.Go != nil {
		pass = new(analysis.Pass)
	}
	*pass = r.template
	pass.Analyzer, r.running = analyzer, analyzer
	if len(analyzer.FactTypes) > 0 {
		r.Facts.Attach(pass)
	}
	if analyzer == frontend.Analyzer {
		return r.loaded.Lower(pass), nil
	}
	return analyzer.Run(pass)
}
