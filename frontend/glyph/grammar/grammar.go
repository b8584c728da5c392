// Package grammar holds the facts about Glyph's syntax that both its parser and rules need.
package grammar

// MaxNesting is how deep Glyph's expressions, types, patterns, blocks and JSX may nest.
const MaxNesting = 64

// IsReservedWord reports whether TypeScript reserves a word that Glyph does
// not, so that it can name a field but no binding.
func IsReservedWord(name string) bool {
	switch name {
	case "arguments", "case", "catch", "class", "debugger", "default", "delete", "do", "enum", "eval",
		"export", "extends", "finally", "function", "implements", "instanceof", "null", "package",
		"private", "protected", "public", "static", "super", "switch", "this", "throw", "try",
		"typeof", "var", "while", "with", "yield":
		return true
	}
	return false
}
