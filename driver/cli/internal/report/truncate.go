package report

import (
	"github.com/surelint/surelint/driver/diagnostic"
)

// Truncate returns at most limit items, or all if limit is 0.
func Truncate[T any](items []T, limit int) []T {
	if limit > 0 && len(items) > limit {
		return items[:limit]
	}
	return items
}

// TruncateBySeverity is like [Truncate], but drops warnings before errors, so
// that the diagnostics that fail a run stay visible.
func TruncateBySeverity(diagnostics []diagnostic.Diagnostic, limit int) []diagnostic.Diagnostic {
	return truncateWarningsFirst(diagnostics, limit, func(d *diagnostic.Diagnostic) diagnostic.Severity { return d.Severity })
}

// TruncateGroups is [TruncateBySeverity] for groups.
func TruncateGroups(groups []Group, limit int) []Group {
	return truncateWarningsFirst(groups, limit, func(g *Group) diagnostic.Severity { return g.Severity })
}

func truncateWarningsFirst[T any](items []T, limit int, getSeverity func(*T) diagnostic.Severity) []T {
	if limit == 0 || len(items) <= limit {
		return items
	}
	warningBudget := limit
	for i := range items {
		if getSeverity(&items[i]) == diagnostic.Error {
			warningBudget--
		}
	}
	kept := make([]T, 0, limit)
	for i := 0; len(kept) < limit; i++ {
		if getSeverity(&items[i]) != diagnostic.Error {
			warningBudget--
			if warningBudget < 0 {
				continue
			}
		}
		kept = append(kept, items[i])
	}
	return kept
}
