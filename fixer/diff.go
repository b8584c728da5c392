package fixer

import (
	"fmt"
	"slices"
	"strings"
)

const contextLines = 3

// Diff returns the unified diff of one file, as `git apply` and `patch -p1` read it.
func Diff(file, before, after string) string { return DiffInSubdirectory("", file, before, after) }

// DiffInSubdirectory is [Diff] for a patch that is applied in a subdirectory of
// a git work tree. prefix is that directory's slash path from the top, with a
// final slash, and file is relative to it.
func DiffInSubdirectory(prefix, file, before, after string) string {
	if before == after {
		return ""
	}
	newName := formatHeaderName("b/" + file)
	// When the new name starts with prefix, git apply takes it to be relative to the
	// top and patches another file. Given no new path, both tools use the old one.
	if prefix != "" && (strings.HasPrefix(file, prefix) || prefix != "b/" && strings.HasPrefix("b/"+file, prefix)) {
		newName = "(same-path)"
	}
	var out strings.Builder
	fmt.Fprintf(&out, "--- %s\n+++ %s\n", formatHeaderName("a/"+file), newName)
	lines := diffLines(slices.Collect(strings.Lines(before)), slices.Collect(strings.Lines(after)))
	var oldLine, newLine, done int
	for {
		first := slices.IndexFunc(lines[done:], func(l diffLine) bool { return l.mark != ' ' })
		if first < 0 {
			return out.String()
		}
		start, end := done+max(first-contextLines, 0), done+first
		for next := end; next < len(lines) && next-end <= 2*contextLines; next++ {
			if lines[next].mark != ' ' {
				end = next + 1
			}
		}
		end = min(end+contextLines, len(lines))
		oldLine, newLine = oldLine+start-done, newLine+start-done
		oldCount, newCount := writeHunk(&out, lines[start:end], oldLine, newLine)
		oldLine, newLine, done = oldLine+oldCount, newLine+newCount, end
	}
}

// writeHunk writes a hunk that starts after oldBefore old lines and newBefore
// new lines.
func writeHunk(out *strings.Builder, lines []diffLine, oldBefore, newBefore int) (oldCount, newCount int) {
	for _, line := range lines {
		if line.mark != '+' {
			oldCount++
		}
		if line.mark != '-' {
			newCount++
		}
	}
	// An empty side is numbered by the line before it.
	fmt.Fprintf(out, "@@ -%d,%d +%d,%d @@\n", oldBefore+min(oldCount, 1), oldCount, newBefore+min(newCount, 1), newCount)
	for _, line := range lines {
		out.WriteByte(line.mark)
		out.WriteString(line.text)
		if !strings.HasSuffix(line.text, "\n") {
			out.WriteString("\n\\ No newline at end of file\n")
		}
	}
	return oldCount, newCount
}

// formatHeaderName formats a name as git does: quoted if it has a control
// character, and otherwise followed by a tab if it has a space.
func formatHeaderName(name string) string {
	special := func(r rune) bool { return r < ' ' || r == 0x7f || r == '"' || r == '\\' }
	if !strings.ContainsFunc(name, special) {
		if strings.Contains(name, " ") {
			return name + "\t"
		}
		return name
	}
	quoted := []byte{'"'}
	for _, b := range []byte(name) {
		if special(rune(b)) {
			quoted = fmt.Appendf(quoted, `\%03o`, b)
		} else {
			quoted = append(quoted, b)
		}
	}
	return string(quoted) + `"`
}
