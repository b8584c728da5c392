package foreign

import (
	"strings"

	"github.com/surelint/surelint/analyzers/rule"
	"github.com/surelint/surelint/frontend/ir"
)

// Predicates and rewrites for lambdas and function types.

// hasBraces reports whether a lambda's body is written as a block.
func hasBraces(body *ir.Node) bool {
	return body.First == nil || body.Span.Start < body.First.Span.Start
}

// preservesResult matches an arrow function that returns the same value when
// rewritten as a Glyph lambda.
func preservesResult(s *site) bool {
	body := s.Node.Child(ir.Body)
	switch {
	case body == nil:
		return false
	case hasBraces(body):
		return !mayYieldValue(body.Last)
	}
	return body.First.Kind == ir.ExprStmt
}

// mayYieldValue reports whether a statement is an expression that may have a value.
func mayYieldValue(statement *ir.Node) bool {
	kind := statement.Child(ir.Value).TypeKind()
	return statement.Is(ir.ExprStmt) && !statement.Has(ir.Mut|ir.Deferred|ir.Diverges) && kind != ir.VoidType && kind != ir.NeverType
}

// rewriteSignature replaces head with the site's parameters and result in Glyph
// syntax.
func (s *site) rewriteSignature(head ir.Span, suffix string) []ir.Edit {
	dropped, at := "", head.Start
	keep := func(n *ir.Node) string {
		if n.Span.Start >= at {
			dropped, at = dropped+s.file.Text(ir.Span{Start: at, End: n.Span.Start}), n.Span.End
		}
		return s.file.Text(n.Span)
	}
	var parameters []string
	for parameter := range s.Node.Children(ir.Parameter) {
		parameters = append(parameters, keep(parameter))
	}
	text := "fn(" + strings.Join(parameters, ", ") + ")"
	if s.Node.Has(ir.Async) {
		text = "async " + text
	}
	if result := s.Node.Child(ir.Result); result != nil {
		text += " -> " + keep(result)
	}
	dropped += s.file.Text(ir.Span{Start: min(at, head.End), End: head.End})
	for _, word := range strings.FieldsFunc(dropped, func(r rune) bool { return strings.ContainsRune(" \t\r\n(),:=>|-", r) }) {
		if word != "async" && word != "lambda" {
			s.inexactReason = "the rewrite would drop `" + word + "`"
		}
	}
	return s.replace(head, text+suffix)
}

// returnsImplicitly matches a function without a result type whose last
// statement Glyph would return.
func returnsImplicitly(s *site) bool {
	body := s.Node.Child(ir.Body)
	return body != nil && s.Node.Child(ir.Result) == nil && body.Last.Has(ir.Yields) && mayYieldValue(body.Last)
}

func hasBracedBody(s *site) bool {
	body := s.Node.Child(ir.Body)
	return body != nil && hasBraces(body)
}

func rewriteAsLambda(s *site) []ir.Edit {
	body := s.Node.Child(ir.Body)
	if body == nil {
		s.inexactReason = "the function does not parse"
		return nil
	}
	if containsDecrement(body) {
		s.inexactReason = decrementDiffers
	}
	head := ir.Span{Start: s.span.Start, End: body.Span.Start}
	if hasBraces(body) {
		return s.rewriteSignature(head, " ")
	}
	return append(s.rewriteSignature(head, " { "), rule.Insert(body.Span.End, " }"))
}

func rewriteAsFunctionType(s *site) []ir.Edit {
	if s.Node == nil {
		s.inexactReason = "the type does not parse"
		return nil
	}
	return s.rewriteSignature(s.span, "")
}
