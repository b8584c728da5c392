package spelling

import (
	"math/bits"
	"unicode"
)

// Speller computes [Likely] for many names against shared candidate lists. It
// indexes each list once, so that most candidates cost one comparison. The zero
// value is ready to use. Callers must not modify the lists or the results.
type Speller struct {
	lists           map[listKey]*candidateIndex
	comparisonCount int
}

// maxComparisons limits the candidates that one Speller examines, since their
// number is the product of the unknown names and the names in scope.
const maxComparisons = 1 << 19

// IsExhausted reports whether the comparison limit was reached. Likely then
// returns no match for a new name, even if one exists.
func (s *Speller) IsExhausted() bool { return s.comparisonCount >= maxComparisons }

// ExhaustedReason is the reason that no fix is exact when [Speller.IsExhausted].
const ExhaustedReason = "too many names are unresolved to search for a similar one; fix some and check again"

// listKey is a slice's identity.
type listKey struct {
	first  *string
	length int
}

type candidateIndex struct {
	characterSets []uint64
	matches       map[string][]Match
}

// Likely is [Likely].
func (s *Speller) Likely(written string, candidates []string) []Match {
	if len(candidates) == 0 {
		return nil
	}
	l := s.lists[listKey{&candidates[0], len(candidates)}]
	if l == nil && s.IsExhausted() {
		return nil
	}
	if l == nil {
		l = s.indexCandidates(candidates)
	}
	matches, known := l.matches[written]
	if !known && !s.IsExhausted() {
		s.comparisonCount += len(candidates)
		var similar []string
		own := hashCharacters(written)
		for i, other := range l.characterSets {
			// An edit adds at most one letter to the set, and takes at most one away.
			if bits.OnesCount64(own&^other) <= MaxEditDistance && bits.OnesCount64(other&^own) <= MaxEditDistance {
				similar = append(similar, candidates[i])
			}
		}
		matches = Likely(written, similar)
		l.matches[written] = matches
	}
	return matches
}

func (s *Speller) indexCandidates(candidates []string) *candidateIndex {
	key := listKey{&candidates[0], len(candidates)}
	if s.lists == nil {
		s.lists = map[listKey]*candidateIndex{}
	}
	l := &candidateIndex{characterSets: make([]uint64, len(candidates)), matches: map[string][]Match{}}
	for i, name := range candidates {
		l.characterSets[i] = hashCharacters(name)
	}
	s.lists[key] = l
	return l
}

// hashCharacters returns the case-folded characters of name as a 64-bit set.
func hashCharacters(name string) uint64 {
	var set uint64
	for _, r := range name {
		set |= 1 << (uint(unicode.ToLower(r)) % 61)
	}
	return set
}
