package modules

import (
	"fmt"
	"slices"
	"strings"

	"github.com/surelint/surelint/analyzers/rule"
	"github.com/surelint/surelint/analyzers/rule/irutil"
	"github.com/surelint/surelint/frontend/ir"
)

// UnknownModule is E0104.
var UnknownModule = rule.New(rule.Rule{
	Code: "E0104", Name: "unknownmodule", Title: "import names no module",
	Explanation: "An import names a module of the standard library, a file under the project's source root, " +
		"or an npm package. The root is that of the nearest `package.json` with a `glyph` key, " +
		"and one project cannot import another's files.\n\n" +
		"A similar name is only a guess, since the module may be missing rather than misspelled.",
	Help:  "Correct the path, create the module, or add the package to `package.json`.",
	Stage: rule.Resolve, Languages: ir.Glyph, Fixes: rule.GuessFixes,
	Faults: []*ir.FaultKind{ir.UnknownModule},
	Examples: []rule.Example{rule.GlyphExample(`module main

import std/maths { floor }

pub fn whole(n: number) -> number {
  return floor(n)
}
`, "maths", "math")},
	Run: checkUnknownModules,
})

func checkUnknownModules(pass *rule.Pass) {
	for fault := range pass.FaultsOf(ir.UnknownModule) {
		name, span := fault.Node.Name, fault.Node.NameSpan
		finding := rule.Finding{
			Span: fault.Span, Fault: fault,
			Message:      fmt.Sprintf("there is no module `%s`", name),
			Alternatives: irutil.SortByDistance(name, fault.Candidates),
			Fixes:        irutil.SuggestRespellings(span, name, fault.Candidates),
			Declined:     "the module may be missing rather than misnamed",
		}
		if fault.Detail != "" {
			finding.Message += ": " + fault.Detail
		}
		elsewhere := slices.IndexFunc(fault.Candidates, func(module string) bool { return strings.HasSuffix(module, "/"+name) })
		if elsewhere >= 0 {
			module := fault.Candidates[elsewhere]
			finding.Fixes = []rule.Fix{rule.Guess("import `"+module+"`", rule.Replace(span, module))}
		}
		pass.Report(finding)
	}
}
