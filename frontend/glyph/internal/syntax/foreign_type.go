package syntax

import (
	"github.com/surelint/surelint/frontend/glyph/grammar"
	"github.com/surelint/surelint/frontend/internal/irbuild"
	"github.com/surelint/surelint/frontend/ir"
)

// parseForeignType parses a type whose first token starts no Glyph type.
func (p *parser) parseForeignType() *ir.Node {
	first, faultCount := p.span(), len(p.tree.Faults)
	switch after := p.peek(); {
	case p.kind == foreignStr:
		return p.parseLiteralUnion()
	case p.kind == lbracket && after.kind == rbracket:
		p.enterNesting()
		p.next()
		p.next()
		n := p.newArrayType(first.Start, p.parseSimpleType())
		p.leaveNesting()
		p.reportForeignRange(grammar.ForeignSlicePrefix, first, faultCount, n)
		return n
	case p.kind == lparen && p.looksLikeArrowParameters():
		n := p.startNode(ir.TypeFunc)
		p.enterNesting()
		p.parseList(n, ir.Parameter, lparen, (*parser).parseFuncTypeParameter)
		p.expect(fatArrow)
		irbuild.Add(n, ir.Result, p.parseType())
		p.leaveNesting()
		p.reportForeignRange(grammar.ForeignArrowType, first, faultCount, p.finishNode(n))
		return n
	case p.atUnit():
		return p.parseUnit(ir.TypeName)
	case (p.kind == lbracket || p.kind == lparen) && after.kind == ident && after.peek().kind == comma:
		return p.rejectForeign(grammar.ForeignTuple)
	case p.kind == amp && after.isAdjacent() && after.kind.isWord():
		p.parseBorrow()
		return p.parseSimpleType()
	case p.kind.isKeyword() && !p.atLineStart && (after.kind == comma || after.kind == rparen || after.kind == greater):
		p.reportAtToken(ir.KeywordAsName, "a type")
	}
	p.failMissing("a type")
	return p.bailOutWithBadNode()
}

func (p *parser) newArrayType(start ir.Pos, element *ir.Node) *ir.Node {
	n := p.startNodeAt(ir.TypeName, start)
	n.Name, n.NameSpan = "Array", ir.Span{Start: start, End: start}
	irbuild.Add(n, ir.TypeArgument, element)
	return p.finishNode(n)
}

// parseBracketTypeArguments parses the rest of `list[T]` or `map[K]V` into the
// type name n.
func (p *parser) parseBracketTypeArguments(n *ir.Node) {
	first, faultCount := n.Span, len(p.tree.Faults)
	p.parseList(n, ir.TypeArgument, lbracket, (*parser).parseType)
	if n.Name == "map" {
		p.enterNesting()
		irbuild.Add(n, ir.TypeArgument, p.parseSimpleType())
		p.leaveNesting()
	}
	p.markError()
	p.reportForeignRange(grammar.ForeignBracketArguments, first, faultCount, p.finishNode(n))
}

// parseForeignTypeSuffix parses brackets or `?` after the type n.
func (p *parser) parseForeignTypeSuffix(n *ir.Node) *ir.Node {
	if p.kind == lbracket && p.isAdjacent() && p.peek().kind == ident && n.Kind == ir.TypeName && n.First == nil {
		p.parseBracketTypeArguments(n)
	}
	for ; p.kind == lbracket && p.isAdjacent() && p.byteAt(p.end) == ']'; p.extendChain() {
		p.next()
		p.next()
		n = p.newArrayType(n.Span.Start, n)
		if p.kind != lbracket {
			p.reportForeign(grammar.ForeignArraySuffix, n.Span, n)
		}
	}
	if p.kind == question && !p.atLineStart {
		p.next()
		p.markError()
		p.reportForeign(grammar.ForeignOptionalSuffix, span(int(n.Span.Start), p.prevEnd), n)
	}
	return n
}

// parseNullUnion parses `| null` or `| undefined` after the type n. Neither is
// a valid variant name.
func (p *parser) parseNullUnion(n *ir.Node) bool {
	if after := p.peek(); !after.isWord("null") && !after.isWord("undefined") || after.peek().kind == pipe {
		return false
	}
	p.next()
	p.next()
	p.markError()
	p.reportForeign(grammar.ForeignNullUnion, span(int(n.Span.Start), p.prevEnd), n)
	return true
}

// parseForeignFieldPrefix reports TypeScript's `readonly` modifier, index
// signatures and method signatures.
func (p *parser) parseForeignFieldPrefix() {
	switch {
	case p.kind == lbracket && p.peek().kind == ident:
		p.rejectForeign(grammar.ForeignIndexSignature)
	case p.kind != ident || p.byteAt(p.end) == ':':
	case p.byteAt(p.end) == '(':
		p.rejectForeign(grammar.ForeignBareMethod)
	case p.text() == "readonly" && p.peek().kind.isWord():
		start := p.start
		p.next()
		p.reportForeign(grammar.ForeignReadonly, span(start, p.start), nil)
	}
}

// parseExtendsBound parses `extends U` as the bound of the type parameter n.
func (p *parser) parseExtendsBound(n *ir.Node) {
	if p.isWord("extends") {
		p.reportForeign(grammar.ForeignExtends, span(p.prevEnd, p.end), n)
		p.next()
		irbuild.Add(n, ir.Declared, p.parseType())
	}
}

// rejectDefaultValue reports an error and bails out if `= value` follows a
// parameter.
func (p *parser) rejectDefaultValue() {
	if p.kind == assign {
		p.rejectForeign(grammar.ForeignDefaultParameter)
	}
}
