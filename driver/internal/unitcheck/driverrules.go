package unitcheck

import (
	"fmt"
	"sync"

	"golang.org/x/tools/go/analysis"

	"github.com/surelint/surelint/analyzers/rule"
	"github.com/surelint/surelint/analyzers/rule/enforce"
	"github.com/surelint/surelint/frontend/ir"
)

// The codes of the [DriverRules].
const (
	UnreadableCode  = "S0000"
	LoadCode        = "S0001"
	suppressionCode = "S0300"
)

// DriverRules returns the rules that every engine has.
var DriverRules = sync.OnceValue(func() []*analysis.Analyzer {
	return []*analysis.Analyzer{rule.New(unreadableRule), rule.New(loadRule), rule.New(suppressionRule)}
})

var unreadableRule = rule.Rule{
	Code: UnreadableCode, Name: "unreadable", Stage: rule.Parse,
	Title: "input cannot be read, or is past a limit",
	Explanation: "A file or directory could not be opened, is not UTF-8, or is past one of the stated limits. " +
		"Nothing in it was checked and it is never rewritten, so this is reported under any selection.",
	Help: "Remove the cause, or list the path under `exclude` in rules.toml if it is not source.",
	Run: func(pass *rule.Pass) {
		for _, file := range pass.Files {
			if file.Unreadable != nil {
				pass.Reportf(ir.Span{Start: file.Base, End: file.Base}, "cannot check this file: %v", file.Unreadable)
			}
		}
	},
}

var loadRule = rule.Rule{
	Code: LoadCode, Name: "load", Stage: rule.Parse, Languages: ir.Go,
	Title: "Go source or a manifest does not parse or load",
	Explanation: "A Go file has a syntax error, an import or a module could not be loaded, or a Glyph project's package.json is not valid JSON. " +
		"What did load is still checked, but some code was not, so this is reported under any selection.",
	Help:   "Correct the syntax, or make the package available to the go command.",
	Faults: []*ir.FaultKind{ir.Unparsable, ir.Unloadable},
	Examples: []rule.Example{{
		Language: ir.Go,
		Wrong: `package main

func main() {
	println(1 +)
}
`,
		Corrected: `package main

func main() {
	println(1 + 2)
}
`,
	}},
	Run: func(pass *rule.Pass) {
		for fault := range pass.FaultsOf(ir.Unparsable, ir.Unloadable) {
			pass.Report(rule.Finding{Span: fault.Span, Message: fault.Detail, Fault: fault})
		}
	},
}

var suppressionRule = rule.Rule{
	Code: suppressionCode, Name: "suppression", Stage: rule.Lint, WarnsIn: ir.Glyph | ir.Go,
	Title: "suppression is malformed or stale",
	Explanation: "A `//surelint:ignore CODE reason` comment gives no reason, names no known rule, or has nothing to suppress. " +
		"One with no reason suppresses nothing, and a stale one would hide the next real finding. " +
		"Other linters' suppressions, such as `//nolint`, are never reported.\n\n" +
		"A `//surelint:exhaustive` or `//exhaustive:enforce` comment is reported where E0200 cannot apply it.",
	Help: "Write `//surelint:ignore CODE reason` on the line or above the statement, or delete the comment.",
	Examples: []rule.Example{{
		Language: ir.Go,
		Wrong: `package main

func main() {
	println(1) //surelint:ignore E0217 printing may fail
}
`,
		Corrected: `package main

func main() {
	println(1)
}
`,
	}, {
		Language: ir.Glyph,
		Wrong: `module main

pub fn one() -> number {
  //surelint:ignore E0107
  return 1
}
`,
		Corrected: `module main

pub fn one() -> number {
  return 1
}
`,
	}},
	// Suppressions need the other rules' findings, so validateSuppressions reports those.
	Run: checkEnforceDirectives,
}

func checkEnforceDirectives(pass *rule.Pass) {
	for _, d := range enforce.Find(pass.Unit) {
		finding := rule.Finding{Span: d.Comment, Help: "Put the comment on a switch or a map literal over an enum, a sealed interface or a set of struct variables, or delete it."}
		switch {
		case d.Set != nil || pass.FileAt(d.Comment.Start).Root.Has(ir.Broken):
			continue
		case d.Target == nil:
			finding.Message = fmt.Sprintf("this comment has no effect: it is not on a %s or a map literal", pass.Dialect.Words().Match)
		case d.Target.Is(ir.Match) && d.Target.Child(ir.Subject) == nil:
			finding.Message = "this comment has no effect: the switch has no subject"
		case d.Type == nil:
			continue
		default:
			finding.Message = fmt.Sprintf("this comment has no effect: `%s` has no fixed set of values to list", d.Type)
		}
		pass.Report(finding)
	}
}
