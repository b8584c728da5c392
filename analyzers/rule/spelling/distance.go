// Package spelling finds the names nearest to one that does not resolve, and
// decides whether correcting it is exact.
//
// Names are renamed and invented more often than they are mistyped, so an exact
// fix needs positive evidence: see [WhyNotExact]. As a result, many real
// typos get only a guess.
//
// An edit is one character inserted, deleted or substituted, or two adjacent
// ones transposed. Distances are only needed up to a small limit, so they are
// found by trying each edit at the first difference. That allocates nothing and
// rejects most candidates by length, at a cost exponential in the limit.
package spelling

import (
	"cmp"
	"slices"
	"strings"
	"unicode/utf8"
)

// MaxEditDistance is the greatest distance at which a name counts as near.
const MaxEditDistance = 2

// Match is a candidate and its distance from what was written.
type Match struct {
	Name     string
	Distance int
}

// Nearest returns the distinct candidates within [MaxEditDistance] of written, nearest
// first and otherwise in the order given. Written itself is never among them.
func Nearest(written string, candidates []string) []Match {
	var matches []Match
	var seen map[string]bool
	for _, name := range candidates {
		distance := Distance(written, name)
		if distance == 0 || distance > MaxEditDistance || seen[name] {
			continue
		}
		if seen == nil {
			seen = map[string]bool{}
		}
		seen[name] = true
		matches = append(matches, Match{name, distance})
	}
	slices.SortStableFunc(matches, func(a, b Match) int { return cmp.Compare(a.Distance, b.Distance) })
	return matches
}

// NearFirst returns the candidates with the matches moved to the front.
func NearFirst(matches []Match, candidates []string) []string {
	if len(matches) == 0 {
		return candidates
	}
	ordered := make([]string, 0, len(candidates))
	near := make(map[string]bool, len(matches))
	for _, match := range matches {
		ordered = append(ordered, match.Name)
		near[match.Name] = true
	}
	for _, name := range candidates {
		if !near[name] {
			ordered = append(ordered, name)
		}
	}
	return ordered
}

// Distance is the number of edits between a and b, or [MaxEditDistance]+1 if it is more.
func Distance(a, b string) int {
	if !isWithinDistance(a, b, MaxEditDistance) {
		return MaxEditDistance + 1
	}
	distance := 0
	for !isWithinDistance(a, b, distance) {
		distance++
	}
	return distance
}

func isWithinDistance(a, b string, edits int) bool {
	if max(len(a)-len(b), len(b)-len(a)) > edits*utf8.UTFMax {
		return false
	}
	if edits == 0 {
		return a == b
	}
	x, y := firstCharacter(a), firstCharacter(b)
	for x == y {
		if x == "" {
			return true
		}
		a, b = a[len(x):], b[len(y):]
		x, y = firstCharacter(a), firstCharacter(b)
	}
	restA, restB := a[len(x):], b[len(y):]
	if x == "" || y == "" {
		return utf8.RuneCountInString(a)+utf8.RuneCountInString(b) <= edits
	}
	edits--
	return isWithinDistance(restA, restB, edits) ||
		isWithinDistance(restA, b, edits) ||
		isWithinDistance(a, restB, edits) ||
		strings.HasPrefix(restA, y) && strings.HasPrefix(restB, x) &&
			isWithinDistance(restA[len(y):], restB[len(x):], edits)
}

// firstCharacter is the first character of s, or empty.
func firstCharacter(s string) string {
	_, size := utf8.DecodeRuneInString(s)
	return s[:size]
}

// Likely returns the candidates worth suggesting for written: the [Nearest]
// that resemble it, and those that differ only in case and underscores.
func Likely(written string, candidates []string) []Match {
	matches := slices.DeleteFunc(Nearest(written, candidates), func(m Match) bool {
		return !m.isSimilarTo(written) && !strings.EqualFold(written, m.Name)
	})
	bare := strings.ReplaceAll(written, "_", "")
	for _, name := range candidates {
		if strings.EqualFold(bare, strings.ReplaceAll(name, "_", "")) && Distance(written, name) > MaxEditDistance {
			matches = append(matches, Match{name, MaxEditDistance + 1})
		}
	}
	return matches
}

// isSimilarTo reports whether m keeps over half of written, or half of it and its first character.
func (m Match) isSimilarTo(written string) bool {
	length := utf8.RuneCountInString(written)
	return 2*m.Distance < length || 2*m.Distance == length && strings.EqualFold(firstCharacter(written), firstCharacter(m.Name))
}
