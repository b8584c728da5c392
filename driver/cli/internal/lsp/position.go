package lsp

import (
	"sort"
	"strings"
	"unicode/utf16"

	"go.lsp.dev/protocol"

	"github.com/surelint/surelint/frontend/ir"
)

// text converts between byte offsets and the protocol's positions, which count
// UTF-16 units in lines that end at \n, \r\n or \r.
type text struct {
	source     string
	lineStarts []int
}

func newText(source string) *text {
	t := &text{source: source, lineStarts: []int{0}}
	for i := range len(source) {
		if source[i] == '\n' || source[i] == '\r' && !strings.HasPrefix(source[i+1:], "\n") {
			t.lineStarts = append(t.lineStarts, i+1)
		}
	}
	return t
}

// newSavedText converts positions in a file that is not open. Editors do not
// count its BOM.
func newSavedText(source string) *text {
	t := newText(source)
	if strings.HasPrefix(source, ir.BOM) {
		t.lineStarts[0] = len(ir.BOM)
	}
	return t
}

func (t *text) toPosition(offset int) protocol.Position {
	offset = max(min(offset, len(t.source)), t.lineStarts[0])
	line := sort.SearchInts(t.lineStarts, offset+1) - 1
	units := 0
	for _, r := range t.source[t.lineStarts[line]:offset] {
		units += utf16.RuneLen(r)
	}
	return protocol.Position{Line: uint32(line), Character: uint32(units)}
}

func (t *text) toRange(start, end int) protocol.Range {
	return protocol.Range{Start: t.toPosition(start), End: t.toPosition(end)}
}

// toOffset converts position to a byte offset, clamped to the end of its line.
func (t *text) toOffset(position protocol.Position) int {
	if int(position.Line) >= len(t.lineStarts) {
		return len(t.source)
	}
	start, units := t.lineStarts[position.Line], 0
	for i, r := range t.source[start:] {
		if units >= int(position.Character) || r == '\n' || r == '\r' {
			return start + i
		}
		units += utf16.RuneLen(r)
	}
	return len(t.source)
}
