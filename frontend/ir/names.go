package ir

// These names appear in the output of `surelint tree`, so they must not change.

var kindNames = [kindCount]string{
	Bad: "bad", Other: "other", Root: "root", ModuleDecl: "module-decl", ImportGroup: "import-group",
	Import: "import", ImportName: "import-name", Annotation: "annotation", Func: "func", Param: "param",
	TypeParam: "type-param", TypeDecl: "type-decl", VariantDecl: "variant-decl", FieldDecl: "field-decl",
	TypeName: "type-name", TypeRecord: "type-record", TypeUnion: "type-union", TypeLiterals: "type-literals",
	TypeFunc: "type-func", TypeOf: "type-of", TypeExtern: "type-extern", Block: "block", Let: "let",
	Assign: "assign", ExprStmt: "expr-stmt", Return: "return", Break: "break", Continue: "continue",
	For: "for", Loop: "loop", If: "if", Ident: "ident", Member: "member", Index: "index",
	Call: "call", New: "new", Unary: "unary", Binary: "binary", Await: "await", Try: "try",
	Paren: "paren", Lambda: "lambda", Array: "array", Object: "object", Entry: "entry", Spread: "spread",
	Template: "template", String: "string", Number: "number", BigInt: "big-int", Bool: "bool",
	Void: "void", Extern: "extern", Match: "match", Arm: "arm", JSXElement: "jsx-element",
	JSXAttribute: "jsx-attribute", JSXText: "jsx-text", WildcardPattern: "wildcard-pattern",
	BindingPattern: "binding-pattern", VariantPattern: "variant-pattern", ConstantPattern: "constant-pattern",
	ValuePattern: "value-pattern", TypePattern: "type-pattern", RecordPattern: "record-pattern",
	FieldPattern: "field-pattern", ArrayPattern: "array-pattern", RestPattern: "rest-pattern",
	Label: "label", Goto: "goto", Fallthrough: "fallthrough", Select: "select", SelectCase: "select-case",
}

var roleNames = [...]string{
	Decl: "decl", Note: "note", Receiver: "receiver", TypeParameter: "type-parameter", Parameter: "parameter",
	Result: "result", Body: "body", Declared: "declared", Payload: "payload", Qualifier: "qualifier",
	TypeArgument: "type-argument", Statement: "statement", Target: "target", Value: "value",
	Init: "init", Condition: "condition", Post: "post", Alternative: "alternative", Subject: "subject",
	Case: "case", Pattern: "pattern", Callee: "callee", Argument: "argument", Operand: "operand",
	Left: "left", Right: "right", Element: "element", Key: "key",
}

var flagNames = [...]struct {
	flag Flags
	name string
}{
	{Public, "public"}, {Async, "async"}, {Component, "component"}, {Interface, "interface"},
	{Resource, "resource"}, {Owned, "owned"}, {Const, "const"}, {Optional, "optional"}, {Method, "method"},
	{Namespace, "namespace"}, {Renamed, "renamed"}, {Default, "default"}, {Mut, "mut"}, {Deferred, "deferred"},
	{Spawned, "spawned"}, {CatchAll, "catch-all"}, {Shorthand, "shorthand"}, {JSX, "jsx"},
	{Broken, "broken"}, {Garbled, "garbled"}, {Variadic, "variadic"},
	{Yields, "yields"}, {Diverges, "diverges"}, {Panics, "panics"}, {JumpTarget, "jump-target"},
	{FallsOut, "falls-out"}, {Pure, "pure"},
}

func (k Kind) String() string { return kindNames[k] }

// String is empty for [NoRole].
func (r Role) String() string { return roleNames[r] }

// Names lists the flags in the set.
func (f Flags) Names() []string {
	var names []string
	for _, named := range flagNames {
		if f&named.flag != 0 {
			names = append(names, named.name)
		}
	}
	return names
}
