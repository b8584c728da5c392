package names

import (
	"fmt"

	"github.com/surelint/surelint/analyzers/rule"
	"github.com/surelint/surelint/analyzers/rule/spelling"
	"github.com/surelint/surelint/frontend/ir"
)

// NotExported is E0105.
var NotExported = rule.New(rule.Rule{
	Code:  "E0105",
	Name:  "notexported",
	Title: "name is not exported",
	Explanation: "The module or package does not declare the name, or does not export it.\n\n" +
		"Similar exports are offered as guesses. None is exact, because the name may be one that its " +
		"module has yet to declare or make public.",
	Help:   "Use a name that is exported, or export this one where it is declared.",
	Stage:  rule.Resolve,
	Fixes:  rule.GuessFixes,
	Faults: []*ir.FaultKind{ir.NotExported},
	Examples: []rule.Example{{
		Language: ir.Glyph,
		Wrong: `module main

import std/string

pub fn tidy(s: string) -> string {
  return string.trimm(s)
}
`,
		Corrected: `module main

import std/string

pub fn tidy(s: string) -> string {
  return string.trim(s)
}
`,
	}, {
		Language: ir.Go,
		Wrong: `package main

import "strings"

func main() {
	println(strings.toUpper("a"))
}
`,
		Corrected: `package main

import "strings"

func main() {
	println(strings.ToUpper("a"))
}
`,
	}},
	Run: checkNotExported,
})

func checkNotExported(pass *rule.Pass) {
	var speller spelling.Speller
	for fault := range pass.FaultsOf(ir.NotExported) {
		from := "the " + pass.Dialect.Words().Unit
		if fault.Symbol != nil {
			from = fmt.Sprintf("%s `%s`", pass.Dialect.Words().Unit, fault.Symbol.Module)
		}
		message := fmt.Sprintf("%s does not export `%s`", from, fault.Name)
		if pass.Language == ir.Glyph && fault.Detail != "" {
			message += ": " + fault.Detail
		}
		matches := speller.Likely(fault.Name, fault.Candidates)
		pass.Report(rule.Finding{
			Span:         fault.Span,
			Message:      message,
			Help:         formatDidYouMean(matches),
			Fault:        fault,
			Absent:       []rule.Absent{{Name: fault.Name, Reason: from + " exports no such name"}},
			Alternatives: spelling.NearFirst(matches, fault.Candidates),
			Fixes:        suggestRespellings(pass.Unit, fault, matches),
			Declined:     fmt.Sprintf("`%s` may be a name that %s has yet to export", fault.Name, from),
		})
	}
}
