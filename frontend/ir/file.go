package ir

import (
	"go/token"
	"sort"
	"strings"
	"sync"
)

// File is one source file of a unit.
type File struct {
	// Path is absolute.
	Path string
	// Source is the file as saved, with any BOM and carriage returns.
	Source string
	// Base is the position of the first byte. The next file starts at least
	// one past the end of this one.
	Base Pos
	// Root is nil for a file that could not be read, and for one that is not
	// source, such as a project's manifest.
	Root *Node
	// Unreadable says why the file could not be read, or which limit it exceeds.
	Unreadable error
	// Comments are in source order and include their markers.
	Comments  []Span
	Generated bool
	// Token is the file in the pass's file set. It is nil in Glyph.
	Token *token.File

	lineEndsOnce sync.Once
	lineEnds     []Pos
}

// Newline is the line ending that inserted text should use.
func (f *File) Newline() string {
	if end := strings.IndexByte(f.Source, '\n'); end > 0 && f.Source[end-1] == '\r' {
		return "\r\n"
	}
	return "\n"
}

// Lines widens span to the whole lines that it touches, with the last line ending.
func (f *File) Lines(span Span) Span {
	f.lineEndsOnce.Do(f.indexLineEnds)
	lineAt := func(pos Pos) int {
		return sort.Search(len(f.lineEnds)-1, func(i int) bool { return f.lineEnds[i] > pos })
	}
	start := f.Base
	if line := lineAt(span.Start); line > 0 {
		start = f.lineEnds[line-1]
	} else if strings.HasPrefix(f.Source, BOM) {
		start = min(f.Base+Pos(len(BOM)), span.Start)
	}
	return Span{start, f.lineEnds[lineAt(span.End)]}
}

func (f *File) indexLineEnds() {
	end := f.Base
	for line := range strings.Lines(f.Source) {
		end += Pos(len(line))
		if strings.HasSuffix(line, "\n") {
			f.lineEnds = append(f.lineEnds, end)
		}
	}
	f.lineEnds = append(f.lineEnds, end)
}

// BOM is the byte order mark that may start a file. It is not part of line 1.
const BOM = "\uFEFF"
