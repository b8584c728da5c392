// Package identifier splits identifiers into words.
package identifier

import "unicode"

// Split divides a camel-case or snake-case name into its words, and returns
// every other character on its own, so that the elements concatenate to name.
func Split(name string) []string {
	var parts []string
	runes := []rune(name)
	for start, end := 0, 1; start < len(runes); end++ {
		if isBoundary(runes, end) {
			parts = append(parts, string(runes[start:end]))
			start = end
		}
	}
	return parts
}

// isBoundary reports whether a word ends or starts before name[i].
func isBoundary(name []rune, i int) bool {
	if i == len(name) || !unicode.IsLetter(name[i-1]) || !unicode.IsLetter(name[i]) {
		return true
	}
	return unicode.IsUpper(name[i]) && (!unicode.IsUpper(name[i-1]) || i+1 < len(name) && unicode.IsLower(name[i+1]))
}
