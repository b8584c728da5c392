package ir

// The kinds that only Glyph's parser records. Name is the token that it found,
// which is empty at the end of a file or declaration and "\n" at the end of a line.
var (
	// BadToken is text that is not a valid token. Detail says why.
	BadToken = &FaultKind{"bad token", Syntax}
	// MissingToken: the grammar requires what Detail describes. If that is one
	// token, Candidates holds it, and it belongs after the token before Name.
	// When Name is on a later line, Span is that earlier token.
	MissingToken = &FaultKind{"missing token", Syntax}
	// KeywordAsName: the keyword Name appears where Detail is required.
	KeywordAsName = &FaultKind{"keyword as name", Syntax}
	// BadInterpolation is a `${}` that does not parse. Detail says why.
	BadInterpolation = &FaultKind{"bad interpolation", Syntax}
	// UnexpectedToken: Name cannot begin what Detail describes.
	UnexpectedToken = &FaultKind{"unexpected token", Syntax}
	// TrailingTokens: Name and what follows it come after the last declaration.
	TrailingTokens = &FaultKind{"trailing tokens", Syntax}
	// UnbuiltSyntax is syntax that Glyph reserves but does not implement. Detail names it.
	UnbuiltSyntax = &FaultKind{"unbuilt syntax", Syntax}
	// NewerSyntax: Node is the construct Name, which the release Detail added after the project's.
	NewerSyntax = &FaultKind{"newer syntax", Invalid}
	// Conditional is the keyword `if` or `else`. Node, if any, is the Match that
	// it was parsed as: an arm for `true`, and a catch-all that is empty without `else`.
	Conditional = &FaultKind{"conditional", Syntax}
	// RangePattern is a range or comparison in a pattern.
	RangePattern = &FaultKind{"range pattern", Syntax}
	// BareAssignment: Node is an Assign without `mut`, or a Let written `const` in a block.
	BareAssignment = &FaultKind{"bare assignment", Syntax}
	// SeveralPayloads: the VariantDecl or VariantPattern Node has more than one Payload.
	SeveralPayloads = &FaultKind{"several payloads", Syntax}
	// TooDeep: Name opens a level of nesting past grammar.MaxNesting.
	TooDeep = &FaultKind{"too deep", Syntax}
	// BadJSXText: Name is `}`, `>`, `//` or an HTML entity in JSX text.
	BadJSXText = &FaultKind{"bad JSX text", Syntax}
	// SharedLine: a statement starts on the line where the statement Node ended.
	// For a cast or a ternary, Name is `as` or `?` and Node is nil.
	SharedLine = &FaultKind{"shared line", Syntax}
	// RefutableLet: Detail says why the destructuring Let Node is not allowed.
	RefutableLet = &FaultKind{"refutable let", Syntax}
	// RelativeImport: the path Name of the Import Node starts with `.` or `..`.
	RelativeImport = &FaultKind{"relative import", Syntax}
	// UnparsableExample: the @example or @run fence of the Annotation Node does
	// not parse at Span. Detail says what was expected there.
	UnparsableExample = &FaultKind{"unparsable example", Syntax}
	// ForeignSyntax is another language's syntax. Detail is a grammar.ForeignConstruct, and Node
	// is what it was parsed as, if anything.
	ForeignSyntax = &FaultKind{"foreign syntax", Syntax}
)
