package foreign

import (
	"strings"

	"github.com/surelint/surelint/frontend/ir"
)

// listMemberTranslations returns the entries for methods and fields that the
// receiver's type lacks.
func listMemberTranslations() []translation {
	return []translation{
		{category: variant, words: qualifiedVariant, from: typeScript + or + python, glyph: namePlaceholder, rewrite: removeVariantQualifier},
		{category: method, words: "length", when: hasOperands(arrayKind), from: "another language's method", glyph: "xs.length", rewrite: rewriteAs("$0.length")},
		{category: method, words: "length", when: hasOperands(stringKind), from: "another language's method", glyph: "s.length", rewrite: rewriteAs("$0.length"), differs: lengthDiffers},
		{category: method, words: "len size count", when: hasOperands(arrayKind), from: rust, glyph: "array.len(xs)", rewrite: rewriteAs("@array.len($0)")},
		{category: property, words: "len size", when: hasOperands(arrayKind), from: rust + or + typeScript, glyph: "array.len(xs)", rewrite: rewriteAs("@array.len($0)")},
		{category: method, words: "len size", when: hasOperands(stringKind), from: rust, glyph: "string.len(s)", rewrite: rewriteAs("@string.len($0)"), differs: lengthDiffers},
		{category: property, words: "len size", when: hasOperands(stringKind), from: rust + or + typeScript, glyph: "string.len(s)", rewrite: rewriteAs("@string.len($0)"), differs: lengthDiffers},
		{category: method, words: "is_empty isEmpty", when: hasOperands(arrayKind), from: rust, glyph: "array.len(xs) == 0", rewrite: rewriteAsOperation("@array.len($0) == 0")},
		{category: method, words: "is_empty isEmpty", when: hasOperands(stringKind), from: rust, glyph: "string.len(s) == 0", rewrite: rewriteAsOperation("@string.len($0) == 0")},

		{category: method, words: "upper to_uppercase uppercase to_upper", when: hasOperands(stringKind), from: python + or + rust, glyph: "string.upper(s)", rewrite: rewriteAs("@string.upper($0)")},
		{category: method, words: "lower to_lowercase lowercase to_lower", when: hasOperands(stringKind), from: python + or + rust, glyph: "string.lower(s)", rewrite: rewriteAs("@string.lower($0)")},
		{category: method, words: "startswith starts_with", when: hasOperands(stringKind, stringKind), from: python + or + rust, glyph: "string.starts_with(s, prefix)", rewrite: rewriteAs("@string.starts_with($0, $1)")},
		{category: method, words: "endswith ends_with", when: hasOperands(stringKind, stringKind), from: python + or + rust, glyph: "string.ends_with(s, suffix)", rewrite: rewriteAs("@string.ends_with($0, $1)")},
		{category: method, words: "contains", when: hasOperands(stringKind, stringKind), from: rust, glyph: "string.contains(s, part)", rewrite: rewriteAs("@string.contains($0, $1)")},
		{category: method, words: "strip", when: hasOperands(stringKind), from: python, glyph: "string.trim(s)", rewrite: rewriteAs("@string.trim($0)"), differs: spaceDiffers},
		{category: method, words: "lstrip trim_start", when: hasOperands(stringKind), from: python + or + rust, glyph: "string.trim_start(s)", rewrite: rewriteAs("@string.trim_start($0)"), differs: spaceDiffers},
		{category: method, words: "rstrip trim_end", when: hasOperands(stringKind), from: python + or + rust, glyph: "string.trim_end(s)", rewrite: rewriteAs("@string.trim_end($0)"), differs: spaceDiffers},
		{category: method, words: "find index", when: hasOperands(stringKind, stringKind), from: python + or + rust, glyph: "string.index_of(s, part)", rewrite: rewriteAs("@string.index_of($0, $1)"), differs: absentDiffers},
		{category: method, words: "chars", when: hasOperands(stringKind), from: rust, glyph: `string.split(s, "")`, rewrite: rewriteAs(`@string.split($0, "")`),
			differs: `"😀" is one character there, and is split into two UTF-16 units in Glyph`},
		{category: method, words: "splitlines lines", when: hasOperands(stringKind), from: python + or + rust, glyph: `string.split(s, "\n")`, rewrite: rewriteAs(`@string.split($0, "\n")`),
			differs: `"a\n" is one line there, and two parts in Glyph`},
		{category: method, words: "join", when: hasOperands(stringKind, arrayKind), from: python, glyph: "string.join(parts, separator)", rewrite: rewriteAs("@string.join($1, $0)"),
			differs: "in `f().join(g())` the two calls would run in the other order"},
		{category: method, words: "parse", when: hasOperands(stringKind), from: rust, glyph: "number.parse(s)", rewrite: rewriteAs("number.parse($0)"),
			differs: "\" 1\" is an `Err` there, and `Ok(1)` in Glyph"},
		{category: method, words: "to_string to_owned clone", when: hasOperands(stringKind), from: rust, glyph: "s", rewrite: rewriteAs("$0")},
		{category: method, words: "to_string", when: hasOperands(numberKind), from: rust, glyph: "number.to_string(n)", rewrite: rewriteAs("number.to_string($0)"),
			differs: `1e21 is written out in full there, and is "1e+21" in Glyph`},
		{category: method, words: "abs sqrt floor ceil trunc", when: hasOperands(numberKind), from: rust, glyph: "math." + namePlaceholder + "(n)", rewrite: rewriteAsFunctionCall("math")},
		{category: method, words: "min max", when: hasOperands(numberKind, numberKind), from: rust, glyph: "math." + namePlaceholder + "(a, b)", rewrite: rewriteAsFunctionCall("math"),
			differs: "NaN is ignored there, and is the result in Glyph"},
		{category: method, words: "format", when: hasReceiver(stringKind), from: python, glyph: `"text ${a}"`, differs: "`{:>5}` pads a value, and `${}` has no formats"},

		{category: method, words: "append", when: isAppendStatement, from: python, glyph: "mut xs.push(x)", rewrite: rewriteAsPush},
		{category: method, words: "append", when: hasOperands(arrayKind, anyKind), from: python + or + rust, glyph: "array.push(xs, x)", rewrite: rewriteAs("@array.push($0, $1)"),
			differs: "`append` mutates `xs` and returns nothing, and `array.push` returns a longer copy"},
		{category: method, words: "contains", when: hasOperands(arrayKind, stringKind), from: rust, glyph: "array.contains(xs, s)", rewrite: rewriteAs("@array.contains($0, $1)")},
		{category: method, words: "contains", when: hasOperands(arrayKind, anyKind), from: rust, glyph: "array.contains(xs, x)", rewrite: rewriteAs("@array.contains($0, $1)"),
			differs: "`[[1]]` contains `[1]` there, and not in Glyph, which compares arrays and records by identity here"},
		{category: method, words: "any", when: hasLambdaArgument, from: rust, glyph: "array.any(xs, test)", rewrite: rewriteAs("@array.any($0, $1)")},
		{category: method, words: "all", when: hasLambdaArgument, from: rust, glyph: "xs.every(test)", rewrite: rewriteAs("$0.every($1)")},
		{category: method, words: "index", when: hasOperands(arrayKind, anyKind), from: python, glyph: "array.index_of(xs, x)", rewrite: rewriteAs("@array.index_of($0, $1)"), differs: absentDiffers},
		{category: method, words: "get", when: hasOperands(arrayKind, numberKind), from: rust, glyph: "array.get(xs, i)", rewrite: rewriteAs("@array.get($0, $1)")},
		{category: method, words: "extend", when: hasOperands(arrayKind, arrayKind), from: python + or + rust, glyph: "mut xs = array.concat(xs, ys)",
			differs: "an alias of `xs` sees the new items there, and `array.concat` makes a copy"},
		{category: method, words: "first", when: hasOperands(arrayKind), from: rust, glyph: "array.get(xs, 0)", rewrite: rewriteAs("@array.get($0, 0)")},
		{category: method, words: "iter into_iter collect", when: hasOperands(arrayKind), from: rust, glyph: "xs", rewrite: rewriteAs("$0"),
			differs: "an iterator's `map` runs lazily, and an array's runs for every element"},

		{category: method, words: "unwrap_or", when: hasOperands(optionKind, anyKind), from: rust, glyph: "match o { Some(v) => v, None => d, }",
			rewrite: rewriteAs("match $0 { Some(value) => value, None => $1, }"), differs: "a default that calls a function is always evaluated there, and only for `None` in a match"},
		{category: method, words: "unwrap expect unwrap_or_else is_some is_none isSome isNone and_then ok_or", when: hasReceiver(optionKind), from: rust, glyph: "match o { Some(v) => ..., None => ..., }",
			differs: "`None.unwrap()` panics, and Glyph needs an arm that handles the case"},
		{category: method, words: "unwrap expect unwrap_or unwrap_or_else is_ok is_err isOk isErr and_then ok", when: hasReceiver(resultKind), from: rust, glyph: "match r { Ok(v) => ..., Err(e) => ..., }",
			differs: "`Err(e).unwrap()` panics, and Glyph needs `?` or an arm that handles the case"},
	}
}

