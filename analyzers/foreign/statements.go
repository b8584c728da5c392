package foreign

import (
	"strings"

	"github.com/surelint/surelint/analyzers/rule"
	"github.com/surelint/surelint/frontend/ir"
)

// Predicates and rewrites for statements.

// separatesStatements matches a semicolon without which two statements would
// parse as one.
func separatesStatements(s *site) bool {
	if s.Node == nil || s.Node.Next == nil || s.Node.Next.Kind == ir.Bad {
		return false
	}
	return s.Node.Kind == ir.Return && s.Node.First == nil || strings.IndexAny(s.file.Text(s.Node.Next.Span), "([-<") == 0
}

const decrementDiffers = "`--a` decrements `a` in TypeScript, and negates it twice in Glyph"

func hasPrefixDecrement(s *site) bool { return containsDecrement(s.Node) }

// containsDecrement reports whether code contains `--a` outside nested blocks.
// That is valid Glyph, so it is detected only next to another foreign
// construct.
func containsDecrement(code *ir.Node) (found bool) {
	code.Walk(func(n *ir.Node) bool {
		negates := func(n *ir.Node) bool { return n.Is(ir.Unary) && n.Name == "-" }
		found = found || negates(n) && negates(n.First) && n.First.Span.Start == n.Span.Start+1
		return !found && (n == code || n.Kind != ir.Block)
	})
	return found
}

func discardsValue(s *site) bool {
	return s.Node.Has(ir.Yields) && mayYieldValue(s.Node)
}

// getFollowingText returns the source after the site, without leading spaces,
// and its position.
func (s *site) getFollowingText() (text string, start ir.Pos) {
	text = strings.TrimLeft(s.file.Source[s.span.End-s.file.Base:], " \t")
	return text, s.file.Base + ir.Pos(len(s.file.Source)-len(text))
}

func replaceWithNewline(s *site) []ir.Edit {
	rest, next := s.getFollowingText()
	if rest == "" || strings.IndexAny(rest[:1], "}\r\n/#") == 0 {
		return []ir.Edit{rule.Delete(s.span)}
	}
	return []ir.Edit{rule.Replace(ir.Span{Start: s.span.Start, End: next}, s.file.Newline()+s.file.Indent(next))}
}

func removeKeyword(s *site) []ir.Edit {
	_, next := s.getFollowingText()
	return []ir.Edit{rule.Delete(ir.Span{Start: s.span.Start, End: next})}
}

// readsOuterName matches a declaration whose name is read earlier in its block
// or in its own initializer. JavaScript's `let` would shadow the outer name for
// both.
func readsOuterName(s *site) bool {
	if s.Node == nil || s.Node.First == nil || s.Node.Parent == nil {
		return false
	}
	return mayContain(s.Node.Parent, func(n *ir.Node) bool {
		return n.Kind == ir.Ident && n.Name == s.Node.First.Name && n.Span.End <= s.Node.Span.End
	})
}

// maxSearchedNodes limits the nodes searched for one site, so that a long block
// with many sites does not take quadratic time.
const maxSearchedNodes = 5000

// mayContain reports whether block contains a matching node, or exceeds
// [maxSearchedNodes].
func mayContain(block *ir.Node, matches func(*ir.Node) bool) bool {
	searched := 0
	for n := range block.Preorder() {
		searched++
		if searched > maxSearchedNodes || matches(n) {
			return true
		}
	}
	return false
}

const (
	recordCopyDiffers = "`b := a` copies a struct, so assigning to `b.x` leaves `a` unchanged; in Glyph both names refer to one record"
	divisionDiffers   = "on integers `7 / 2` is 3 there, and 3.5 in Glyph"
)

// mayCopyRecord matches a declaration whose value may be an existing record.
func mayCopyRecord(s *site) bool {
	value := s.Node.Child(ir.Value).Unparen()
	isAccessPath := value.Is(ir.Ident) || value.Is(ir.Member) || value.Is(ir.Index)
	kind := value.TypeKind()
	return isAccessPath && (kind == ir.RecordType || kind == ir.ParameterType || kind == ir.UnknownType)
}

// hasDivision matches a declaration whose value contains a `/`.
func hasDivision(s *site) bool {
	return mayContain(s.Node.Child(ir.Value), func(n *ir.Node) bool { return n.Kind == ir.Binary && n.Name == "/" })
}

func rewriteAsLet(s *site) []ir.Edit {
	return []ir.Edit{rule.Insert(s.Node.Span.Start, "let "), rule.Replace(s.span, "=")}
}

// isPurePath reports whether path is an access path that can be evaluated twice
// without side effects.
func isPurePath(path *ir.Node) bool {
	isPure := path.Kind != ir.Number && path.Kind != ir.String
	path.Walk(func(n *ir.Node) bool {
		isPure = isPure && (n.Kind == ir.Ident || n.Kind == ir.Member || n.Kind == ir.Index || n.Kind == ir.Number || n.Kind == ir.String)
		return isPure
	})
	return isPure
}

func rewriteAsLoop(s *site) []ir.Edit {
	test := s.Node.Child(ir.Body).Child(ir.Statement).Child(ir.Value)
	condition, body := test.Child(ir.Subject).Unparen(), test.Child(ir.Case).Child(ir.Body)
	if body == nil || body.Span.Start == body.Span.End {
		return nil
	}
	if condition.Is(ir.Bool) && condition.Name == "true" {
		return s.replace(ir.Span{Start: s.span.Start, End: body.Span.Start}, "loop ")
	}
	line := s.file.Newline() + s.file.Indent(s.span.Start)
	return []ir.Edit{rule.Replace(s.Node.Span, "loop {"+
		line+"  match "+s.file.Text(condition.Span)+" {"+
		line+"    true => "+s.file.Indented(body, "    ")+","+
		line+"    false => break,"+
		line+"  }"+
		line+"}")}
}

func iteratesArray(s *site) bool {
	target, subject := s.Node.Child(ir.Target), s.Node.Child(ir.Subject)
	return subject.TypeKind() == arrayKind && strings.TrimSpace(s.file.Text(ir.Span{Start: target.Span.End, End: subject.Span.Start})) == "of"
}

func rewriteAsForIn(s *site) []ir.Edit {
	template := "$0 in $1"
	if s.span.Start == s.Node.Span.Start+ir.Pos(len("for")) {
		template = " " + template
	}
	target := s.Node.Child(ir.Target)
	opening := s.file.Text(ir.Span{Start: s.span.Start, End: target.Span.Start})
	s.modules.indexBindings()
	if s.modules.bindings[target.Name] > 1 && !strings.Contains(opening, "const") && !strings.Contains(opening, "let") {
		s.inexactReason = "without `const` or `let` the loop assigns to an outer `" + target.Name + "`, and Glyph's declares a new one"
	}
	return s.expandTemplate(template, target, s.Node.Child(ir.Subject))
}

func isLastArm(s *site) bool { return s.Node.Parent != nil && s.Node.Parent.Next == nil }
