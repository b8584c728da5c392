package foreign

import (
	"github.com/surelint/surelint/analyzers/rule/irutil"
	"github.com/surelint/surelint/frontend/ir"
)

// Behavior differences that several entries share.
const (
	lengthDiffers = `"é" has length 2 in Go and Rust, and "😀" has length 1 in Python; Glyph counts UTF-16 units, 1 and 2`
	absentDiffers = "a missing value gives -1 or an exception there, and `None` in Glyph"
	spaceDiffers  = `a final "\u{85}" is removed there and kept by Glyph, and "\u{FEFF}" the other way round`
	printsDiffer  = "given a record or several values it prints them all, and Glyph's takes one string"
)

// listNameTranslations returns the entries for unresolved types, values and
// functions.
func listNameTranslations() []translation {
	none, one, two := hasOperands(), hasOperands(anyKind), hasOperands(anyKind, anyKind)
	return []translation{
		{category: typeName, words: "boolean Boolean", when: none, from: typeScript, glyph: "bool", rewrite: rewriteAs("bool")},
		{category: typeName, words: "str String", when: none, from: python + or + rust, glyph: "string", rewrite: rewriteAs("string")},
		{category: typeName, words: "float f64 float64", when: none, from: python + ", " + rust + or + golang, glyph: "number", rewrite: rewriteAs("number")},
		{category: typeName, words: "f32 float32", when: none, from: rust + or + golang, glyph: "number", rewrite: rewriteAs("number"),
			differs: "16777217 is rounded in 32 bits, and kept in a `number`"},
		{category: typeName, words: "i8 i16 i32 i64 isize u8 u16 u32 u64 usize int8 int16 int32 int64 uint uint8 uint16 uint32 uint64", when: none,
			from: rust + or + golang, glyph: "int", rewrite: rewriteAs("int"), differs: "`7 / 2` is 3 there and 3.5 in Glyph, whose `int` also has another range"},
		{category: typeName, words: "any Any", when: none, from: typeScript + or + python, glyph: "unknown", rewrite: rewriteAs("unknown"),
			differs: "`value.name` passes on `any`, and an `unknown` must be checked first"},
		{category: typeName, words: "undefined", when: none, from: typeScript, glyph: "void", rewrite: rewriteAs("void"),
			differs: "a field that may be `undefined` is an `Option<T>`, not a `void`"},
		{category: typeName, words: "None", when: isResult, from: python, glyph: "void", rewrite: rewriteAs("void")},
		{category: typeName, words: "Number", when: none, from: typeScript, glyph: "number", rewrite: rewriteAs("number")},
		{category: typeName, words: "object", when: none, from: typeScript + or + python, glyph: "Record<string, unknown>", rewrite: rewriteAs("Record<string, unknown>"),
			differs: "`[1]` is an `object`, and not a `Record`"},
		{category: typeName, words: "Vec List list", when: one, from: rust + or + python, glyph: "Array<T>", rewrite: rewriteAs("Array<$0>")},
		{category: typeName, words: "ReadonlyArray", when: one, from: typeScript, glyph: "Array<T>", rewrite: rewriteAs("Array<$0>"),
			differs: "`mut xs.push(x)` is rejected there and allowed on an `Array`"},
		{category: typeName, words: "Map HashMap Dict dict", when: two, from: typeScript + ", " + rust + or + python, glyph: "Record<K, V>",
			rewrite: rewriteAs("Record<$0, $1>"), differs: "the keys 1 and \"1\" are distinct there, and equal in a `Record`"},
		{category: typeName, words: "Optional", when: one, from: python, glyph: "Option<T>", rewrite: rewriteAs("Option<$0>"),
			differs: "a present value is `x` there, and `Some(x)` in Glyph"},
		{category: typeName, words: "Promise", when: isAsyncResult, from: typeScript, glyph: "async fn f() -> T", rewrite: rewriteAs("$0")},

		{category: valueName, words: "True", from: python, glyph: "true", rewrite: rewriteAs("true")},
		{category: valueName, words: "False", from: python, glyph: "false", rewrite: rewriteAs("false")},
		{category: valueName, words: "null undefined nil", when: isComparedWithNullable, from: typeScript + or + golang, glyph: "nullable.is_null(n)",
			differs: "Go's `nil` is also an empty slice or map, and in Glyph those are not null"},
		{category: valueName, words: "null undefined nil", when: hasExpectedKind(ir.NullableType), from: typeScript + or + golang, glyph: "nullable.from_option(None)",
			rewrite: rewriteAs("@nullable.from_option(None)"), differs: "`JSON.stringify` leaves out a field that is `undefined`, and writes this one as `null`"},
		{category: valueName, words: "null undefined nil", when: hasExpectedKind(ir.VoidType), from: typeScript + or + golang, glyph: "void", rewrite: rewriteAs("void"),
			differs: "`JSON.stringify` writes a field that is `null`, and leaves out one that is `void`"},
		{category: valueName, words: "null undefined nil", from: typeScript + or + golang, glyph: "None", rewrite: rewriteAs("None"),
			differs: "`JSON.stringify` and npm code treat `null` as absent, and `None` as an object"},
		{category: valueName, words: "Map", when: isConstructed, from: typeScript, glyph: "let m: Record<K, V> = {}", differs: "the keys 1 and \"1\" are distinct there, and equal in a `Record`"},
		{category: valueName, words: "Set", when: isConstructed, from: typeScript, glyph: "set.create(xs)", differs: "`s.size` is a field there, and a method in Glyph"},
		{category: valueName, words: "Date", when: isConstructed, from: typeScript, glyph: "time.now()", differs: "a `Date` has methods, and Glyph's time is a number of milliseconds"},
		{category: valueName, words: "Error", when: isConstructed, from: typeScript, glyph: "Err(message)", differs: "an `Error` is thrown, and an `Err` is returned"},
		{category: valueName, words: "pass", when: isStatement, from: python, glyph: "void", rewrite: rewriteAs("void")},

		{category: function, words: "len", when: hasOperands(arrayKind), from: python + or + golang, glyph: "array.len(xs)", rewrite: rewriteAs("@array.len($0)")},
		{category: function, words: "len", when: hasOperands(mapKind), from: python + or + golang, glyph: "record.keys(m).length", rewrite: rewriteAs("@record.keys($0).length")},
		{category: function, words: "len", when: hasOperands(stringKind), from: python + or + golang, glyph: "string.len(s)", rewrite: rewriteAs("@string.len($0)"), differs: lengthDiffers},
		{category: function, words: "len", when: one, from: python + or + golang, glyph: "array.len(xs)", rewrite: rewriteAs("@array.len($0)"),
			differs: "the value may be a string, and " + lengthDiffers},
		{category: function, words: "String", when: hasPrimitiveOperand, from: typeScript, glyph: "string.from(x)", rewrite: rewriteAs("@string.from($0)")},
		{category: function, words: "String str string", when: one, from: typeScript + ", " + python + or + golang, glyph: "string.from(x)", rewrite: rewriteAs("@string.from($0)"),
			differs: "`str(1.0)` is \"1.0\" and Glyph's is \"1\", and Glyph's rejects a record"},
		{category: function, words: "parseInt", when: one, from: typeScript, glyph: "number.parse(s)", rewrite: rewriteAs("number.parse($0)"),
			differs: "\"12px\" gives 12 there and an `Err` in Glyph, and \"1.5\" gives 1 and `Ok(1.5)`"},
		{category: function, words: "parseInt", when: two, from: typeScript, glyph: "number.parse(s)", rewrite: rewriteAs("number.parse($0)"),
			differs: "\"ff\" in base 16 gives 255 there, and an `Err` in Glyph"},
		{category: function, words: "parseFloat Number number float", when: one, from: typeScript + or + python, glyph: "number.parse(s)", rewrite: rewriteAs("number.parse($0)"),
			differs: "\"x\" gives NaN or an exception there, and an `Err` in Glyph"},
		{category: function, words: "int", when: hasOperands(numberKind), from: python + or + golang, glyph: "math.trunc(n)", rewrite: rewriteAs("@math.trunc($0)"),
			differs: "NaN is an exception in Python, and stays NaN in Glyph"},
		{category: function, words: "int", when: one, from: python, glyph: "number.parse(s)", rewrite: rewriteAs("number.parse($0)"),
			differs: "\"1.5\" is an exception there, and `Ok(1.5)` in Glyph"},
		{category: function, words: "bool Boolean", when: one, from: typeScript + or + python, glyph: "x != 0, or another comparison",
			differs: "`[]` is false in Python and true in TypeScript"},
		{category: function, words: "sorted", when: hasOperands(arrayKind), from: python, glyph: "array.sort(xs, compare)", differs: "`sorted` has a default order for numbers and strings, and `array.sort` needs a comparator"},
		{category: function, words: "panic", when: one, from: golang, glyph: "return Err(message)", differs: "a panic propagates automatically, and each caller must propagate an `Err` with `?`"},
		{category: function, words: "append", when: hasOperands(arrayKind, anyKind), from: golang, glyph: "array.push(xs, x)", rewrite: rewriteAs("@array.push($0, $1)"),
			differs: "Go's may write into the array that `xs` shares with another slice, and Glyph's always copies"},
		{category: function, words: "isinstance", when: two, from: python, glyph: "match x { is T => ..., else => ..., }",
			differs: "a subclass's instance passes there, and Glyph tests the value's shape"},
		{category: function, words: "enumerate", when: one, from: python, glyph: "for i, x in xs", rewrite: rewriteAs("$0"),
			differs: "outside a `for` it is a sequence of pairs, and `xs` is not"},

		{category: static, words: "console.log", when: hasOperands(stringKind), from: typeScript, glyph: "print(s)", rewrite: rewriteAsPrint},
		{category: static, words: "console.error console.warn", when: hasOperands(stringKind), from: typeScript, glyph: "io.eprintln(s)", rewrite: rewriteAs("@io.eprintln($0)")},
		{category: static, words: "fmt.Println", when: hasOperands(stringKind), from: golang, glyph: "print(s)", rewrite: rewriteAsPrint},
		{category: static, words: "console.log fmt.Println", when: one, from: typeScript + or + golang, glyph: "io.inspect(x)", rewrite: rewriteAs("@io.inspect($0)"),
			differs: "`{ a: 1 }` is printed in another form, and `io.inspect` writes to standard error"},
		{category: static, words: "console.log console.error console.warn fmt.Println fmt.Printf", from: typeScript + or + golang, glyph: `print("${a} ${b}")`, differs: printsDiffer},
		{category: static, words: "fmt.Sprintf", from: golang, glyph: `"${a} ${b}"`, differs: "`%5d` pads a number, and `${}` has no formats"},
		{category: static, words: "Math.abs Math.floor Math.ceil Math.round Math.trunc Math.sqrt Math.sign", when: one, from: typeScript, glyph: "math." + namePlaceholder + "(x)", rewrite: rewriteAsModuleMember("math")},
		{category: static, words: "Math.min Math.max Math.pow Math.imul", when: two, from: typeScript, glyph: "math." + namePlaceholder + "(a, b)", rewrite: rewriteAsModuleMember("math")},
		{category: static, words: "Math.min Math.max", from: typeScript, glyph: "math." + namePlaceholder + "(a, b)", differs: "`Math.max(1, 2, 3)` is 3, and Glyph's takes two numbers"},
		{category: static, words: "Math.random", from: typeScript, glyph: "random.seeded(seed).next()", differs: "each run gives other numbers there, and one seed always gives the same"},
		{category: static, words: "Number.isInteger", when: one, from: typeScript, glyph: "math.trunc(n) == n", differs: "infinity is not an integer there, and is equal to its own `trunc`"},
		{category: static, words: "Object.entries", when: one, from: typeScript, glyph: "for key, value in m", differs: "it is an array of pairs there, and Glyph has no pairs outside a `for`"},
		{category: static, words: "strconv.Itoa", when: one, from: golang, glyph: "number.to_string(n)", rewrite: rewriteAs("number.to_string($0)"),
			differs: `2 to the power 62 gives "4611686018427387904" there, and "4611686018427388000" in Glyph`},
		{category: static, words: "strconv.Atoi Number.parseInt Number.parseFloat", when: one, from: typeScript + or + golang, glyph: "number.parse(s)", rewrite: rewriteAs("number.parse($0)"),
			differs: "\"1.5\" is an error or 1 there, and `Ok(1.5)` in Glyph"},
		{category: static, words: "strings.Split", when: two, from: golang, glyph: "string.split(s, separator)", rewrite: rewriteAs("@string.split($0, $1)"),
			differs: `with an empty separator "😀" is one part there, and two in Glyph`},
		{category: static, words: "strings.Join array.join", when: isStringJoin, from: typeScript + or + golang, glyph: "string.join(parts, separator)", rewrite: rewriteAs("@string.join($0, $1)")},
		{category: static, words: "strings.TrimSpace string.strip", when: one, from: python + or + golang, glyph: "string.trim(s)", rewrite: rewriteAs("@string.trim($0)"), differs: spaceDiffers},
		{category: static, words: "strings.ToLower", when: one, from: golang, glyph: "string.lower(s)", rewrite: rewriteAs("@string.lower($0)"), differs: `a final "Σ" becomes "σ" in Go, and "ς" in Glyph`},
		{category: static, words: "string.replace strings.ReplaceAll", when: hasOperands(stringKind, stringKind, stringKind), from: typeScript + or + golang, glyph: "string.replace_all(s, from, to)",
			rewrite: rewriteAs("@string.replace_all($0, $1, $2)"), differs: `TypeScript's changes only the first "a" of "aa", and Go's takes "$&" as it is written`},
		{category: static, words: "Math.PI Math.E", from: typeScript, glyph: "math." + namePlaceholder, rewrite: rewriteAsModuleMember("math")},
		{category: static, words: "Date.now", when: isCall(none), from: typeScript, glyph: "time.now()", rewrite: rewriteAsModuleMember("time")},
		{category: static, words: "Object.keys Object.values", when: hasOperands(mapKind), from: typeScript, glyph: "record." + namePlaceholder + "(m)", rewrite: rewriteAsModuleMember("record")},
		{category: static, words: "JSON.stringify", when: one, from: typeScript, glyph: "json.stringify(x)", rewrite: rewriteAsModuleMember("json")},
		{category: static, words: "JSON.stringify", from: typeScript, glyph: "json.stringify(x, { indent: 2 })", differs: "a second argument replaces values there, and holds options in Glyph"},
		{category: static, words: "Promise.all", when: one, from: typeScript, glyph: "par.all(xs)", rewrite: rewriteAs("par.all($0)"),
			differs: "`[f(), g()]` gives a pair of two types there, and an array of one in Glyph"},
		{category: static, words: "json.dumps", when: one, from: python, glyph: "json.stringify(x)", rewrite: rewriteAs("@json.stringify($0)"),
			differs: "`[1, 2]` has a space after the comma there, and none in Glyph"},
		{category: static, words: "JSON.parse json.loads", when: one, from: typeScript + or + python, glyph: "json.parse(s)", rewrite: rewriteAs("@json.parse($0)"),
			differs: "\"{\" throws there, and gives an `Err` in Glyph"},
		{category: static, words: "string.toUpperCase string.to_uppercase string.to_upper string.uppercase", when: hasOperands(stringKind), from: typeScript + or + rust, glyph: "string.upper(s)", rewrite: rewriteAs("@string.upper($0)")},
		{category: static, words: "string.toLowerCase string.to_lowercase string.to_lower string.lowercase", when: hasOperands(stringKind), from: typeScript + or + rust, glyph: "string.lower(s)", rewrite: rewriteAs("@string.lower($0)")},
		{category: static, words: "strings.ToUpper", when: one, from: golang, glyph: "string.upper(s)", rewrite: rewriteAs("@string.upper($0)"), differs: `"ß" stays as it is in Go, and becomes "SS" in Glyph`},
		{category: static, words: "string.includes strings.Contains", when: hasOperands(stringKind, stringKind), from: typeScript + or + golang, glyph: "string.contains(s, part)", rewrite: rewriteAs("@string.contains($0, $1)")},
		{category: static, words: "string.startsWith strings.HasPrefix", when: hasOperands(stringKind, stringKind), from: typeScript + or + golang, glyph: "string.starts_with(s, prefix)", rewrite: rewriteAs("@string.starts_with($0, $1)")},
		{category: static, words: "string.endsWith strings.HasSuffix", when: hasOperands(stringKind, stringKind), from: typeScript + or + golang, glyph: "string.ends_with(s, suffix)", rewrite: rewriteAs("@string.ends_with($0, $1)")},
		{category: static, words: "string.indexOf strings.Index", when: two, from: typeScript + or + golang, glyph: "string.index_of(s, part)", rewrite: rewriteAs("@string.index_of($0, $1)"), differs: absentDiffers},
		{category: static, words: "string.length", when: one, from: typeScript, glyph: "string.len(s)", rewrite: rewriteAs("@string.len($0)")},
		{category: static, words: "array.length", when: one, from: typeScript, glyph: "array.len(xs)", rewrite: rewriteAs("@array.len($0)")},
		{category: static, words: "array.some", when: two, from: typeScript, glyph: "array.any(xs, test)", rewrite: rewriteAs("@array.any($0, $1)")},
		{category: static, words: "array.includes", when: two, from: typeScript, glyph: "array.contains(xs, x)", rewrite: rewriteAs("@array.contains($0, $1)")},
		{category: static, words: "array.reduce", when: hasOperands(anyKind, anyKind, anyKind), from: typeScript, glyph: "array.fold(xs, first, step)", rewrite: rewriteAs("@array.fold($0, $2, $1)"),
			differs: "a step with a third parameter gets the index there, and nothing in Glyph"},
	}
}

