package syntax

import (
	"strings"

	"github.com/surelint/surelint/frontend/glyph/grammar"
	"github.com/surelint/surelint/frontend/internal/irbuild"
	"github.com/surelint/surelint/frontend/ir"
)

// The precedences of the binary operators, lowest first.
const (
	notBinary = iota
	coalescing
	disjunction
	conjunction
	bitOr
	bitXor
	bitAnd
	equality
	comparison
	shift
	additive
	multiplicative
)

var precedences = [256]uint8{
	coalesce: coalescing, orOr: disjunction, andAnd: conjunction, pipe: bitOr, caret: bitXor, amp: bitAnd,
	equal: equality, notEqual: equality, strictEqual: equality,
	less: comparison, greater: comparison, lessEqual: comparison, greaterEqual: comparison,
	plus: additive, minus: additive, star: multiplicative, slash: multiplicative, percent: multiplicative,
}

func (p *parser) parseExpression() *ir.Node {
	if p.kind == kwAwait {
		return p.parseAwait()
	}
	return p.parseBinary(coalescing)
}

// parseAwait parses `await`, which has the lowest precedence, except that
// `await f()?` means `(await f())?`.
func (p *parser) parseAwait() *ir.Node {
	n := p.startNode(ir.Await)
	p.enterNesting()
	p.next()
	operand := p.parseExpression()
	p.leaveNesting()
	if operand.Kind != ir.Try {
		irbuild.Add(n, ir.Operand, operand)
		return p.finishNode(n)
	}
	inner := operand.First
	irbuild.Add(n, ir.Operand, inner)
	n.Span.End, n.Flags = inner.Span.End, inner.Flags&ir.Broken
	operand.First, operand.Last, operand.Span.Start = nil, nil, n.Span.Start
	irbuild.Add(operand, ir.Operand, n)
	return operand
}

// parseBinary parses operands joined by operators of at least minPrecedence.
func (p *parser) parseBinary(minPrecedence uint8) *ir.Node {
	outer := p.chainLength
	p.chainLength = 0
	left := p.parseUnary()
	for p.kind >= dotDot {
		precedence := p.precedence()
		if precedence < minPrecedence {
			break
		}
		n := p.wrapNode(ir.Binary, ir.Left, left)
		p.parseOperator(n, precedence)
		if precedence == coalescing {
			irbuild.Add(n, ir.Right, p.parseRightAssociative(func(p *parser) *ir.Node { return p.parseBinary(coalescing) }))
		} else {
			irbuild.Add(n, ir.Right, p.parseBinary(precedence+1))
		}
		left = p.finishNode(n)
		p.extendChain()
	}
	p.chainLength = max(p.chainLength, outer)
	return left
}

// precedence returns the precedence of the operator at the current token.
func (p *parser) precedence() uint8 {
	precedence := precedences[p.kind]
	switch {
	case precedence == notBinary:
		if p.atLineStart {
			return notBinary
		}
		return p.foreignPrecedence()
	case p.byteAt(p.end) == ' ':
	case (p.kind == less || p.kind == greater) && p.byteAt(p.end) == p.src[p.start]:
		return shift
	case p.atCompoundAssign():
		return notBinary
	}
	return precedence
}

// parseOperator consumes the operator of the binary expression n.
func (p *parser) parseOperator(n *ir.Node, precedence uint8) {
	switch {
	case precedence == shift:
		p.end++
		if p.kind == greater && p.byteAt(p.end) == '>' {
			p.end++
		}
	case precedences[p.kind] == notBinary, p.kind == strictEqual, p.kind == star && p.byteAt(p.end) == '*':
		p.parseForeignOperator(n)
		return
	}
	p.consumeName(n)
}

func (p *parser) parseUnary() *ir.Node {
	if p.kind != bang && p.kind != minus && p.kind != tilde {
		return p.parsePostfix(p.parsePrimary())
	}
	p.enterNesting()
	n := p.parseLeaf(ir.Unary)
	if p.kind == lparen {
		// The parentheses count as the operand's nesting level.
		p.leaveNesting()
		irbuild.Add(n, ir.Operand, p.parseUnary())
	} else {
		irbuild.Add(n, ir.Operand, p.parseUnary())
		p.leaveNesting()
	}
	return p.finishNode(n)
}

