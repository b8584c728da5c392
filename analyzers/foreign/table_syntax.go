package foreign

import (
	"github.com/surelint/surelint/frontend/glyph/grammar"
	"github.com/surelint/surelint/frontend/ir"
)

// listSyntaxTranslations returns the entries for the constructs that the parser
// records.
func listSyntaxTranslations() []translation {
	return []translation{
		newSyntaxEntry(grammar.ForeignStrictEquality, comparesPrimitive, typeScript, namePlaceholder, "", rewriteAsNodeName),
		newSyntaxEntry(grammar.ForeignStrictEquality, nil, typeScript, namePlaceholder, "`[1] === [1]` is false, and Glyph's `[1] == [1]` is true", rewriteAsNodeName),
		newSyntaxEntry(grammar.ForeignWordOperator, hasBoolOperands, python, namePlaceholder, "", rewriteAsNodeName),
		newSyntaxEntry(grammar.ForeignWordOperator, nil, python, namePlaceholder, "`[] or xs` is `xs`, and `[] || xs` is `[]`", rewriteAsNodeName),
		newSyntaxEntry(grammar.ForeignNot, hasBoolOperands, python, "!a", "", rewriteAsNegation),
		newSyntaxEntry(grammar.ForeignNot, nil, python, "!a", "`not []` is true, and `![]` is false", rewriteAsNegation),
		newSyntaxEntry(grammar.ForeignPower, nil, typeScript+or+python, "math.pow(a, b)", "`2n ** 64n` is a bigint there, and `-2 ** 2` is -4", rewriteBinaryAs("@math.pow($0, $1)")),
		newSyntaxEntry(grammar.ForeignMembership, isChainedSubstringTest, python, "string.contains(b, a)", chainDiffers, rewriteBinaryAs("@string.contains($1, $0)")),
		newSyntaxEntry(grammar.ForeignMembership, isPureSubstringTest, python, "string.contains(b, a)", "", rewriteBinaryAs("@string.contains($1, $0)")),
		newSyntaxEntry(grammar.ForeignMembership, hasStringOnRight, python, "string.contains(b, a)", "in `f() in g()` the two calls would run in the other order", rewriteBinaryAs("@string.contains($1, $0)")),
		newSyntaxEntry(grammar.ForeignMembership, hasMapOnRight, python+or+typeScript, "record.has(b, a)", "`\"toString\" in {}` is true in TypeScript", rewriteBinaryAs("@record.has($1, $0)")),
		newSyntaxEntry(grammar.ForeignNonMembership, isChainedSubstringTest, python, "!string.contains(b, a)", chainDiffers, rewriteBinaryAs("!@string.contains($1, $0)")),
		newSyntaxEntry(grammar.ForeignNonMembership, isPureSubstringTest, python, "!string.contains(b, a)", "", rewriteBinaryAs("!@string.contains($1, $0)")),
		newSyntaxEntry(grammar.ForeignNonMembership, hasMapOnRight, python, "!record.has(b, a)", "the keys 1 and \"1\" are distinct there, and equal in a `Record`", rewriteBinaryAs("!@record.has($1, $0)")),
		newSyntaxEntry(grammar.ForeignNonMembership, nil, python, "!array.contains(b, a)", "`[1] not in [[1]]` is false there, and `array.contains` compares arrays by identity", rewriteBinaryAs("!@array.contains($1, $0)")),
		newSyntaxEntry(grammar.ForeignInstanceOf, nil, typeScript, "match a { is T => ..., else => ..., }", "a subclass's instance passes there, and Glyph tests the value's shape", nil),
		newSyntaxEntry(grammar.ForeignIdentity, nil, python, "a == b", "`[] is []` is false, and Glyph's `[] == []` is true", nil),
		newSyntaxEntry(grammar.ForeignComprehension, nil, python, "array.map(b, fn(a) { f(a) })", "over a dict it takes the keys, and `array.map` takes only an array", nil),
		newSyntaxEntry(grammar.ForeignSlice, nil, python+or+golang, "a.slice(i, j)", "a Go slice shares its elements with `a`, and `slice` copies them", nil),
		newSyntaxEntry(grammar.ForeignNamedArgument, nil, python, "f(a)", "`f(b=1, a=2)` passes arguments by name, and Glyph passes them by position", nil),
		newSyntaxEntry(grammar.ForeignNamedRecord, nil, rust+or+golang, "{ a: b }, or Variant({ a: b })", "the name determines the value's type there, and in Glyph the expected type does", nil),
		newSyntaxEntry(grammar.ForeignBracedPayload, nil, rust, "Variant({ a }) =>", "", rewriteAsPayload),
		newSyntaxEntry(grammar.ForeignUnit, nil, rust, "void", "", rewriteAs("void")),
		newSyntaxEntry(grammar.ForeignDelete, nil, typeScript+or+python, "mut m = record.remove(m, key)", "an alias of the map sees the change there, and `record.remove` makes a copy", nil),
		newSyntaxEntry(grammar.ForeignCaseArm, nil, typeScript+", "+python+or+golang, "a => ...,", "a `case` without `break` falls through to the next, and an arm never does", nil),
		newSyntaxEntry(grammar.ForeignExtends, nil, typeScript, "<T: U>", "", rewriteAs(":")),
		newSyntaxEntry(grammar.ForeignInheritance, nil, typeScript, "interface T { ... } with U's members listed", "a member added to `U` is inherited by `T` there, and not in Glyph", nil),
		newSyntaxEntry(grammar.ForeignOptionalParameter, nil, typeScript, "fn f(a: Option<T>)", "`f()` is valid there, and Glyph needs `f(None)`", nil),
		newSyntaxEntry(grammar.ForeignDefaultParameter, nil, typeScript+or+python, "fn f(a: T)", "`f()` is valid there, and Glyph needs `f(b)`", nil),
		newSyntaxEntry(grammar.ForeignReadonly, nil, typeScript, "{ a: T }", "`mut t.a = b` is rejected there and allowed in Glyph", rewriteAs("")),
		newSyntaxEntry(grammar.ForeignBareMethod, nil, typeScript+or+golang, "interface T { fn f() -> U }", "a method finds its object through `this`, and a Glyph function does not", nil),
		newSyntaxEntry(grammar.ForeignIndexSignature, nil, typeScript, "Record<K, V>", "`m.key` is a `V` there, and Glyph's `record.get` gives an `Option<V>`", nil),
		newSyntaxEntry(grammar.ForeignTuple, nil, typeScript+", "+python+or+rust, "{ first: T, second: U }", "`pair[0]` reads a tuple, and a record's fields have names", nil),
		newSyntaxEntry(grammar.ForeignBracketArguments, isInstantiation(1, "list", "List", "Array"), python, "Array<T>", "", rewriteTypeAs("Array<$0>")),
		newSyntaxEntry(grammar.ForeignBracketArguments, isInstantiation(2, "dict", "Dict", "map"), python+or+golang, "Record<K, V>", "the keys 1 and \"1\" are distinct there, and equal in a `Record`", rewriteTypeAs("Record<$0, $1>")),
		newSyntaxEntry(grammar.ForeignBracketArguments, isInstantiation(1, "Optional"), python, "Option<T>", "a present value is `x` there, and `Some(x)` in Glyph", rewriteTypeAs("Option<$0>")),
		newSyntaxEntry(grammar.ForeignBracketArguments, nil, python+or+golang, "Name<T>", "TypeScript's `T[K]` is the type of a member, and Glyph has no such type", nil),
		newSyntaxEntry(grammar.ForeignMembership, nil, python+or+typeScript, "array.contains(b, a)", "`0 in [5]` is true in TypeScript, which tests for a key", rewriteBinaryAs("@array.contains($1, $0)")),
		newSyntaxEntry(grammar.ForeignRange, nil, rust, "array.range_from(a, b)", "`0..=2` includes 2, and `array.range_from` stops before its end", rewriteBinaryAs("@array.range_from($0, $1)")),
		newSyntaxEntry(grammar.ForeignPathSeparator, nil, rust, "a.b", "`Color::Red` names a variant through its type, and Glyph writes `Red` alone", rewriteAs(".")),
		newSyntaxEntry(grammar.ForeignNonNull, nil, typeScript, "match value { Some(v) => ..., None => ..., }", "`value!` skips the null check, and Glyph needs an arm for it", nil),
		newSyntaxEntry(grammar.ForeignMacro, nil, rust, "name(...)", "`println!(\"{}\", n)` fills in `{}`, and Glyph writes `print(\"${n}\")`", nil),
		newSyntaxEntry(grammar.ForeignBorrow, nil, rust+or+golang, "value", "assigning through `&mut n` changes the caller's number, and Glyph passes a copy", rewriteAs("")),
		newSyntaxEntry(grammar.ForeignTypeof, nil, typeScript, "match a { is string => ..., else => ..., }", "`typeof null` is \"object\", and `is` tests the whole shape", nil),
		newSyntaxEntry(grammar.ForeignSingleQuotes, isInterpolated, typeScript+or+python, `"text"`, "inside `${}` a `\"` would end the outer string, so the text needs a `let` of its own", nil),
		newSyntaxEntry(grammar.ForeignSingleQuotes, isTripleQuoted, python, `"""text"""`, "`\\n` is a line break in Python's triple quotes, and two characters in Glyph's", nil),
		newSyntaxEntry(grammar.ForeignSingleQuotes, isOrdinaryString, typeScript+or+python, `"text"`, "", rewriteAsDoubleQuoted),
		newSyntaxEntry(grammar.ForeignSingleQuotes, nil, typeScript+or+python, `"text"`, "`'a' + 1` is 98 in Go, and Glyph has no escape such as `\\x41`", rewriteAsDoubleQuoted),
		newSyntaxEntry(grammar.ForeignBackticks, isMultilineTemplate, typeScript, `"text ${a}"`, "in a CRLF file a line break is \"\\n\" between backticks, and \"\\r\\n\" in Glyph", replaceQuotes(`"`)),
		newSyntaxEntry(grammar.ForeignBackticks, isOrdinaryTemplate, typeScript, `"text ${a}"`, "", replaceQuotes(`"`)),
		newSyntaxEntry(grammar.ForeignBackticks, nil, typeScript+or+golang, `"""text"""`, "`\\n` is a line break between TypeScript's backticks, and two characters in Go's and in `\"\"\"`", replaceQuotes(`"""`)),
		newSyntaxEntry(grammar.ForeignFormatString, nil, python, `"text ${a}"`, "`{1.0}` is \"1.0\" there and \"1\" in Glyph, which has no formats such as `{n:>5}`", rewriteAsTemplate),
		newSyntaxEntry(grammar.ForeignRadix, exceedsSafeInteger, "another language's literal", namePlaceholder, "`0x20000000000001` is odd in Go, Rust and Python, and is rounded to an even number in Glyph", rewriteAsNodeName),
		newSyntaxEntry(grammar.ForeignRadix, nil, typeScript, namePlaceholder, "", rewriteAsNodeName),
		newSyntaxEntry(grammar.ForeignShorthand, nil, typeScript+or+rust, "{ name: name }", "", expandShorthand),
		newSyntaxEntry(grammar.ForeignArrowLambda, preservesResult, typeScript, "fn(a) { b }", "", rewriteAsLambda),
		newSyntaxEntry(grammar.ForeignArrowLambda, nil, typeScript, "fn(a) { b }", "`() => { f() }` returns nothing, and `fn() { f() }` returns the value of `f()`", rewriteAsLambda),
		newSyntaxEntry(grammar.ForeignBarLambda, nil, rust, "fn(a) { b }", "", rewriteAsLambda),
		newSyntaxEntry(grammar.ForeignWordLambda, hasBracedBody, python, "fn(a) { b }", "`lambda: {}` gives an empty dict, and `fn() {}` returns nothing", nil),
		newSyntaxEntry(grammar.ForeignWordLambda, nil, python, "fn(a) { b }", "", rewriteAsLambda),
		newSyntaxEntry(grammar.ForeignBlockComment, isAtLineEnd, typeScript, "// text", "", rewriteAsLineComments),
		newSyntaxEntry(grammar.ForeignBlockComment, nil, typeScript, "// text", "in `f(/* n */ 1)`, `//` would comment out the rest of the line", nil),
		newSyntaxEntry(grammar.ForeignHashComment, isTextComment, python, "// text", "", rewriteAsSlashComment),
		newSyntaxEntry(grammar.ForeignHashComment, nil, rust+or+python, "// text", "`#[derive(Debug)]` and `#!/bin/sh` are directives, and a comment has no effect", rewriteAsSlashComment),
		newSyntaxEntry(grammar.ForeignSemicolon, separatesStatements, typeScript+or+rust, "statement", "without the `;`, a next line that opens with `(`, `[` or `-`, or follows `return`, continues this one", nil),
		newSyntaxEntry(grammar.ForeignSemicolon, hasPrefixDecrement, typeScript, "mut a = a - 1", decrementDiffers, nil),
		newSyntaxEntry(grammar.ForeignSemicolon, discardsValue, typeScript+or+rust, "statement", "`{ f(); }` returns nothing, and `{ f() }` returns the value of `f()`", replaceWithNewline),
		newSyntaxEntry(grammar.ForeignSemicolon, nil, typeScript+or+rust, "statement", "", replaceWithNewline),
		newSyntaxEntry(grammar.ForeignFieldSemicolon, nil, typeScript, "{ a: T, }", "", rewriteAs(",")),
		newSyntaxEntry(grammar.ForeignVar, nil, typeScript+or+golang, "let a = b", "a `var` in a block can be read after the block ends, and a `let` cannot", rewriteAs("let")),
		newSyntaxEntry(grammar.ForeignLetMut, readsOuterName, rust, "let a = b", "`let mut n = n + 1` reads the earlier `n`, and JavaScript's `let` would read the new one", removeKeyword),
		newSyntaxEntry(grammar.ForeignLetMut, mayCopyRecord, rust, "let a = b", recordCopyDiffers, removeKeyword),
		newSyntaxEntry(grammar.ForeignLetMut, hasDivision, rust, "let a = b", divisionDiffers, removeKeyword),
		newSyntaxEntry(grammar.ForeignLetMut, nil, rust, "let a = b", "", removeKeyword),
		newSyntaxEntry(grammar.ForeignShortDeclare, readsOuterName, golang, "let a = b", "`n := n + 1` reads the outer `n`, and JavaScript's `let` would read the new one", rewriteAsLet),
		newSyntaxEntry(grammar.ForeignShortDeclare, mayCopyRecord, golang, "let a = b", recordCopyDiffers, rewriteAsLet),
		newSyntaxEntry(grammar.ForeignShortDeclare, hasDivision, golang, "let a = b", divisionDiffers, rewriteAsLet),
		newSyntaxEntry(grammar.ForeignShortDeclare, nil, golang, "let a = b", "", rewriteAsLet),
		newSyntaxEntry(grammar.ForeignCompoundAssign, hasOperator("/="), golang+or+rust, "mut a = a / b", "on integers `7 /= 2` gives 3 there, and `7 / 2` is 3.5 in Glyph", rewriteAsAssignment),
		newSyntaxEntry(grammar.ForeignCompoundAssign, hasOperator("%="), typeScript+or+python, "mut a = a % b", "`-7 % 2` is 1 in Python, and -1 in Glyph", rewriteAsAssignment),
		newSyntaxEntry(grammar.ForeignCompoundAssign, hasOperator("&=", "|=", "^="), "another language's operator", "mut a = a | b",
			"`0 | 4294967296` is 4294967296 in Go, Rust and Python, and 0 in Glyph, whose bitwise operators use 32 bits", rewriteAsAssignment),
		newSyntaxEntry(grammar.ForeignCompoundAssign, mayUpdateAbsentElement, typeScript+or+golang, "mut a = a + b",
			"Go's `m[k] += 1` counts a missing key as 0 and TypeScript's `xs[0] ??= 1` fills an empty array; Glyph's read of the element does neither", rewriteAsAssignment),
		newSyntaxEntry(grammar.ForeignCompoundAssign, valueMayAssignTarget, typeScript+or+rust, "mut a = a + b", "if `f` assigns to `a`, `a += f()` adds to the new value in Rust, and `a + f()` to the old one", rewriteAsAssignment),
		newSyntaxEntry(grammar.ForeignCompoundAssign, isUnambiguousUpdate, typeScript, "mut a = a + b", "", rewriteAsAssignment),
		newSyntaxEntry(grammar.ForeignCompoundAssign, nil, typeScript+or+python, "mut a = a + b", "`xs[next()] += 1` calls `next` once, `s++` makes a number of a string, `s *= 2` repeats a Python string, and `xs += ys` extends a Python list in place", rewriteAsAssignment),
		newSyntaxEntry(grammar.ForeignWhile, nil, typeScript, "loop { match a { true => { ... }, false => break, } }", "`while n` runs for any `n` but 0, and a match compares with `true`", rewriteAsLoop),
		newSyntaxEntry(grammar.ForeignForOf, iteratesArray, typeScript, "for a in b {}", "", rewriteAsForIn),
		newSyntaxEntry(grammar.ForeignForOf, nil, typeScript, "for a in b {}", "`for (const k in [5])` gives the key \"0\", and Glyph's `for` gives the value 5", rewriteAsForIn),
		newSyntaxEntry(grammar.ForeignCountingFor, nil, typeScript+or+golang, "for i in array.range(n) {}", "a body that changes `i` or `n` changes the iteration count there, and not in Glyph", nil),
		newSyntaxEntry(grammar.ForeignForRange, nil, golang, "for i, a in b {}", "`for a := range b` gives indexes, and Glyph's `for a in b` gives values", nil),
		newSyntaxEntry(grammar.ForeignSwitch, nil, typeScript+or+golang, "match a { 1 => ..., else => ..., }", "a `case` without `break` falls through to the next, and an arm never does", nil),
		newSyntaxEntry(grammar.ForeignTry, nil, typeScript+or+python, "match f() { Ok(v) => ..., Err(e) => ..., }", "`catch` handles an exception from any depth, and a match only the `Err` that is returned", nil),
		newSyntaxEntry(grammar.ForeignThrow, nil, typeScript+or+python, "return Err(a)", "an exception propagates automatically, and each caller must propagate an `Err` with `?`", nil),
		newSyntaxEntry(grammar.ForeignAlternatives, nil, rust+or+python, "A => ..., B => ...,", "`A(x) | B(x)` shares one body, and Glyph needs it written for each", nil),
		newSyntaxEntry(grammar.ForeignDefaultArm, isLastArm, typeScript+or+golang, "else =>", "", rewriteAs("else")),
		newSyntaxEntry(grammar.ForeignDefaultArm, nil, typeScript+or+golang, "else =>", "a `default` is tried last wherever it is written, and `else` is tried in source order", rewriteAs("else")),
		newSyntaxEntry(grammar.ForeignNullArm, nil, typeScript, "None =>", "a `Nullable<T>` holds `null`, and must go through `nullable.to_option` before it can be matched", rewriteAs("None")),
		newSyntaxEntry(grammar.ForeignFunctionKeyword, returnsImplicitly, "another language's keyword", "fn", "`function() { f() }` returns nothing, and `fn() { f() }` returns the value of `f()`", rewriteAs("fn")),
		newSyntaxEntry(grammar.ForeignFunctionKeyword, nil, "another language's keyword", "fn", "", rewriteAs("fn")),
		newSyntaxEntry(grammar.ForeignColonBody, nil, python, "fn f() { ... }", "a line's indentation ends a block there, and only `}` does in Glyph", nil),
		newSyntaxEntry(grammar.ForeignColonResult, nil, typeScript, "fn f() -> T", "", rewriteAsArrow),
		newSyntaxEntry(grammar.ForeignExport, nil, typeScript, "pub fn", "", rewriteAs("pub")),
		newSyntaxEntry(grammar.ForeignExportDefault, nil, typeScript, "pub fn", "`import f from \"m\"` finds a default export, and a `pub` one only by its name", rewriteAs("pub")),
		newSyntaxEntry(grammar.ForeignTopLevelLet, nil, typeScript+" at the top level", "const", "`mut n = 1` changes a `let`, and is rejected on a `const`", rewriteAs("const")),
		newSyntaxEntry(grammar.ForeignStruct, hasFields, "another language's declaration", "type T = {}", "", rewriteAsRecordType),
		newSyntaxEntry(grammar.ForeignStruct, nil, "another language's declaration", "type T = { a: U }", "a Go struct's fields start at zero, and a Glyph record's must all be given", nil),
		newSyntaxEntry(grammar.ForeignEnum, nil, typeScript+or+rust, "type T = | A | B", "TypeScript's `T.A` is the number 0, and Glyph's `A` is a tagged value", rewriteAsUnion),
		newSyntaxEntry(grammar.ForeignClass, nil, "another language's keyword", "fn method(t: T) beside type T = { ... }", "a method finds its object through `this` or `self`, and a function must be given it", nil),
		newSyntaxEntry(grammar.ForeignImportFrom, isStdImport, typeScript, "import m { a }", "", rewriteAsImport),
		newSyntaxEntry(grammar.ForeignImportFrom, nil, typeScript+or+golang, "import m { a }", "\"./m\" is found from this file, and Glyph's `m` from the project's root", rewriteAsImport),
		newSyntaxEntry(grammar.ForeignFromImport, nil, python, "import m { a }", "`from json import loads` names Python's library, and Glyph's is under `std/` with other names", rewriteAsImport),
		newSyntaxEntry(grammar.ForeignUse, nil, rust, "import m { a }", "`use std::fs` names Rust's library, whose functions are not Glyph's", rewriteAsImport),
		newSyntaxEntry(grammar.ForeignArraySuffix, nil, typeScript, "Array<T>", "", rewriteAsArrayType),
		newSyntaxEntry(grammar.ForeignSlicePrefix, nil, golang, "Array<T>", "", rewriteAsArrayType),
		newSyntaxEntry(grammar.ForeignOptionalSuffix, nil, "another language's shorthand", "Option<T>", "a present value is `x` there, and `Some(x)` in Glyph", rewriteAsOptionType),
		newSyntaxEntry(grammar.ForeignNullUnion, nil, typeScript, "Option<T>", "JSON's `null` does not decode as `None`; at a boundary the type is `Nullable<T>`", rewriteAsOptionType),
		newSyntaxEntry(grammar.ForeignArrowType, nil, typeScript, "fn(a: T) -> U", "", rewriteAsFunctionType),
	}
}

