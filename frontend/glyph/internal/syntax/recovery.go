package syntax

import (
	"slices"
	"strings"

	"github.com/surelint/surelint/frontend/glyph/grammar"
	"github.com/surelint/surelint/frontend/internal/irbuild"
	"github.com/surelint/surelint/frontend/ir"
)

// recovery is the error recovery state of the current declaration.
type recovery struct {
	// failed is set while the parser unwinds after a bailout, and bailoutState is
	// the scanner at the token that caused it.
	failed       bool
	bailoutState scanner
	// hasError is set once the current statement, arm or declaration has an
	// error. mayMissBinding is set once an error may have hidden a binding of the
	// current scope.
	hasError, mayMissBinding bool
	// lastErrorPos is the end of the token before the latest error.
	lastErrorPos ir.Pos
	// reportedOffset is the offset, plus one, of the latest token with a reported
	// error.
	reportedOffset  int
	reportedTooDeep bool

	// recovering is set while a declaration is parsed for the second time. The
	// other two flags then describe its unbalanced brackets.
	recovering, hasUnclosedBracket, hasUnopenedBracket bool
	// bracketImbalance is the count of opening minus closing brackets, excluding
	// those already reported.
	bracketImbalance int
}

// reportError appends a fault and returns it, so that the caller can set more
// fields. Faults during a bailout are cascading errors and are dropped.
func (p *parser) reportError(kind *ir.FaultKind, at ir.Span, detail string) *ir.Fault {
	if p.failed {
		return &ir.Fault{}
	}
	p.tree.Faults = append(p.tree.Faults, ir.Fault{Kind: kind, Span: at, Name: p.src[at.Start:at.End], Detail: detail})
	return &p.tree.Faults[len(p.tree.Faults)-1]
}

// reportAtToken reports a fault at the current token, unless that token or the
// current statement already has an error.
func (p *parser) reportAtToken(kind *ir.FaultKind, detail string) *ir.Fault {
	if p.failed || p.hasError || p.reportedOffset == p.start+1 {
		return &ir.Fault{}
	}
	p.reportedOffset = p.start + 1
	if p.kind == illegal {
		p.reportError(ir.BadToken, p.span(), describeIllegalToken(p.text()))
		return &ir.Fault{}
	}
	fault := p.reportError(kind, p.span(), detail)
	if p.kind.endsLine() || p.atLineStart && kind == ir.MissingToken && !strings.Contains(",([{", p.previousText()) {
		fault.Span = span(p.prevStart, p.prevEnd)
	}
	return fault
}

func describeIllegalToken(text string) string {
	if strings.ContainsAny(text[:1], "\"'`") {
		return "this string is never closed"
	}
	return "this character is not valid in Glyph"
}

// markError records that the current statement, arm or declaration has a syntax
// error.
func (p *parser) markError() { p.hasError, p.lastErrorPos = true, ir.Pos(p.prevEnd) }

// bailOut starts unwinding: every token reads as EOF until resume is called.
func (p *parser) bailOut() {
	if !p.failed {
		p.markError()
		p.failed, p.bailoutState = true, p.scanner
		p.kind, p.atLineStart, p.needsSlowPath = eof, false, false
	}
}

func (p *parser) failMissing(expected string) {
	p.reportAtToken(ir.MissingToken, expected)
	p.bailOut()
}

func (p *parser) reportMissingToken(k kind) {
	if p.failed {
		return
	}
	fault := p.reportAtToken(ir.MissingToken, "`"+tokenText[k]+"`")
	fault.Candidates = []string{tokenText[k]}
	if p.atLineStart && p.prevStart < p.prevEnd {
		fault.Span = span(p.prevStart, p.prevEnd)
	}
}

func (p *parser) failMissingToken(k kind) {
	p.reportMissingToken(k)
	p.bailOut()
}

// failUnexpected reports the current token as unexpected, bails out and returns
// a Bad node.
func (p *parser) failUnexpected(expected string) *ir.Node {
	p.reportAtToken(ir.UnexpectedToken, expected)
	return p.bailOutWithBadNode()
}

// bailOutWithBadNode bails out and returns a placeholder node.
func (p *parser) bailOutWithBadNode() *ir.Node {
	p.bailOut()
	return p.finishNode(p.startNode(ir.Bad))
}

func (p *parser) failTooDeep() {
	if !p.reportedTooDeep && !p.failed {
		p.reportedTooDeep = true
		p.reportAtToken(ir.TooDeep, "")
	}
	p.bailOut()
}

// bracketGroup is a pair of brackets whose contents are being parsed.
type bracketGroup struct {
	closer kind
	// indent is that of the line which the closer should line up with.
	indent int
	level  int
	// isIndented is false if the contents start in column 0, so that indentation
	// cannot guide recovery.
	isIndented bool
}

func (p *parser) openGroup(opener kind, indent int) bracketGroup {
	g := bracketGroup{closer: opener.closer(), indent: indent, level: p.depthBeforeToken()}
	p.enterNesting()
	p.expect(opener)
	g.isIndented = !p.atLineStart || p.indent > 0
	return g
}

