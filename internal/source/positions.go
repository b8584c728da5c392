package source

import (
	"sort"
	"strings"
	"unicode/utf8"

	"github.com/surelint/surelint/frontend/ir"
)

// Positions turns a text's byte offsets into lines and columns. It is not safe
// for concurrent use.
type Positions struct {
	text       string
	lineStarts []int
	// last is the previous result, from which the next column on the same line is
	// counted.
	last struct{ offset, line, col int }
}

// NewPositions indexes the text lazily.
func NewPositions(text string) *Positions { return &Positions{text: text} }

// At returns the 1-based line and column of a byte offset. Columns count
// characters, except a BOM.
func (p *Positions) At(offset int) (line, col int) {
	if p.lineStarts == nil {
		p.lineStarts = []int{len(p.text) - len(strings.TrimPrefix(p.text, ir.BOM))}
		for text := range strings.Lines(p.text[p.lineStarts[0]:]) {
			if strings.HasSuffix(text, "\n") {
				p.lineStarts = append(p.lineStarts, p.lineStarts[len(p.lineStarts)-1]+len(text))
			}
		}
	}
	offset = max(offset, p.lineStarts[0])
	line = sort.SearchInts(p.lineStarts, offset+1)
	switch start := p.lineStarts[line-1]; {
	case line != p.last.line || p.last.offset-offset > offset-start:
		col = 1 + utf8.RuneCountInString(p.text[start:offset])
	case p.last.offset <= offset:
		col = p.last.col + utf8.RuneCountInString(p.text[p.last.offset:offset])
	default:
		col = p.last.col - utf8.RuneCountInString(p.text[offset:p.last.offset])
	}
	p.last.offset, p.last.line, p.last.col = offset, line, col
	return line, col
}
