package unitcheck

import (
	"slices"

	"github.com/surelint/surelint/frontend/ir"
)

// findSupersededFaults returns the faults that an active finding supersedes or explains.
func (c *checker) findSupersededFaults(candidates []candidate) map[*ir.Fault]bool {
	var superseded map[*ir.Fault]bool
	for _, candidate := range candidates {
		finding := candidate.finding
		if finding.Supersedes == "" && len(finding.CascadingFaults) == 0 || !c.isActive(candidate) {
			continue
		}
		if superseded == nil {
			superseded = map[*ir.Fault]bool{}
		}
		if finding.Fault != nil && finding.Supersedes != "" {
			superseded[finding.Fault] = true
		}
		for _, fault := range finding.CascadingFaults {
			superseded[fault] = true
		}
	}
	return superseded
}

// dropOverlapped removes the candidates whose SupersededBy selects an active finding.
func (c *checker) dropOverlapped(candidates []candidate) []candidate {
	if !slices.ContainsFunc(candidates, func(c candidate) bool { return len(c.finding.SupersededBy.Codes) > 0 }) {
		return candidates
	}
	startsByCode := map[string][]ir.Pos{}
	for _, candidate := range candidates {
		if c.isActive(candidate) {
			code := candidate.entry.Code
			startsByCode[code] = append(startsByCode[code], candidate.finding.Span.Start)
		}
	}
	for _, starts := range startsByCode {
		slices.Sort(starts)
	}
	return slices.DeleteFunc(candidates, func(candidate candidate) bool {
		overlap := candidate.finding.SupersededBy
		return slices.ContainsFunc(overlap.Codes, func(code string) bool {
			starts := startsByCode[code]
			i, _ := slices.BinarySearch(starts, overlap.Span.Start)
			return i < len(starts) && starts[i] < overlap.Span.End
		})
	})
}

// isActive reports whether the candidate may replace other findings: it is
// enforced in the unit's version, and selected itself or through the code that it supersedes.
func (c *checker) isActive(candidate candidate) bool {
	setting, owner := candidate.resolveSetting()
	return (setting.On || owner.IsAlwaysOn() || candidate.finding.Supersedes != "") && c.isCandidateEnforced(candidate, setting)
}
