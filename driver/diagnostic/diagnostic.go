// Package diagnostic defines the plain data that the engine returns for a
// finding. Its JSON form is a contract: every key is always present, and an
// unknown value is null.
package diagnostic

import "slices"

// Diagnostic is one finding as every interface shows it.
type Diagnostic struct {
	Code     string   `json:"code"`
	Name     string   `json:"name"`
	Severity Severity `json:"severity"`
	Stage    string   `json:"stage"`
	Message  string   `json:"message"`
	Help     Text     `json:"help"`

	// File is a slash path relative to the working directory. Lines and columns
	// count from 1; columns and Len are in characters, and the end is exclusive.
	File    string `json:"file"`
	Line    int    `json:"line"`
	Col     int    `json:"col"`
	EndLine int    `json:"end_line"`
	EndCol  int    `json:"end_col"`
	Len     int    `json:"len"`

	// Platforms is nil unless the finding holds on only some of the run's platforms.
	Platforms []string `json:"platforms"`

	Module Text `json:"module"`
	Entity Text `json:"entity"`
	Cause  Text `json:"cause"`

	Related         []string `json:"related"`
	MissingVariants []string `json:"missing_variants"`
	Expected        Text     `json:"expected"`
	Actual          Text     `json:"actual"`
	Alternatives    []string `json:"alternatives"`

	// RelatedLocations and URL are the analyzer's references for this finding.
	RelatedLocations []RelatedLocation `json:"related_locations"`
	URL              Text              `json:"url"`

	// These four are never nil in a report.
	Constraints   []string           `json:"constraints"`
	Symbols       []Symbol           `json:"symbols"`
	SymbolsAbsent []UnresolvedSymbol `json:"symbols_absent"`
	Fixes         []Fix              `json:"fixes"`

	// Declined is the reason that no fix is exact.
	Declined Text `json:"declined"`
	// Omitted counts the entries removed from lists longer than [MaxListLength].
	Omitted int     `json:"omitted"`
	Explain Explain `json:"explain"`

	// Start and End are the span's byte offsets in the file.
	Start int `json:"-"`
	End   int `json:"-"`
	// IsCompileError is set when the language's own compiler reports the same error.
	IsCompileError bool `json:"-"`
	// RootCause decides which diagnostics form a group.
	RootCause RootCause `json:"-"`
}

// MaxListLength limits each list of a diagnostic, to keep output small for agents.
const MaxListLength = 50

// Severity says whether a diagnostic fails a run by default.
type Severity string

// The severities.
const (
	Error   Severity = "error"
	Warning Severity = "warning"
)

// Applicability says whether `fix` applies a fix automatically.
type Applicability string

// An exact fix has been verified in memory. A guess is applied only on request.
const (
	Exact Applicability = "exact"
	Guess Applicability = "guess"
)

// Fix is a set of edits that resolves one diagnostic.
type Fix struct {
	// ID hashes the content of the edited files, so it changes when they do.
	ID            string        `json:"id"`
	Applicability Applicability `json:"applicability"`
	Message       string        `json:"message"`
	Edits         []Edit        `json:"edits"`
	// GroupID identifies this fix together with the same fix at the other sites of its group.
	GroupID string `json:"-"`
}

// Edit replaces the bytes [Start, End) of a file with Text. Line, Col and Len
// give the same span in characters.
type Edit struct {
	File  string `json:"file"`
	Line  int    `json:"line"`
	Col   int    `json:"col"`
	Len   int    `json:"len"`
	Start int    `json:"start"`
	End   int    `json:"end"`
	Text  string `json:"text"`
}

// RelatedLocation is a message about other code. Its position is counted as in a [Diagnostic].
type RelatedLocation struct {
	Message string `json:"message"`
	File    string `json:"file"`
	Line    int    `json:"line"`
	Col     int    `json:"col"`
	EndLine int    `json:"end_line"`
	EndCol  int    `json:"end_col"`
	// Start and End are byte offsets, and zero outside the finding's unit.
	Start int `json:"-"`
	End   int `json:"-"`
}

// Explain says where to read more about a code.
type Explain struct {
	Command string `json:"command"`
	Docs    Text   `json:"docs"`
}

// ExactFix returns the diagnostic's exact fix, or nil.
func (d *Diagnostic) ExactFix() *Fix {
	for i := range d.Fixes {
		if d.Fixes[i].Applicability == Exact {
			return &d.Fixes[i]
		}
	}
	return nil
}

// DowngradeToGuess makes every fix a guess and records the reason. It copies
// Fixes, because a cached result may share the slice.
func (d *Diagnostic) DowngradeToGuess(reason string) {
	if d.ExactFix() == nil {
		return
	}
	d.Fixes, d.Declined = slices.Clone(d.Fixes), Text(reason)
	for i := range d.Fixes {
		d.Fixes[i].Applicability = Guess
	}
}
