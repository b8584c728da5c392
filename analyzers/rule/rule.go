// Package rule is the API for writing a surelint rule. The built-in rules use
// only this package, its subpackages and the public frontend packages.
//
// [New] turns a description and one function over the typed IR into an
// *analysis.Analyzer. Under surelint's driver it runs on Glyph and Go; under go
// vet, singlechecker or analysistest it runs on Go, and offers only the fixes
// that are safe to apply without verification.
package rule

import (
	"golang.org/x/tools/go/analysis"

	"github.com/surelint/surelint/frontend/ir"
)

// Rule describes one diagnostic code. Help, `explain`, SARIF and the reference
// are all made from it.
type Rule struct {
	// Code is upper-case letters and then digits. Name is a lower-case Go identifier.
	Code, Name string
	// Title says in a few lower-case words what is wrong.
	Title string
	// Explanation says in Markdown why that matters, and when a fix is exact.
	Explanation string
	// Help says what to do, in a sentence. It never advises disabling a check.
	Help string
	// Docs is the URL of the rule's page, if it has one of its own.
	Docs string
	// Stage is [Lint] unless set.
	Stage Stage
	// Languages is those that the rule applies to. Zero means all.
	Languages ir.Language
	// WarnsIn is the languages in which a finding is only a warning by default.
	WarnsIn ir.Language
	// Fixes is the tags that the rule's fixes may have.
	Fixes Applicability
	// Optional rules are off unless selected.
	Optional bool
	// Since is the Glyph release that introduced the rule, if later than the baseline.
	Since string
	// Supersedes lists the codes that this rule's findings may replace.
	Supersedes []string
	Options    []Option
	// Examples are tested: the rule must report each Wrong program and no Corrected one.
	Examples []Example

	// Nodes and Faults are what the rule reads. It is skipped on a unit that has
	// none of them. With both empty it runs everywhere.
	Nodes  []ir.Kind
	Faults []*ir.FaultKind
	Needs
	Run func(*Pass)
}

// Needs is what an analyzer needs besides the IR.
type Needs struct {
	// Requires are analyzers whose results it reads.
	Requires []*analysis.Analyzer
	// Facts has a pointer to a zero value of each fact type that it exports.
	Facts []analysis.Fact
	// FactLanguages limits Facts to these languages, so that a unit of another
	// language does not wait for its imports. Zero means all.
	FactLanguages ir.Language
	// Dependencies asks for facts about the project's Go dependencies too. They
	// must then be checked in full, which costs far more than the project does.
	Dependencies bool
	// GoSyntax must be set to read the Files and TypesInfo of [Pass.Analysis].
	GoSyntax bool
}

// Stage is the step of checking at which a rule's findings arise.
type Stage string

// Errors of the [Parse] stage are reported under any selection, because what
// did not parse was not checked.
const (
	Parse     Stage = "parse"
	Resolve   Stage = "resolve"
	Typecheck Stage = "typecheck"
	Lint      Stage = "lint"
	Examples  Stage = "example"
)

// Option is a setting of a rule: a key of its table in rules.toml, and a flag
// under other drivers.
type Option struct {
	Name, Doc string
	Kind      OptionKind
	// Default is written as a flag's value would be, with commas in a list.
	Default string
	// ValidateItem, if set, rejects an item of a [Strings] option in rules.toml.
	ValidateItem func(item string) error
}

// OptionKind is the type of an option's value.
type OptionKind uint8

// The kinds of option, read with the [Pass] method of the same name.
const (
	Bool OptionKind = iota
	Int
	String
	Strings
)

// AppliesTo reports whether the rule checks the language.
func (r *Rule) AppliesTo(language ir.Language) bool {
	return r.Languages == 0 || r.Languages&language != 0
}

// ShouldRun reports whether the unit has a node or fault of a kind that the rule reads.
func (r *Rule) ShouldRun(unit *ir.Unit) bool {
	if !r.AppliesTo(unit.Language) {
		return false
	}
	for _, kind := range r.Nodes {
		if len(unit.Nodes(kind)) > 0 {
			return true
		}
	}
	for range unit.FaultsOf(r.Faults...) {
		return true
	}
	return len(r.Nodes) == 0 && len(r.Faults) == 0
}
