package spelling

import (
	_ "embed"
	"sort"
	"strings"
)

//go:generate go run ./generate -scowl /usr/share/dict/scowl -output words

// The lists are in lower case. words/NOTICE names their sources and licenses.
var (
	// commonWords are the English words that a typo may be corrected to.
	//go:embed words/common.txt
	commonWords wordList
	// rareWords are the other English words, names and abbreviations that are one edit from a common word.
	//go:embed words/rare.txt
	rareWords wordList
	// programmingTerms are the other words in the identifiers of Go's source that are one edit from a common word.
	//go:embed words/terms.txt
	programmingTerms wordList
)

// wordList holds sorted lines, each ending in a newline. It is searched in
// place, so it needs no initialization and only the pages searched are read.
type wordList string

func (l wordList) contains(word string) bool {
	_, found := sort.Find(len(l), func(offset int) int { return strings.Compare(word, l.lineAt(offset)) })
	return found
}

// lineAt returns the line that includes the byte at offset, without its line ending.
func (l wordList) lineAt(offset int) string {
	start := strings.LastIndexByte(string(l[:offset]), '\n') + 1
	line, _, _ := strings.Cut(string(l[start:]), "\n")
	return strings.TrimSuffix(line, "\r") // A checkout may convert line endings.
}

// isKnownWord reports whether word is in any list.
func isKnownWord(word string) bool {
	return commonWords.contains(word) || rareWords.contains(word) || programmingTerms.contains(word)
}
