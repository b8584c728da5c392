package syntax

import (
	"cmp"
	"strings"

	"github.com/surelint/surelint/frontend/glyph/grammar"
	"github.com/surelint/surelint/frontend/internal/irbuild"
	"github.com/surelint/surelint/frontend/ir"
)

// foreignPrecedence returns the precedence of another language's operator at
// the current token.
func (p *parser) foreignPrecedence() uint8 {
	switch {
	case p.kind == dotDot && (p.inLoopHeader || byteClass[p.src[p.prevStart]] == digit):
		return coalescing
	case p.kind == kwIn, p.kind == kwIs, p.isWord("instanceof"), p.isWord("not") && p.peek().kind == kwIn:
		return comparison
	case p.isWord("and"):
		return conjunction
	case p.isWord("or"):
		return disjunction
	}
	return notBinary
}

// parseForeignOperator consumes the operator of n and sets n.Name to Glyph's
// equivalent. If there is none, the statement is marked as erroneous.
func (p *parser) parseForeignOperator(n *ir.Node) {
	construct, name := grammar.ForeignWordOperator, ""
	switch p.kind {
	case kwIs:
		p.rejectForeign(grammar.ForeignIdentity)
		return
	case strictEqual:
		construct, name = grammar.ForeignStrictEquality, p.text()[:2]
	case star:
		construct = grammar.ForeignPower
		p.end++
	case kwIn:
		construct = grammar.ForeignMembership
	case dotDot:
		construct = grammar.ForeignRange
		if p.byteAt(p.end) == '=' {
			p.end++
		}
	default:
		switch p.text() {
		case "and":
			name = "&&"
		case "or":
			name = "||"
		case "not":
			construct, p.end = grammar.ForeignNonMembership, p.peek().end
		default:
			p.rejectForeign(grammar.ForeignInstanceOf)
			return
		}
	}
	n.Name, n.NameSpan = cmp.Or(name, p.text()), p.span()
	p.consumeForeignToken(construct, n)
	if name == "" {
		p.markError()
	}
}

// rejectTernary reports an error, bails out and returns true if the current `?`
// starts `? a : b`.
func (p *parser) rejectTernary() bool {
	// JSX text cannot be tokenized, so the search for the colon is skipped.
	s := p.peek()
	if isJSX := s.kind == less && isWordByte(s.byteAt(s.end)); !isJSX && !p.isColonNext(s) {
		return false
	}
	p.reportError(ir.SharedLine, p.span(), "")
	p.bailOut()
	return true
}

// isColonNext reports whether an expression starts at s and ends at a colon.
func (p *parser) isColonNext(s scanner) bool {
	if !s.startsExpression() {
		return false
	}
	for range maxLookahead {
		if s.depthBeforeToken() == p.depth && (s.kind == colon || s.kind == comma || s.kind == kwLet || s.kind.isCloser() || s.kind.endsLine()) {
			return s.kind == colon
		}
		s.next()
	}
	return false
}

// parseForeignSuffix parses a cast, a macro's `!` or a non-null assertion after
// n. It reports whether more postfix operators may follow.
func (p *parser) parseForeignSuffix(n *ir.Node) bool {
	switch {
	case p.kind == kwAs:
		p.reportError(ir.SharedLine, p.span(), "")
		p.bailOut()
	case !p.isAdjacent():
	case n.Kind == ir.Ident && (p.byteAt(p.end) == '(' || p.byteAt(p.end) == '['):
		p.reportForeign(grammar.ForeignMacro, span(int(n.Span.Start), p.end), nil)
		p.bailOut()
	default:
		p.consumeForeignToken(grammar.ForeignNonNull, n)
		p.markError()
		return true
	}
	return false
}

// parseForeignKeywordExpression parses an arrow function, or an expression that
// starts with another language's keyword. It returns nil for an ordinary
// identifier.
func (p *parser) parseForeignKeywordExpression() *ir.Node {
	if p.byteAt(p.end+1) == '=' && p.byteAt(p.end+2) == '>' || p.byteAt(p.end) == '=' && p.byteAt(p.end+1) == '>' {
		if p.isInValuePosition() {
			return p.parseArrowLambda(p.startNode(ir.Lambda))
		}
	}
	switch word := p.text(); word {
	case "not":
		if p.operandFollows() {
			n := p.startNode(ir.Unary)
			n.Name, n.NameSpan = "!", p.span()
			p.enterNesting()
			p.consumeForeignToken(grammar.ForeignNot, n)
			irbuild.Add(n, ir.Operand, p.parseBinary(bitOr))
			p.leaveNesting()
			return p.finishNode(n)
		}
	case "typeof":
		if p.operandFollows() {
			return p.rejectForeign(grammar.ForeignTypeof)
		}
	case "lambda":
		if after := p.peek(); !after.atLineStart && (after.kind == ident || after.kind == colon) {
			return p.parseDelimitedLambda(grammar.ForeignWordLambda, colon)
		}
	case "f":
		if after := p.peek(); after.isAdjacent() && (after.kind == str || after.kind == foreignStr) {
			start := p.start
			p.next()
			p.next()
			p.markError()
			p.reportForeign(grammar.ForeignFormatString, span(start, p.prevEnd), nil)
			return p.newSkippedNode(start)
		}
	case "function", "func":
		if after := p.peek(); after.kind == ident && !after.atLineStart || after.kind == lparen && after.bodyFollows() {
			return p.parseLambda()
		}
	}
	return nil
}

