// Package fixer verifies proposed edits, applies them in memory until a fixed
// point, and writes or prints the result. It is independent of languages and
// rules: the caller supplies checking and formatting.
//
// Every exact fix is verified. Fixes are checked as a batch, since most are
// valid, and the batch is bisected only when a new error cannot be attributed
// to one fix. So a round costs one check, plus a few for each invalid fix.
package fixer

// Range is the bytes [Start, End) of a file.
type Range struct{ Start, End int }

func (r Range) contains(other Range) bool { return r.Start <= other.Start && other.End <= r.End }

// Edit replaces a range of a file.
type Edit struct {
	File string
	Range
	Text string
}

// Site is a location in checked source.
type Site struct {
	Unit, File string
	Range
	// Statement is the innermost statement or declaration around the range.
	Statement Range
}

// Finding is a diagnostic, with its exact fix if it has one.
type Finding struct {
	Site
	Code string
	// Edits are in order, and do not overlap.
	Edits []Edit
	// ErrorClass is what the finding reports, or [NoError] if the program builds with it.
	ErrorClass ErrorClass
}

// CompileError is an error that the language's compiler reports, whatever rules
// are selected.
type CompileError struct {
	Site
	Class ErrorClass
	// Name is the identifier that the error is about, if any.
	Name string
	// Description completes "the result has ...".
	Description string
}

// ErrorClass groups compile errors by how they are attributed to fixes.
type ErrorClass uint8

const (
	NoError ErrorClass = iota
	// Syntax errors always reject the fix that causes them.
	Syntax
	// Unresolved names are often masked by an earlier error.
	Unresolved
	// Unused imports and variables can be removed by a later round.
	Unused
	// Mistyped is any other compile error.
	Mistyped
	// Unchecked marks code that could not be checked. It may contain errors, so
	// any fix is a possible cause.
	Unchecked
)

// CheckResult is the outcome of checking some text.
type CheckResult interface {
	// Findings are in a fixed order, which decides between overlapping fixes.
	Findings() []Finding
	CompileErrors() []CompileError
}

// Workspace is the source being fixed.
type Workspace[C CheckResult] struct {
	// Read returns a file as it was before any fix.
	Read func(file string) (string, error)
	// Check checks everything, with these files' text replaced.
	Check func(texts map[string]string) (C, error)
	// Format restores a file's formatting after its edits. Calls may be concurrent.
	Format func(file, before, after string) string
}

// state holds edited file contents and their check result.
type state[C CheckResult] struct {
	texts   map[string]string
	checked C
}

func (w *Workspace[C]) read(texts map[string]string, file string) (string, error) {
	if text, ok := texts[file]; ok {
		return text, nil
	}
	return w.Read(file)
}
