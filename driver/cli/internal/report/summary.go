package report

import (
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/surelint/surelint/driver"
)

// FormatSummary formats s as one line.
func FormatSummary(s driver.Summary) string {
	var found []string
	if s.Errors > 0 {
		found = append(found, Pluralize(s.Errors, "error", "errors"))
	}
	if s.Warnings > 0 {
		found = append(found, Pluralize(s.Warnings, "warning", "warnings"))
	}
	if len(found) == 0 {
		found = append(found, "no findings")
	}
	parts := []string{strings.Join(found, " and ") + " in " + Pluralize(s.Files, "file", "files")}
	if s.Fixable > 0 {
		parts = append(parts, fmt.Sprintf("%d fixable with `surelint fix`", s.Fixable))
	}
	if s.Baselined > 0 {
		parts = append(parts, fmt.Sprintf("%d hidden by the baseline", s.Baselined))
	}
	if s.LeftOut > 0 {
		parts = append(parts, Pluralize(s.LeftOut, "file", "files")+" excluded by build constraints")
	}
	for _, label := range slices.Sorted(maps.Keys(s.Counts)) {
		if n := s.Counts[label]; n != 0 {
			parts = append(parts, fmt.Sprintf("%s: %d", Printable(label), n))
		}
	}
	return strings.Join(append(parts, s.Notes...), "; ")
}

// JoinFailures returns the internal failures of checked as one error, or nil if
// there are none.
func JoinFailures(checked *driver.Report) error {
	if len(checked.Failures) == 0 {
		return nil
	}
	return errors.New(strings.Join(checked.Failures, "\n"))
}
