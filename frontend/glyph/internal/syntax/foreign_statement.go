package syntax

import (
	"github.com/surelint/surelint/frontend/glyph/grammar"
	"github.com/surelint/surelint/frontend/internal/irbuild"
	"github.com/surelint/surelint/frontend/ir"
)

// parseSemicolons consumes and reports the semicolons after statement n. It
// returns false if there are none.
func (p *parser) parseSemicolons(n *ir.Node) bool {
	if p.kind != semicolon {
		return false
	}
	start := p.start
	p.next()
	for p.kind == semicolon && p.isAdjacent() {
		p.next()
	}
	p.reportForeign(grammar.ForeignSemicolon, span(start, p.prevEnd), n)
	return true
}

// parseForeignStatement parses a statement that starts with another language's
// keyword, or returns nil.
func (p *parser) parseForeignStatement() *ir.Node {
	if p.byteAt(p.end) == '.' {
		return nil
	}
	if p.byteAt(p.end+1) == 'i' && p.isMissingForKeyword() {
		p.reportAtToken(ir.MissingToken, "`for`")
		return p.bailOutWithBadNode()
	}
	switch p.text() {
	case "var":
		if after := p.peek(); after.kind == ident && !after.atLineStart {
			n := p.startNode(ir.Let)
			p.consumeForeignToken(grammar.ForeignVar, n)
			p.parseBinding(n)
			return p.finishNode(n)
		}
	case "while":
		if p.startsBlockHeader() {
			return p.parseWhile()
		}
	case "switch":
		if p.startsBlockHeader() {
			return p.rejectForeign(grammar.ForeignSwitch)
		}
	case "try":
		if after := p.peek(); !after.atLineStart && (after.kind == lbrace || after.kind == colon) {
			return p.rejectForeign(grammar.ForeignTry)
		}
	case "delete", "del":
		if after := p.peek(); !after.atLineStart && after.kind == ident {
			return p.rejectForeign(grammar.ForeignDelete)
		}
	case "throw", "raise":
		if after := p.peek(); !after.atLineStart && (after.kind == ident || after.kind == kwNew || after.kind == str) {
			return p.rejectForeign(grammar.ForeignThrow)
		}
	}
	return nil
}

// isMissingForKeyword reports whether the statement is `x in xs {`, a loop
// without its `for`.
func (p *parser) isMissingForKeyword() bool {
	after := p.peek()
	return after.kind == kwIn && after.startsBlockHeader()
}

// startsBlockHeader reports whether the word at the current token is followed by an
// expression, and then by a `{` or `:` on the same line.
func (s *scanner) startsBlockHeader() bool {
	ahead := s.peek()
	if ahead.atLineStart || !ahead.startsExpression() {
		return false
	}
	for range maxLookahead {
		if ahead.depthBeforeToken() == s.depth && (ahead.kind == lbrace || ahead.kind == colon) {
			return true
		}
		ahead.next()
		if ahead.atLineStart && ahead.depthBeforeToken() <= s.depth || ahead.depth < s.depth {
			break
		}
	}
	return false
}

// parseWhile parses `while c { ... }` as a loop around a match on c.
func (p *parser) parseWhile() *ir.Node {
	n, keyword, indent := p.startNode(ir.Loop), p.span(), p.indent
	test := p.startNode(ir.Match)
	test.NameSpan = keyword
	p.consumeForeignToken(grammar.ForeignWhile, n)
	irbuild.Add(test, ir.Subject, p.parseExpression())
	if p.kind != lbrace {
		p.bailOut()
	}
	p.addBranchArm(test, true, p.parseBlock(indent))
	p.addBranchArm(test, false, p.finishNode(p.wrapNode(ir.Block, ir.Statement, p.finishNode(p.startNode(ir.Break)))))
	p.markError()
	statement := p.finishNode(p.wrapNode(ir.ExprStmt, ir.Value, p.finishNode(test)))
	statement.Flags |= ir.Garbled
	irbuild.Add(n, ir.Body, p.finishNode(p.wrapNode(ir.Block, ir.Statement, statement)))
	return p.finishNode(n)
}

