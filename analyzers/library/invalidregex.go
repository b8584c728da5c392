package library

import (
	"errors"
	"fmt"
	"regexp/syntax"
	"slices"

	"github.com/surelint/surelint/analyzers/rule"
	"github.com/surelint/surelint/analyzers/rule/irutil"
	"github.com/surelint/surelint/frontend/glyph/grammar"
	"github.com/surelint/surelint/frontend/ir"
)

// InvalidRegex is E0276.
var InvalidRegex = rule.New(rule.Rule{
	Code: "E0276", Name: "invalidregex", Title: "constant regular expression does not compile",
	Explanation: "A constant pattern is compiled when checking, so that the error does not wait for run time.\n\n" +
		"In Glyph this covers every `regex.Pattern`, under JavaScript's grammar without the `u` flag, as Node.js 18 to 22 " +
		"read it. A `regex.escape(text)` in it must work for empty text too, and a `Pattern` parameter that is joined " +
		"with more text must be alone in `(?:...)`.\n\n" +
		"In Go it covers the functions of package `regexp`, except a call whose only used result is the error.",
	Help:  "Correct the pattern. A special character needs a backslash to match itself.",
	Stage: rule.Typecheck, Since: "0.1.299",
	Nodes: []ir.Kind{ir.Import},
	Examples: []rule.Example{rule.GlyphExample(`module main

import std/regex

pub fn has_price(line: string) -> bool {
  return regex.matches("[0-9+ EUR", line)
}
`, "[0-9+", "[0-9]+"), rule.GoExample(`package main

import "regexp"

var price = regexp.MustCompile("[0-9+ EUR")

func main() { println(price.MatchString("12 EUR")) }
`, "[0-9+", "[0-9]+")},
	Run: checkRegexes,
})

func checkRegexes(pass *rule.Pass) {
	imports := func(path string) bool {
		return slices.ContainsFunc(pass.Nodes(ir.Import), func(n *ir.Node) bool { return n.Name == path })
	}
	if imports("std/regex") {
		irutil.VisitTypedValues(pass.Unit, isPattern, func(value *ir.Node, _ ir.Type) {
			irutil.VisitOutcomes(value, func(outcome *ir.Node) { checkRegex(pass, outcome, grammar.ValidateRegex) })
		})
	}
	if !imports("regexp") {
		return
	}
	for _, call := range pass.Nodes(ir.Call) {
		if call.Symbol == nil || call.Symbol.Module != "regexp" || call.Symbol.Owner != nil || discardsFirstResult(call) {
			continue
		}
		switch call.Symbol.Name {
		case "Compile", "MustCompile", "Match", "MatchReader", "MatchString":
			checkRegex(pass, call.Child(ir.Argument), newGoValidator(syntax.Perl))
		case "CompilePOSIX", "MustCompilePOSIX":
			checkRegex(pass, call.Child(ir.Argument), newGoValidator(syntax.POSIX))
		}
	}
}

func isPattern(t ir.Type) bool { return irutil.IsLibrary(irutil.TypeSymbol(t), "std/regex", "Pattern") }

// discardsFirstResult reports whether call is in `_, err := call`, which may be meant to produce an error.
func discardsFirstResult(call *ir.Node) bool {
	first := call.Parent.Child(ir.Target)
	return call.Role == ir.Value && call.Parent.Count(ir.Target) == 2 && (first.Kind == ir.WildcardPattern || first.Name == "_")
}

func newGoValidator(flags syntax.Flags) func(string) error {
	return func(pattern string) error {
		_, err := syntax.Parse(pattern, flags)
		if invalid, ok := errors.AsType[*syntax.Error](err); ok {
			return fmt.Errorf("%s: %q", invalid.Code, invalid.Expr)
		}
		return err
	}
}

func checkRegex(pass *rule.Pass, value *ir.Node, validate func(string) error) {
	// A constant that is declared as a pattern is checked at its declaration.
	if initializer := irutil.FindInitializer(pass.Unit, value); value == nil || initializer != nil && isPattern(irutil.NodeType(initializer.Parent.Child(ir.Declared))) {
		return
	}
	builder := patternBuilder{unit: pass.Unit}
	if !builder.append(value) {
		return
	}
	if err := builder.validate(validate); err != nil {
		irutil.Report(pass, value, rule.Finding{
			Message:  "invalid regular expression: " + err.Error(),
			Declined: "what the pattern should match is not determined",
		})
	}
}
