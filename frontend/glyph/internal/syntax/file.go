package syntax

import (
	"strings"

	"github.com/surelint/surelint/frontend/internal/irbuild"
	"github.com/surelint/surelint/frontend/ir"
)

func (p *parser) parseFile() {
	root := p.startNodeAt(ir.Root, 0)
	root.Span.End = ir.Pos(len(p.src))
	p.tree.Root = root
	for p.skipNewlines(); p.kind != eof && p.tree.LimitError == nil; p.skipNewlines() {
		p.recovery, p.chainLength = recovery{}, 0
		p.setLevel(0)
		annotations := p.startNode(ir.Bad)
		p.parseAnnotations(annotations)
		if !p.parseWithoutRecovery(annotations) && p.tree.LimitError == nil {
			p.parseWithRecovery(annotations)
		}
	}
}

// parseWithoutRecovery parses a declaration and reports whether it is valid. If
// not, it restores the parser's state.
func (p *parser) parseWithoutRecovery(annotations *ir.Node) bool {
	start, tree := p.scanner, p.tree
	n := p.parseDeclaration()
	if !p.failed && !p.hasTrailingTokens(start.indent) {
		p.addDeclaration(n, annotations)
		return true
	}
	for _, fault := range p.tree.Faults[len(tree.Faults):] {
		delete(p.reportedNonASCIINames, fault.Name)
	}
	tree.LimitError = p.tree.LimitError
	p.scanner, p.tree, p.recovery = start, tree, recovery{}
	return false
}

// hasTrailingTokens advances to the token after a declaration and reports
// whether it belongs to that declaration rather than starting another.
func (p *parser) hasTrailingTokens(indent int) bool {
	p.parseSemicolons(nil)
	p.skipNewlines()
	if p.kind == eof || p.startsDeclaration() {
		return false
	}
	return !p.atLineStart || p.indent > indent || p.kind.isCloser() || p.kind.isOperator()
}

// parseWithRecovery parses a declaration that parseWithoutRecovery rejected.
func (p *parser) parseWithRecovery(annotations *ir.Node) {
	source, indent, faultCount := p.src, p.indent, len(p.tree.Faults)
	p.recovering, p.suspectUnclosedString = true, true
	p.src = source[:p.findDeclarationEnd()]
	atEnd := len(p.src) == len(source)

	var n *ir.Node
	if atEnd && p.tree.Root.First != nil && annotations.First == nil && !p.kind.isWord() {
		p.reportAtToken(ir.TrailingTokens, "")
		n = p.bailOutWithBadNode()
	} else {
		n = p.parseDeclaration()
	}
	if !p.failed && p.hasTrailingTokens(indent) {
		// Tokens after a function's body do not invalidate its signature.
		hasError := p.hasError || n.Kind != ir.Func
		if atEnd && p.atLineStart && p.indent <= indent {
			p.reportAtToken(ir.TrailingTokens, "")
		}
		p.failUnexpected("a declaration")
		p.hasError = hasError
	}
	var skipped *ir.Node
	if p.failed {
		p.dropSpeculativeFaults(faultCount)
		p.resume()
		from := p.prevEnd
		for p.kind != eof {
			p.next()
		}
		skipped = p.newSkippedNode(from)
		if p.hasError && mayHideNames(n) {
			p.tree.Root.Flags |= ir.Garbled
		}
		p.tree.Root.Flags |= ir.Broken
	}
	p.addDeclaration(n, annotations)
	irbuild.Add(p.tree.Root, ir.Decl, skipped)

	p.src, p.suspectUnclosedString = source, false
	if p.kind == eof && !atEnd {
		// Resume at the start of the next declaration's line.
		p.kind, p.end, p.depth = illegal, p.start, 0
		p.next()
		p.atLineStart, p.indent = true, p.start-strings.LastIndexByte(source[:p.start], '\n')-1
	}
}

// mayHideNames reports whether the unparsed rest of declaration n could declare
// names.
func mayHideNames(n *ir.Node) bool {
	return n.Kind == ir.Import || n.Kind == ir.TypeDecl && !n.Child(ir.Declared).Is(ir.TypeRecord)
}

