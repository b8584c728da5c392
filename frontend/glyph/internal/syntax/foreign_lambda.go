package syntax

import (
	"github.com/surelint/surelint/frontend/glyph/grammar"
	"github.com/surelint/surelint/frontend/internal/irbuild"
	"github.com/surelint/surelint/frontend/ir"
)

// isInValuePosition reports whether the current token starts an argument or a
// value. Elsewhere a name before `=>` is more likely the pattern of the next
// arm.
func (p *parser) isInValuePosition() bool {
	before := p.previousText()
	return before == "(" || before == "=" || before == "," || before == "{" || !p.atLineStart && (before == ":" || before == "return")
}

// peekPastParameters returns a scanner after the parentheses that open at the
// current token, if they start as a list of parameters does.
func (s *scanner) peekPastParameters() (scanner, bool) {
	ahead := s.peek()
	if ahead.kind == ident {
		ahead.next()
		if ahead.kind != comma && ahead.kind != colon && ahead.kind != rparen {
			return ahead, false
		}
	} else if ahead.kind != rparen {
		return ahead, false
	}
	for i := 0; i < maxLookahead && ahead.depth >= s.depth; i++ {
		ahead.next()
	}
	closed := ahead.kind == rparen
	ahead.next()
	return ahead, closed
}

// bodyFollows reports whether the parentheses at the current token are a function's parameters.
func (s *scanner) bodyFollows() bool {
	after, ok := s.peekPastParameters()
	return ok && !after.atLineStart && (after.kind == lbrace || after.kind == colon || after.kind == arrow)
}

func (p *parser) looksLikeArrowParameters() bool {
	after, ok := p.peekPastParameters()
	if ok && after.kind == colon {
		after.next()
		for after.kind.isWord() || after.kind == dot || after.kind == less || after.kind == greater {
			after.next()
		}
	}
	return ok && after.kind == fatArrow
}

func (p *parser) parseForeignAsyncLambda(n *ir.Node) bool {
	if after := p.peek(); after.kind != lparen && (after.kind != ident || after.peek().kind != fatArrow) {
		return false
	}
	p.acceptFlag(kwAsync, n, ir.Async)
	p.parseArrowLambda(n)
	return true
}

// parseArrowLambda parses `a => b` or `(a: T): U => b` into n.
func (p *parser) parseArrowLambda(n *ir.Node) *ir.Node {
	first, faultCount := span(int(n.Span.Start), p.end), len(p.tree.Faults)
	if p.kind == lparen {
		p.parseList(n, ir.Parameter, lparen, (*parser).parseLambdaParameter)
	} else {
		irbuild.Add(n, ir.Parameter, p.parseLambdaParameter())
	}
	if p.accept(colon) {
		irbuild.Add(n, ir.Result, p.parseType())
	}
	p.expect(fatArrow)
	return p.parseForeignLambdaBody(n, grammar.ForeignArrowLambda, first, faultCount)
}

// parseDelimitedLambda parses `|a, b| c` or `lambda a, b: c`.
func (p *parser) parseDelimitedLambda(construct grammar.ForeignConstruct, end kind) *ir.Node {
	n, first, faultCount := p.startNode(ir.Lambda), p.span(), len(p.tree.Faults)
	p.next()
	for more := p.kind != end; more; more = p.accept(comma) {
		parameter := p.startNode(ir.Param)
		p.parseDeclaredName(parameter, "a parameter's name")
		if end != colon && p.accept(colon) {
			irbuild.Add(parameter, ir.Declared, p.parseSimpleType())
		}
		irbuild.Add(n, ir.Parameter, p.finishNode(parameter))
	}
	p.expect(end)
	return p.parseForeignLambdaBody(n, construct, first, faultCount)
}

// parseForeignLambdaBody parses the body of n: a block, or an expression that
// it wraps in a block.
func (p *parser) parseForeignLambdaBody(n *ir.Node, construct grammar.ForeignConstruct, first ir.Span, faultCount int) *ir.Node {
	if p.kind == lbrace {
		irbuild.Add(n, ir.Body, p.parseBlock(p.indent))
	} else {
		p.enterNesting()
		statement := p.parseSimpleStatement(p.parseExpression())
		p.leaveNesting()
		if p.hasError {
			statement.Flags |= ir.Garbled
		}
		irbuild.Add(n, ir.Body, p.finishNode(p.wrapNode(ir.Block, ir.Statement, statement)))
	}
	p.reportForeignRange(construct, first, faultCount, p.finishNode(n))
	return n
}
