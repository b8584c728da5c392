package library

import (
	"fmt"
	"slices"

	"github.com/surelint/surelint/analyzers/rule"
	"github.com/surelint/surelint/analyzers/rule/irutil"
	"github.com/surelint/surelint/frontend/ir"
)

// DetachedMethod is E0234.
var DetachedMethod = rule.New(rule.Rule{
	Code: "E0234", Name: "detachedmethod", Title: "built-in method is read and not called",
	Explanation: "A method of an array, a string or a number gets its receiver only from being called on it. " +
		"Read as a value it is a bare function, which throws when it is called later. " +
		"From Glyph 0.1.202 a string index such as `xs[\"push\"]` may not select one, even to call it.",
	Help:  "Call the method here, or wrap the call in a lambda.",
	Stage: rule.Typecheck, Languages: ir.Glyph, Since: "0.1.133", Fixes: rule.GuessFixes,
	Nodes: []ir.Kind{ir.Member, ir.Index},
	Examples: []rule.Example{rule.GlyphExample(`module main

pub fn shout(text: string) -> string {
  let upper = text.toUpperCase
  return upper()
}
`, "text.toUpperCase", "fn() -> string { return text.toUpperCase() }")},
	Run: checkDetachedMethods,
})

func checkDetachedMethods(pass *rule.Pass) {
	for _, method := range pass.Nodes(ir.Member) {
		if method.Role == ir.Callee || !irutil.IsBuiltInMethod(method) || irutil.IncludeParens(method).Role == ir.Callee {
			continue
		}
		finding := rule.Finding{
			Message: fmt.Sprintf("the method `%s` is read without being called, which loses its receiver", method.Name),
			Actual:  irutil.FormatType(method.Type), Declined: "whether a call or a function was intended is not determined",
			SupersededBy: rule.NewOverlap(method.Span, "E0204", "E0211"),
		}
		if method.TypeKind() == ir.FunctionType && len(method.Type.Signature().Params) == 0 {
			finding.Fixes = []rule.Fix{rule.Guess("call it", rule.Insert(method.Span.End, "()"))}
		}
		irutil.Report(pass, method, finding)
	}
	for _, index := range pass.Nodes(ir.Index) {
		if name := findIndexedMethod(index); name != "" {
			irutil.Report(pass, index, rule.Finding{
				Message: fmt.Sprintf("this index selects the method `%s`", name),
				Help:    fmt.Sprintf("Call it with a dot, as `.%s(...)`.", name), Since: "0.1.202",
				Declined: "a method that changes its receiver also needs `mut`",
			})
		}
	}
}

// findIndexedMethod returns a built-in method that the string key of index may select, or "".
func findIndexedMethod(index *ir.Node) string {
	receiver, key := index.First.Type, index.Last
	if key.TypeKind() != ir.StringType {
		return ""
	}
	owner := irutil.TypeSymbol(receiver)
	isCollection := irutil.IsLibrary(owner, "std/set", "Set") || irutil.IsLibrary(owner, "std/store", "Store") || irutil.IsLibrary(owner, "std/collections", "Deque")
	if !isCollection && !irutil.IsScalar(receiver) && ir.KindOf(receiver) != ir.ArrayType {
		return ""
	}
	names := irutil.ListVariantNames(key.Type)
	if key.Kind == ir.String {
		names = []string{key.Name}
	}
	for _, member := range receiver.Members() {
		if member.Method && slices.Contains(names, member.Name) {
			return member.Name
		}
	}
	return ""
}
