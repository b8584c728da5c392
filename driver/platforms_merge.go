package driver

import (
	"slices"
	"strings"

	"github.com/surelint/surelint/driver/diagnostic"
	"github.com/surelint/surelint/driver/internal/unitcheck"
)

// findingKey identifies a finding across platforms. occurrence numbers the equal findings of one platform.
type findingKey struct {
	file, code, message          string
	line, start, end, occurrence int
}

// findingGroup is one finding, as each of the platforms that have it reported it.
type findingGroup struct {
	findings  []*unitcheck.Finding
	platforms []string
}

// mergeFindings returns each distinct finding once.
func (results platformResults) mergeFindings() []*unitcheck.Finding {
	if len(results) == 1 {
		return results[0].findings
	}
	var groups []*findingGroup
	groupByKey, platformsByFile := map[findingKey]*findingGroup{}, map[string][]string{}
	for _, result := range results {
		name := result.platform.Name()
		for _, file := range result.checkedFiles {
			platformsByFile[file] = append(platformsByFile[file], name)
		}
		for _, finding := range result.findings {
			d := &finding.Diagnostic
			key := findingKey{file: d.File, code: d.Code, message: d.Message, line: d.Line, start: d.Start, end: d.End}
			if finding.StaleSuppression != nil {
				key.message = "" // It lists the stale codes, which may differ by platform.
			}
			for groupByKey[key] != nil && slices.Contains(groupByKey[key].platforms, name) {
				key.occurrence++
			}
			if groupByKey[key] == nil {
				groupByKey[key] = new(findingGroup)
				groups = append(groups, groupByKey[key])
			}
			group := groupByKey[key]
			group.findings, group.platforms = append(group.findings, finding), append(group.platforms, name)
		}
	}

	var merged []*unitcheck.Finding
	for _, group := range groups {
		file := group.findings[0].Diagnostic.File
		finding := group.merge(platformsByFile[file])
		if finding == nil {
			continue
		}
		scopeCount := results.countScopes(results[0].dir.Absolute(file))
		if scopeCount == 0 {
			scopeCount = len(results) // The finding is in go.mod or in a file that was not requested.
		}
		if len(group.platforms) < scopeCount {
			finding.Diagnostic.Platforms = group.platforms
		}
		merged = append(merged, finding)
	}
	return merged
}

// merge returns a copy of the finding, or nil if another of the platforms that build its
// file invalidates it. A fix stays exact only if all of them propose it: an edit that is
// right for one may change what the code means on another.
func (g *findingGroup) merge(filePlatforms []string) *unitcheck.Finding {
	otherPlatforms := slices.DeleteFunc(slices.Clone(filePlatforms), func(name string) bool { return slices.Contains(g.platforms, name) })
	merged := new(*g.findings[0])
	d := &merged.Diagnostic
	if len(otherPlatforms) > 0 && (merged.StaleSuppression != nil || d.Code == unitcheck.UnusedDeclarationCode) {
		return nil
	}
	if len(otherPlatforms) > 0 {
		d.DowngradeToGuess("the file is also built for " + strings.Join(otherPlatforms, ", ") + ", where this finding does not apply")
	}
	for i, other := range g.findings[1:] {
		if !hasSameEdits(d.ExactFix(), other.Diagnostic.ExactFix()) {
			d.DowngradeToGuess("the fix is not the same on " + g.platforms[0] + " and " + g.platforms[i+1])
		}
		if merged.StaleSuppression != nil && !merged.IntersectStaleCodes(other) {
			return nil
		}
	}
	return merged
}

func hasSameEdits(a, b *diagnostic.Fix) bool {
	return a != nil && b != nil && slices.Equal(a.Edits, b.Edits)
}