// isDedented reports whether the indentation of the current token puts it
// outside g.
func (p *parser) isDedented(g bracketGroup) bool {
	return p.hasUnclosedBracket && p.atLineStart && g.isIndented && (p.indent < g.indent || p.indent == g.indent && p.kind != g.closer)
}

// hasMoreItems reports whether the group has another item.
func (p *parser) hasMoreItems(g bracketGroup) bool {
	return p.kind != g.closer && p.kind != eof && !p.isDedented(g)
}

// closeGroup consumes the closing bracket of g. If that is missing at the end
// of a line, parsing continues as if it were present.
func (p *parser) closeGroup(g bracketGroup) {
	p.leaveNesting()
	switch {
	case p.kind == g.closer && !p.isDedented(g):
		p.next()
	case p.isDedented(g), p.recovering && p.kind == eof && !p.failed:
		p.reportMissingToken(g.closer)
		p.markError()
		p.synchronizeLevel(g.level)
	default:
		p.failMissingToken(g.closer)
	}
}

// synchronizeLevel sets the bracket level of the current token. Once every
// missing bracket is accounted for, recovery relies on brackets again and
// ignores indentation.
func (p *parser) synchronizeLevel(level int) {
	if difference := p.depthBeforeToken() - level; difference != 0 {
		p.bracketImbalance -= difference
		if p.bracketImbalance == 0 {
			p.hasUnclosedBracket, p.hasUnopenedBracket = false, false
		}
		p.setLevel(level)
	}
}

// recoverMissingComma reports a missing comma and returns true if the current
// token starts an item that is aligned with the previous one.
func (p *parser) recoverMissingComma(g bracketGroup, startsLine bool, indent int) bool {
	if !p.hasMoreItems(g) || p.kind.isCloser() || p.kind == illegal {
		return false
	}
	if startsLine && p.atLineStart && p.indent == indent {
		p.reportMissingToken(comma)
		return true
	}
	if !p.hasUnclosedBracket && !p.atLineStart {
		p.failMissingToken(comma)
	}
	return false
}

// recoveryPoint is the start of a statement or arm, where parsing can resume
// after an error.
type recoveryPoint struct {
	start, indent, level, faultCount int
	startsLine, outerHasError        bool
}

func (p *parser) beginItem() recoveryPoint {
	point := recoveryPoint{p.start, p.indent, p.depthBeforeToken(), len(p.tree.Faults), p.atLineStart, p.hasError}
	p.hasError = false
	return point
}

// endItem flags n and its following siblings if the item has an error. After a
// bailout it skips the rest of the item, if possible, and returns a node for
// the skipped text.
func (p *parser) endItem(point recoveryPoint, n *ir.Node) (skipped *ir.Node) {
	if p.hasUnopenedBracket && point.startsLine && p.isOverIndented(point) {
		p.failUnexpected("a statement or an arm")
	}
	for ; p.hasError && n != nil; n = n.Next {
		n.Flags |= ir.Garbled | ir.Broken
	}
	p.hasError = point.outerHasError || p.failed
	if !p.failed || !p.recovering || !point.startsLine || p.tree.LimitError != nil {
		return nil
	}
	p.hasError = point.outerHasError
	p.dropSpeculativeFaults(point.faultCount)
	p.resume()
	from := p.prevEnd
	for p.kind != eof && (p.start <= point.start || p.kind == newline || !p.isAfterItem(point)) {
		p.next()
	}
	p.synchronizeLevel(point.level)
	if p.kind == eof {
		p.reportedOffset = p.start + 1
	}
	return p.newSkippedNode(from)
}

// isOverIndented reports whether the token after an item is indented as a part
// of it, which means that the item lacks an opening bracket.
func (p *parser) isOverIndented(point recoveryPoint) bool {
	if p.kind.isCloser() {
		return !p.atLineStart || p.indent >= point.indent && point.indent > 0
	}
	return p.atLineStart && p.kind != eof && p.indent > point.indent
}

// resume ends a bailout and restores the scanner to the token that caused it.
func (p *parser) resume() { p.scanner, p.failed = p.bailoutState, false }

// isAfterItem reports whether the token comes after the item.
func (p *parser) isAfterItem(point recoveryPoint) bool {
	if !p.hasUnclosedBracket && !p.hasUnopenedBracket {
		return p.depthBeforeToken() <= point.level && (p.kind.isCloser() || p.atLineStart && p.indent <= point.indent && !p.isContinuationLine())
	}
	return p.atLineStart && (p.indent < point.indent || p.indent == point.indent && !p.kind.isCloser() && !p.isContinuationLine())
}

// isContinuationLine reports whether a line that starts with the token goes on from the line above.
func (p *parser) isContinuationLine() bool {
	switch p.kind {
	case kwElse:
		return p.peek().kind != fatArrow
	case ident:
		return slices.Contains([]string{"elif", "catch", "except", "finally", "case"}, p.text())
	case minus:
		return false
	default:
		return p.kind.isOperator() || p.kind == comma || p.kind == semicolon
	}
}

