package rule

import (
	"go/token"

	"github.com/surelint/surelint/frontend/ir"
)

// Finding is one diagnostic of a rule. Only Span and Message are required. Pass
// complete lists, most relevant items first: the driver truncates them.
type Finding struct {
	// Span is the whole offending construct.
	Span    ir.Span
	Message string
	// Help replaces the rule's help with advice specific to this finding.
	Help string
	// URL is a page about this finding, more specific than [Rule.Docs].
	URL string
	// RelatedLocations are other code that explains the finding.
	RelatedLocations []RelatedLocation
	// Fault is the frontend error that the finding reports, if any. It marks the
	// finding as a compile error, which is shown even in a generated file, and it
	// supplies Since.
	Fault *ir.Fault
	// Since is the first Glyph release that rejects this case.
	Since string
	// Until is the Glyph release from which another code reports it instead.
	Until string
	// Supersedes is the code that this finding replaces. It is reported whenever
	// that code would be, and the driver drops the other findings of its Fault.
	Supersedes string
	// CascadingFaults are further faults that this finding explains. The driver
	// drops their findings when it reports this one.
	CascadingFaults []*ir.Fault
	// SupersededBy names the codes that describe this error better where they
	// apply. The driver drops this finding only if it reports one of those.
	SupersededBy Overlap

	// Cause is the symbol that causes the finding. It and Symbols are described in full.
	Cause   *ir.Symbol
	Symbols []*ir.Symbol
	// PatternsAt is the nested pattern next to which the patterns for the
	// variants of Cause and Symbols would be written, if it is not the node at
	// Span.
	PatternsAt *ir.Node
	// Absent are names that the finding mentions and that have no symbol.
	Absent []Absent
	// Related is every variant of a set, and Missing those that have no arm.
	Related, Missing []string
	Expected, Actual string
	// Alternatives are names that would be valid.
	Alternatives []string
	// Constraints say what a fix must preserve.
	Constraints []string

	// Fixes has at most one exact fix.
	Fixes []Fix
	// Declined says why no fix is exact.
	Declined string
}

// RelatedLocation is a message about other code.
type RelatedLocation struct {
	Span    ir.Span
	Message string
	// Position replaces Span for code outside the unit.
	Position token.Position
}

// Overlap selects the findings of any of Codes that start within Span.
type Overlap struct {
	Span  ir.Span
	Codes []string
}

// NewOverlap returns the overlap of codes with span.
func NewOverlap(span ir.Span, codes ...string) Overlap { return Overlap{span, codes} }

// Absent is a name that does not resolve, with the reason.
type Absent struct{ Name, Reason string }

// Result is the result of a rule's analyzer. Unlike the diagnostics that it
// passes to other drivers, it holds the guesses.
type Result struct {
	Findings []Finding
	// Counts are summed over all units into the run's summary.
	Counts map[string]int
}
