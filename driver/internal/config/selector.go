package config

import (
	"slices"
	"strings"

	"github.com/surelint/surelint/driver/internal/ruleset"
)

// Specificity ranks the selectors that match a rule. Where one list selects a rule and
// another ignores it, the more specific wins, and ignoring wins a tie.
const (
	unmatched = 0
	byGroup   = 1 // "default", "standard", "all" or a suite
	byPrefix  = 2 // plus the prefix's length
	byName    = 1 << 10
)

// combinedGroups contain rules of several suites. They are in order of breadth.
var combinedGroups = []string{"default", "standard", "all"}

func findIndexFold(names []string, name string) int {
	return slices.IndexFunc(names, func(other string) bool { return strings.EqualFold(other, name) })
}

func computeSpecificity(selectors []string, entry *ruleset.Entry) int {
	best := unmatched
	for _, selector := range selectors {
		switch {
		case selector == "":
		case strings.EqualFold(selector, entry.Code), strings.EqualFold(selector, entry.Name):
			return byName
		case matchesCodePrefix(entry, selector):
			best = max(best, byPrefix+len(selector))
		case strings.EqualFold(selector, entry.Suite), strings.EqualFold(selector, entry.Group),
			strings.EqualFold(selector, "default") && !entry.Optional,
			strings.EqualFold(selector, "standard") && isStandard(entry),
			strings.EqualFold(selector, "all") && (entry.Suite == "" || !entry.Optional):
			best = max(best, byGroup)
		}
	}
	return best
}

// matchesCodePrefix reports whether selector is a prefix of the rule's code. For an
// external analyzer it must have all of the code's letters, as SA and SA4 do for
// SA4006. S alone means the built-in codes, so staticcheck's S checks are S1.
func matchesCodePrefix(entry *ruleset.Entry, selector string) bool {
	if !hasPrefixFold(entry.Code, selector) {
		return false
	}
	letters := strings.TrimRight(entry.Code, "0123456789")
	return !entry.IsExternal || ruleset.IsCode(entry.Code) && len(selector) >= len(letters) && !strings.EqualFold(selector, "S")
}

// isStandard reports whether the rule is in the group "standard".
func isStandard(entry *ruleset.Entry) bool {
	return !entry.Optional || entry.Suite == "vet" || entry.Suite == "staticcheck" || entry.Suite == "unused" || entry.Code == "S0407"
}

// isGroup reports whether selector matches a rule by its group or a prefix of its code.
func (f *File) isGroup(selector string) bool {
	return slices.ContainsFunc(f.Rules.Entries, func(entry *ruleset.Entry) bool {
		return computeSpecificity([]string{selector}, entry) != unmatched
	})
}

// CheckSelector returns an error, with the nearest valid name, if the selector names no rule.
func (f *File) CheckSelector(selector string) error {
	if f.Rules.Lookup(selector) != nil || f.isGroup(selector) || f.IsExternal(selector) {
		return nil
	}
	groups := slices.Clone(combinedGroups)
	for _, entry := range f.Rules.Entries {
		groups = append(groups, entry.Suite, entry.Group)
	}
	return f.Rules.Unknown(selector, slices.DeleteFunc(groups, func(group string) bool { return group == "" })...)
}
