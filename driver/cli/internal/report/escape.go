// Package report formats the engine's results as text, JSON and CI annotations.
//
// Messages, paths and source lines come from the code being checked, so every
// format escapes the sequences that a terminal or a CI runner would interpret.
// Such a line is therefore not printed byte for byte.
package report

import (
	"fmt"
	"strings"
	"unicode"
	"unicode/utf8"
)

// Printable escapes text so that it is one line with no terminal control
// sequence or CI command.
func Printable(text string) string {
	return escape(text, func(r rune) string {
		if r == '\t' {
			return "    "
		}
		return formatEscape(r)
	})
}

// PrintablePage is like [Printable], but preserves newlines and tabs.
func PrintablePage(page string) string {
	return escape(page, func(r rune) string {
		if r == '\n' || r == '\t' {
			return string(r)
		}
		return formatEscape(r)
	})
}

// formatEscape returns the \uXXXX escape of r, which is also valid in JSON.
func formatEscape(r rune) string { return fmt.Sprintf(`\u%04x`, r) }

// escape applies replace to control characters, bidirectional marks, and the
// first character of a CI logging command.
func escape(text string, replace func(rune) string) string {
	var out strings.Builder
	copied := 0
	for i := 0; i < len(text); {
		if c := text[i]; ' ' <= c && c < 0x7f && c != '#' {
			i++
			continue
		}
		r, size := utf8.DecodeRuneInString(text[i:])
		invalid := r == utf8.RuneError && size == 1
		if invalid || isControl(r) || hasCICommandPrefix(text[i:]) {
			out.WriteString(text[copied:i])
			out.WriteString(replace(r))
			copied = i + size
		}
		i += size
	}
	if copied == 0 {
		return text
	}
	return out.String() + text[copied:]
}

func isControl(r rune) bool {
	return unicode.IsControl(r) || r == '\u2028' || r == '\u2029' || unicode.Is(unicode.Bidi_Control, r)
}

// hasCICommandPrefix reports whether text starts with a logging command that
// GitHub, Azure or TeamCity recognizes anywhere in a line.
func hasCICommandPrefix(text string) bool {
	rest, ok := strings.CutPrefix(text, "##")
	return ok && (strings.HasPrefix(rest, "[") || strings.HasPrefix(rest, "vso[") || strings.HasPrefix(rest, "teamcity["))
}

// printablePath escapes path for the start of a line, where GitHub treats "::"
// as a command even after spaces.
func printablePath(path string) string {
	if strings.HasPrefix(strings.TrimSpace(path), "::") {
		path = "./" + path
	}
	return Printable(path)
}

// printableLines is like [Printable] for multi-line text. It prefixes
// continuation lines, so that none can be mistaken for a diagnostic.
func printableLines(text string) string {
	lines := strings.Split(strings.TrimRight(text, "\r\n"), "\n")
	for i, line := range lines {
		lines[i] = Printable(strings.TrimSuffix(line, "\r"))
	}
	return strings.Join(lines, "\n    | ")
}

// FormatCodeBlock returns a Markdown code block that text cannot close.
func FormatCodeBlock(language, text string) string {
	fence := "```"
	for strings.Contains(text, fence) {
		fence += "`"
	}
	return fence + language + "\n" + strings.Trim(text, "\n") + "\n" + fence
}
