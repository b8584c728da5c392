package spelling

import (
	"fmt"
	"slices"
	"strings"

	"github.com/surelint/surelint/analyzers/rule/spelling/identifier"
	"github.com/surelint/surelint/frontend/ir"
)

// minWordLength is the length below which too many words are one edit apart.
const minWordLength = 4

// WhyNotExact says why changing the unresolved name written to candidate is
// only a guess. It is empty if there is positive evidence of a typo and no
// other build may declare written. owners are the declarations that written
// would belong to, and may be nil. Ties are for the caller to exclude.
func WhyNotExact(unit *ir.Unit, written, candidate string, owners ...*ir.Symbol) string {
	if reason := whyNotTypo(written, candidate); reason != "" {
		return reason
	}
	for _, owner := range owners {
		module := unit.Path
		if owner != nil {
			module = owner.Module
		}
		switch {
		case owner.Has(ir.Cgo):
			return "a C type is involved, and its members are not all known"
		case unit.Project().LeftOutMentions(written, module):
			return fmt.Sprintf("`%s` occurs in a file that build constraints exclude, so another build may declare it", written)
		}
	}
	return ""
}

// whyNotTypo is empty if one keyboard error turns a common word of candidate
// into a non-word, and otherwise names the evidence that is missing.
func whyNotTypo(written, candidate string) string {
	switch {
	case strings.EqualFold(written, candidate):
		return fmt.Sprintf("`%s` differs from `%s` only in letter case, as two different names often do", written, candidate)
	case Distance(written, candidate) != 1:
		return fmt.Sprintf("`%s` is more than one edit from `%s`", written, candidate)
	}
	writtenWord, candidateWord, ok := findEditedWord(written, candidate)
	if !ok {
		return fmt.Sprintf("`%s` differs from `%s` in more than the spelling of one word", written, candidate)
	}
	var reason string
	actual, expected := strings.ToLower(writtenWord), strings.ToLower(candidateWord)
	switch {
	case min(len(actual), len(expected)) < minWordLength:
		reason = fmt.Sprintf("`%s` and `%s` are too short to compare", actual, expected)
	case !commonWords.contains(expected):
		reason = fmt.Sprintf("`%s` is not a common English word", expected)
	case isKnownWord(actual):
		reason = fmt.Sprintf("`%s` is a word of its own", actual)
	default:
		reason = whyNotKeyboardError(actual, expected)
	}
	if reason == "" {
		return ""
	}
	return fmt.Sprintf("%s, so `%s` may be a different name rather than a typo of `%s`", reason, written, candidate)
}

// findEditedWord returns the word in which two names differ. It fails unless
// that is the only difference, and both words are capitalized alike.
func findEditedWord(written, candidate string) (writtenWord, candidateWord string, ok bool) {
	writtenParts, candidateParts := identifier.Split(written), identifier.Split(candidate)
	if len(writtenParts) != len(candidateParts) {
		return "", "", false
	}
	i := 0
	for writtenParts[i] == candidateParts[i] {
		i++
	}
	return writtenParts[i], candidateParts[i], slices.Equal(writtenParts[i+1:], candidateParts[i+1:])
}