// addDeclaration adds n to the tree, and prepends the children of annotations
// to its own.
func (p *parser) addDeclaration(n, annotations *ir.Node) {
	root := p.tree.Root
	if annotations.First != nil {
		for annotation := annotations.First; annotation != nil; annotation = annotation.Next {
			annotation.Parent = n
		}
		annotations.Last.Next = n.First
		if n.Last == nil {
			n.Last = annotations.Last
		}
		n.First, n.Span.Start = annotations.First, annotations.Span.Start
		if n.Kind == ir.Import {
			p.reportError(ir.UnexpectedToken, annotations.First.Span, "an import, which takes no annotation")
		}
	}
	if p.hasError {
		n.Flags |= ir.Garbled | ir.Broken
	}
	if n.Kind != ir.ModuleDecl && n.Kind != ir.Let && n.Name == "" || p.mayMissBinding {
		root.Flags |= ir.Garbled | ir.Broken
		if n.Name == "" && n.Kind != ir.Let {
			n = p.replaceWithBadNode(n)
		}
	}
	root.Flags |= n.Flags & ir.Broken
	irbuild.Add(root, ir.Decl, n)
}

// replaceWithBadNode returns a Bad node that lists the identifiers in the text
// of n.
func (p *parser) replaceWithBadNode(n *ir.Node) *ir.Node {
	end := p.prevEnd
	p.prevEnd = int(n.Span.End)
	n = p.newSkippedNode(int(n.Span.Start))
	p.prevEnd = end
	return n
}

// parseFunctionBody parses the body of the top-level function n, which starts at the given indent.
func (p *parser) parseFunctionBody(n *ir.Node, indent int) {
	if p.failed && p.recovering {
		p.resumeAtBody(indent)
	}
	if p.kind != lbrace && p.mode == Library {
		return
	}
	start := p.start
	if p.kind == lbrace && (p.mode != Declarations || p.recovering || indent > 0 || !p.skipBody()) {
		// A missing brace in the body does not invalidate the signature.
		hasError := p.hasError
		block := p.parseBlock(indent)
		p.hasError = hasError
		if p.mode != Declarations {
			irbuild.Add(n, ir.Body, block)
		}
	} else if p.start == start {
		p.failMissingBody()
		return
	}
	p.tree.Bodies = append(p.tree.Bodies, span(start, p.prevEnd))
}

// resumeAtBody skips the rest of an invalid signature, if one of its lines ends
// in `{`.
func (p *parser) resumeAtBody(indent int) {
	s := p.bailoutState
	for s.comments = nil; s.kind != eof; s.next() {
		if s.kind != lbrace || s.indent > indent {
			continue
		}
		if after := s.peek(); after.atLineStart || after.kind == newline {
			if p.looksLikeFields(s) {
				continue
			}
			p.resume()
			for p.start < s.start {
				p.next()
			}
			p.setLevel(0)
			return
		}
	}
}

// skipBody skips a function body by counting braces. It returns false if the
// body contains anything that could make the count wrong: JSX, another
// language's quote or comment, a multi-line string, or an unindented line.
func (p *parser) skipBody() bool {
	src, depth, oneLine := p.src, 0, true
	for i := p.start; i < len(src); i++ {
		if !significantBodyBytes[src[i]] {
			continue
		}
		switch after := p.byteAt(i + 1); src[i] {
		case '{':
			depth++
		case '}':
			depth--
			if depth > 0 {
				continue
			}
			if !oneLine && src[i-1] != '\n' {
				return false
			}
			p.start, p.end, p.kind, p.depth = i, i+1, rbrace, 0
			p.next()
			return true
		case '\n':
			oneLine = false
			if after > ' ' && (after != '}' || depth > 1) {
				return false
			}
		case '/':
			if after == '/' {
				i = p.lineEnd(i) - 1
			} else if after == '*' || after == '>' || src[i-1] == '<' {
				return false
			}
		case '"':
			for i++; i < len(src) && src[i] != '"'; i++ {
				if src[i] == '\\' {
					i++
				} else if src[i] == '\n' {
					return false
				}
			}
			if p.byteAt(i+1) == '"' {
				return false
			}
		default:
			return false
		}
	}
	return false
}

var significantBodyBytes = [256]bool{'{': true, '}': true, '\n': true, '/': true, '"': true, '\'': true, '`': true, '#': true, '\\': true}
