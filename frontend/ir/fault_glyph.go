package ir

// The kinds that only Glyph's resolver and checker record.
var (
	// DuplicateName: the declaration or ImportName Node binds Name a second time at the top level.
	DuplicateName = &FaultKind{"duplicate name", Duplicate}
	// UnknownModule: the Import Node names no module. Candidates are the modules that exist.
	UnknownModule = &FaultKind{"unknown module", Unresolved}
	// BadManifest: the `glyph` key of a package.json, which is among the unit's
	// files, is wrong at Span. Detail says how, and Candidates are the valid keys.
	BadManifest = &FaultKind{"bad manifest", Invalid}
	// TypeArgumentCount: the TypeName, Call or New Node gives Symbol the wrong
	// number of type arguments. Candidates are the names of its type parameters.
	TypeArgumentCount = &FaultKind{"type argument count", Arity}
	// UnsatisfiedBound: the written type argument Node, an Actual, is not
	// assignable to Expected, the bound of Symbol's type parameter Name. For a
	// built-in type, Detail describes the bound instead.
	UnsatisfiedBound = &FaultKind{"unsatisfied bound", Mismatch}
	// InvalidAccess: Node indexes, spreads or destructures an Actual, which has no
	// members that could be reached in that way. Detail says why.
	InvalidAccess = &FaultKind{"invalid access", Mismatch}
)
