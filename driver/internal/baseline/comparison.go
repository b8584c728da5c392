package baseline

import "slices"

// Comparison matches the current findings with the entries of a baseline file.
type Comparison struct {
	Current, Recorded []Entry

	matches []int
}

// Compare matches the entries. findRemoved reports which of some declarations
// are no longer in their files. It is called at most once, since it may load source.
func Compare(current, recorded []Entry, findRemoved func([]Declaration) map[Declaration]bool) *Comparison {
	currentFingerprints, recordedFingerprints := ListFingerprints(current), ListFingerprints(recorded)
	var queried []Declaration
	matcher := Matcher{
		IsRemoved: func(declaration Declaration) bool {
			queried = append(queried, declaration)
			return false
		},
		// The old source is not available, so only an edit with unchanged context lines can be
		// distinguished from one fixed and one new finding.
		CanBeEdit: func(i, k int) bool { return current[i].Context == recorded[k].Context },
		// Another version of surelint or of rules.toml may have written the file.
		AllowsRewording: true,
	}
	matches := matcher.Match(currentFingerprints, recordedFingerprints)
	if len(queried) > 0 {
		isRemoved := findRemoved(queried)
		matcher.IsRemoved = func(declaration Declaration) bool { return isRemoved[declaration] }
		matches = matcher.Match(currentFingerprints, recordedFingerprints)
	}
	return &Comparison{current, recorded, matches}
}

// IsRecorded reports whether the baseline hides Current[i].
func (c *Comparison) IsRecorded(i int) bool {
	return c.matches[i] != Unmatched && !c.Current[i].IsWorseThan(&c.Recorded[c.matches[i]])
}

// CountNew returns the number of current findings that the baseline does not hide.
func (c *Comparison) CountNew() (count int) {
	for i := range c.Current {
		if !c.IsRecorded(i) {
			count++
		}
	}
	return count
}

// Update returns the baseline's new entries, and how many it removes. wasChecked
// reports whether the run could have reproduced an entry; the others are kept.
// With pruneOnly no entry is added or rewritten.
func (c *Comparison) Update(pruneOnly bool, wasChecked func(*Entry) bool) (entries []Entry, removedCount int) {
	isMatched := make([]bool, len(c.Recorded))
	for _, k := range c.matches {
		if k != Unmatched {
			isMatched[k] = true
		}
	}
	if !pruneOnly {
		entries = slices.Clone(c.Current)
	}
	for k := range c.Recorded {
		switch {
		case isMatched[k] && !pruneOnly:
		case !isMatched[k] && wasChecked(&c.Recorded[k]):
			removedCount++
		default:
			entries = append(entries, c.Recorded[k])
		}
	}
	return entries, removedCount
}
