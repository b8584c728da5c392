package ir

// Kind says what a node is. Each comment lists the node's children by role, in
// order: ? marks an optional one and * any number. In broken source any child
// may be missing or [Bad].
type Kind uint8

const (
	// Bad represents text that did not parse: Operand*, which are the nodes that
	// were recovered, or an Ident for each word that may have been a name.
	Bad Kind = iota
	// Other is a Go construct with no kind of its own. Name says which
	// ("send", "slice", "assert"), and its parts are Operand*.
	Other

	// Root is a file: Decl*.
	Root
	// ModuleDecl is `module a/b` or `package a`. Name is the path: Note*.
	ModuleDecl
	// ImportGroup is a Go import declaration, with or without parentheses: Decl* (Import).
	ImportGroup
	// Import names a module. Name is its path: Target* (ImportName).
	Import
	// ImportName is one name that an import binds. With [Namespace] it stands
	// for the module itself and its Symbol is a [ModuleSymbol]; if no alias is
	// written, its span is that of the path. Otherwise Symbol is the imported symbol.
	ImportName
	// Annotation is `@name ...`. @example has Value (the assertion); @doc has Value
	// (a String) and a Body* (Block) for each @run fence; @redact has Element*
	// (an unresolved Ident for each field).
	Annotation
	// Func is a named function, method or component:
	// Note*, Receiver?, TypeParameter*, Parameter*, Result*, Body? (Block).
	Func
	// Param declares Name, which is empty in `fn(string)`: Declared?.
	Param
	// TypeParam declares Name: Declared? (its bound).
	TypeParam
	// TypeDecl declares the type or interface Name:
	// Note*, TypeParameter*, Declared, Condition? (a `where` predicate, in which
	// `value` is an Ident whose Symbol is a [ParamSymbol]).
	TypeDecl
	// VariantDecl declares one variant, Name: Payload? (a written type).
	VariantDecl
	// FieldDecl declares the field or interface method Name: Declared.
	FieldDecl

	// TypeName is a named type: Qualifier? (Ident or Member), TypeArgument*.
	TypeName
	// TypeRecord is a record, struct or interface body: Element* (FieldDecl).
	TypeRecord
	// TypeUnion is a tagged union: Element* (VariantDecl).
	TypeUnion
	// TypeLiterals is a union of string literals: Element* (String).
	TypeLiterals
	// TypeFunc is a function type: Parameter*, Result*.
	TypeFunc
	// TypeOf is `typeof path`: Operand.
	TypeOf
	// TypeExtern is `extern_ts("...")` as a type. Name is the text.
	TypeExtern

	// Block is Statement*. In Glyph its value is that of its last statement.
	Block
	// Let is `let`, `const`, `var` or `:=`, in a block or at the top level:
	// Note*, Target* (patterns), Declared?, Value*. Glyph has one of each.
	Let
	// Assign is an assignment. Name is the operator: Target* (expressions), Value*.
	Assign
	// ExprStmt evaluates Value. See [Mut], [Deferred], [Spawned] and [Yields].
	ExprStmt
	// Return is Value*.
	Return
	// Break leaves a loop, or in Go a switch. Name is Go's label.
	Break
	// Continue starts a loop's next iteration. Name is Go's label.
	Continue
	// For ranges over a collection: Target* (one or two patterns), Subject, Body.
	For
	// Loop is `loop`, or a Go `for` without range: Init?, Condition?, Post?, Body.
	Loop
	// If is Go's: Init?, Condition, Body, Alternative?.
	If
	// Label declares the Go label Name. It is the statement before the one that it labels.
	Label
	// Goto jumps to the Label Name.
	Goto
	// Fallthrough continues with the Body of the next Arm.
	Fallthrough
	// Select is Go's `select`: Case* (SelectCase).
	Select
	// SelectCase is Init? (the send or receive statement, absent in `default`) and Body.
	SelectCase

	// Ident refers to Name.
	Ident
	// Member selects Name from Operand, which may name a module or a type.
	Member
	// Index is Operand, Argument.
	Index
	// Call is Callee, TypeArgument*, Argument*. Its Symbol is the callee's,
	// where that is known. A Go conversion is an Other.
	Call
	// New is `new`, with the children of a Call.
	New
	// Unary applies the operator Name to Operand.
	Unary
	// Binary applies the operator Name to Left and Right.
	Binary
	// Await is Operand.
	Await
	// Try is the postfix `?`: Operand.
	Try
	// Paren is Operand.
	Paren
	// Lambda is a function literal, with the children of a Func.
	Lambda
	// Array is a list literal: Declared? (Go), Element*.
	Array
	// Object is a record, struct or map literal: Declared? (Go), Element*.
	Object
	// Entry is one `key: value`: Key? (a Go key that is not a field name), Value.
	// Name is the key, and Symbol the field that it sets.
	Entry
	// Spread is `...` before Operand, in a literal or among JSX attributes.
	Spread
	// Template is an interpolated string: Element*, each a String or an expression.
	Template
	// String is a literal. Name is its decoded value.
	String
	// Number is a literal. Name is its text.
	Number
	// BigInt is a literal. Name is its text, with the final n.
	BigInt
	// Bool is a literal. Name is "true" or "false".
	Bool
	// Void is the value `void`.
	Void
	// Extern is `extern_ts("...")` as a value. Name is the text.
	Extern
	// Match is a match, a JSX <match> or either Go switch:
	// Init?, Target? (a type switch's binding), Subject?, Case* (Arm).
	// NameSpan is the keyword.
	Match
	// Arm is Pattern* (Go lists alternatives) and Body, a Block or an expression.
	Arm

	// JSXElement has the tag Name, empty for a fragment: Callee? (the component
	// that the tag names), Argument* (JSXAttribute or Spread), Element*.
	// <if> and <else> are elements; <match> and <for> are a Match and a For
	// with [JSX], whose bodies are fragments. What a <match> holds besides its
	// arms is Element*, and `bind=` is an Argument of the Arm.
	JSXElement
	// JSXAttribute sets Name: Value?.
	JSXAttribute
	// JSXText is raw text, in Name.
	JSXText

	// WildcardPattern is `_`, or with [CatchAll] `else` or `default`.
	WildcardPattern
	// BindingPattern declares Name. In an arm, Glyph's checker turns one that
	// names a variant into a VariantPattern.
	BindingPattern
	// VariantPattern tests for the variant Name: Qualifier?, Payload? (a
	// pattern). Symbol is nil if there is no such variant. In Go it is only
	// ever a case whose name does not resolve.
	VariantPattern
	// ConstantPattern tests for a constant: Value (as written). Name is the
	// value in the form of [Variant.Value], whatever its spelling.
	ConstantPattern
	// ValuePattern is a Go case that is not constant, or `nil`: Value.
	ValuePattern
	// TypePattern is `is T` or a case of a Go type switch: Declared.
	TypePattern
	// RecordPattern is Element* (FieldPattern).
	RecordPattern
	// FieldPattern matches the field Name: Pattern. In `{ name }` it has
	// [Shorthand], and the pattern is a binding with the same span.
	FieldPattern
	// ArrayPattern is Element*, of which the last may be a RestPattern.
	ArrayPattern
	// RestPattern is `...` before Pattern, a binding or a wildcard.
	RestPattern

	kindCount
)

