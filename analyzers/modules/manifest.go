package modules

import (
	"github.com/surelint/surelint/analyzers/rule"
	"github.com/surelint/surelint/analyzers/rule/irutil"
	"github.com/surelint/surelint/frontend/ir"
)

// Manifest is E0116.
var Manifest = rule.New(rule.Rule{
	Code: "E0116", Name: "manifest", Title: "the `glyph` key of package.json is wrong",
	Explanation: "The `glyph` key takes `src`, `banned_imports`, `imports` and `audit`, and each ban takes `use`, " +
		"`reason` and `allow_in`. Anything else would be ignored, and a misspelled ban would then forbid nothing.",
	Help:  "Correct the key or its value.",
	Stage: rule.Resolve, Languages: ir.Glyph, Since: "0.1.187",
	Faults: []*ir.FaultKind{ir.BadManifest},
	Examples: []rule.Example{rule.GlyphExample(`-- package.json --
{ "glyph": { "source": "." } }
-- main.glyph --
module main

pub const GREETING = "hello"
`, "source", "src")},
	Run: checkManifest,
})

func checkManifest(pass *rule.Pass) {
	for fault := range pass.FaultsOf(ir.BadManifest) {
		pass.Report(rule.Finding{
			Span: fault.Span, Fault: fault, Message: fault.Detail,
			Alternatives: irutil.SortByDistance(fault.Name, fault.Candidates),
		})
	}
}