func newSyntaxEntry(construct grammar.ForeignConstruct, when func(*site) bool, from, glyph, differs string, rewrite func(*site) []ir.Edit) translation {
	return translation{category: syntax, words: string(construct), when: when, from: from, glyph: glyph, differs: differs, rewrite: rewrite, code: getSyntaxErrorCode(construct)}
}

// getSyntaxErrorCode returns the general syntax error code for construct. Those
// codes are reported under any selection, because text that does not parse is
// not checked.
func getSyntaxErrorCode(construct grammar.ForeignConstruct) string {
	switch construct {
	case grammar.ForeignSingleQuotes, grammar.ForeignBackticks, grammar.ForeignBlockComment, grammar.ForeignHashComment,
		grammar.ForeignSemicolon, grammar.ForeignFieldSemicolon, grammar.ForeignRadix:
		return badToken
	case grammar.ForeignShorthand, grammar.ForeignColonResult, grammar.ForeignColonBody, grammar.ForeignLetMut, grammar.ForeignForOf, grammar.ForeignCountingFor,
		grammar.ForeignForRange, grammar.ForeignAlternatives, grammar.ForeignImportFrom, grammar.ForeignArraySuffix, grammar.ForeignSlicePrefix,
		grammar.ForeignOptionalSuffix, grammar.ForeignArrowType, grammar.ForeignComprehension, grammar.ForeignSlice, grammar.ForeignNamedArgument, grammar.ForeignCaseArm,
		grammar.ForeignExtends, grammar.ForeignInheritance, grammar.ForeignOptionalParameter, grammar.ForeignDefaultParameter, grammar.ForeignReadonly,
		grammar.ForeignNamedRecord, grammar.ForeignBracedPayload, grammar.ForeignBareMethod, grammar.ForeignIndexSignature, grammar.ForeignTuple, grammar.ForeignBracketArguments:
		return missingToken
	default:
		return unexpectedToken
	}
}
