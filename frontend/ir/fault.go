package ir

// Fault is a syntax, resolution or type error that a frontend found. Each error
// is recorded once, without the errors that cascade from it.
type Fault struct {
	Kind *FaultKind
	// Span is the offending text.
	Span Span
	// Node is the invalid construct, if the parser built one.
	Node *Node
	// Name is the name or token as written.
	Name string
	// Detail is documented on each kind. For Go it is the compiler's message.
	Detail string
	// Symbol is the other declaration involved, such as the function called.
	Symbol           *Symbol
	Expected, Actual Type
	// Candidates are the names that would have been valid there.
	Candidates []string
	// Missing is set if a Go type of the project does not implement an interface here.
	Missing *MissingMethods
	// Since is the first Glyph release that rejects this, if later than the
	// baseline.
	Since string
}

// FaultKind identifies a kind of fault. Kinds are compared by identity. Several
// rules may report one kind; a more specific rule supersedes the general one.
type FaultKind struct {
	Name  string
	Class FaultClass
}

// FaultClass groups kinds so that the fixer can attribute a new fault to an
// edit.
type FaultClass uint8

const (
	// Invalid is any error that no other class describes.
	Invalid FaultClass = iota
	Syntax
	Mismatch
	Arity
	Duplicate
	Unresolved
	Unused
)

// The kinds that both frontends record.
var (
	// UnknownName: Node is an Ident or TypeName, and Candidates are the names in scope.
	UnknownName = &FaultKind{"unknown name", Unresolved}
	// NotExported: the module Symbol has no public Name. Node is an ImportName,
	// Member or TypeName, and Candidates are the module's exports. Detail
	// says which other releases have it, if any do.
	NotExported = &FaultKind{"not exported", Unresolved}
	// UnknownMember: Actual has no Name. Node is a Member, Entry, FieldPattern
	// or JSXAttribute, and Candidates are the members that it could name.
	UnknownMember = &FaultKind{"unknown member", Unresolved}
	// UnknownVariant: Node is a VariantPattern, and the closed set Actual has no Name.
	UnknownVariant = &FaultKind{"unknown variant", Unresolved}
	// TypeMismatch: the value Node has type Actual where Expected is required.
	// Candidates are any required fields that it lacks.
	TypeMismatch = &FaultKind{"type mismatch", Mismatch}
	// ArgumentMismatch is a TypeMismatch at an argument or prop of Symbol.
	ArgumentMismatch = &FaultKind{"argument mismatch", Mismatch}
	// ArgumentCount: the Call Node has the wrong number of arguments for the function type Expected.
	ArgumentCount = &FaultKind{"argument count", Arity}
	// UnusedImport: nothing that parsed refers to the ImportName Node.
	UnusedImport = &FaultKind{"unused import", Unused}
	// UnusedBinding: nothing reads the BindingPattern Node.
	UnusedBinding = &FaultKind{"unused binding", Unused}
)

// The kinds that only Go's frontend records.
var (
	// Unparsable is a Go syntax error.
	Unparsable = &FaultKind{"unparsable", Syntax}
	// Unloadable is an import that did not load, or a file that names another package.
	Unloadable = &FaultKind{"unloadable", Invalid}
	// DuplicateCase: the pattern Node repeats an earlier one, which is a compile error.
	DuplicateCase = &FaultKind{"duplicate case", Duplicate}
	// Redeclared is any other duplicate: a declaration, a field or a literal's key.
	Redeclared = &FaultKind{"redeclared", Duplicate}
	// Uncompilable is a type error that no other kind describes. Actual is the
	// type of the invalid value, and Expected the result types of a return
	// statement.
	Uncompilable = &FaultKind{"uncompilable", Invalid}
)