// removeVariantQualifier removes the type name. That is exact if the variant's
// name is in scope and not shadowed.
func removeVariantQualifier(s *site) []ir.Edit {
	name := s.Node.Name
	s.modules.indexBindings()
	if s.modules.bindings[name] != 1 || s.Actual.Symbol().Module != s.modules.unit.Path {
		s.inexactReason = "`" + name + "` alone may need importing, or name something else here"
	}
	return s.expandTemplate(name)
}

// rewriteAsFunctionCall passes a method's receiver and arguments to module's
// function of the same name.
func rewriteAsFunctionCall(module string) func(*site) []ir.Edit {
	return func(s *site) []ir.Edit {
		arguments := []string{"$0", "$1"}[:len(s.operands)]
		return s.expandTemplate("@"+module+"."+s.word+"("+strings.Join(arguments, ", ")+")", s.operands...)
	}
}

// hasLambdaArgument matches an array method whose argument is a lambda with one
// parameter.
func hasLambdaArgument(s *site) bool {
	return hasOperands(arrayKind, anyKind)(s) && s.operands[1].Kind == ir.Lambda && s.operands[1].Count(ir.Parameter) == 1
}

func hasReceiver(kind ir.TypeKind) func(*site) bool {
	return func(s *site) bool { return s.operands[0].TypeKind() == kind }
}

// isAppendStatement matches the statement `xs.append(x)` on an access path.
// Rust's `append` takes another vector, so an argument that may be an array is
// excluded.
func isAppendStatement(s *site) bool {
	return hasOperands(arrayKind, anyKind)(s) && s.construct.Parent.Is(ir.ExprStmt) && !s.construct.Parent.Has(ir.Deferred) &&
		isPurePath(s.operands[0]) && s.operands[1].TypeKind() != arrayKind && s.operands[1].Type != nil
}

func rewriteAsPush(s *site) []ir.Edit {
	if s.construct.Parent.Has(ir.Mut) {
		return s.expandTemplate("$0.push($1)", s.operands...)
	}
	return s.expandTemplate("mut $0.push($1)", s.operands...)
}
