package passes

import (
	"slices"

	"golang.org/x/tools/go/analysis"

	"github.com/surelint/surelint/analyzers/rule"
	"github.com/surelint/surelint/driver/internal/metadata"
	"github.com/surelint/surelint/frontend"
	"github.com/surelint/surelint/frontend/ir"
	"github.com/surelint/surelint/internal/plan"
	"github.com/surelint/surelint/internal/ruleoptions"
)

// Work is a list of analyzers and the load mode that they need.
type Work struct {
	Analyzers []*analysis.Analyzer
	Mode      plan.LoadMode
}

// Requirements is the work that the selected analyzers need on the units of one
// language.
type Requirements struct {
	// Reported, Project and Dependency are the fact analyzers to run on a unit
	// that is reported on, on another of the project's, and on a dependency.
	Reported, Project, Dependency Work
	// OnDemand are the fact analyzers that run only on the parts of dependencies
	// that the project uses, each after those that it requires.
	OnDemand []*analysis.Analyzer
	// MayDependOnTests is set if a fact analyzer is unknown, so that a package's
	// test files may affect the facts about its other files.
	MayDependOnTests bool
	// ConfigFiles are the distinct values of [metadata.Metadata.ConfigFile].
	ConfigFiles []string
}

// ComputeRequirements follows the analyzers' requirements.
func ComputeRequirements(selected []*analysis.Analyzer, language ir.Language) Requirements {
	requirements := Requirements{Reported: Work{Mode: plan.LoadBodies}}
	modes := map[*analysis.Analyzer]plan.LoadMode{ruleoptions.Analyzer: plan.LoadDeclarations}
	var visit func(*analysis.Analyzer) plan.LoadMode
	visit = func(analyzer *analysis.Analyzer) plan.LoadMode {
		if mode, seen := modes[analyzer]; seen {
			return mode
		}
		described := rule.Describe(analyzer)
		if described == nil && language != ir.Go {
			return plan.LoadBodies
		}
		mode, dependencies := plan.LoadFullTypeInfo, true
		switch {
		case slices.Contains(frontend.Analyzer.Requires, analyzer):
			// The frontend's own facts read the project's declarations alone.
			mode, dependencies = plan.LoadDeclarations, false
		case analyzer == frontend.Analyzer:
			mode = plan.LoadBodies
		case described != nil:
			dependencies = described.Dependencies
			if !described.GoSyntax {
				mode = plan.LoadBodies
			}
		}
		for _, required := range analyzer.Requires {
			mode = max(mode, visit(required))
		}
		modes[analyzer] = mode
		requirements.Reported.Mode = max(requirements.Reported.Mode, mode)
		hasFacts := described == nil || described.FactLanguages == 0 || described.FactLanguages&language != 0
		if hasFacts && len(analyzer.FactTypes) > 0 {
			requirements.Reported.add(analyzer, mode)
			requirements.Project.add(analyzer, mode)
			switch {
			case metadata.Get(analyzer).FactScope != nil:
				requirements.OnDemand = append(requirements.OnDemand, analyzer)
			case dependencies:
				requirements.Dependency.add(analyzer, mode)
				requirements.MayDependOnTests = true
			}
		}
		if name := metadata.Get(analyzer).ConfigFile; name != "" && !slices.Contains(requirements.ConfigFiles, name) {
			requirements.ConfigFiles = append(requirements.ConfigFiles, name)
		}
		return mode
	}
	for _, analyzer := range selected {
		visit(analyzer)
	}
	return requirements
}

func (w *Work) add(analyzer *analysis.Analyzer, mode plan.LoadMode) {
	w.Analyzers, w.Mode = append(w.Analyzers, analyzer), max(w.Mode, mode)
}

// For returns the fact analyzers to run on a target.
func (n *Requirements) For(target *plan.Target, reported bool) Work {
	switch {
	case reported:
		return n.Reported
	case target.InProject:
		return n.Project
	}
	return n.Dependency
}
