package metadata

import (
	"go/ast"
	"go/types"
)

// FactScope says what an analyzer's facts are computed from, so that only that
// part of a dependency is loaded. The analyzer must read no imported fact but
// those of the objects that the package's source refers to, of their parameters,
// and of its direct imports. Exactly one of Marker and AppliesTo is set.
type FactScope struct {
	// Marker is a text without which a package has no such fact. The facts must
	// not depend on those of other packages.
	Marker string
	// ReadsOnlyComments is set if the facts need no more than the declarations and
	// comments of the files that contain Marker.
	ReadsOnlyComments bool

	// AppliesTo reports whether the fact of a function, or of its parameters, may
	// exist and matter at a reference. That fact must depend only on the function's
	// body, and on the facts of the functions that it refers to outside function
	// literals. If it accepts a variable or an interface method, the whole package is loaded.
	AppliesTo func(Reference) bool
	// NeedsBody, if set, reports whether a function with this body can have a fact
	// that it would not have without a body.
	NeedsBody func(*ast.BlockStmt) bool
	// IgnoresOwnFacts is set if the analyzer never imports the fact of a function
	// that its package declares, and so needs the function's body every time.
	IgnoresOwnFacts bool
}

// Reference is a use of a function, or of a variable of function type.
type Reference struct {
	Object    types.Object
	Signature *types.Signature
	// IsStatement is set if the object is called, and the call is a whole statement.
	IsStatement bool
	// IsLocal is set if the package that uses the object also declares it.
	IsLocal bool
	// MayBeReturned is set if the result of calling the object may reach a return
	// statement of the enclosing declaration through local variables alone.
	MayBeReturned bool
	// IsReported is set unless the use is in a function that only supplies facts.
	IsReported bool
	// IsInTest is set if the use is in a test file.
	IsInTest bool
}
