package since

import (
	"strings"

	"github.com/surelint/surelint/analyzers/rule"
	"github.com/surelint/surelint/driver/diagnostic"
	"github.com/surelint/surelint/driver/internal/baseline"
	"github.com/surelint/surelint/driver/internal/unitcheck"
)

// markNew reports, for each of the head's diagnostics, whether it matches none of the base's.
// A load error, or a syntax error in a changed file, is always new: that code was not checked.
func (c *comparison) markNew(current, old []diagnostic.Diagnostic) []bool {
	currentEntries, oldEntries := c.head.tree().NewEntries(current), c.base.tree().NewEntries(old)
	currentPrints, oldPrints := baseline.ListFingerprints(currentEntries), baseline.ListFingerprints(oldEntries)
	matcher := baseline.Matcher{IsRemoved: c.isRemoved, CanBeEdit: c.newEditPredicate(current, old, oldPrints)}
	wasChecked := c.base.index.collectCheckedTexts()
	isNew := make([]bool, len(current))
	for i, k := range matcher.Match(currentPrints, oldPrints) {
		switch d := &current[i]; {
		case k == baseline.Unmatched, d.Code == unitcheck.UnreadableCode, d.Code == unitcheck.LoadCode, currentEntries[i].IsWorseThan(&oldEntries[k]):
			isNew[i] = true
		case currentPrints[i].Text != oldPrints[k].Text && wasChecked[newTextKey(&currentPrints[i])]:
			// The same source text had no diagnostic in the base revision, so this diagnostic is new.
			isNew[i] = true
		case d.Stage == string(rule.Parse) && d.Severity == diagnostic.Error:
			isNew[i] = !c.hasSameText(d.File, old[k].File)
		}
	}
	return isNew
}

// partition splits diagnostics by the result of markNew.
func partition(diagnostics []diagnostic.Diagnostic, isNew []bool) (added, old []diagnostic.Diagnostic) {
	for i := range diagnostics {
		if isNew[i] {
			added = append(added, diagnostics[i])
		} else {
			old = append(old, diagnostics[i])
		}
	}
	return added, old
}

func (c *comparison) hasSameText(headFile, baseFile string) bool {
	headText, headErr := c.head.report.Source(headFile)
	baseText, baseErr := c.base.report.Source(baseFile)
	return headErr == nil && baseErr == nil && strings.ReplaceAll(headText, "\r", "") == strings.ReplaceAll(baseText, "\r", "")
}
