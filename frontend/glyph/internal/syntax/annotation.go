package syntax

import (
	"strings"

	"github.com/surelint/surelint/frontend/internal/irbuild"
	"github.com/surelint/surelint/frontend/ir"
)

// parseAnnotations parses the annotations before a declaration into n. Glyph's
// parser treats their arguments as free text, so an error in them does not
// invalidate the declaration.
func (p *parser) parseAnnotations(n *ir.Node) {
	for p.kind == at {
		annotation := p.startNode(ir.Annotation)
		p.next()
		if p.kind.isWord() && p.isAdjacent() {
			p.consumeName(annotation)
		} else {
			p.reportAtToken(ir.MissingToken, "the annotation's name")
			annotation.Flags |= ir.Garbled | ir.Broken
		}
		first := p.scanner
		closed := p.skipArguments()
		p.finishNode(annotation)
		if !annotation.Has(ir.Garbled) {
			p.parseAnnotationArguments(annotation, first, closed)
			irbuild.Add(n, ir.Note, annotation)
		} else if p.mode == Full {
			irbuild.Add(n, ir.Note, p.replaceWithBadNode(annotation))
		}
		p.recovery = recovery{}
		p.setLevel(0)
		p.skipNewlines()
	}
}

// skipArguments skips the rest of the line, and any lines joined to it by an
// open bracket or a leading operator. It reports whether all tokens are legal
// and all brackets are closed.
func (p *parser) skipArguments() (closed bool) {
	p.suspectUnclosedString = true
	defer func() { p.suspectUnclosedString = false }()
	for closed = true; p.kind != eof; p.next() {
		switch {
		case p.kind == newline:
			after := p.peek()
			after.skipNewlines()
			if !after.kind.isOperator() || after.kind == minus {
				if after.kind == eof || after.startsDeclaration() || after.indent < 2 && !after.kind.isCloser() {
					return closed
				}
				// The indented lines belong to an opening bracket that is missing.
				closed = false
			}
			p.skipNewlines()
		case p.atLineStart && p.indent == 0 && p.startsDeclaration():
			return false
		case p.kind == illegal:
			closed = false
		}
	}
	return closed && p.depth <= 0
}

// parseAnnotationArguments parses what follows the annotation's name, from the token first.
func (p *parser) parseAnnotationArguments(n *ir.Node, first scanner, closed bool) {
	start, end := int(n.NameSpan.End), int(n.Span.End)
	faultCount := len(p.tree.Faults)
	switch {
	case n.Name == "example" && p.mode != Full:
	case n.Name == "example":
		p.parseEmbedded(n, ir.Value, start, end, (*parser).parseExpression)
	case !closed:
		p.reportError(ir.MissingToken, n.Span, "the annotation's brackets and strings to be closed").Name = "\n"
	case n.Name == "redact":
		p.parseRedactedFields(n, first)
	case first.kind == str && first.end == end && (n.Name != "doc" || p.mode != Declarations):
		text := p.startNodeAt(ir.String, 0)
		text.Span, text.NameSpan = first.span(), first.span()
		from, to, _ := first.getStringContents()
		text.Name = normalizeNewlines(p.src[from:to])
		irbuild.Add(n, ir.Value, text)
		if n.Name == "doc" && p.mode == Full {
			p.parseRunBlocks(n, from, to)
		}
	}
	if p.hasError {
		n.Flags |= ir.Garbled | ir.Broken
	}
	if !closed && len(p.tree.Faults) == faultCount && p.mode == Full {
		p.reportError(ir.MissingToken, n.Span, "brackets around the annotation's continuation lines").Name = "\n"
	}
	// In annotations other than @example, an unclosed bracket or quote remains an
	// ordinary syntax error.
	for i := faultCount; (closed || n.Name == "example") && i < len(p.tree.Faults); i++ {
		if fault := &p.tree.Faults[i]; fault.Kind == ir.MissingToken || fault.Kind == ir.UnexpectedToken {
			fault.Kind, fault.Node = ir.UnparsableExample, n
			n.Flags |= ir.Garbled | ir.Broken
		}
	}
}

// parseRedactedFields parses the names in the brackets of `@redact fields: [a,
// b]`.
func (p *parser) parseRedactedFields(n *ir.Node, s scanner) {
	for s.comments = nil; s.start < int(n.Span.End) && s.kind != rbracket; s.next() {
		if s.depth > 0 && s.kind.isWord() {
			field := p.startNodeAt(ir.Ident, 0)
			field.Name, field.Span, field.NameSpan = s.text(), s.span(), s.span()
			irbuild.Add(n, ir.Element, field)
		}
	}
}

// parseRunBlocks parses each "```glyph @run" block of the Markdown between two offsets.
func (p *parser) parseRunBlocks(n *ir.Node, from, to int) {
	codeStart := -1
	for line := range strings.Lines(p.src[from:to]) {
		switch text := strings.TrimSpace(line); {
		case codeStart >= 0 && text == "```":
			p.parseEmbedded(n, ir.Body, codeStart, from, (*parser).parseRunBlock)
			codeStart = -1
		case codeStart < 0 && strings.HasPrefix(text, "```") && strings.Contains(text, "glyph") && strings.Contains(text, "@run"):
			codeStart = from + len(line)
		}
		from += len(line)
	}
	if codeStart >= 0 {
		p.parseEmbedded(n, ir.Body, codeStart, to, (*parser).parseRunBlock)
	}
}

func (p *parser) parseRunBlock() *ir.Node {
	n := p.startNode(ir.Block)
	p.atLineStart = true
	p.parseStatements(n, bracketGroup{closer: eof})
	return p.finishNode(n)
}

// parseMemberAnnotations parses the annotations that a library may put on a field or method.
func (p *parser) parseMemberAnnotations(n *ir.Node) {
	for p.mode == Library && p.kind == at {
		annotation := p.startNode(ir.Annotation)
		p.next()
		p.parseWord(annotation, "the annotation's name")
		if p.kind == str {
			irbuild.Add(annotation, ir.Value, p.parseUninterpolatedString())
		}
		irbuild.Add(n, ir.Note, p.finishNode(annotation))
	}
}
