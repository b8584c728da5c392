package since

import (
	"strings"

	"github.com/surelint/surelint/analyzers/regression"
	"github.com/surelint/surelint/driver/diagnostic"
	"github.com/surelint/surelint/driver/internal/baseline"
)

// maxContextSize bounds, in bytes, the text compared on each side of a diagnostic.
const maxContextSize = 4096

// surroundingLines has the other lines of a diagnostic's top-level declaration.
// above omits lines of only punctuation, which identify no position.
type surroundingLines struct{ above, below map[baseline.TextHash]bool }

func readSurroundingLines(r *revision, d *diagnostic.Diagnostic) surroundingLines {
	source, _ := r.report.Source(d.File) // An unreadable file has no lines to compare.
	start := min(d.Start, len(source))
	lines := surroundingLines{map[baseline.TextHash]bool{}, map[baseline.TextHash]bool{}}
	above := strings.Split(source[max(start-maxContextSize, 0):start], "\n")
	for i := len(above) - 1; i >= 0 && isIndented(above[i]); i-- {
		if i < len(above)-1 && strings.Trim(above[i], "{}(), \t\r") != "" {
			lines.above[baseline.HashText(above[i])] = true
		}
	}
	for _, line := range strings.Split(source[start:min(start+maxContextSize, len(source))], "\n")[1:] {
		if !isIndented(line) {
			break
		}
		lines.below[baseline.HashText(line)] = true
	}
	return lines
}

// isIndented also holds for a blank line, which does not end a declaration either.
func isIndented(line string) bool { return line == "" || strings.ContainsAny(line[:1], " \t\r") }

// isReorderedIn reports whether a line is only above one diagnostic and only below the other.
func (a surroundingLines) isReorderedIn(b surroundingLines) bool {
	for line := range a.above {
		if b.below[line] && !a.below[line] && !b.above[line] {
			return true
		}
	}
	return false
}

// newEditPredicate returns a function that reports whether current[i] can be old[k]
// with its code edited. An edit keeps the order of the surrounding lines, and
// is ruled out if the old code is still present with its finding fixed.
func (c *comparison) newEditPredicate(current, old []diagnostic.Diagnostic, oldPrints []baseline.Fingerprint) func(i, k int) bool {
	fixedCounts := map[textKey]int{}
	for r, sign := range map[*revision]int{c.head: 1, c.base: -1} {
		for _, site := range r.index.sites {
			if site.status != regression.Unknown {
				fixedCounts[newTextKey(&site.Fingerprint)] += sign
			}
		}
	}
	return func(i, k int) bool {
		if fixedCounts[newTextKey(&oldPrints[k])] > 0 {
			return false
		}
		currentLines, oldLines := readSurroundingLines(c.head, &current[i]), readSurroundingLines(c.base, &old[k])
		return !currentLines.isReorderedIn(oldLines) && !oldLines.isReorderedIn(currentLines)
	}
}
