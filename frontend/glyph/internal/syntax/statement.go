package syntax

import (
	"github.com/surelint/surelint/frontend/glyph/grammar"
	"github.com/surelint/surelint/frontend/internal/irbuild"
	"github.com/surelint/surelint/frontend/ir"
)

// parseBlock parses braces whose closer should be at the given indent.
func (p *parser) parseBlock(indent int) *ir.Node {
	n := p.startNode(ir.Block)
	if p.kind != lbrace {
		p.failMissingBody()
		return p.finishNode(n)
	}
	// An error in the block's header may have hidden a binding that the block
	// uses.
	outer := p.mayMissBinding
	p.mayMissBinding = p.hasError
	g := p.openGroup(lbrace, indent)
	p.parseStatements(n, g)
	p.closeGroup(g)
	if p.mayMissBinding {
		n.Flags |= ir.Garbled
	}
	p.mayMissBinding = outer
	return p.finishNode(n)
}

func (p *parser) failMissingBody() {
	if p.atColonBody() {
		p.rejectColonBody()
	} else {
		p.failMissingToken(lbrace)
	}
}

func (p *parser) parseStatements(block *ir.Node, g bracketGroup) {
	outer := p.chainLength
	for p.hasMoreItems(g) {
		it := p.beginItem()
		p.chainLength = 0
		first := p.parseLine(block, g)
		outer = max(outer, p.chainLength)
		if skipped := p.endItem(it, first); skipped != nil {
			irbuild.Add(block, ir.Statement, skipped)
		}
	}
	p.chainLength = outer
}

// parseLine parses a statement and any others on the same line, which are
// errors, and returns the first.
func (p *parser) parseLine(block *ir.Node, g bracketGroup) *ir.Node {
	first := p.parseStatement()
	irbuild.Add(block, ir.Statement, first)
	for previous := first; ; {
		separated := p.parseSemicolons(previous)
		if p.atLineStart || !p.hasMoreItems(g) {
			return first
		}
		if !separated && !p.reportSharedLine(previous) {
			return first
		}
		previous = p.parseStatement()
		irbuild.Add(block, ir.Statement, previous)
	}
}

// reportSharedLine reports a token that follows statement previous on the same
// line. It returns true if another statement starts there, which older releases
// accepted.
func (p *parser) reportSharedLine(previous *ir.Node) bool {
	if (p.kind == colon || p.kind == comma && previous.First.Is(ir.Ident)) && previous.Kind == ir.ExprStmt {
		// For example `total: int = 0` or `n, err := f()`, which were intended to
		// declare a variable.
		p.mayMissBinding = true
	}
	if !p.startsExpression() && !p.kind.isWord() || p.hasError {
		p.failUnexpected("a statement")
		return false
	}
	if p.kind == kwIf || p.kind == kwElse {
		return true
	}
	fault := p.reportError(ir.SharedLine, p.span(), "")
	fault.Node, fault.Since = previous, "0.1.149"
	if p.kind == lbrace {
		fault.Since = "0.1.146"
	}
	return true
}

func (p *parser) parseStatement() *ir.Node {
	switch p.kind {
	case kwLet:
		return p.parseLet()
	case kwMut:
		return p.parseMut()
	case kwReturn:
		n := p.startNode(ir.Return)
		p.next()
		if p.kind != comma && p.kind != rbrace && p.kind != semicolon && p.kind != eof {
			irbuild.Add(n, ir.Value, p.parseExpression())
		}
		return p.finishNode(n)
	case kwFor:
		return p.parseFor()
	case kwLoop:
		n, indent := p.startNode(ir.Loop), p.indent
		p.next()
		irbuild.Add(n, ir.Body, p.parseBlock(indent))
		return p.finishNode(n)
	case kwBreak:
		return p.parseKeywordStatement(ir.Break)
	case kwContinue:
		return p.parseKeywordStatement(ir.Continue)
	case kwDefer:
		n := p.startNode(ir.ExprStmt)
		n.Flags |= ir.Deferred
		p.next()
		irbuild.Add(n, ir.Value, p.parseExpression())
		return p.finishNode(n)
	case kwElse:
		p.reportAtToken(ir.Conditional, "")
		return p.bailOutWithBadNode()
	case kwConst:
		if after := p.peek(); !after.atLineStart && (after.kind == ident || after.kind == lbrace || after.kind == lbracket && !after.isAdjacent()) {
			return p.parseLocalConst()
		}
	case ident:
		if n := p.parseForeignStatement(); n != nil {
			return n
		}
	default:
	}
	return p.parseSimpleStatement(p.parseExpression())
}

func (p *parser) parseKeywordStatement(kind ir.Kind) *ir.Node {
	n := p.startNode(kind)
	p.next()
	return p.finishNode(n)
}

// parseSimpleStatement completes a statement that has no keyword and starts with value.
func (p *parser) parseSimpleStatement(value *ir.Node) *ir.Node {
	switch {
	case p.kind == assign:
		n := p.parseAssignment(p.startNodeAt(ir.Assign, value.Span.Start), value)
		if !n.Has(ir.Broken) {
			p.reportError(ir.BareAssignment, n.Span, "").Node = n
		}
		return n
	case p.kind == colonAssign:
		return p.parseShortDeclaration(value)
	case p.atCompoundAssign():
		return p.parseCompoundAssignment(p.startNodeAt(ir.Assign, value.Span.Start), value)
	}
	return p.finishNode(p.wrapNode(ir.ExprStmt, ir.Value, value))
}

