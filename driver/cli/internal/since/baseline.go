package since

import (
	"fmt"

	"github.com/surelint/surelint/driver/cli/internal/report"
	"github.com/surelint/surelint/driver/diagnostic"
	"github.com/surelint/surelint/driver/internal/baseline"
	"github.com/surelint/surelint/internal/source"
)

// reportBaselineGrowth returns S0201 for each of newlyHidden, the findings that
// the change both introduces and records in a baseline. A baseline that gains
// entries for older findings gets one warning.
func (c *comparison) reportBaselineGrowth(newlyHidden []diagnostic.Diagnostic) (diagnostics []diagnostic.Diagnostic) {
	for _, hidden := range newlyHidden {
		d := c.newWarningAt(hidden, fmt.Sprintf("the baseline hides a new %s: %s", hidden.Code, hidden.Message))
		d.Severity, d.Help = hidden.Severity, "Fix the finding, or suppress it with a reason, and run `surelint baseline --prune`."
		diagnostics = append(diagnostics, d)
	}
	snapshot := source.NewSnapshot(nil)
	readFingerprints := func(path string) []baseline.Fingerprint {
		// The head's check has reported an invalid file, and in the base it hid nothing.
		text, _ := snapshot.Read(path)
		entries, _ := baseline.Parse(text)
		return baseline.ListFingerprints(entries)
	}
	reportedCount := len(newlyHidden)
	for _, path := range c.head.report.BaselineFiles {
		matcher := baseline.Matcher{IsRemoved: func(baseline.Declaration) bool { return true }}
		addedCount := 0
		for _, k := range matcher.Match(readFingerprints(path), readFingerprints(c.base.toPath(c.head.toName(path)))) {
			if k == baseline.Unmatched {
				addedCount++
			}
		}
		if addedCount > reportedCount {
			message := fmt.Sprintf("the change adds %s to the baseline", report.Pluralize(addedCount, "finding", "findings"))
			diagnostics = append(diagnostics, c.newWarning(c.head.Relative(path), message))
		}
		reportedCount = max(reportedCount-addedCount, 0)
	}
	return diagnostics
}
