package library

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/surelint/surelint/analyzers/rule"
	"github.com/surelint/surelint/analyzers/rule/irutil"
	"github.com/surelint/surelint/frontend/ir"
)

// UndefinedResult is E0242.
var UndefinedResult = rule.New(rule.Rule{
	Code: "E0242", Name: "undefinedresult", Title: "built-in method returns `undefined` when it finds nothing",
	Explanation: "An array's `find`, `findLast` and `at`, and a string's `at`, `codePointAt` and `match`, return `undefined` or `null`, " +
		"which no Glyph type describes. The standard library has a function for each that returns an `Option`.\n\n" +
		"Rewriting an array's method is exact where the value is consumed immediately: as a statement, as the subject of a `match` " +
		"over `Some` and `None`, on the left of `??`, or where an `Option` is declared. `at` also needs an integer literal index. " +
		"The string functions count characters differently, so they are never written for you.",
	Help:  "Use the library function that returns an `Option`, and `match` on it.",
	Stage: rule.Typecheck, Languages: ir.Glyph, Since: "0.1.161", Fixes: rule.ExactFixes | rule.GuessFixes,
	Nodes: []ir.Kind{ir.Member},
	Examples: []rule.Example{rule.GlyphExample(`module main

pub fn first(names: Array<string>) -> string {
  return names.at(0) ?? "nobody"
}
`, `pub fn first(names: Array<string>) -> string {
  return names.at(0) ?? "nobody"`, `import std/array

pub fn first(names: Array<string>) -> string {
  return match array.get(names, 0) { Some(v) => v, None => "nobody", }`)},
	Run: checkUndefinedResults,
})

// findReplacement returns the library function that replaces method, or empty
// strings.
func findReplacement(method *ir.Node) (module, function string) {
	onArray := method.First.TypeKind() == ir.ArrayType
	switch {
	case onArray && method.Name == "find":
		return "array", "find"
	case onArray && method.Name == "findLast":
		return "array", "find_last"
	case onArray && method.Name == "at":
		return "array", "get"
	case method.Name == "at":
		return "string", "char_at"
	case method.Name == "codePointAt":
		return "string", "code_point_at"
	case method.Name == "match":
		return "regex", "captures"
	}
	return "", ""
}

func checkUndefinedResults(pass *rule.Pass) {
	for _, method := range pass.Nodes(ir.Member) {
		if method.Role != ir.Callee || !irutil.IsBuiltInMethod(method) {
			continue
		}
		module, function := findReplacement(method)
		if module == "" {
			continue
		}
		finding := rule.Finding{
			Message:      fmt.Sprintf("`%s` does not return an `Option`, so a missing result goes unhandled", method.Name),
			Help:         fmt.Sprintf("Use `%s.%s` from `std/%[1]s`, and handle both of its outcomes.", module, function),
			Alternatives: []string{module + "." + function},
			Declined:     "the library's function behaves differently on some inputs",
		}
		if statement := method.Parent.Parent; statement.Kind == ir.ExprStmt && statement.Has(ir.Mut) {
			finding.SupersededBy = rule.NewOverlap(statement.Span, "E0241")
		} else if module == "array" {
			finding.Fixes, finding.Declined = rewriteArrayCall(pass, method, function)
		}
		irutil.Report(pass, method.Parent, finding)
	}
}

func rewriteArrayCall(pass *rule.Pass, method *ir.Node, function string) (fixes []rule.Fix, declined string) {
	call, receiver := method.Parent, method.First
	argument := call.Child(ir.Argument)
	if call.Count(ir.Argument) != 1 || call.Child(ir.TypeArgument) != nil {
		return nil, "the library's function takes other arguments"
	}
	for link := method; link != nil; link = irutil.PreviousInChain(link) {
		if link.Has(ir.Optional) {
			return nil, "the array itself may be missing"
		}
	}
	callee, edits := pass.Qualify(call.Span.Start, "std/array", function)
	if callee == "" {
		return nil, "the name `array` is taken"
	}
	between, inexactReason := ", ", ""
	switch index := pass.Text(argument.Span); {
	case function != "get", isIntegerLiteral(index):
	case index != "-0" && strings.HasPrefix(index, "-") && isIntegerLiteral(index[1:]) && irutil.IsAssignmentTarget(receiver) && !irutil.Contains(receiver, ir.Call):
		length, imports := pass.Qualify(call.Span.Start, "std/array", "len")
		if length == "" {
			return nil, "the name `array` is taken"
		}
		if len(edits) == 0 {
			edits = imports
		}
		between += fmt.Sprintf("%s(%s) ", length, pass.Text(receiver.Span))
		edits = append(edits, rule.Insert(argument.Span.Start+1, " "))
	default:
		inexactReason = "`at` counts a negative index from the end, and `array.get` does not"
	}
	edits = append(edits, rule.Replace(ir.Span{Start: receiver.Span.End, End: argument.Span.Start}, between))
	if irutil.HasComment(pass, receiver.Span.End, argument.Span.Start) {
		inexactReason = "the rewrite would drop a comment"
	}

	opening := rule.Insert(call.Span.Start, callee+"(")
	switch use := call.Parent; {
	case use.Kind == ir.Binary && use.Name == "??" && call.Role == ir.Left:
		match, matchInexactReason := irutil.RewriteCoalesce(pass, use)
		opening.Text, edits, inexactReason = match[0].Text+opening.Text, append(edits, match[1:]...), cmp.Or(inexactReason, matchInexactReason)
		if element := irutil.TypeArgument(receiver.Type, 0); irutil.IsIndeterminate(element) || element.Kind() == ir.NullableType || element.Kind() == ir.TopType {
			inexactReason = "`??` would also replace an element that is null"
		}
	case use.Kind == ir.ExprStmt && !use.Has(ir.Yields):
	case ir.KindOf(irutil.TypeArgument(receiver.Type, 0)) == ir.OptionType:
		inexactReason = "the element is an `Option` itself, and would be wrapped in another"
	case call.Role == ir.Subject && matchesOption(use), ir.KindOf(irutil.FindExpectedType(call)) == ir.OptionType:
	default:
		inexactReason = "the code around it expects the element, and would get an `Option`"
	}
	return irutil.ExactUnless(inexactReason, "use `array."+function+"`", append(edits, opening)), inexactReason
}

// matchesOption reports whether every arm tests for `Some` or `None`, or binds nothing.
func matchesOption(match *ir.Node) bool {
	for arm := range match.Children(ir.Case) {
		pattern := arm.Child(ir.Pattern)
		if !pattern.Is(ir.WildcardPattern) && (!pattern.Is(ir.VariantPattern) || pattern.Name != "Some" && pattern.Name != "None") {
			return false
		}
	}
	return match.Kind == ir.Match
}

func isIntegerLiteral(literal string) bool {
	return literal != "" && strings.Trim(literal, "0123456789") == ""
}