// Role says which slot of its parent a node fills.
type Role uint8

// The comments on the kinds say which roles each has.
const (
	NoRole Role = iota
	Decl
	Note
	Receiver
	TypeParameter
	Parameter
	Result
	Body
	Declared
	Payload
	Qualifier
	TypeArgument
	Statement
	Target
	Value
	Init
	Condition
	Post
	Alternative
	Subject
	Case
	Pattern
	Callee
	Argument
	Operand
	Left
	Right
	Element
	Key
)

// Flags are a node's modifiers, and the properties that its frontend computed.
type Flags uint32

const (
	// Public marks a declaration with `pub`, or with an exported Go name.
	Public Flags = 1 << iota
	// Async marks a Func, Lambda or TypeFunc.
	Async
	// Component marks a Func declared with `component`.
	Component
	// Interface marks a TypeDecl, and its TypeRecord.
	Interface
	// Resource marks a TypeDecl.
	Resource
	// Owned marks a Let or Param.
	Owned
	// Const marks a Let.
	Const
	// Optional marks a FieldDecl or library Param with `?`, or a Member reached with `?.`.
	Optional
	// Method marks a FieldDecl declared as a method.
	Method
	// Namespace marks an ImportName that stands for its whole module.
	Namespace
	// Renamed marks an ImportName whose local name is written out.
	Renamed
	// Default marks the ImportName `default as name`.
	Default
	// Mut marks an Assign or ExprStmt that starts with `mut`.
	Mut
	// Deferred marks an ExprStmt that starts with `defer`.
	Deferred
	// Spawned marks an ExprStmt that starts with `go`.
	Spawned
	// CatchAll marks the WildcardPattern `else` or `default`.
	CatchAll
	// Shorthand marks a FieldPattern or Entry written as a bare name.
	Shorthand
	// JSX marks a Match, Arm or For written as a JSX directive.
	JSX
	// Broken marks a node that contains a syntax error, so that a missing part
	// may be present in the text that did not parse.
	Broken
	// Garbled marks the statement, Arm, Annotation or declaration that has a
	// syntax error outside its nested blocks and arms; rules must not report on
	// it. On a Block or the Root it means that a declaration in that scope may
	// not have parsed, so an unresolved name there may be declared.
	Garbled
	// Variadic marks a Param of a library signature that takes the remaining arguments.
	Variadic

	// Yields marks an ExprStmt, Block or Match whose value is used.
	Yields
	// Diverges marks a statement, Block or Match that never completes normally.
	Diverges
	// Panics marks a Call to Go's panic.
	Panics
	// JumpTarget marks a Go statement that a goto can reach.
	JumpTarget
	// FallsOut marks a Match that does nothing when no arm matches, as in Go.
	FallsOut
	// Pure marks Go code that has no call or receive, among ValuePatterns, the
	// operands of `||`, and the conditions of an `else if` chain or a switch.
	Pure
)