// rewriteAsModuleMember refers to module's function or constant of the same
// name.
func rewriteAsModuleMember(module string) func(*site) []ir.Edit {
	return func(s *site) []ir.Edit {
		s.span = ir.Span{Start: s.Node.Span.Start, End: s.Node.Parent.NameSpan.End}
		return s.expandTemplate("@" + module + "." + s.Node.Parent.Name)
	}
}

// rewriteAsPrint calls the prelude's `print`, which, unlike the one in std/io,
// appends a newline.
func rewriteAsPrint(s *site) []ir.Edit {
	s.modules.downgradeIfBound(s, "print")
	return s.expandTemplate("print($0)", s.operands...)
}

func isCall(matches func(*site) bool) func(*site) bool {
	return func(s *site) bool { return s.construct.Kind == ir.Call && matches(s) }
}

func isStatement(s *site) bool {
	return s.construct.Parent.Is(ir.ExprStmt) || s.construct.Role == ir.Body
}

func isConstructed(s *site) bool { return s.construct.Role == ir.Callee }

func isResult(s *site) bool { return len(s.operands) == 0 && s.construct.Role == ir.Result }

// hasExpectedKind returns a predicate that matches a value whose expected type
// has this kind.
func hasExpectedKind(kind ir.TypeKind) func(*site) bool {
	return func(s *site) bool { return ir.KindOf(irutil.FindExpectedType(s.construct)) == kind }
}

func isComparedWithNullable(s *site) bool {
	test := s.construct.Parent
	return test.Is(ir.Binary) && test.Name != "??" && test.First.TypeKind() == ir.NullableType
}

func isStringJoin(s *site) bool {
	return hasOperands(arrayKind, stringKind)(s) && ir.KindOf(irutil.TypeArgument(s.operands[0].Type, 0)) == stringKind
}

func isAsyncResult(s *site) bool {
	return len(s.operands) == 1 && s.construct.Role == ir.Result && s.construct.Parent.Has(ir.Async)
}

func hasPrimitiveOperand(s *site) bool { return len(s.operands) == 1 && isPrimitive(s.operands[0]) }

func isPrimitive(n *ir.Node) bool {
	kind := n.TypeKind()
	return kind == stringKind || kind == numberKind || kind == ir.BoolType || kind == ir.BigIntType
}
