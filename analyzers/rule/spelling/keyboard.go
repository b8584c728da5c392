package spelling

import (
	"strings"
	"unicode/utf8"
)

// minSparseWordLength is the length from which real names seldom differ in one
// inner ASCII letter, so that any such difference is a typo, as in `seperator`.
const minSparseWordLength = 6

// whyNotKeyboardError is empty if the one edit between the lower-case words
// actual and expected is an error that typists make and that seldom derives a
// name: names are derived at the ends of a word, as in `nbits`, `writev`,
// `alloc` and `mergee`.
func whyNotKeyboardError(actual, expected string) string {
	i := 0
	for i < min(len(actual), len(expected)) && actual[i] == expected[i] {
		i++
	}
	isSameLength := len(actual) == len(expected)
	switch {
	case isSameLength && actual[i+1:] != expected[i+1:]:
		return "" // A transposition.
	case i == 0 || actual[1:] == expected:
		return "the first letter differs"
	case programmingTerms.contains(actual[1:]):
		return "the word is a programming term with a one-letter prefix"
	case isSameLength && actual[i:] == "z" && expected[i:] == "s":
		return "" // The same suffix, spelled as it is pronounced.
	case i == len(expected) && actual[i] == actual[i-1] && actual[i] != 'e' && actual[i] != 's':
		return "" // A repeated key that makes no suffix.
	case i == max(len(actual), len(expected))-1:
		return "the last letter differs"
	case len(expected) >= minSparseWordLength && actual[i] < utf8.RuneSelf:
		return ""
	case isSameLength && !areAdjacentKeys(actual[i], expected[i]):
		return "the letters that differ are not on adjacent keys"
	case len(actual) > len(expected) && !areAdjacentKeys(actual[i], actual[i-1]) && !areAdjacentKeys(actual[i], actual[i+1]):
		return "the extra letter is not on a key adjacent to the letters around it"
	}
	return ""
}

// keyboardRows is the QWERTY layout. Each key is two columns wide, and a row is offset from the one above.
var keyboardRows = [...]string{
	"q w e r t y u i o p",
	" a s d f g h j k l",
	"  z x c v b n m",
}

// areAdjacentKeys reports whether two letters are on the same key or on keys that touch.
func areAdjacentKeys(a, b byte) bool {
	for row, keys := range keyboardRows {
		column := strings.IndexByte(keys, a)
		if column < 0 {
			continue
		}
		for _, nearby := range keyboardRows[max(row-1, 0):min(row+2, len(keyboardRows))] {
			other := strings.IndexByte(nearby, b)
			if other >= 0 && max(column-other, other-column) <= 2 {
				return true
			}
		}
	}
	return false
}
