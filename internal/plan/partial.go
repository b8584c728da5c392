package plan

import (
	"context"
	"go/ast"
	"go/types"
)

// PartialLoader is the [Loader] of a Go target. It loads only the parts of a
// dependency that some facts are computed from.
type PartialLoader interface {
	Loader
	// LoadMarked returns nil if no file contains marker. Otherwise it loads the
	// package in mode. With LoadDeclarations, only the files that contain marker
	// have comments, and only Info.Defs is filled.
	LoadMarked(ctx context.Context, marker string, mode LoadMode) (*Loaded, error)
	// NewFunctionLoader type-checks all of the package's declarations, and no function body.
	NewFunctionLoader() (FunctionLoader, error)
}

// FunctionLoader type-checks a package's functions one at a time, in batches.
// It is not safe for concurrent use.
type FunctionLoader interface {
	// Types is the package that declares the functions. It is not the one that importers see.
	Types() *types.Package
	// Add adds function to the current batch. It type-checks the body if there is
	// one and needsBody accepts it. decl is nil otherwise, or if it has a type error.
	Add(function *types.Func, needsBody func(*ast.BlockStmt) bool) (decl *ast.FuncDecl, info *types.Info)
	// Finish ends the batch and returns it as a package, in which every other
	// function is declared without a body or not at all. Its Lower is nil.
	Finish() *Loaded
}