func (p *parser) parsePostfix(n *ir.Node) *ir.Node {
	for ; ; p.extendChain() {
		switch p.kind {
		case dot, questionDot, colonColon:
			n = p.parseMember(n)
		case lparen:
			if p.atLineStart && !p.continuesLine(n) {
				return n
			}
			n = p.parseCall(p.wrapNode(ir.Call, ir.Callee, n))
		case less:
			if n.Kind != ir.Ident && n.Kind != ir.Member && n.Kind != ir.Call || !p.looksLikeTypeArguments() {
				return n
			}
			n = p.parseCall(p.wrapNode(ir.Call, ir.Callee, n))
		case lbracket:
			if p.atLineStart && !p.continuesLine(n) {
				return n
			}
			n = p.parseIndex(n)
		case question:
			if !p.isAdjacent() && p.rejectTernary() {
				return n
			}
			n = p.wrapNode(ir.Try, ir.Operand, n)
			p.next()
			p.finishNode(n)
		case bang, kwAs:
			if p.atLineStart || !p.parseForeignSuffix(n) {
				return n
			}
		default:
			return n
		}
	}
}

// sinceLineOpensExpression is the release from which a line that opens with `(`
// or `[` starts an expression. Before, it called or indexed the line above.
const sinceLineOpensExpression = "0.1.239"

// continuesLine reports whether the bracket that opens the current line applies
// to operand. If the releases differ, it does when the line is indented further.
func (p *parser) continuesLine(operand *ir.Node) bool {
	if p.releases.AllHave(sinceLineOpensExpression) {
		return false
	}
	line := p.src[strings.LastIndexByte(p.src[:operand.Span.Start], '\n')+1:]
	return !p.releases.AnyHas(sinceLineOpensExpression) || p.indent > len(line)-len(strings.TrimLeft(line, " \t"))
}

func (p *parser) parseMember(operand *ir.Node) *ir.Node {
	n := p.wrapNode(ir.Member, ir.Operand, operand)
	if p.kind == colonColon {
		p.consumeForeignToken(grammar.ForeignPathSeparator, n)
		p.markError()
	} else if !p.accept(dot) {
		p.acceptFlag(questionDot, n, ir.Optional)
	}
	if p.atLineStart && p.kind.isKeyword() {
		p.failMissing("a member's name")
	}
	p.parseWord(n, "a member's name")
	return p.finishNode(n)
}

// parseCall parses the type arguments and arguments of n.
func (p *parser) parseCall(n *ir.Node) *ir.Node {
	if p.kind == less {
		p.parseAngleList(n, ir.TypeArgument, (*parser).parseType)
	}
	p.parseList(n, ir.Argument, lparen, (*parser).parseArgument)
	return p.finishNode(n)
}

func (p *parser) parseIndex(operand *ir.Node) *ir.Node {
	n := p.wrapNode(ir.Index, ir.Operand, operand)
	g := p.openGroup(lbracket, p.indent)
	p.rejectSlice()
	irbuild.Add(n, ir.Argument, p.parseExpression())
	p.rejectSlice()
	p.closeGroup(g)
	return p.finishNode(n)
}

// maxLookahead is how many tokens the parser reads ahead to choose between two forms.
const maxLookahead = 200

// looksLikeTypeArguments reports whether the current `<` opens `<T>(` rather
// than being a comparison.
func (p *parser) looksLikeTypeArguments() bool {
	s, angles := p.peek(), 1
	if s.kind != ident && s.kind != kwVoid && s.kind != kwFn && s.kind != kwAsync && s.kind != lbrace && s.kind != str {
		return false
	}
	for range maxLookahead {
		switch s.kind {
		case less:
			angles++
		case greater:
			angles--
			if angles == 0 {
				return s.depth == p.depth && s.peek().kind == lparen
			}
		case comma, colon, dot, pipe, arrow, question, str, lparen, lbrace, lbracket:
		case kwLet, kwMut, kwReturn, kwMatch, kwFor:
			if s.peek().kind != colon {
				return false
			}
		default:
			if !s.kind.isWord() && !s.kind.isCloser() || s.depth < p.depth {
				return false
			}
		}
		s.next()
	}
	return false
}

func (s *scanner) startsExpression() bool {
	switch s.kind {
	case number, str, foreignStr, lparen, lbracket, lbrace, bang, minus, tilde,
		kwTrue, kwFalse, kwVoid, kwMatch, kwFn, kwAsync, kwNew, kwAwait:
		return true
	default:
		return s.kind.isValueName()
	}
}