// parseIf parses `if` and its `else` as a match.
func (p *parser) parseIf() *ir.Node {
	n := p.startNode(ir.Match)
	p.reportError(ir.Conditional, p.span(), "").Node = n
	return p.parseIfInto(n)
}

func (p *parser) parseIfInto(n *ir.Node) *ir.Node {
	indent := p.indent
	n.NameSpan = p.span()
	p.enterNesting()
	p.next()
	if p.kind == kwLet {
		p.bailOut()
	}
	irbuild.Add(n, ir.Subject, p.parseExpression())
	p.leaveNesting()
	if p.kind == kwElse {
		p.bailOut() // Python's `a if c else b`
	}
	p.addBranchArm(n, true, p.parseBranchBody(indent))
	switch {
	case p.kind != kwElse || p.peek().kind == fatArrow:
		p.addBranchArm(n, false, p.finishNode(p.startNode(ir.Block)))
	case p.peek().kind == kwIf:
		p.next()
		p.addBranchArm(n, false, p.parseRightAssociative(func(p *parser) *ir.Node { return p.parseIfInto(p.startNode(ir.Match)) }))
	default:
		p.next()
		p.addBranchArm(n, false, p.parseBranchBody(indent))
	}
	p.markError()
	return p.finishNode(n)
}

func (p *parser) parseBranchBody(indent int) *ir.Node {
	if p.kind == lbrace {
		return p.parseBlock(indent)
	}
	if !p.kind.isWord() {
		return p.bailOutWithBadNode()
	}
	p.enterNesting()
	n := p.parseStatementAsBlock()
	p.leaveNesting()
	// The semicolon is not reported, because rewriting the `if` removes it.
	p.accept(semicolon)
	return n
}

// addBranchArm adds to match the arm for `true` if isThenBranch is set, or else the
// catch-all arm. The pattern has an empty span.
func (p *parser) addBranchArm(match *ir.Node, isThenBranch bool, body *ir.Node) {
	at := ir.Span{Start: body.Span.Start, End: body.Span.Start}
	pattern := p.startNodeAt(ir.WildcardPattern, 0)
	pattern.Span, pattern.Flags = at, ir.CatchAll
	if isThenBranch {
		value := p.startNodeAt(ir.Bool, 0)
		value.Name, value.Span = "true", at
		pattern.Kind, pattern.Name, pattern.Flags = ir.ConstantPattern, value.Name, 0
		irbuild.Add(pattern, ir.Value, value)
	}
	arm := p.wrapNode(ir.Arm, ir.Pattern, pattern)
	irbuild.Add(arm, ir.Body, body)
	arm.Span.End, arm.Flags = body.Span.End, ir.Garbled|ir.Broken
	irbuild.Add(match, ir.Case, arm)
}

// parseForeignPattern parses `case`, `default` or `null` as an arm's pattern,
// or returns nil. These words are reserved, so they cannot be bindings.
func (p *parser) parseForeignPattern() *ir.Node {
	if p.isWord("case") && p.peek().kind != fatArrow {
		return p.rejectForeign(grammar.ForeignCaseArm)
	}
	construct := grammar.ForeignDefaultArm
	if p.isWord("null") {
		construct = grammar.ForeignNullArm
	} else if !p.isWord("default") {
		return nil
	}
	n := p.startNode(ir.Bad)
	p.consumeForeignToken(construct, n)
	p.markError()
	return p.finishNode(n)
}

// arrowFollowsBraces reports whether `=>` comes after the braces that open at the current token.
func (s *scanner) arrowFollowsBraces() bool {
	ahead := s.peek()
	for i := 0; i < maxLookahead && ahead.depth >= s.depth; i++ {
		ahead.next()
	}
	return ahead.kind == rbrace && ahead.peek().kind == fatArrow
}

