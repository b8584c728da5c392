package ir

import (
	"sort"
	"strings"
)

// Text returns the source of a span of this file.
func (f *File) Text(span Span) string { return f.Source[span.Start-f.Base : span.End-f.Base] }

// Indent is the white space that starts the line at pos.
func (f *File) Indent(pos Pos) string {
	line := f.Text(f.Lines(Span{pos, pos}))
	return line[:len(line)-len(strings.TrimLeft(line, " \t"))]
}

// CommentsIn returns the comments that start inside span.
func (f *File) CommentsIn(span Span) []Span {
	from := func(pos Pos) int {
		return sort.Search(len(f.Comments), func(i int) bool { return f.Comments[i].Start >= pos })
	}
	return f.Comments[from(span.Start):from(span.End)]
}

// StartsLine reports whether only white space precedes pos on its line.
func (f *File) StartsLine(pos Pos) bool {
	return isBlank(f.Text(Span{f.Lines(Span{pos, pos}).Start, pos}))
}

// EndsLine reports whether at most a line comment follows pos on its line.
func (f *File) EndsLine(pos Pos) bool {
	code, _, _ := strings.Cut(f.restOfLine(pos), "//")
	return isBlank(code)
}

// LineEnd is the position before the next line ending, or pos if code follows it.
func (f *File) LineEnd(pos Pos) Pos {
	if !f.EndsLine(pos) {
		return pos
	}
	return pos + Pos(len(f.restOfLine(pos)))
}

func (f *File) restOfLine(pos Pos) string {
	return strings.TrimRight(f.Text(Span{pos, f.Lines(Span{pos, pos}).End}), "\r\n")
}

// Insertion returns a single edit that inserts text at a position.
func Insertion(at Pos, text string) []Edit { return []Edit{{Span{at, at}, text}} }

// Alone reports whether span shares its lines with nothing but white space.
func (f *File) Alone(span Span) bool {
	return f.StartsLine(span.Start) && isBlank(f.restOfLine(span.End))
}

// Erase returns an edit for each span that deletes its code and keeps its
// comments. It also deletes a line that becomes empty, and blank lines that
// would become consecutive or adjacent to a bracket. Spans must be in source
// order and disjoint or equal, and so are the edits.
func (f *File) Erase(spans ...Span) []Edit {
	var distinct []Edit
	var wholeLines []bool
	for i, span := range spans {
		if i == 0 || span != spans[i-1] {
			edit, whole := f.eraseSpan(span)
			distinct, wholeLines = append(distinct, edit), append(wholeLines, whole)
		}
	}
	for start, end := 0, 1; start < len(distinct); start, end = end, end+1 {
		if !wholeLines[start] {
			continue
		}
		for end < len(distinct) && wholeLines[end] && isBlank(f.Text(Span{distinct[end-1].Span.End, distinct[end].Span.Start})) {
			end++
		}
		f.collapseBlankLines(distinct[start:end])
	}
	edits := make([]Edit, len(spans))
	for i := range spans {
		if i > 0 && spans[i] != spans[i-1] {
			distinct = distinct[1:]
		}
		edits[i] = distinct[0]
	}
	return edits
}

func (f *File) eraseSpan(span Span) (edit Edit, wholeLines bool) {
	lines := f.Lines(span)
	after := f.Text(Span{span.End, lines.End})
	rest := strings.TrimLeft(strings.TrimPrefix(strings.TrimLeft(after, " \t"), ";"), " \t")
	// Space after the span is needed only to separate the tokens on either side.
	before := f.Text(Span{lines.Start, span.Start})
	if strings.TrimRight(before, " \t({") != before || before == "" || strings.Contains(after[:len(after)-len(rest)], ";") {
		span.End += Pos(len(after) - len(rest))
	}
	var kept []string
	for _, comment := range f.CommentsIn(span) {
		kept = append(kept, strings.TrimSuffix(f.Text(comment), "\r"))
	}
	if len(kept) == 0 && f.Alone(span) {
		return Edit{Span: lines}, true
	}
	if len(kept) > 0 && !isBlank(rest) {
		kept = append(kept, "")
	}
	return Edit{span, strings.Join(kept, f.Newline()+f.Indent(span.Start))}, false
}

// collapseBlankLines extends consecutive whole-line deletions, separated only
// by blank lines, so that at most one run of blank lines remains around and
// between them.
func (f *File) collapseBlankLines(run []Edit) {
	first, last := &run[0].Span, &run[len(run)-1].Span
	above := strings.TrimRight(f.Source[:first.Start-f.Base], " \t\r\n")
	below := strings.TrimLeft(f.Source[last.End-f.Base:], " \t\r\n")
	top, bottom := first.Start, f.Base+Pos(len(f.Source))
	if above == BOM {
		above = ""
	}
	if above != "" {
		end := f.Base + Pos(len(above))
		top = f.Lines(Span{end, end}).End
	}
	if below != "" {
		start := bottom - Pos(len(below))
		bottom = f.Lines(Span{start, start}).Start
	}
	isAfterOpening := above == "" || strings.ContainsAny(above[len(above)-1:], "({")
	isBeforeClosing := below == "" || strings.ContainsAny(below[:1], ")}")

	hasBlankLine := isAfterOpening || top < first.Start
	if isBeforeClosing && !isAfterOpening {
		first.Start, hasBlankLine = top, true
	}
	for i := range run {
		next := bottom
		if i+1 < len(run) {
			next = run[i+1].Span.Start
		}
		if hasBlankLine || isBeforeClosing {
			run[i].Span.End = next
		}
		hasBlankLine = hasBlankLine || run[i].Span.End < next
	}
}

func isBlank(text string) bool { return strings.TrimSpace(text) == "" }
