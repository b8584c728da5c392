// Package syntax parses Glyph directly into [ir.Node] trees.
//
// It is a recursive-descent parser over a scanner that holds one token. Nodes
// come from an [Arena] and names are slices of the source, so valid code needs
// almost no allocation.
//
// Every input produces a tree. An error with an unambiguous correction, such as
// a missing comma or another language's keyword, is reported and parsed as the
// corrected code. On any other error the parser bails out: every token reads as
// EOF until the call stack has unwound to a statement, an arm or a declaration,
// whose remaining tokens are skipped.
//
// Each declaration is first parsed without error recovery, so indentation never
// changes the meaning of a valid program. A declaration that fails is parsed
// again with recovery, up to the next line that starts a declaration, and
// guided by indentation if its brackets are unbalanced. The cost is that an
// invalid declaration is scanned three times, and that only the first
// unrecoverable error in a statement is reported.
//
// Syntax that only later releases reject is parsed as earlier releases did, and
// [ir.Fault.Since] names the first release that rejects it.
package syntax

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/surelint/surelint/frontend/glyph/grammar"
	"github.com/surelint/surelint/frontend/glyph/release"
	"github.com/surelint/surelint/frontend/internal/irbuild"
	"github.com/surelint/surelint/frontend/ir"
)

// Mode says how much of a source to parse.
type Mode uint8

const (
	// Full parses the whole file.
	Full Mode = iota
	// Declarations skips comments, examples and function bodies.
	Declarations
	// Library also accepts the syntax of standard library signatures: functions
	// without bodies, types and constants without definitions, `name?: T` and
	// `...name: T` parameters, default type arguments, generic and async methods,
	// annotated members, and keywords as names.
	Library
)

// maxChainLength limits the chained operators, calls and member accesses in an
// expression, and so the depth of the tree and of recursive passes over it.
const maxChainLength = 10_000

var errLongChain = fmt.Errorf("an expression chains more than the limit of %d operators, calls or selections", maxChainLength)

// Tree is a parsed source. Positions are byte offsets.
type Tree struct {
	Root     *ir.Node
	Comments []ir.Span
	Faults   []ir.Fault
	// Bodies are the spans of the top-level function bodies, including braces, in
	// every mode.
	Bodies []ir.Span
	// LimitError is the parser limit that the source exceeds. If it is set, the
	// other fields are empty.
	LimitError error
}

type parser struct {
	scanner
	recovery
	tree     Tree
	arena    *Arena
	mode     Mode
	releases release.Range

	// nesting is the current level, up to [grammar.MaxNesting].
	nesting int
	// chainLength is the length of the longest chain in the current expression,
	// and rightChainLength that of the right-associative chain being parsed.
	chainLength, rightChainLength int
	// inLoopHeader is set between `in` and the body of a `for`.
	inLoopHeader bool
	// reportedNonASCIINames prevents a second error for the same name.
	reportedNonASCIINames map[string]bool
	// embeddedComments are the comments in code embedded in strings.
	// [Tree.Comments] omits them.
	embeddedComments []ir.Span
	// reportedKeywords has a bit for each keyword already reported as a name.
	reportedKeywords uint64
}

// Parse parses one file as releases do. The tree's nodes are the arena's.
func Parse(source string, mode Mode, releases release.Range, arena *Arena) Tree {
	p := &parser{arena: arena, mode: mode, releases: releases}
	var comments *[]ir.Span
	if mode == Full {
		comments = &p.tree.Comments
	}
	p.scanner = newScanner(source, comments)
	p.parseFile()
	if p.tree.LimitError != nil {
		return Tree{LimitError: p.tree.LimitError}
	}
	p.reportForeignComments()
	return p.tree
}

// startNode starts a node at the current token.
func (p *parser) startNode(kind ir.Kind) *ir.Node { return p.startNodeAt(kind, ir.Pos(p.start)) }

func (p *parser) startNodeAt(kind ir.Kind, start ir.Pos) *ir.Node {
	n := p.arena.New()
	n.Kind, n.Span.Start = kind, start
	return n
}

// wrapNode starts a node whose first child has been parsed already.
func (p *parser) wrapNode(kind ir.Kind, role ir.Role, child *ir.Node) *ir.Node {
	n := p.startNodeAt(kind, child.Span.Start)
	irbuild.Add(n, role, child)
	return n
}

// finishNode ends n at the last consumed token.
func (p *parser) finishNode(n *ir.Node) *ir.Node {
	n.Span.End = ir.Pos(p.prevEnd)
	if n.Span.Start > n.Span.End {
		n.Span.Start = n.Span.End
	}
	if p.failed || n.Span.Start < p.lastErrorPos {
		n.Flags |= ir.Broken
	}
	return n
}

// parseLeaf consumes the current token and returns a node named by its text.
func (p *parser) parseLeaf(kind ir.Kind) *ir.Node {
	n := p.startNode(kind)
	p.consumeName(n)
	n.Span.End = n.NameSpan.End
	return n
}

// consumeName consumes the current token as the name of n.
func (p *parser) consumeName(n *ir.Node) {
	n.Name, n.NameSpan = p.text(), p.span()
	if p.needsSlowPath && p.kind == ident {
		p.reportNonASCIIName()
	}
	p.next()
}

