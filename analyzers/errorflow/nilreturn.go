package errorflow

import (
	"fmt"
	"slices"
	"strings"

	"github.com/surelint/surelint/analyzers/rule"
	"github.com/surelint/surelint/analyzers/rule/irutil"
	"github.com/surelint/surelint/frontend/cfg"
	"github.com/surelint/surelint/frontend/ir"
)

// NilReturn is S0401.
var NilReturn = rule.New(rule.Rule{
	Code: "S0401", Name: "nilreturn", Title: "success is returned on the error branch",
	Explanation: "The branch for a failure consists of a `return` with no error and no real result, so the caller continues as if the call had succeeded.\n\n" +
		"These are taken as deliberate: a branch with a comment, a predicate that returns `false`, a fallback value, " +
		"an error that is also examined or logged, a probe such as `os.Stat`, and a function that ignores all of its several failures.",
	Help:    "Return the error. If success is intended, say why in a comment in the branch.",
	WarnsIn: ir.Glyph | ir.Go, Fixes: rule.GuessFixes,
	Nodes: []ir.Kind{ir.Return}, Needs: cfg.Needs,
	Examples: []rule.Example{rule.GoExample(`package main

import "os"

func save(data []byte) error {
	if err := os.WriteFile("state", data, 0o600); err != nil {
		return nil
	}
	return os.Remove("journal")
}

func main() { println(save(nil)) }
`, "return nil", "return err"), rule.GlyphExample(`module main

import std/result { Result, Ok, Err }

pub fn finish(saved: Result<string, string>) -> Result<void, string> {
  match saved {
    Ok(name) => print(name),
    Err(_) => return Ok(void),
  }
  return Ok(void)
}
`, "Err(_) => return Ok(void)", "Err(reason) => return Err(reason)")},
	Run: checkNilReturns,
})

func checkNilReturns(pass *rule.Pass) {
	isLenient := map[*ir.Node]bool{}
	for _, statement := range pass.Nodes(ir.Return) {
		branch := findBranch(statement)
		isAlone := branch.body == statement || branch.body == statement.Parent && branch.body.First == branch.body.Last
		failure, test := branch.findFailure()
		if !isAlone || failure == nil || !returnsOnlySuccess(pass, statement) || isDeliberate(pass, branch, test) {
			continue
		}
		function := cfg.EnclosingFunction(statement)
		if _, isKnown := isLenient[function]; !isKnown {
			isLenient[function] = ignoresAllFailures(function)
		}
		origin := findUninspectedOrigin(pass, failure)
		if origin == nil || isLenient[function] {
			continue
		}
		finding := rule.Finding{
			Message:  fmt.Sprintf("success is returned although %s on %s has failed", formatOrigin(pass, origin), formatLine(pass, origin)),
			Declined: "the failure may be ignored deliberately",
		}
		if failure.Kind == ir.Ident && cfg.IsNil(statement.Last) {
			finding.Fixes = []rule.Fix{rule.Guess("return the error", rule.Replace(statement.Last.Span, failure.Name))}
		}
		irutil.Report(pass, statement, finding)
	}
}

// isDeliberate reports whether the failure branch, which test selects, is
// commented, covers only some errors, or is the outcome that its function expects.
func isDeliberate(pass *rule.Pass, branch branch, test *ir.Node) bool {
	next := branch.body.Parent.Next
	isExpected := next.Is(ir.Return) && cfg.InferNilState(next.Last) == cfg.NonNil
	return isExpected || len(branch.tests) > 1 || test.Child(ir.Payload).Is(ir.VariantPattern) || branch.hasComment(pass)
}

// returnsOnlySuccess reports whether statement returns a nil error, and only
// placeholders as its other results.
func returnsOnlySuccess(pass *rule.Pass, statement *ir.Node) bool {
	function := cfg.EnclosingFunction(statement)
	if value := statement.Last.Unparen(); value.Is(ir.Call) && value.TypeKind() == ir.ResultType {
		return irutil.GetCalleeName(value) == "Ok" && value.Last.Kind == ir.Void
	}
	if statement.First == nil && returnsError(function) {
		results := slices.Collect(function.Children(ir.Result))
		graph := cfg.Of(pass).Graph(function)
		state, _ := graph.NilStateAt(results[len(results)-1].Symbol, statement)
		return state == cfg.Nil && !slices.ContainsFunc(graph.ReachingDefinitions(statement), func(definition *cfg.Definition) bool {
			return !definition.IsZero() && !isError(definition.Target)
		})
	}
	if !isSuccess(statement) {
		return false
	}
	hasPlaceholder := statement.First == statement.Last
	for value := statement.First; value != statement.Last; value = value.Next {
		if isPlaceholder(value) {
			hasPlaceholder = true
		} else if value.Kind != ir.Bool && !isUnassigned(pass, value) {
			return false
		}
	}
	return hasPlaceholder || statement.First.Kind == ir.Ident
}

// isUnassigned reports whether value reads a variable that still holds its zero value.
func isUnassigned(pass *rule.Pass, value *ir.Node) bool {
	definitions := cfg.Of(pass).GraphAt(value).ReachingDefinitions(value)
	return len(definitions) == 1 && definitions[0].IsZero()
}

// findUninspectedOrigin returns the expression that failure comes from, or nil if
// the code examines that error elsewhere or the call only probes for existence.
func findUninspectedOrigin(pass *rule.Pass, failure *ir.Node) *ir.Node {
	origin := failure
	// An error in a field stays available to other code.
	if failure.Kind == ir.Member && failure.First.TypeKind() == ir.PointerType {
		return nil
	}
	if failure.Kind == ir.Ident {
		definitions := cfg.Of(pass).GraphAt(failure).ReachingDefinitions(failure)
		for _, definition := range definitions {
			isExamined := slices.ContainsFunc(definition.Uses, func(use *ir.Node) bool { return use.Span.Start < failure.Span.Start && !isNilComparison(use) })
			if isExamined || definition.Target.Role == ir.Parameter && failure.TypeKind() == ir.ErrorType {
				return nil
			}
			if definition.Value != nil {
				origin = definition.Value
			}
		}
		if origin == failure && failure.TypeKind() == ir.ErrorType {
			return nil
		}
	}
	isProbe := slices.Contains([]string{"stat", "lstat", "lookpath"}, strings.ToLower(irutil.GetCalleeName(origin)))
	isExplained := containsAny(strings.ToLower(pass.FileAt(origin.Span.Start).DocComment(origin)), "ignor", "optional", "best effort", "best-effort")
	if isProbe || isExplained || origin.Symbol.Address() == "context::Context.Err" {
		return nil
	}
	return origin
}

// ignoresAllFailures reports whether function has several failure branches that return, and all return success.
func ignoresAllFailures(function *ir.Node) bool {
	droppedCount := 0
	for statement := range irutil.ListReturns(function) {
		failure, _ := findBranch(statement).findFailure()
		if failure == nil {
			continue
		}
		if !isSuccess(statement) {
			return false
		}
		droppedCount++
	}
	return droppedCount > 1
}
