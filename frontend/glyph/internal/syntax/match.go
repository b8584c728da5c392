package syntax

import (
	"github.com/surelint/surelint/frontend/internal/irbuild"
	"github.com/surelint/surelint/frontend/ir"
)

func (p *parser) parseMatch() *ir.Node {
	n, indent := p.startNode(ir.Match), p.indent
	n.NameSpan = p.span()
	p.next()
	p.enterNesting()
	irbuild.Add(n, ir.Subject, p.parseSubject())
	p.leaveNesting()
	p.skipNewlines()
	g := p.openGroup(lbrace, indent)
	for p.hasMoreItems(g) {
		point := p.beginItem()
		arm := p.parseArm()
		irbuild.Add(n, ir.Case, arm)
		p.parseArmSeparator(g, point)
		if skipped := p.endItem(point, arm); skipped != nil {
			rest := p.wrapNode(ir.Arm, ir.Body, skipped)
			rest.Flags = skipped.Flags
			irbuild.Add(n, ir.Case, p.finishNode(rest))
		}
	}
	p.closeGroup(g)
	return p.finishNode(n)
}

func (p *parser) parseArmSeparator(g bracketGroup, point recoveryPoint) {
	p.recoverSemicolonAsComma()
	if !p.accept(comma) && p.hasMoreItems(g) && !p.recoverMissingComma(g, point.startsLine, point.indent) {
		p.failMissingToken(comma)
	}
}

func (p *parser) parseArm() *ir.Node {
	n, indent := p.startNode(ir.Arm), p.indent
	irbuild.Add(n, ir.Pattern, p.parseArmPattern())
	if p.kind != fatArrow {
		p.rejectGuardOrAlternatives()
	}
	p.expect(fatArrow)
	irbuild.Add(n, ir.Body, p.parseArmBody(indent))
	return p.finishNode(n)
}

func (p *parser) parseArmBody(indent int) *ir.Node {
	switch p.kind {
	case lbrace:
		if !p.looksLikeObject() {
			return p.parseBlock(indent)
		}
	case kwMut, kwReturn, kwLet, kwFor, kwLoop, kwBreak, kwContinue:
		return p.parseStatementAsBlock()
	case ident:
		if n := p.parseForeignStatement(); n != nil {
			return n
		}
	default:
	}
	value := p.parseListValue()
	if p.kind == assign || p.atCompoundAssign() {
		return p.finishNode(p.wrapNode(ir.Block, ir.Statement, p.parseSimpleStatement(value)))
	}
	return value
}

// parseStatementAsBlock parses a statement without braces and wraps it in a
// block.
func (p *parser) parseStatementAsBlock() *ir.Node {
	n := p.parseStatement()
	if p.hasError {
		n.Flags |= ir.Garbled
	}
	return p.finishNode(p.wrapNode(ir.Block, ir.Statement, n))
}

// looksLikeObject reports whether a brace that could open a block opens an object literal.
func (p *parser) looksLikeObject() bool {
	key := p.peek()
	if !key.kind.isWord() && key.kind != str && key.kind != foreignStr {
		return key.kind == ellipsis || key.kind == colon
	}
	after := key.peek().kind
	return after == colon || after == comma && key.kind == ident
}
