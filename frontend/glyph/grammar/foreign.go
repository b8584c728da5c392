package grammar

// ForeignConstruct names a piece of another language's syntax. Each value shows the form.
type ForeignConstruct string

// The constructs that Glyph's parser recognizes. A fault's span is the foreign word or
// symbol, or the whole construct where the comment says so.
const (
	ForeignStrictEquality    ForeignConstruct = "a === b"
	ForeignWordOperator      ForeignConstruct = "a and b"
	ForeignNot               ForeignConstruct = "not a"
	ForeignPower             ForeignConstruct = "a ** b"
	ForeignMembership        ForeignConstruct = "a in b"
	ForeignNonMembership     ForeignConstruct = "a not in b"
	ForeignInstanceOf        ForeignConstruct = "a instanceof T"
	ForeignIdentity          ForeignConstruct = "a is b"
	ForeignComprehension     ForeignConstruct = "[f(a) for a in b]"
	ForeignSlice             ForeignConstruct = "a[i:j]"
	ForeignNamedArgument     ForeignConstruct = "f(name=a)"
	ForeignNamedRecord       ForeignConstruct = "Name { a: b }"
	ForeignBracedPayload     ForeignConstruct = "Variant { a } =>" // the braces
	ForeignUnit              ForeignConstruct = "()"
	ForeignDelete            ForeignConstruct = "delete m[key]"
	ForeignCaseArm           ForeignConstruct = "case a:"
	ForeignExtends           ForeignConstruct = "<T extends U>"
	ForeignInheritance       ForeignConstruct = "interface T extends U"
	ForeignOptionalParameter ForeignConstruct = "fn f(a?: T)"
	ForeignDefaultParameter  ForeignConstruct = "fn f(a: T = b)"
	ForeignReadonly          ForeignConstruct = "{ readonly a: T }"
	ForeignBareMethod        ForeignConstruct = "{ f(): T }"
	ForeignIndexSignature    ForeignConstruct = "{ [key: K]: V }"
	ForeignTuple             ForeignConstruct = "[T, U]"
	ForeignBracketArguments  ForeignConstruct = "list[T]" // whole
	ForeignPathSeparator     ForeignConstruct = "a::b"
	ForeignNonNull           ForeignConstruct = "value!"
	ForeignMacro             ForeignConstruct = "name!(...)"
	ForeignBorrow            ForeignConstruct = "&value"
	ForeignTypeof            ForeignConstruct = "typeof a"
	ForeignSingleQuotes      ForeignConstruct = "'text'"
	ForeignBackticks         ForeignConstruct = "`text`"
	ForeignFormatString      ForeignConstruct = `f"text"`
	ForeignRadix             ForeignConstruct = "0xFF"
	ForeignShorthand         ForeignConstruct = "{ name }"
	ForeignArrowLambda       ForeignConstruct = "(a) => b"    // whole
	ForeignBarLambda         ForeignConstruct = "|a| b"       // whole
	ForeignWordLambda        ForeignConstruct = "lambda a: b" // whole
	ForeignBlockComment      ForeignConstruct = "/* text */"
	ForeignHashComment       ForeignConstruct = "# text"
	ForeignSemicolon         ForeignConstruct = "statement;"
	ForeignFieldSemicolon    ForeignConstruct = "{ a: T; }"
	ForeignVar               ForeignConstruct = "var a = b"
	ForeignLetMut            ForeignConstruct = "let mut a = b"
	ForeignShortDeclare      ForeignConstruct = "a := b"
	ForeignCompoundAssign    ForeignConstruct = "a += b" // whole; also a++
	ForeignWhile             ForeignConstruct = "while a {}"
	ForeignForOf             ForeignConstruct = "for (const a of b) {}" // from after `for` to the body
	ForeignCountingFor       ForeignConstruct = "for (a; b; c) {}"
	ForeignForRange          ForeignConstruct = "for a := range b {}"
	ForeignRange             ForeignConstruct = "a..b"
	ForeignSwitch            ForeignConstruct = "switch a {}"
	ForeignTry               ForeignConstruct = "try {}"
	ForeignThrow             ForeignConstruct = "throw a"
	ForeignAlternatives      ForeignConstruct = "A | B =>"
	ForeignDefaultArm        ForeignConstruct = "default =>"
	ForeignNullArm           ForeignConstruct = "null =>"
	ForeignFunctionKeyword   ForeignConstruct = "function f() {}"
	ForeignColonBody         ForeignConstruct = "def f():"
	ForeignColonResult       ForeignConstruct = "fn f(): T"
	ForeignExport            ForeignConstruct = "export fn"
	ForeignExportDefault     ForeignConstruct = "export default fn"
	ForeignTopLevelLet       ForeignConstruct = "let a = b"
	ForeignStruct            ForeignConstruct = "struct T {}" // up to the brace
	ForeignEnum              ForeignConstruct = "enum T {}"   // whole
	ForeignClass             ForeignConstruct = "class T {}"
	ForeignImportFrom        ForeignConstruct = `import { a } from "m"` // whole
	ForeignFromImport        ForeignConstruct = "from m import a"       // whole
	ForeignUse               ForeignConstruct = "use m::a"              // whole
	ForeignArraySuffix       ForeignConstruct = "T[]"                   // whole
	ForeignSlicePrefix       ForeignConstruct = "[]T"                   // whole
	ForeignOptionalSuffix    ForeignConstruct = "T?"                    // whole
	ForeignNullUnion         ForeignConstruct = "T | null"              // whole
	ForeignArrowType         ForeignConstruct = "(a: T) => U"           // whole
)
