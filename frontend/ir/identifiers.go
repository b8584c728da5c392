package ir

import (
	"iter"
	"strings"
	"sync"
	"unicode"
)

// IdentifierSet holds the identifiers of many texts, which it reads on first use.
// It is safe for concurrent use.
type IdentifierSet struct{ load func() map[string]bool }

// NewIdentifierSet returns the identifiers in texts, comments and strings included.
func NewIdentifierSet(texts iter.Seq[string]) IdentifierSet {
	return IdentifierSet{sync.OnceValue(func() map[string]bool {
		identifiers := map[string]bool{}
		for text := range texts {
			for word := range WordsOf(text) {
				identifiers[word] = true
			}
		}
		return identifiers
	})}
}

// Contains reports whether name occurs in any of the texts.
func (s IdentifierSet) Contains(name string) bool { return s.load()[name] }

// WordsOf yields each maximal run of letters, digits and underscores in text.
func WordsOf(text string) iter.Seq[string] {
	return strings.FieldsFuncSeq(text, func(r rune) bool { return r != '_' && !unicode.IsLetter(r) && !unicode.IsDigit(r) })
}
