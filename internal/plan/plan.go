// Package plan is the contract between the driver and a language's frontend.
//
// A frontend first lists the units and how they import each other, which is
// cheap. The driver then loads only those that are not in its cache. Types
// cross units inside the frontend, on demand, so the driver never sees them;
// facts cross units inside the driver.
package plan

import (
	"context"
	"go/ast"
	"go/token"
	"go/types"

	"golang.org/x/tools/go/analysis"

	"github.com/surelint/surelint/frontend/ir"
	"github.com/surelint/surelint/internal/source"
)

// Frontend loads one language. It lives as long as its engine and keeps what
// it can from one plan for the next: an editor plans on every keystroke, and
// the fixer on every round. Only the latest plan is ever in use.
type Frontend interface {
	// Plan returns an error when no unit can be trusted, such as a missing
	// toolchain. The error is the one message that the user sees.
	Plan(ctx context.Context, request Request) (*Plan, error)
	// Format returns after, formatted if before was formatted, and otherwise
	// unchanged. Calls may be concurrent.
	Format(before, after string) string
	// Traits returns the same value on every call.
	Traits() *Traits
	// Flush finishes any writes to the store. It is called when a run ends.
	Flush()
}

// Request says what to check.
type Request struct {
	// Dir is the absolute working directory.
	Dir string
	// Roots are the absolute files and directories that the user named.
	Roots []string
	// Files are this language's files under Roots: absolute, sorted, not empty.
	// Some may exist only in the snapshot's overlay.
	Files []string
	Tags  []string
	// Platform applies to Go only.
	Platform Platform
	// IsMultiPlatform is set when the run also plans other platforms, which can share work.
	IsMultiPlatform bool
	Snapshot        *source.Snapshot
	// IsExcluded, if set, reports whether the configuration excludes a file.
	IsExcluded func(path string) bool
	// FindConfiguredVersion, if set, returns the language version that the
	// configuration gives a file, or "". It overrides what the project pins.
	FindConfiguredVersion func(path string) string
	// NeedsPositions gives imported Go objects their true lines and columns. Moving
	// a declaration then changes the fingerprints of its importers.
	NeedsPositions bool
	// Store is nil when caching is off.
	Store Store
}

// Store keeps data between runs, shared by all projects. Keys need not cover
// the binary. It returns exactly what was put, or nothing, and is safe for
// concurrent use.
type Store interface {
	Get(key source.Digest) ([]byte, bool)
	Put(key source.Digest, data []byte)
}

// Plan accounts for each requested file exactly once: in the Files of a
// reported target, in IgnoredFiles or ReplacedFiles, or in the Files of a LoadError.
type Plan struct {
	// Targets has imports before importers, as far as cycles allow.
	Targets []*Target
	// IgnoredFiles are the files that build constraints exclude.
	IgnoredFiles []string
	// ReplacedFiles are the files that GOFLAGS' -overlay replaces or deletes.
	ReplacedFiles []string
	LoadErrors    []LoadError
	// Notes say what the run does not check, for its summary.
	Notes []string
}

// LoadError is an error that prevented files from being loaded.
type LoadError struct {
	// Path and Line say where the cause is. Line is 0 if unknown.
	Path    string
	Line    int
	Message string
	// Files are the requested files that go unchecked because of it.
	Files []string
}

// Target is a unit that has not been loaded yet.
type Target struct {
	// Path is the unit's [ir.Unit.Path]. Go's test variants share theirs.
	Path     string
	Language ir.Language
	// Files are absolute.
	Files []string
	// IgnoredFiles are the files beside them that build constraints exclude.
	IgnoredFiles []string
	// Imports are the targets whose facts this one sees. Only Glyph's may form cycles.
	Imports []*Target
	// Reported is set when the target's files were requested. Others supply facts,
	// and the driver reports the compile errors of those that are InProject.
	Reported bool
	// InProject is false for dependencies and the standard library.
	InProject bool
	// FactSource, if set, is another target with the same Path and with these
	// Files, perhaps followed by test files. Its facts can serve for this one.
	FactSource *Target
	Loader
}

// Loader does a target's work. Different targets' methods are called concurrently.
type Loader interface {
	// Fingerprint covers all that loading in mode depends on: the files'
	// names and content, the settings, and the API of the imports. That API
	// holds no positions and no bodies, so an edit to one body changes one
	// fingerprint. It need not cover the directory that the files are in. It should be far cheaper than loading.
	Fingerprint(mode LoadMode) source.Digest
	// Load never fails on bad source: that is recorded in the unit.
	Load(ctx context.Context, mode LoadMode) (*Loaded, error)
}

// LoadMode is how much of a unit is needed.
type LoadMode uint8

const (
	// LoadDeclarations may skip function bodies.
	LoadDeclarations LoadMode = iota
	// LoadBodies is all that the IR needs.
	LoadBodies
	// LoadFullTypeInfo also fills every table of types.Info, and keeps all comments.
	LoadFullTypeInfo
)

// Loaded is a unit ready for analysis.
type Loaded struct {
	// Go is nil for Glyph.
	Go *GoPackage
	// Lower returns the indexed IR. It replaces the frontend analyzer's
	// Run, is called at most once, and for Go gets that analyzer's pass.
	Lower func(pass *analysis.Pass) *ir.Unit
	// Release, if set, is called when nothing refers to the unit's nodes any more.
	Release func()
}

// GoPackage holds the Go fields of an [analysis.Pass].
type GoPackage struct {
	Fset         *token.FileSet
	Files        []*ast.File
	OtherFiles   []string
	IgnoredFiles []string
	Types        *types.Package
	Info         *types.Info
	Sizes        types.Sizes
	Errors       []types.Error
	// Broken is set when the package has a syntax or type error.
	Broken bool
	// Cgo is set when expressions that involve C have no types.
	Cgo    bool
	Module *analysis.Module
	// ResolvePosition is like Fset.Position, but gives the true line and column of
	// an imported object without [Request.NeedsPositions]. No fingerprint covers
	// those, so a result that includes them must not be cached.
	ResolvePosition func(token.Pos) token.Position
}