func (p *parser) parsePrimary() *ir.Node {
	switch p.kind {
	case ident:
		return p.parseIdentifier()
	case str, foreignStr:
		return p.parseString()
	case number:
		return p.parseNumber()
	case kwTrue, kwFalse:
		return p.parseLeaf(ir.Bool)
	case kwVoid:
		return p.parseLeaf(ir.Void)
	case lparen:
		return p.parseParenthesized()
	case lbracket:
		n := p.startNode(ir.Array)
		p.parseList(n, ir.Element, lbracket, (*parser).parseArrayElement)
		return p.finishNode(n)
	case lbrace:
		n := p.startNode(ir.Object)
		p.parseList(n, ir.Element, lbrace, (*parser).parseObjectEntry)
		return p.finishNode(n)
	case kwMatch:
		return p.parseMatch()
	case kwFn, kwAsync:
		return p.parseLambda()
	case kwNew:
		return p.parseNew()
	case less:
		if after := p.peek().kind; after.isWord() || after == greater {
			return p.parseJSX()
		}
	case kwIf:
		return p.parseIf()
	default:
		if p.kind.isValueName() && !(p.atLineStart && p.kind == kwMut) {
			return p.parseLeaf(ir.Ident)
		}
	}
	return p.parseForeignOperand()
}

func (p *parser) parseIdentifier() *ir.Node {
	// Fast path: the next byte usually rules out another language's keyword.
	switch p.byteAt(p.end) {
	case '.', ',', ')':
	case '(':
		if p.text() == "extern_ts" {
			return p.parseExtern(ir.Extern)
		}
		fallthrough
	default:
		if n := p.parseForeignKeywordExpression(); n != nil {
			return n
		}
	}
	return p.parseLeaf(ir.Ident)
}

func (p *parser) parseParenthesized() *ir.Node {
	if p.looksLikeArrowParameters() {
		return p.parseArrowLambda(p.startNode(ir.Lambda))
	}
	if p.atUnit() {
		return p.parseUnit(ir.Void)
	}
	n := p.startNode(ir.Paren)
	g := p.openGroup(lparen, p.indent)
	irbuild.Add(n, ir.Operand, p.parseExpression())
	p.closeGroup(g)
	return p.finishNode(n)
}

func (p *parser) parseArrayElement() *ir.Node {
	if p.kind != ellipsis {
		return p.parseListValue()
	}
	n := p.startNode(ir.Spread)
	p.next()
	irbuild.Add(n, ir.Operand, p.parseExpression())
	return p.finishNode(n)
}

func (p *parser) parseObjectEntry() *ir.Node {
	if p.kind == ellipsis {
		return p.parseArrayElement()
	}
	n := p.startNode(ir.Entry)
	switch {
	case p.kind == str || p.kind == foreignStr:
		key := p.parseString()
		n.Name, n.NameSpan = key.Name, key.Span
		if key.Kind != ir.String {
			p.reportError(ir.BadInterpolation, key.Span, "an object's key cannot be interpolated")
			p.bailOut()
		}
	case p.kind == ident:
		p.consumeName(n)
		if p.kind == comma || p.kind == rbrace {
			return p.parseShorthandEntry(n)
		}
	default:
		p.parseWord(n, "a field's name")
	}
	p.expect(colon)
	irbuild.Add(n, ir.Value, p.parseListValue())
	return p.finishNode(n)
}

func (p *parser) parseLambda() *ir.Node {
	n, indent := p.startNode(ir.Lambda), p.indent
	if p.kind == kwAsync && p.parseForeignAsyncLambda(n) {
		return n
	}
	p.parseFnKeyword(n)
	if p.kind == ident {
		p.mayMissBinding = true
		p.failMissing("`(`, since a function inside another has no name")
	}
	p.parseSignature(n, (*parser).parseLambdaParameter)
	irbuild.Add(n, ir.Body, p.parseBlock(indent))
	return p.finishNode(n)
}

func (p *parser) parseLambdaParameter() *ir.Node {
	n := p.startNode(ir.Param)
	p.parseDeclaredName(n, "a parameter's name")
	p.parseTypeAnnotation(n)
	return p.finishNode(n)
}

// parseNew parses `new a.B<T>(...)`.
func (p *parser) parseNew() *ir.Node {
	n := p.startNode(ir.New)
	p.enterNesting()
	p.next()
	callee := p.parsePrimary()
	for ; p.kind == dot || p.kind == lbracket; p.extendChain() {
		if p.kind == dot {
			callee = p.parseMember(callee)
		} else {
			callee = p.parseIndex(callee)
		}
	}
	p.leaveNesting()
	irbuild.Add(n, ir.Callee, callee)
	return p.parseCall(n)
}
