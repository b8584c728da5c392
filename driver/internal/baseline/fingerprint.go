// Package baseline decides which findings are new, relative to a base revision
// or to a baseline file.
//
// Findings are matched by their message, their source text and the enclosing
// declaration, never by line number. So moved code and renamed files stay old.
// Each old finding matches at most once, so a copy is new.
package baseline

import (
	"strings"

	"github.com/zeebo/xxh3"
)

// Fingerprint describes a finding, or other code, independently of its position.
type Fingerprint struct {
	Declaration
	// Kind is a finding's code. Subject distinguishes it from others of that kind.
	Kind, Subject string
	// Text hashes the span's first line, Line the whole line that contains it,
	// and Context the line before and the line after.
	Text, Line, Context TextHash
	// Tiebreaker orders the candidates that are otherwise equal: those with the same value match first.
	Tiebreaker uint8
}

// TextHash is a hash of source text without its white space, which formatters and nesting change.
type TextHash uint32

// HashText returns the hash of text.
func HashText(text string) TextHash {
	return TextHash(xxh3.HashString(strings.Join(strings.Fields(text), "")))
}

// maxLineSize bounds the bytes read on each side of a span's start, since a minified file may be one line.
const maxLineSize = 400

// NewFingerprint describes the bytes [start, end) of source. entity is the
// qualified name of the enclosing declaration. The caller sets Kind and Subject.
func NewFingerprint(file, entity, source string, start, end int) Fingerprint {
	_, name, _ := strings.Cut(entity, "::")
	start = min(start, len(source))
	before, after := source[max(start-maxLineSize, 0):start], source[start:min(start+maxLineSize, len(source))]
	text, _, _ := strings.Cut(after[:min(max(end-start, 0), len(after))], "\n")
	lineSuffix, nextLine, _ := strings.Cut(after, "\n")
	nextLine, _, _ = strings.Cut(nextLine, "\n")
	before, linePrefix := cutLastLine(before)
	_, previousLine := cutLastLine(before)
	return Fingerprint{
		File: file, Name: strings.Clone(name),
		Text: HashText(text), Line: HashText(linePrefix + lineSuffix), Context: HashText(previousLine + nextLine),
	}
}

func cutLastLine(text string) (rest, last string) {
	i := strings.LastIndexByte(text, '\n')
	return text[:max(i, 0)], text[i+1:]
}
