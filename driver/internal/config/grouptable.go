package config

import (
	"cmp"
	"slices"

	"github.com/surelint/surelint/driver/internal/ruleset"
)

// groupTable is a [rules.NAME] whose name is a group or a prefix of codes.
type groupTable struct {
	selector string
	ruleTable
}

// listTables returns the layer's tables that apply to entry, the most specific last.
func (l *layer) listTables(entry *ruleset.Entry) []ruleTable {
	getSpecificity := func(t groupTable) int { return computeSpecificity([]string{t.selector}, entry) }
	matching := slices.DeleteFunc(slices.Clone(l.groupTables), func(t groupTable) bool { return getSpecificity(t) == unmatched })
	// Among groups, a suite is more specific than those that combine suites.
	getBreadth := func(t groupTable) int { return findIndexFold(combinedGroups, t.selector) }
	slices.SortStableFunc(matching, func(a, b groupTable) int {
		return cmp.Or(getSpecificity(a)-getSpecificity(b), getBreadth(b)-getBreadth(a))
	})
	var tables []ruleTable
	for _, t := range matching {
		tables = append(tables, t.ruleTable)
	}
	if t, ok := l.tables[entry]; ok {
		tables = append(tables, t)
	}
	return tables
}
