package rule

import (
	"cmp"
	"reflect"
	"strconv"
	"sync"

	"golang.org/x/tools/go/analysis"

	"github.com/surelint/surelint/frontend"
	"github.com/surelint/surelint/frontend/ir"
	"github.com/surelint/surelint/internal/ruleoptions"
)

// descriptions maps each analyzer created here to its *Rule, because
// analysis.Analyzer has no field for it.
var descriptions sync.Map

// New makes the analyzer for a rule. Its result is a [*Result].
func New(r Rule) *analysis.Analyzer {
	r.Stage = cmp.Or(r.Stage, Lint)
	analyzer := newAnalyzer(&r, reflect.TypeFor[*Result](), func(pass *Pass) any {
		if r.ShouldRun(pass.Unit) {
			r.Run(pass)
		}
		if ruleoptions.FromPass(pass.Analysis) == nil {
			reportToExternalDriver(&r, pass)
		}
		return &pass.result
	})
	analyzer.Doc = r.Code + ": " + r.Title
	analyzer.URL = r.Docs
	for _, option := range r.Options {
		switch option.Kind {
		case Bool:
			analyzer.Flags.Bool(option.Name, option.Default == "true", option.Doc)
		case Int:
			n, _ := strconv.Atoi(option.Default) // An empty default is zero.
			analyzer.Flags.Int(option.Name, n, option.Doc)
		case String, Strings:
			analyzer.Flags.String(option.Name, option.Default, option.Doc)
		}
	}
	return analyzer
}

// Shared is a prerequisite analysis whose result several rules use. It reports
// nothing and may export facts.
type Shared[T any] struct {
	// Analyzer goes in the [Needs.Requires] of each rule that calls Of.
	Analyzer *analysis.Analyzer
}

// NewShared creates a prerequisite analysis, which runs at most once per unit.
func NewShared[T any](name string, needs Needs, run func(*Pass) T) Shared[T] {
	analyzer := newAnalyzer(&Rule{Name: name, Needs: needs}, reflect.TypeFor[*T](), func(pass *Pass) any {
		return new(run(pass))
	})
	analyzer.Doc = "prerequisite analysis shared by rules"
	return Shared[T]{analyzer}
}

// Of returns the result for the pass's unit.
func (s Shared[T]) Of(pass *Pass) T { return *pass.Analysis.ResultOf[s.Analyzer].(*T) }

// Describe returns the Rule that [New] was given, or nil for an analyzer from
// another package. For a [Shared] analysis, only Name and Needs are set.
func Describe(analyzer *analysis.Analyzer) *Rule {
	description, _ := descriptions.Load(analyzer)
	r, _ := description.(*Rule)
	return r
}

func newAnalyzer(r *Rule, result reflect.Type, run func(*Pass) any) *analysis.Analyzer {
	analyzer := &analysis.Analyzer{
		Name:             r.Name,
		Requires:         append([]*analysis.Analyzer{frontend.Analyzer, ruleoptions.Analyzer}, r.Requires...),
		FactTypes:        r.Facts,
		ResultType:       result,
		RunDespiteErrors: true,
		Run: func(pass *analysis.Pass) (any, error) {
			return run(&Pass{Unit: pass.ResultOf[frontend.Analyzer].(*ir.Unit), Analysis: pass}), nil
		},
	}
	descriptions.Store(analyzer, r)
	return analyzer
}