// setNameFrom sets the name of n to the text from start to the last consumed
// token.
func (p *parser) setNameFrom(n *ir.Node, start int) {
	if start < p.prevEnd {
		n.Name, n.NameSpan = p.src[start:p.prevEnd], span(start, p.prevEnd)
	}
}

func (p *parser) reportNonASCIIName() {
	if p.reportedNonASCIINames[p.text()] {
		return
	}
	if p.reportedNonASCIINames == nil {
		p.reportedNonASCIINames = map[string]bool{}
	}
	p.reportedNonASCIINames[p.text()] = true
	p.reportError(ir.BadToken, p.span(), "a name may contain only ASCII letters, digits and `_`")
}

// parseDeclaredName parses the name that n declares, which must not be a
// keyword.
func (p *parser) parseDeclaredName(n *ir.Node, expected string) {
	if p.kind.isKeyword() && p.mode != Library {
		switch after := p.peek(); after.kind {
		case assign, colon, lparen, less, comma, rparen, rbrace, kwIn:
			p.reportError(ir.KeywordAsName, p.span(), expected)
			p.reportedKeywords |= 1 << (p.kind - ident)
			p.consumeName(n)
			p.markError()
		default:
			p.failMissing(expected)
		}
		return
	}
	p.parseWord(n, expected)
}

// parseWord parses an identifier or keyword as the name of n.
func (p *parser) parseWord(n *ir.Node, expected string) {
	if p.kind.isWord() {
		p.consumeName(n)
	} else {
		p.failMissing(expected)
	}
}

// parseHyphenatedName consumes words joined by hyphens, as in `aria-label`.
func (p *parser) parseHyphenatedName(expected string) {
	if !p.kind.isWord() {
		p.failMissing(expected)
		return
	}
	for {
		if p.needsSlowPath && p.kind == ident {
			p.reportNonASCIIName()
		}
		p.next()
		if p.kind != minus || !p.isAdjacent() || !isWordByte(p.byteAt(p.end)) {
			return
		}
		p.next()
	}
}

func (p *parser) accept(k kind) bool {
	if p.kind != k {
		return false
	}
	p.next()
	return true
}

func (p *parser) acceptFlag(k kind, n *ir.Node, flag ir.Flags) {
	if p.accept(k) {
		n.Flags |= flag
	}
}

func (p *parser) expect(k kind) {
	if !p.accept(k) {
		p.failMissingToken(k)
	}
}

// enterNesting increments the nesting level and bails out above
// [grammar.MaxNesting].
func (p *parser) enterNesting() {
	p.nesting++
	if p.nesting > grammar.MaxNesting {
		p.failTooDeep()
	}
}

func (p *parser) leaveNesting() { p.nesting-- }

// extendChain increments the chain length and bails out above maxChainLength.
func (p *parser) extendChain() {
	p.chainLength++
	if p.chainLength+p.rightChainLength > maxChainLength {
		p.tree.LimitError = errLongChain
		p.bailOut()
	}
}

// parseRightAssociative calls rest to parse the right operand of a
// right-associative chain.
func (p *parser) parseRightAssociative(rest func(*parser) *ir.Node) *ir.Node {
	p.rightChainLength++
	if p.rightChainLength > maxChainLength {
		p.tree.LimitError = errLongChain
		p.bailOut()
	}
	n := rest(p)
	p.rightChainLength--
	return n
}

// parseList parses a bracketed list of items separated by commas into n.
func (p *parser) parseList(n *ir.Node, role ir.Role, opener kind, item func(*parser) *ir.Node) {
	g := p.openGroup(opener, p.indent)
	for p.hasMoreItems(g) {
		startsLine, indent := p.atLineStart, p.indent
		irbuild.Add(n, role, item(p))
		if !p.accept(comma) && !p.recoverMissingComma(g, startsLine, indent) {
			break
		}
	}
	p.closeGroup(g)
}

// parseAngleList parses a list between `<` and `>` into n.
func (p *parser) parseAngleList(n *ir.Node, role ir.Role, item func(*parser) *ir.Node) {
	p.enterNesting()
	p.next()
	for p.kind != greater {
		irbuild.Add(n, role, item(p))
		if !p.accept(comma) {
			break
		}
	}
	p.splitGreater()
	p.expect(greater)
	p.leaveNesting()
}

// splitGreater splits a `>=` token so that the current token is `>`.
func (p *parser) splitGreater() {
	if p.kind == greaterEqual {
		p.kind, p.end = greater, p.start+1
	}
}

func (p *parser) reportForeignComments() {
	// A declaration that was parsed twice has added its embedded comments twice.
	slices.SortFunc(p.embeddedComments, func(a, b ir.Span) int { return cmp.Compare(a.Start, b.Start) })
	for _, comment := range slices.Compact(p.embeddedComments) {
		if !strings.HasPrefix(p.src[comment.Start:], "//") {
			p.reportError(ir.BadToken, comment, "Glyph has only `//` comments")
		}
	}
	for _, comment := range p.tree.Comments {
		switch text := p.src[comment.Start:comment.End]; {
		case text[0] == '#':
			p.reportForeign(grammar.ForeignHashComment, comment, nil)
		case text[1] == '/':
		case strings.HasSuffix(text[2:], "*/"):
			p.reportForeign(grammar.ForeignBlockComment, comment, nil)
		default:
			p.reportError(ir.BadToken, ir.Span{Start: comment.Start, End: comment.Start + 2}, "this comment is never closed, and Glyph has only `//` comments")
		}
	}
}
