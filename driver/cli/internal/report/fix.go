package report

import (
	"cmp"
	"fmt"
	"io"
	"maps"
	"path/filepath"
	"slices"
	"strings"

	"github.com/fatih/color"

	"github.com/surelint/surelint/driver"
	"github.com/surelint/surelint/driver/diagnostic"
)

// FixReport describes the fixes that were applied or, in a dry run, would be.
type FixReport struct {
	// Written is false for a dry run, which has a Diff instead.
	Written  bool               `json:"written"`
	Files    []string           `json:"files"`
	Applied  []driver.FixStatus `json:"applied"`
	Declined []driver.FixStatus `json:"declined"`
	// Omitted is the number of entries truncated from Applied and Declined.
	Omitted int             `json:"omitted"`
	Diff    diagnostic.Text `json:"diff"`
	// Remaining summarizes the diagnostics left after the fixes.
	Remaining driver.Summary `json:"remaining"`
}

// NewFixReport lists at most limit applied and limit declined fixes, or all if
// limit is 0.
func NewFixReport(result *driver.FixResult, written bool, limit int) FixReport {
	fixReport := FixReport{
		Written:   written,
		Files:     []string{},
		Applied:   Truncate(result.Applied, limit),
		Declined:  Truncate(result.Declined, limit),
		Remaining: result.After.Summary,
	}
	fixReport.Omitted = len(result.Applied) - len(fixReport.Applied) + len(result.Declined) - len(fixReport.Declined)
	for _, change := range result.Changes {
		fixReport.Files = append(fixReport.Files, change.File)
	}
	if !written {
		fixReport.Diff = diagnostic.Text(result.Diff())
	}
	return fixReport
}

// RebaseDiff returns the diff of result with paths relative to base, which must
// contain every changed file.
func RebaseDiff(result *driver.FixResult, base string) diagnostic.Text {
	rebased := driver.FixResult{Changes: slices.Clone(result.Changes)}
	for i, change := range rebased.Changes {
		rebased.Changes[i].File = strings.TrimPrefix(filepath.ToSlash(change.Path[len(base):]), "/")
	}
	return diagnostic.Text(rebased.Diff())
}

// PrintFixStatuses prints whether each diagnostic was fixed or declined.
func PrintFixStatuses(w io.Writer, fixReport FixReport, style Style) error {
	out := newPrinter(w)
	printStatuses := func(statuses []driver.FixStatus, verb string, foreground color.Attribute) {
		for _, o := range statuses {
			out.write(style.colorize(formatPosition(o.File, o.Line, o.Col), color.Bold), " ",
				style.colorize(verb+" "+Printable(o.Code)+":", color.Bold, foreground), " ", printableLines(o.Message), "\n")
			if o.Reason != "" {
				out.write("  ", style.colorize("reason:", foreground), " ", printableLines(string(o.Reason)), "\n")
			} else if o.Fix != "" {
				out.write("  ", style.colorize("fix:", foreground), " ", printableLines(string(o.Fix)), "\n")
			}
		}
	}
	verb := "would fix"
	if fixReport.Written {
		verb = "fixed"
	}
	printStatuses(fixReport.Applied, verb, color.FgGreen)
	printStatuses(fixReport.Declined, "declined", color.FgMagenta)
	return out.flush()
}

// maxSummarizedCodes limits the codes that [SummarizeDeclined] names.
const maxSummarizedCodes = 5

// SummarizeDeclined counts the declined findings in one line, with the most frequent codes first.
func SummarizeDeclined(declined []driver.FixStatus) string {
	counts := map[string]int{}
	for _, status := range declined {
		counts[status.Code]++
	}
	codes := slices.SortedFunc(maps.Keys(counts), func(a, b string) int { return cmp.Or(counts[b]-counts[a], strings.Compare(a, b)) })
	var parts []string
	for _, code := range Truncate(codes, maxSummarizedCodes) {
		parts = append(parts, fmt.Sprintf("%d %s", counts[code], Printable(code)))
	}
	if len(codes) > maxSummarizedCodes {
		parts = append(parts, "...")
	}
	return fmt.Sprintf("declined %s with no exact fix (%s)", Pluralize(len(declined), "finding", "findings"), strings.Join(parts, ", "))
}

// PrintDiff prints a unified diff. It is escaped only on a terminal; elsewhere it
// must remain a valid patch.
func PrintDiff(w io.Writer, diff string, style Style) error {
	out := newPrinter(w)
	if !style.Terminal {
		out.write(diff)
		return out.flush()
	}
	for line := range strings.Lines(diff) {
		escaped := Printable(strings.TrimRight(line, "\r\n"))
		switch {
		case strings.HasPrefix(line, "--- "), strings.HasPrefix(line, "+++ "):
			escaped = style.colorize(escaped, color.Bold)
		case line[0] == '@':
			escaped = style.colorize(escaped, color.FgCyan)
		case line[0] == '-':
			escaped = style.colorize(escaped, color.FgRed)
		case line[0] == '+':
			escaped = style.colorize(escaped, color.FgGreen)
		}
		out.write(escaped, "\n")
	}
	return out.flush()
}
