package typing

import (
	"fmt"
	"slices"

	"github.com/surelint/surelint/analyzers/rule"
	"github.com/surelint/surelint/analyzers/rule/irutil"
	"github.com/surelint/surelint/frontend/ir"
)

// NeverNull is E0236.
var NeverNull = rule.New(rule.Rule{
	Code: "E0236", Name: "nevernull", Title: "`?.` or `??` on an Option or a Result",
	Explanation: "Those operators test for null, and an `Option` or a `Result` is never null. `option ?? 0` is the `Option` itself, " +
		"and `load()?.name` is one token `?.`, which does not propagate the error.\n\n" +
		"Rewriting `??` as a `match` is exact when the left side is an `Option` and the default has its payload's type. " +
		"What to do with a `Result`'s error is never determined. Forms that TypeScript accepts are rejected from Glyph 0.1.133 on for `?.`, and from 0.1.162 for `??`.",
	Help:  "Unwrap the value with `match`.",
	Stage: rule.Typecheck, Languages: ir.Glyph, Fixes: rule.ExactFixes | rule.GuessFixes,
	Nodes: []ir.Kind{ir.Member, ir.Binary},
	Examples: []rule.Example{rule.GlyphExample(`module main

import std/option { Option }

pub fn port(configured: Option<number>) -> number {
  return configured ?? 8080
}
`, "configured ?? 8080", "match configured { Some(v) => v, None => 8080, }")},
	Run: checkNullOperators,
})

func checkNullOperators(pass *rule.Pass) {
	for _, read := range pass.Nodes(ir.Member) {
		if !read.Has(ir.Optional) || !isOptionOrResult(read.First) {
			continue
		}
		finding := newNeverNullFinding(pass, read.First, "?.")
		if slices.Contains([]string{"tag", "value", "map", "map_err"}, read.Name) {
			finding.Since = "0.1.133"
		}
		if read.First.TypeKind() == ir.ResultType {
			finding.Help = "To propagate the error, bind the value first with `let value = ...?`, then read from it."
		}
		if !irutil.MayBeUndefined(read.First) || finding.Since == "" {
			irutil.Report(pass, read, finding)
		}
	}
	for _, n := range pass.Nodes(ir.Binary) {
		if n.Name == "??" && isOptionOrResult(n.First) && n.Last.Role == ir.Right {
			checkDefault(pass, n)
		}
	}
}

func checkDefault(pass *rule.Pass, coalesce *ir.Node) {
	value, fallback := coalesce.First, coalesce.Last
	missing := irutil.MayBeUndefined(value)
	if missing && (fallback.TypeKind() == value.TypeKind() || irutil.IsIndeterminate(fallback.Type)) {
		return
	}
	finding := newNeverNullFinding(pass, value, "??")
	finding.Since = "0.1.162"
	if value.TypeKind() == ir.OptionType && !missing {
		const message = "unwrap the `Option` with `match`"
		edits, inexactReason := irutil.RewriteCoalesce(pass, coalesce)
		if !irutil.IsAssignable(fallback.Type, irutil.TypeArgument(value.Type, 0)) {
			inexactReason = "the default is not known to have the payload's type"
		}
		finding.Fixes, finding.Declined = irutil.ExactUnless(inexactReason, message, edits), inexactReason
	}
	irutil.Report(pass, coalesce, finding)
}

func newNeverNullFinding(pass *rule.Pass, value *ir.Node, operator string) rule.Finding {
	return rule.Finding{
		Message: fmt.Sprintf("`%s` tests for null, but `%s` is `%s`, which is never null", operator, irutil.FormatExcerpt(pass, value), value.Type),
		Actual:  value.Type.String(), Symbols: irutil.ListNamedSymbols(value.Type),
		Constraints: []string{"handle both cases, and do not discard an `Err` unchecked"},
		Declined:    "the value for the other case is not determined",
	}
}

func isOptionOrResult(n *ir.Node) bool {
	return n.TypeKind() == ir.OptionType || n.TypeKind() == ir.ResultType
}
