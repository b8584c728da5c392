package names

import (
	"fmt"
	"slices"

	"github.com/surelint/surelint/analyzers/rule"
	"github.com/surelint/surelint/analyzers/rule/spelling"
	"github.com/surelint/surelint/frontend/ir"
)

// UnknownName is E0103.
var UnknownName = rule.New(rule.Rule{
	Code:  "E0103",
	Name:  "unknownname",
	Title: "unknown name",
	Explanation: "A name is used that nothing in scope declares.\n\n" +
		"Adding an import is exact when one module alone has that name and every member that the file " +
		"takes from it, and nothing else could have been meant: no near name, no unused import or variable " +
		"with those members, and no module that the project imports under that name. Several providers, " +
		"as for Go's `rand` and `template`, are guesses. So are a package or member that is newer than the " +
		"`go` line of go.mod, and a function that is used as a plain value, where a variable may be what is missing.",
	Help:   "Declare the name, import it, or correct its spelling.",
	Stage:  rule.Resolve,
	Fixes:  rule.ExactFixes | rule.GuessFixes,
	Faults: []*ir.FaultKind{ir.UnknownName},
	Examples: []rule.Example{{
		Language: ir.Glyph,
		Wrong: `module main

pub fn size(xs: Array<string>) -> number {
  return array.len(xs)
}
`,
		Corrected: `module main

import std/array

pub fn size(xs: Array<string>) -> number {
  return array.len(xs)
}
`,
	}, {
		Language: ir.Go,
		Wrong: `package main

func main() {
	println(strings.ToUpper("a"))
}
`,
		Corrected: `package main

import "strings"

func main() {
	println(strings.ToUpper("a"))
}
`,
	}},
	Run: checkUnknownName,
})

// unresolvedName is one unknown name in one file. One import resolves all its
// uses.
type unresolvedName struct {
	file *ir.File
	name string
}

func checkUnknownName(pass *rule.Pass) {
	var order []unresolvedName
	uses := map[unresolvedName][]*ir.Fault{}
	for fault := range pass.FaultsOf(ir.UnknownName) {
		key := unresolvedName{pass.FileAt(fault.Span.Start), fault.Name}
		if uses[key] == nil {
			order = append(order, key)
		}
		uses[key] = append(uses[key], fault)
	}
	if len(order) == 0 {
		return
	}
	scope := newDeclarations(pass.Unit)
	for _, key := range order {
		substitute, substitutes := scope.findSubstitutes(uses[key])
		imports, declined := suggestImports(scope, key, uses[key], substitute)
		for _, fault := range uses[key] {
			matches := scope.suggestNames(fault, substitutes[fault])
			finding := rule.Finding{
				Span:         fault.Span,
				Message:      fmt.Sprintf("`%s` is not declared", fault.Name),
				Help:         formatDidYouMean(matches),
				Fault:        fault,
				Absent:       []rule.Absent{{Name: fault.Name, Reason: "nothing in scope declares it"}},
				Alternatives: spelling.NearFirst(matches, nil),
				Fixes:        imports,
				Declined:     declined,
			}
			if len(imports) > 0 {
				finding.Help = "Add the import that provides it."
			}
			if declined != "" {
				finding.Fixes = slices.Concat(imports, suggestRespellings(pass.Unit, fault, matches))
			}
			pass.Report(finding)
		}
	}
}
