package errorflow

import (
	"fmt"
	"slices"

	"golang.org/x/tools/go/analysis"

	"github.com/surelint/surelint/analyzers/rule"
	"github.com/surelint/surelint/analyzers/rule/irutil"
	"github.com/surelint/surelint/frontend/cfg"
	"github.com/surelint/surelint/frontend/ir"
)

// WrappedError is S0406.
var WrappedError = rule.New(rule.Rule{
	Code: "S0406", Name: "wrappederror", Title: "wrapped error is compared without unwrapping",
	Explanation: "`==`, a `switch`, a type assertion and `os.IsNotExist` look only at the outermost error. " +
		"They never match a cause that the called function has wrapped with `%w` or `errors.Wrap`.\n\n" +
		"The rule reports a comparison only if the function wraps the error in question, or wraps all that it passes on. " +
		"An error of unknown origin, such as `io.EOF` from a reader, is not reported.",
	Help:      "Use `errors.Is` or `errors.As`, which unwrap the error.",
	Languages: ir.Go, WarnsIn: ir.Go, Fixes: rule.GuessFixes,
	Nodes: []ir.Kind{ir.Call},
	Needs: rule.Needs{Requires: []*analysis.Analyzer{cfg.Analyzer, wrappers.Analyzer}},
	Examples: []rule.Example{rule.GoExample(`package main

import (
	"errors"
	"fmt"
)

var errMissing = errors.New("missing")

func find(key string) error { return fmt.Errorf("%s: %w", key, errMissing) }

func main() {
	err := find("a")
	println(err == errMissing)
}
`, "err == errMissing", "errors.Is(err, errMissing)")},
	Run: checkWrappedErrors,
})

func checkWrappedErrors(pass *rule.Pass) {
	for _, use := range pass.Nodes(ir.Ident) {
		if !isLocalError(use) {
			continue
		}
		test, causes := findShallowTest(use)
		if causes == nil || irutil.IsInTestFile(pass, use) || cfg.EnclosingFunction(use).Has(ir.Broken) {
			continue
		}
		definitions := cfg.Of(pass).GraphAt(use).ReachingDefinitions(use)
		if len(definitions) != 1 || !definitions[0].Value.Is(ir.Call) {
			continue
		}
		call := definitions[0].Value
		fact := getWrapsFact(wrappers.Of(pass), call)
		if index := slices.IndexFunc(causes, func(cause string) bool { return fact.hides(cause, test.Kind == ir.Call) }); index >= 0 {
			irutil.Report(pass, test, rule.Finding{
				Span:     ir.Span{Start: test.Span.Start, End: min(test.Span.End, max(use.Span.End, pass.FileAt(use.Span.Start).Lines(use.Span).End-1))},
				Message:  fmt.Sprintf("%s on %s wraps its error, so this test does not find `%s` inside it", formatOrigin(pass, call), formatLine(pass, call), formatCause(causes[index])),
				Fixes:    replaceWithErrorsIs(pass, test, use),
				Declined: "the test may be meant to match only an error that is not wrapped",
			})
		}
	}
}

// findShallowTest returns the test of use that does not unwrap it, and the addresses of the sentinels or types that it looks for.
func findShallowTest(use *ir.Node) (test *ir.Node, causes []string) {
	add := func(n *ir.Node) {
		if cause := getCauseAddress(n); cause != "" {
			causes = append(causes, cause)
		}
	}
	test = use.Parent
	switch {
	case test.Kind == ir.Binary:
		add(test.First)
		add(test.Last)
	case test.Kind == ir.Other && test.Name == "assert" && test.Last.TypeKind() != ir.InterfaceType:
		add(test.Last)
	case test.Kind == ir.Match && use.Role == ir.Subject:
		for arm := range test.Children(ir.Case) {
			for pattern := range arm.Children(ir.Pattern) {
				if pattern.First.TypeKind() != ir.InterfaceType && (pattern.Kind != ir.TypePattern || pattern.First.TypeKind() != ir.ErrorType) {
					add(pattern.First)
				}
			}
		}
		test = use
	case test.Kind == ir.Call && osPredicates[test.Symbol.Address()] != "":
		causes = []string{osPredicates[test.Symbol.Address()]}
	}
	return test, causes
}

// replaceWithErrorsIs returns a fix for a test that is a comparison.
func replaceWithErrorsIs(pass *rule.Pass, test, use *ir.Node) []rule.Fix {
	if test.Kind != ir.Binary {
		return nil
	}
	sentinel := test.Last
	if sentinel == use {
		sentinel = test.First
	}
	name, edits := pass.Qualify(test.Span.Start, "errors", "Is")
	if name == "" {
		return nil
	}
	replacement := fmt.Sprintf("%s(%s, %s)", name, use.Name, pass.Text(sentinel.Span))
	if test.Name == "!=" {
		replacement = "!" + replacement
	}
	return []rule.Fix{rule.Guess("use `errors.Is`", append(edits, rule.Replace(test.Span, replacement))...)}
}