func (p *parser) operandFollows() bool {
	after := p.peek()
	return !after.atLineStart && (after.kind == ident || after.kind == kwTrue || after.kind == kwFalse)
}

// parseForeignOperand handles a token that starts no Glyph expression.
func (p *parser) parseForeignOperand() *ir.Node {
	switch after := p.peek(); {
	case p.kind == pipe && after.kind == ident && after.isAdjacent():
		return p.parseDelimitedLambda(grammar.ForeignBarLambda, pipe)
	case p.kind == amp && after.isAdjacent() && after.kind.isValueName():
		p.parseBorrow()
		return p.parsePrimary()
	case p.kind.isKeyword() && p.reportedKeywords&(1<<(p.kind-ident)) != 0:
		p.markError()
		return p.finishNode(p.parseLeaf(ir.Bad))
	case p.kind == kwAwait:
		return p.failUnexpected("an operand (after an operator, `await` needs parentheses)")
	case p.kind == kwElse && after.kind != fatArrow:
		p.reportAtToken(ir.Conditional, "")
	}
	return p.failUnexpected("an expression")
}

// parseBorrow consumes and reports `&` or `&mut`.
func (p *parser) parseBorrow() {
	start := p.start
	p.next()
	p.accept(kwMut)
	p.reportForeign(grammar.ForeignBorrow, span(start, max(p.start, p.prevEnd)), nil)
}

// parseShorthandEntry completes the object entry n, which is a name without a
// value.
func (p *parser) parseShorthandEntry(n *ir.Node) *ir.Node {
	n.Flags |= ir.Shorthand
	value := p.startNodeAt(ir.Ident, n.Span.Start)
	value.Name, value.NameSpan = n.Name, n.NameSpan
	irbuild.Add(n, ir.Value, p.finishNode(value))
	p.reportForeign(grammar.ForeignShorthand, n.NameSpan, n)
	return p.finishNode(n)
}

// parseListValue parses an expression that a comma or a closing bracket should follow.
func (p *parser) parseListValue() *ir.Node {
	n := p.parseExpression()
	switch {
	case p.kind == comma || p.atLineStart:
	case p.kind == kwFor:
		p.rejectForeign(grammar.ForeignComprehension)
	case p.kind == lbrace && (n.Kind == ir.Ident || n.Kind == ir.Member) && isCapitalized(n.Name) && p.looksLikeObject():
		p.rejectForeign(grammar.ForeignNamedRecord)
	}
	return n
}

// rejectSlice reports an error and bails out if an index expression has a colon
// at the current token.
func (p *parser) rejectSlice() {
	if p.kind == colon {
		p.rejectForeign(grammar.ForeignSlice)
	}
}

// parseArgument parses a call argument and rejects a named one.
func (p *parser) parseArgument() *ir.Node {
	n := p.parseListValue()
	if p.kind == assign && n.Kind == ir.Ident {
		p.rejectForeign(grammar.ForeignNamedArgument)
	}
	return n
}

// parseUnit parses `()` as `void`, in a node of the given kind.
func (p *parser) parseUnit(kind ir.Kind) *ir.Node {
	n := p.startNode(kind)
	p.next()
	p.next()
	n.Name, n.NameSpan = "void", p.finishNode(n).Span
	p.reportForeign(grammar.ForeignUnit, n.Span, n)
	return n
}

// atUnit reports whether the current token opens a `()` that is a whole
// payload, result type or arm body. Elsewhere `()` is more likely a call
// without its callee.
func (p *parser) atUnit() bool {
	if p.kind != lparen || p.byteAt(p.end) != ')' {
		return false
	}
	before := p.previousText()
	return before == "->" || before == "<" || before == "=>" || before == "(" && strings.HasSuffix(p.src[:p.prevStart], "Ok")
}
