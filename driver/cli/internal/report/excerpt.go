package report

import (
	"strings"
	"unicode/utf8"

	"github.com/mattn/go-runewidth"

	"github.com/surelint/surelint/frontend/ir"
)

// maxSegmentBytes limits the bytes printed and scanned before, inside and after
// a span, so that many diagnostics on one very long line take linear time.
const maxSegmentBytes = 120

// excerpt is the first line of a span, with the columns of its underline.
type excerpt struct {
	line          string
	indent, width int
}

func newExcerpt(text string, start, end int) excerpt {
	before := getLineBefore(text, start)
	span, isComplete := getLineAfter(text[start:end])
	after := ""
	if isComplete {
		after, _ = getLineAfter(text[end:])
	}
	// Escape the line as a whole, to catch a CI command that crosses the span's
	// boundary.
	indent := runewidth.StringWidth(Printable(before))
	width := runewidth.StringWidth(Printable(before+span)) - indent
	return excerpt{line: Printable(before + span + after), indent: indent, width: max(width, 1)}
}

// getLineBefore returns the part of its line that precedes offset.
func getLineBefore(text string, offset int) string {
	from := max(offset-maxSegmentBytes, 0)
	if i := strings.LastIndexByte(text[from:offset], '\n'); i >= 0 {
		return text[from+i+1 : offset]
	}
	if from == 0 {
		return strings.TrimPrefix(text[:offset], ir.BOM)
	}
	for from < offset && !utf8.RuneStart(text[from]) {
		from++
	}
	return "..." + text[from:offset]
}

// getLineAfter returns the start of text's first line, and whether that is all of text.
func getLineAfter(text string) (line string, isComplete bool) {
	text = strings.TrimPrefix(text, ir.BOM)
	to := min(len(text), maxSegmentBytes)
	if i := strings.IndexByte(text[:to], '\n'); i >= 0 {
		return strings.TrimSuffix(text[:i], "\r"), false
	}
	if to == len(text) {
		return strings.TrimSuffix(text, "\r"), true
	}
	for to > 0 && !utf8.RuneStart(text[to]) {
		to--
	}
	return text[:to] + "...", false
}
