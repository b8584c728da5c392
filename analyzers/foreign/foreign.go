// Package foreign reports other languages' constructs in Glyph source.
//
// The rule is driven by one translation table. An entry is looked up by a fault
// that the frontend recorded (a foreign construct, or an unresolved name or
// member), so valid Glyph is never reported. The first matching entry is used;
// entries with an exact fix precede the more general ones that offer a guess.
package foreign

import (
	"fmt"
	"slices"

	"golang.org/x/tools/go/analysis"

	"github.com/surelint/surelint/analyzers/rule"
	"github.com/surelint/surelint/frontend/ir"
)

// Rules are the family's analyzers.
var Rules = []*analysis.Analyzer{Foreign}

// Foreign is S0100.
var Foreign = rule.New(rule.Rule{
	Code:  "S0100",
	Name:  "foreign",
	Title: "construct from another language",
	Explanation: "This construct is valid in TypeScript, Python, Rust or Go, and Glyph rejects it. The diagnostic " +
		"gives the Glyph form, and is reported whenever the general code that it replaces would be. " +
		"TypeScript's own members of strings, arrays and numbers are valid Glyph and are not reported.\n\n" +
		"A fix is exact when the two mean the same on every input: `boolean` and `bool`, or `len(xs)` and " +
		"`array.len(xs)`. Any import that it needs is added. Otherwise it is a guess, and its reason is an " +
		"input on which they differ: the length of `\"é\"` is 2 in Go and Rust, and 1 in Glyph.",
	Help:       "Write the Glyph form.",
	Stage:      rule.Parse,
	Languages:  ir.Glyph,
	Fixes:      rule.ExactFixes | rule.GuessFixes,
	Supersedes: []string{badToken, missingToken, unexpectedToken, unknownName, notExported, unknownMember, unknownVariant},
	Faults:     []*ir.FaultKind{ir.ForeignSyntax, ir.UnknownName, ir.NotExported, ir.UnknownMember, ir.UnknownVariant},
	Examples: []rule.Example{{
		Language: ir.Glyph,
		Wrong: `module main

export function is_empty(xs: string[]): boolean {
  return len(xs) === 0;
}
`,
		Corrected: `module main

import std/array

pub fn is_empty(xs: Array<string>) -> bool {
  return array.len(xs) == 0
}
`,
	}},
	Run: checkForeignConstructs,
})

// The codes that S0100 supersedes.
const (
	badToken        = "E0001"
	missingToken    = "E0002"
	unexpectedToken = "E0003"
	unknownName     = "E0103"
	notExported     = "E0105"
	unknownMember   = "E0210"
	unknownVariant  = "E0220"
)

func checkForeignConstructs(pass *rule.Pass) {
	modules := &moduleResolver{unit: pass.Unit}
	for i := range pass.Faults {
		site, entry := findTranslation(pass.Unit, &pass.Faults[i])
		if entry == nil {
			continue
		}
		site.modules = modules
		modules.used = modules.used[:0]
		written, form := entry.formatSource(site), entry.formatGlyph(site)
		finding := rule.Finding{
			Span:       site.span,
			Message:    fmt.Sprintf("`%s` is %s; Glyph writes `%s`", written, entry.from, form),
			Help:       "Write `" + form + "`.",
			Fault:      site.Fault,
			Supersedes: entry.getSupersededCode(site),
			Expected:   form,
			Actual:     written,
		}
		if entry.rewrite != nil {
			finding.Fixes, finding.Declined = buildFixes(site, entry)
		} else {
			finding.Declined = entry.differs
		}
		finding.CascadingFaults = findUnusedImports(pass.Unit, modules.used)
		pass.Report(finding)
	}
}

// findUnusedImports returns the unused-import faults of the local names. An
// import that the Glyph form refers to is unused only until the fix is applied.
func findUnusedImports(unit *ir.Unit, names []string) (faults []*ir.Fault) {
	if len(names) == 0 {
		return nil
	}
	for fault := range unit.FaultsOf(ir.UnusedImport) {
		if slices.Contains(names, fault.Node.Name) {
			faults = append(faults, fault)
		}
	}
	return faults
}

// buildFixes applies entry's rewrite to s. declined is the reason that the fix
// is not exact, or empty.
func buildFixes(s *site, entry *translation) (fixes []rule.Fix, declined string) {
	edits := entry.rewrite(s)
	if entry.differs != "" {
		s.inexactReason = entry.differs
	}
	switch message := "write `" + entry.formatGlyph(s) + "`"; {
	case edits == nil:
		return nil, s.inexactReason
	case s.inexactReason == "":
		return []rule.Fix{rule.ExactIfItChecks(message, edits...)}, ""
	default:
		return []rule.Fix{rule.Guess(message, edits...)}, s.inexactReason
	}
}
