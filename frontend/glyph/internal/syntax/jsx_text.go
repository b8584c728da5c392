package syntax

import (
	"strings"

	"github.com/surelint/surelint/frontend/ir"
)

// parseJSXText parses the text after the current token and advances to the next
// `{` or `<`. It returns nil if the text is only whitespace.
func (p *parser) parseJSXText(indent int) *ir.Node {
	start, i := p.end, p.end
	var segments []string
	segmentStart, noCommentBefore := start, start
scan:
	for ; i < len(p.src); i++ {
		switch rest := p.src[i:]; rest[0] {
		case '{', '<':
			break scan
		case '\n':
			// A line that is indented no more than the element is code, so the
			// closing tag is missing.
			if line := strings.TrimLeft(rest[1:], " \t"); p.recovering && line != "" && line[0] > ' ' && line[0] != '<' && len(rest)-1-len(line) <= indent {
				break scan
			}
		case '}', '>':
			p.reportBadJSXText(i, i+1)
		case '&':
			if size := measureEntity(rest); size > 0 {
				p.reportBadJSXText(i, i+size)
			}
		case '/':
			if i < noCommentBefore || !strings.HasPrefix(rest, "//") {
				continue
			}
			if end := p.lineEnd(i); p.reportJSXComment(i, end) {
				segments, segmentStart = append(segments, p.src[segmentStart:i]), end
				i = end - 1
			} else {
				noCommentBefore = end
			}
		}
	}
	text := p.src[segmentStart:i]
	if segments != nil {
		text = strings.Join(append(segments, text), "")
	}
	var n *ir.Node
	if strings.TrimSpace(text) != "" {
		n = p.startNodeAt(ir.JSXText, 0)
		n.Name, n.Span, n.NameSpan = normalizeNewlines(text), span(start, i), span(start, i)
		p.start, p.end = start, i
		if line := strings.LastIndexByte(p.src[start:i], '\n'); line >= 0 {
			last := p.src[start+line+1 : i]
			p.indent = len(last) - len(strings.TrimLeft(last, " \t"))
		}
	}
	p.next()
	if p.kind == lessEqual {
		p.kind, p.end = less, p.start+1
	}
	return n
}

func (p *parser) reportBadJSXText(start, end int) *ir.Fault {
	fault := p.reportError(ir.BadJSXText, span(start, end), "")
	fault.Since = "0.1.135"
	return fault
}

// reportJSXComment reports a `//` in JSX text. Older releases treated it as a
// comment, and the result says whether to do the same: not if the comment would
// contain a closing tag, which no release accepts.
func (p *parser) reportJSXComment(start, end int) bool {
	fault := p.reportBadJSXText(start, start+len("//"))
	if strings.HasSuffix(strings.TrimRight(p.src[:start], " \t"), "\n") || !strings.Contains(p.src[start:end], "</") {
		return true
	}
	fault.Since = ""
	return false
}

// measureEntity returns the length of the `&name;` or `&#number;` that starts
// text, or 0.
func measureEntity(text string) int {
	i := len(text) - len(strings.TrimPrefix(text[1:], "#"))
	start := i
	for i < len(text) && isWordByte(text[i]) {
		i++
	}
	if i == start || i == len(text) || text[i] != ';' {
		return 0
	}
	return i + 1
}
