package fixer

import (
	"strings"

	"github.com/sergi/go-diff/diffmatchpatch"
)

// maxComparedLines bounds what the diff library is given at once. Its time
// grows with the square of the changes, and it panics on very many lines.
const maxComparedLines = 2000

type diffLine struct {
	mark byte // ' ', '-' or '+'
	text string
}

// diffLines compares long files one window at a time, and starts each window at
// a line common to both. That takes linear time, and gives the shortest diff
// unless one change is longer than a window.
func diffLines(before, after []string) []diffLine {
	var lines []diffLine
	for len(before)+len(after) > 0 {
		if len(before) > 0 && len(after) > 0 && before[0] == after[0] {
			lines, before, after = append(lines, diffLine{' ', before[0]}), before[1:], after[1:]
			continue
		}
		const window = maxComparedLines / 2
		part := compareLines(before[:min(len(before), window)], after[:min(len(after), window)])
		if len(before) > window || len(after) > window {
			part = truncateAtCommonLine(part)
		}
		for _, line := range part {
			if line.mark != '+' {
				before = before[1:]
			}
			if line.mark != '-' {
				after = after[1:]
			}
		}
		lines = append(lines, part...)
	}
	return lines
}

// truncateAtCommonLine drops the end of a window's diff, where the window's
// boundary causes spurious changes.
func truncateAtCommonLine(lines []diffLine) []diffLine {
	for end := len(lines) * 3 / 4; end > len(lines)/4; end-- {
		if lines[end].mark == ' ' {
			return lines[:end]
		}
	}
	return lines
}

func compareLines(before, after []string) []diffLine {
	differ := diffmatchpatch.New()
	differ.DiffTimeout = 0 // With a timeout, the output depends on the clock.
	from, to, table := differ.DiffLinesToRunes(strings.Join(before, ""), strings.Join(after, ""))
	var lines []diffLine
	for _, part := range differ.DiffCharsToLines(differ.DiffMainRunes(from, to, false), table) {
		for text := range strings.Lines(part.Text) {
			lines = append(lines, diffLine{"- +"[part.Type-diffmatchpatch.DiffDelete], text})
		}
	}
	return lines
}
