package ir

// Dialect supplies the language-specific terms and edits, so that a rule is
// written once for both languages. It is stateless.
type Dialect interface {
	Words() *Words
	// Pattern formats the pattern for a variant of set as it must be written at
	// the node. With a nil unit and node, it is formatted for the declaring
	// module.
	Pattern(unit *Unit, at *Node, set Type, variant Variant) string
	// PatternImport returns the import that the file needs for the result of
	// Pattern to resolve at the node. name is empty if it needs none.
	PatternImport(unit *Unit, at *Node, set Type, variant Variant) (name string, provider Provider)
	// Construct formats an expression that constructs the variant in the
	// declaring module.
	Construct(set Type, variant Variant) string
	// AddImport returns edits that bind name from provider in file.
	AddImport(file *File, name string, provider Provider) []Edit
	// RemoveImports returns an edit for each ImportName, which are the file's
	// and in source order. The edits are disjoint or equal, and together they
	// leave no empty declaration or extra blank line. Comments are kept.
	RemoveImports(file *File, names []*Node) []Edit
	// KeepImport reports which directive, if any, needs the import of an
	// ImportName, and returns the edit that makes it a blank import. need is
	// empty if there is none.
	KeepImport(file *File, name *Node) (need string, edit Edit)
	// HandleFailure returns the rewrites of an ExprStmt that ignores the error of
	// call, most likely first.
	HandleFailure(file *File, statement, call *Node) []Rewrite
	// PropagateFailure returns the lines of a statement that returns the failure
	// of the expression value, of type t, from the function around at. It is nil
	// if that function cannot return it.
	PropagateFailure(at *Node, value string, t Type) []string
	// IgnoreBinding returns edits after which the language no longer counts
	// a BindingPattern as unused.
	IgnoreBinding(file *File, binding *Node) []Edit
}

// Rewrite is a set of edits with a description.
type Rewrite struct {
	// Message says what it does, in the imperative.
	Message string
	Edits   []Edit
}

// Words are a language's terms for the constructs that both languages have.
type Words struct {
	Match    string // "match", "switch"
	Arm      string // "arm", "case"
	CatchAll string // "else", "default"
	Variant  string // "variant", "member"
	Unit     string // "module", "package"
	Failure  string // "`Result`", "error"
}
