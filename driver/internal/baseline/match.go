package baseline

import "slices"

// Matcher matches current fingerprints with old ones.
type Matcher struct {
	// IsRemoved reports whether an old declaration is no longer in its file. It is
	// called only when the answer can decide a match.
	IsRemoved func(Declaration) bool
	// CanBeEdit reports whether current[i] can be old[k] with its text edited. Nil allows every edit.
	CanBeEdit func(i, k int) bool
	// AllowsRewording matches unchanged code whose message differs.
	AllowsRewording bool
}

// fields is a set of a fingerprint's fields.
type fields uint8

const (
	fileField fields = 1 << iota
	nameField
	subjectField
	textField
	lineField
	contextField
	tiebreakerField
)

// strategies lists the fields that may differ, from the closest match to the loosest.
var strategies = [...]fields{
	0,
	contextField,
	contextField | lineField,
	// The code itself was edited.
	contextField | lineField | textField,
	// The declaration was moved to another file, or renamed, or both.
	fileField,
	fileField | contextField | lineField,
	nameField | contextField | lineField,
	fileField | contextField | lineField | textField,
	fileField | nameField,
	fileField | nameField | contextField,
	// The message names something that was renamed.
	fileField | subjectField,
}

// Unmatched is the result of [Matcher.Match] for a new fingerprint.
const Unmatched = -1

// maxEditCandidates bounds the old fingerprints tried for each current one, which keeps matching linear.
const maxEditCandidates = 16

// Match returns, for each current fingerprint, the index of its old one or [Unmatched].
func (m Matcher) Match(current, old []Fingerprint) []int {
	state := &matching{Matcher: m, current: current, old: old, matches: slices.Repeat([]int{Unmatched}, len(current)), isUsed: make([]bool, len(old))}
	hasTiebreaker := func(f Fingerprint) bool { return f.Tiebreaker != 0 }
	usesTiebreakers := slices.ContainsFunc(current, hasTiebreaker) || slices.ContainsFunc(old, hasTiebreaker)
	for _, ignored := range strategies {
		state.matchIgnoring(ignored)
		if usesTiebreakers {
			state.matchIgnoring(ignored | tiebreakerField)
		}
	}
	if m.AllowsRewording {
		state.matchIgnoring(subjectField)
	}
	return state.matches
}

// matching is the state of one call of Match.
type matching struct {
	Matcher
	current, old []Fingerprint
	matches      []int
	isUsed       []bool
}

func (m *matching) matchIgnoring(ignored fields) {
	candidatesByKey := m.indexCandidates(ignored)
	for i := range m.current {
		if m.matches[i] != Unmatched {
			continue
		}
		key := m.current[i].without(ignored)
		candidates := candidatesByKey[key]
		index := slices.IndexFunc(candidates[:min(len(candidates), maxEditCandidates)], func(k int) bool {
			return m.current[i].Text == m.old[k].Text || m.CanBeEdit == nil || m.CanBeEdit(i, k)
		})
		if index >= 0 {
			m.matches[i], m.isUsed[candidates[index]] = candidates[index], true
			copy(candidates[1:], candidates[:index])
			candidatesByKey[key] = candidates[1:]
		}
	}
}

// indexCandidates lists the unused old fingerprints under the key of each unmatched current one.
func (m *matching) indexCandidates(ignored fields) map[Fingerprint][]int {
	candidatesByKey := map[Fingerprint][]int{}
	for i := range m.current {
		if m.matches[i] == Unmatched {
			candidatesByKey[m.current[i].without(ignored)] = nil
		}
	}
	if len(candidatesByKey) == 0 {
		return nil
	}
	// While the old declaration exists, equal code in another one is a copy.
	requiresRemoval := ignored&(fileField|nameField) != 0
	for k := range m.old {
		if m.isUsed[k] {
			continue
		}
		key := m.old[k].without(ignored)
		if candidates, ok := candidatesByKey[key]; ok && (!requiresRemoval || m.IsRemoved(m.old[k].Declaration)) {
			candidatesByKey[key] = append(candidates, k)
		}
	}
	return candidatesByKey
}

// without returns f with the ignored fields zeroed.
func (f Fingerprint) without(ignored fields) Fingerprint {
	clearIf(ignored&fileField != 0, &f.File)
	clearIf(ignored&nameField != 0, &f.Name)
	clearIf(ignored&subjectField != 0, &f.Subject)
	clearIf(ignored&textField != 0, &f.Text)
	clearIf(ignored&lineField != 0, &f.Line)
	clearIf(ignored&contextField != 0, &f.Context)
	clearIf(ignored&tiebreakerField != 0, &f.Tiebreaker)
	return f
}

func clearIf[T any](condition bool, field *T) {
	if condition {
		*field = *new(T)
	}
}
