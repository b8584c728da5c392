package driver

import (
	"github.com/surelint/surelint/driver/diagnostic"
	"github.com/surelint/surelint/driver/internal/baseline"
	"github.com/surelint/surelint/driver/internal/unitcheck"
)

// hiddenBy says why a finding without a suppression comment is neither reported nor fixed.
type hiddenBy uint8

const (
	hiddenByBaseline hiddenBy = iota + 1
	hiddenByRequest
)

// hideFinding marks the finding as suppressed, so that the fixer skips it. It
// marks a copy, because cached results are shared.
func (r *checkResult) hideFinding(index int, reason hiddenBy) {
	if r.hidden == nil {
		r.hidden = map[*unitcheck.Finding]hiddenBy{}
	}
	finding := new(*r.findings[index])
	finding.IsSuppressed = true
	r.findings[index], r.hidden[finding] = finding, reason
}

// hideSkipped hides the findings of [FixRequest.Skip], wherever fixes have moved them.
func (e *Engine) hideSkipped(s *session, result *checkResult) {
	if len(s.skipped) == 0 {
		return
	}
	var indexes []int
	var diagnostics []diagnostic.Diagnostic
	for i, finding := range result.findings {
		if !finding.IsSuppressed {
			indexes, diagnostics = append(indexes, i), append(diagnostics, finding.Diagnostic)
		}
	}
	current := e.newTree(string(e.dir), result.snapshot).NewEntries(diagnostics)
	skipped := e.newTree(string(e.dir), s.snapshot).NewEntries(s.skipped)
	matcher := baseline.Matcher{IsRemoved: func(baseline.Declaration) bool { return false }}
	for i, k := range matcher.Match(baseline.ListFingerprints(current), baseline.ListFingerprints(skipped)) {
		if k != baseline.Unmatched {
			result.hideFinding(indexes[i], hiddenByRequest)
		}
	}
}
