// Package regression reports a change that removes a check without causing any
// other finding.
//
// An analyzer sees one revision. The driver lists the [Site]s of both
// revisions, matches them, and supplies the result as [BaseRevision].
package regression

import (
	"golang.org/x/tools/go/analysis"

	"github.com/surelint/surelint/analyzers/rule"
)

// Rules are the family's analyzers.
var Rules = []*analysis.Analyzer{Weakened}

// BaseStatuses maps each site that the base revision also has to its status there.
type BaseStatuses map[SiteID]Status

// BaseRevision is the rules' input. It is empty unless the driver supplies its result.
var BaseRevision = rule.NewShared("baserevision", rule.Needs{}, func(*rule.Pass) BaseStatuses { return nil })