// parseBracedPayload parses a record pattern without enclosing parentheses as
// the payload of n.
func (p *parser) parseBracedPayload(n *ir.Node) {
	first, faultCount := p.span(), len(p.tree.Faults)
	irbuild.Add(n, ir.Payload, p.parsePattern())
	p.reportForeignRange(grammar.ForeignBracedPayload, first, faultCount, n)
}

// rejectGuardOrAlternatives reports an error and bails out if an arm's pattern
// is followed by `if` or `|`.
func (p *parser) rejectGuardOrAlternatives() {
	if p.kind == kwIf {
		p.reportAtToken(ir.Conditional, "a guard")
		p.bailOut()
	} else if p.kind == pipe {
		p.rejectForeign(grammar.ForeignAlternatives)
	}
}

// parseForeignLoopHeader parses another language's loop header after `for`. It
// returns false, consuming nothing, for a Glyph header.
func (p *parser) parseForeignLoopHeader(n *ir.Node) bool {
	keyword, start := span(p.prevStart, p.prevEnd), p.start
	s := p.scanner
	s.comments = nil
	parenthesized := s.kind == lparen
	if parenthesized {
		s.next()
	}
	declared := s.kind == kwConst || s.kind == kwLet || s.isWord("var")
	if declared {
		s.next()
	}
	name := s
	for s.next(); s.kind == comma; s.next() {
		s.next()
	}
	switch {
	case name.kind != ident:
		return false
	case s.kind == colonAssign || s.kind == assign:
		construct := grammar.ForeignCountingFor
		if after := s.peek(); after.isWord("range") {
			construct = grammar.ForeignForRange
		}
		p.reportForeign(construct, keyword, nil)
		p.bailOut()
		return true
	case s.prevStart != name.start, !s.isWord("of") && !(s.kind == kwIn && (parenthesized || declared)):
		return false
	}
	for p.start < name.start {
		p.next()
	}
	irbuild.Add(n, ir.Target, p.parseBindingName("the loop's binding"))
	p.next()
	irbuild.Add(n, ir.Subject, p.parseExpression())
	if parenthesized {
		p.expect(rparen)
	}
	p.reportForeign(grammar.ForeignForOf, span(start, p.prevEnd), n)
	if s.kind == kwIn {
		// In TypeScript `for...in` iterates over keys, so the binding's type is
		// unknown.
		p.markError()
	}
	return true
}

// parseShortDeclaration parses `name := value` as a `let`.
func (p *parser) parseShortDeclaration(name *ir.Node) *ir.Node {
	if name.Kind != ir.Ident {
		return p.failUnexpected("a statement")
	}
	name.Kind = classifyBinding(name.Name)
	n := p.wrapNode(ir.Let, ir.Target, name)
	p.consumeForeignToken(grammar.ForeignShortDeclare, n)
	irbuild.Add(n, ir.Value, p.parseExpression())
	return p.finishNode(n)
}

// atCompoundAssign reports whether the current token starts a compound
// assignment such as `+=`, or a `++` or `--` that ends a statement.
func (p *parser) atCompoundAssign() bool {
	if p.kind < coalesce || p.kind > percent || precedences[p.kind] == equality || precedences[p.kind] == comparison {
		return false
	}
	after := p.byteAt(p.end)
	if after == '=' {
		return true
	}
	if p.kind != plus && p.kind != minus || after != p.src[p.start] {
		return false
	}
	second := p.peek()
	third := second.peek()
	return third.atLineStart || !third.startsExpression()
}

func (p *parser) parseCompoundAssignment(n, target *ir.Node) *ir.Node {
	start := p.start
	irbuild.Add(n, ir.Target, target)
	p.next()
	isIncrement := p.kind != assign
	p.next()
	p.setNameFrom(n, start)
	if !isIncrement {
		irbuild.Add(n, ir.Value, p.parseExpression())
	}
	p.markError()
	p.reportForeign(grammar.ForeignCompoundAssign, p.finishNode(n).Span, n)
	return n
}
