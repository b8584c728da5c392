// Package driver is surelint's engine. [Engine.Check] finds the units under
// some paths, runs analyzers over them on every core, verifies their exact
// fixes, and returns plain data. The CLI, the LSP and MCP servers and the test
// harness are thin views of it.
package driver

import (
	"golang.org/x/tools/go/analysis"

	"github.com/surelint/surelint/driver/diagnostic"
	"github.com/surelint/surelint/driver/internal/discovery"
	"github.com/surelint/surelint/driver/internal/workdir"
	"github.com/surelint/surelint/internal/source"
)

// ErrNoSource is wrapped by the error for a request that leaves nothing to check.
var ErrNoSource = discovery.ErrNoSource

// Options are fixed for an engine's lifetime.
type Options struct {
	// Analyzers are the available rules. The code of an analyzer that rule.New did not make is its name.
	Analyzers []*analysis.Analyzer
	// Suites are named sets of analyzers that are off until selected, such as "vet".
	Suites map[string][]*analysis.Analyzer
	// Dir is the working directory. Empty means the process's.
	Dir string
	// Config is the rules.toml to use instead of the nearest ones.
	Config string
	// Select replaces the configured selection, and Ignore adds to what is ignored.
	Select, Ignore []string
	// Tags are Go build tags, added to the configured ones.
	Tags []string
	// Platforms replaces the configured Go platforms. Each is `GOOS/GOARCH`, then any number of `+tag`.
	Platforms []string
	// NoCache neither reads nor writes the cache on disk.
	NoCache bool
	// NoBaseline ignores baseline files.
	NoBaseline bool
	// RestrictToDir rejects paths outside Dir, and skips symbolic links that lead there.
	RestrictToDir bool
	// Progress, if set, is called as units finish, from any goroutine.
	Progress func(done, total int)
}

// Request says what to check.
type Request struct {
	// Paths are files, directories or `directory/...`. None means the working directory.
	Paths []string
	// Overlay maps paths to unsaved text. Such a file need not exist.
	Overlay map[string]string
}

// Report is the result of a check.
type Report struct {
	// Diagnostics are ordered by file, position and code, and never nil.
	Diagnostics []diagnostic.Diagnostic
	// Suppressed are the diagnostics that a comment suppresses, in the same order.
	Suppressed []diagnostic.Diagnostic
	// Baselined are the diagnostics that BaselineFiles, which are absolute paths, hide.
	Baselined     []diagnostic.Diagnostic
	BaselineFiles []string
	Summary       Summary
	// Failures are internal errors that make the report incomplete, such as a crashed analyzer.
	Failures []string
	// Files are the checked files, as relative slash paths.
	Files []string

	dir      workdir.Dir
	snapshot *source.Snapshot
}

// Source returns the text that was checked, for a file named in a diagnostic.
func (r *Report) Source(file string) (string, error) { return r.snapshot.Read(r.dir.Absolute(file)) }

// Summary holds the totals of a check.
type Summary struct {
	Files int `json:"files"`
	// LeftOut counts the files that build constraints exclude on every platform.
	LeftOut  int `json:"left_out"`
	Errors   int `json:"errors"`
	Warnings int `json:"warnings"`
	// Fixable counts the diagnostics that have an exact fix.
	Fixable int `json:"fixable"`
	// Baselined counts the findings that a baseline hides.
	Baselined int `json:"baselined"`
	// Counts are other figures by label, such as "examples passed".
	Counts map[string]int `json:"counts"`
	// Notes say what was not checked, such as the library of a release that is too new.
	Notes []string `json:"notes,omitempty"`
}

// CountDiagnostics sets Errors, Warnings and Fixable.
func (s *Summary) CountDiagnostics(diagnostics []diagnostic.Diagnostic) {
	s.Errors, s.Warnings, s.Fixable = 0, 0, 0
	for i := range diagnostics {
		if diagnostics[i].Severity == diagnostic.Error {
			s.Errors++
		} else {
			s.Warnings++
		}
		if diagnostics[i].ExactFix() != nil {
			s.Fixable++
		}
	}
}

// FixRequest says what to fix.
type FixRequest struct {
	Request
	// Accept lists the ids of guesses, or of a group's shared guess, to apply as well.
	Accept []string
	// Skip lists findings of the unfixed text that are neither fixed nor reported.
	Skip []diagnostic.Diagnostic
	// Renames have the form OLD=NEW, where OLD is an entity or an import path.
	// If there are any, they are applied in place of the exact fixes.
	Renames []string
}

// FixResult is what fixing would write. Nothing is on disk until [FixResult.Write].
type FixResult struct {
	// Changes are ordered by file.
	Changes []Change
	// Applied and Declined are never nil. An applied fix has the position of its
	// diagnostic in the round that found it; a declined one, in the final text.
	Applied, Declined []FixStatus
	// After is the check of the fixed text.
	After *Report

	// editedPaths[i] lists the files that Applied[i] edits.
	editedPaths [][]string
}

// Change is the new text of one file.
type Change struct {
	// File is a relative slash path, and Path is absolute.
	File, Path    string
	Before, After string
}

// FixStatus says whether one diagnostic was fixed.
type FixStatus struct {
	Code    string `json:"code"`
	File    string `json:"file"`
	Line    int    `json:"line"`
	Col     int    `json:"col"`
	Message string `json:"message"`
	// Fix describes the applied fix, and Reason says why none was applied.
	Fix    diagnostic.Text `json:"fix"`
	Reason diagnostic.Text `json:"reason"`
}