func (p *parser) parseAssignment(n, target *ir.Node) *ir.Node {
	irbuild.Add(n, ir.Target, target)
	if !isAssignmentTarget(target) {
		p.reportError(ir.MissingToken, target.Span, "a name, field or element to assign to")
		p.bailOut()
		return p.finishNode(n)
	}
	p.consumeName(n)
	irbuild.Add(n, ir.Value, p.parseExpression())
	return p.finishNode(n)
}

func isAssignmentTarget(n *ir.Node) bool {
	for n = n.Unparen(); n.Is(ir.Index) || n.Is(ir.Member) && !n.Has(ir.Optional); {
		n = n.First.Unparen()
	}
	return n.Is(ir.Ident)
}

// sinceOptionalMut is the release that allowed `mut a?.push(x)`.
const sinceOptionalMut = "0.1.160"

func (p *parser) parseMut() *ir.Node {
	n := p.startNode(ir.Assign)
	n.Flags |= ir.Mut
	p.next()
	target := p.parseExpression()
	switch {
	case p.kind == assign:
		return p.parseAssignment(n, target)
	case p.atCompoundAssign():
		return p.parseCompoundAssignment(n, target)
	}
	n.Kind = ir.ExprStmt
	irbuild.Add(n, ir.Value, target)
	if call := target.Unparen(); !call.Is(ir.Call) || !call.First.Unparen().Is(ir.Member) || call.First.Has(ir.Optional) && !p.releases.AnyHas(sinceOptionalMut) {
		p.failMissing("`=` or a method call after `mut`")
	}
	return p.finishNode(n)
}

func (p *parser) parseLet() *ir.Node {
	n := p.startNode(ir.Let)
	p.next()
	if (p.kind == kwOwned || p.kind == kwMut) && p.peek().kind != assign && p.peek().kind != colon {
		if p.kind == kwMut {
			p.consumeForeignToken(grammar.ForeignLetMut, n)
		}
		p.acceptFlag(kwOwned, n, ir.Owned)
	}
	p.parseBinding(n)
	return p.finishNode(n)
}

// parseLocalConst parses `const` in a block as a `let`, and reports it.
func (p *parser) parseLocalConst() *ir.Node {
	n := p.startNode(ir.Let)
	p.next()
	p.parseBinding(n)
	if !p.finishNode(n).Has(ir.Broken) {
		p.reportError(ir.BareAssignment, n.Span, "").Node = n
	}
	return n
}

// parseBinding parses what follows `let` or `const` into n.
func (p *parser) parseBinding(n *ir.Node) {
	var target *ir.Node
	if p.kind == lbracket || p.kind == lbrace {
		target = p.parsePattern()
	} else {
		target = p.parseBindingName("the name to bind")
	}
	irbuild.Add(n, ir.Target, target)
	p.mayMissBinding = p.mayMissBinding || target.Has(ir.Broken)
	p.parseTypeAnnotation(n)
	if p.mode == Library && p.kind.endsLine() {
		return
	}
	p.checkDestructuring(n, target)
	p.expect(assign)
	irbuild.Add(n, ir.Value, p.parseExpression())
}

// checkDestructuring reports a pattern in a `let` or `const`, unless it is an
// array pattern that matches every array of the right length.
func (p *parser) checkDestructuring(n, target *ir.Node) {
	kind, at, reason := ir.RefutableLet, target.Span, ""
	switch {
	case target.Kind == ir.RecordPattern:
		kind, reason = ir.UnbuiltSyntax, "an object pattern in a binding"
	case target.Kind != ir.ArrayPattern:
		return
	case n.Has(ir.Const):
		reason = "a `const` binds one name"
	case n.Has(ir.Owned):
		reason = "an `owned` binding takes one name"
	case n.Last != target:
		at, reason = n.Last.Span, "a destructuring `let` takes no type annotation"
	default:
		target.Walk(func(part *ir.Node) bool {
			switch part.Kind {
			case ir.ArrayPattern, ir.RestPattern, ir.BindingPattern, ir.WildcardPattern:
			default:
				if reason == "" {
					at, reason = part.Span, "this element tests a value, so the `let` could fail"
				}
			}
			return reason == ""
		})
	}
	if reason != "" {
		p.reportError(kind, at, reason).Node = n
		p.markError()
	}
}

func (p *parser) parseFor() *ir.Node {
	n, indent := p.startNode(ir.For), p.indent
	p.next()
	if !p.parseForeignLoopHeader(n) {
		for more := true; more; more = p.accept(comma) {
			irbuild.Add(n, ir.Target, p.parseBindingName("the loop's binding"))
		}
		p.expect(kwIn)
		p.inLoopHeader = true
		irbuild.Add(n, ir.Subject, p.parseSubject())
		p.inLoopHeader = false
	}
	irbuild.Add(n, ir.Body, p.parseBlock(indent))
	return p.finishNode(n)
}

// parseSubject parses the expression between a keyword and its braces.
func (p *parser) parseSubject() *ir.Node {
	if p.kind == lbrace && !p.looksLikeObject() && p.peek().kind != rbrace {
		p.reportAtToken(ir.MissingToken, "an expression before `{`")
		p.markError()
		return p.finishNode(p.startNode(ir.Bad))
	}
	return p.parseExpression()
}