// dropSpeculativeFaults removes the faults, from index from on, that were
// reported while parsing invalid code as an older release or TypeScript would.
// The error that caused the bailout is more precise.
func (p *parser) dropSpeculativeFaults(from int) {
	kept := slices.DeleteFunc(p.tree.Faults[from:], func(fault ir.Fault) bool {
		return fault.Since != "" && (fault.Kind == ir.SharedLine || fault.Kind == ir.BadJSXText) ||
			fault.Kind == ir.ForeignSyntax && fault.Detail == string(grammar.ForeignShorthand)
	})
	p.tree.Faults = p.tree.Faults[:from+len(kept)]
}

// newSkippedNode returns a Bad node for the text from offset from to the last
// consumed token. Its children are the identifiers in that text, so that they
// count as used.
func (p *parser) newSkippedNode(from int) *ir.Node {
	for from < p.prevEnd && p.src[from] <= ' ' {
		from++
	}
	n := p.startNodeAt(ir.Bad, ir.Pos(from))
	for i := from; i < p.prevEnd; i++ {
		start := i
		for i < p.prevEnd && isWordByte(p.src[i]) {
			i++
		}
		if word := p.src[start:i]; word != "" && byteClass[word[0]] == letter && lookupKeyword(word) == ident {
			name := p.startNodeAt(ir.Ident, ir.Pos(start))
			name.Name, name.Span, name.NameSpan = word, span(start, i), span(start, i)
			irbuild.Add(n, ir.Operand, name)
		}
	}
	n.Flags = ir.Broken | ir.Garbled
	p.lastErrorPos = ir.Pos(p.prevEnd)
	return p.finishNode(n)
}

// findDeclarationEnd returns the end offset of the declaration at the current
// token, and records whether its brackets are balanced. It ends at the next
// line that starts a declaration or, if its contents are indented, at the next
// unindented line after a closing brace.
func (p *parser) findDeclarationEnd() (end int) {
	s := p.scanner
	s.comments = nil
	var open [3]int
	indented := true
	for indent, start := s.indent, s.start; s.kind != eof; s.next() {
		if s.start > start && s.atLineStart && s.indent <= indent && s.kind != newline {
			startsItem := !s.kind.isCloser() && !s.kind.isOperator()
			if s.startsDeclaration() || startsItem && indented && s.previousText() == "}" {
				break
			}
			indented = indented && !startsItem
		}
		if s.kind.isOpener() {
			open[s.kind-lparen]++
		} else if s.kind.isCloser() {
			open[s.kind-rparen]--
		} else if s.kind == illegal && s.end-s.start > 1 {
			// An unterminated string contains the rest of its line, including any
			// closing bracket.
			p.hasUnclosedBracket = true
		}
	}
	p.bracketImbalance = s.depthBeforeToken()
	p.hasUnclosedBracket, p.hasUnopenedBracket = p.hasUnclosedBracket || slices.Max(open[:]) > 0, slices.Min(open[:]) < 0
	return s.start
}

// startsDeclaration reports whether the token begins a top-level declaration,
// in Glyph or as other languages write one.
func (s *scanner) startsDeclaration() bool {
	switch s.kind {
	case at, kwPub, kwImport, kwModule, kwInterface:
		return true
	case kwFn, kwType, kwConst, kwComponent, kwResource, kwRecord, kwAsync:
		return s.peek().kind.isWord()
	case kwLet:
		return s.indent == 0 && s.depth <= 0
	case ident:
		return isForeignDeclarationKeyword(s.text()) && s.peek().kind.isWord()
	default:
		return false
	}
}

// parseEmbedded parses the text from start to end as a child of n, as if it
// were in brackets, and then restores the scanner. It reports whether the whole
// text parsed; if not, the child is a Bad node.
func (p *parser) parseEmbedded(n *ir.Node, role ir.Role, start, end int, parse func(*parser) *ir.Node) bool {
	outer, recovering, unclosed, unopened := p.scanner, p.recovering, p.hasUnclosedBracket, p.hasUnopenedBracket
	p.recovering, p.hasUnclosedBracket, p.hasUnopenedBracket = false, false, false
	p.scanner = scanner{src: p.src[:end], start: max(start-1, 0), end: start, depth: 1, kind: illegal}
	if role != ir.Value {
		// The text is inside a string, so its comments have not been seen.
		p.comments = &p.embeddedComments
	}
	p.next()
	inner := parse(p)
	if p.kind != eof {
		p.failMissing("the end of the expression")
	}
	ok := !p.failed
	if !ok {
		p.failed, p.prevEnd = false, end
		inner = p.newSkippedNode(start)
	}
	irbuild.Add(n, role, inner)
	p.scanner, p.recovering, p.hasUnclosedBracket, p.hasUnopenedBracket = outer, recovering, unclosed, unopened
	return ok
}
