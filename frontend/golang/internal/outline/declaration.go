package outline

import "slices"

// declaration is a function, a method, one type, one variable spec, one import,
// or a whole group of constants, which share iota.
type declaration struct {
	keyword string
	// lexemes follow the keyword.
	lexemes []lexeme
	names   []string
	// receiver is a method's base type. A method has no names.
	receiver string
	// source is a function's range in the file, body included.
	source Range
	kept   bool
}

// splitDeclarations returns a file's declarations, and whether it holds nothing else.
func splitDeclarations(lexemes []lexeme) (decls []declaration, ok bool) {
	for i, statement := range splitStatements(lexemes) {
		keyword, rest := statement[0].text, statement[1:]
		if len(rest) == 0 || (i == 0) != (keyword == "package") {
			return nil, false
		}
		specs := [][]lexeme{rest}
		if keyword != "func" && rest[0].text == "(" {
			specs = splitStatements(rest[1 : len(rest)-1])
		}
		switch keyword {
		case "package":
		case "func":
			decl := newFunction(rest)
			decl.source = Range{int(statement[0].end) - len(keyword), int(rest[len(rest)-1].end)}
			decls = append(decls, decl)
		case "const":
			group := declaration{keyword: keyword, lexemes: rest}
			for _, spec := range specs {
				group.names = append(group.names, listLeadingNames(spec)...)
			}
			decls = append(decls, group)
		case "import", "type", "var":
			for _, spec := range specs {
				decl := declaration{keyword: keyword, lexemes: spec, names: listLeadingNames(spec)}
				if keyword == "var" {
					decl.lexemes = trimTypedValue(spec, len(decl.names))
				}
				decls = append(decls, decl)
			}
		default:
			return nil, false
		}
	}
	return decls, len(lexemes) > 0
}

// splitStatements cuts at the semicolons outside brackets.
func splitStatements(lexemes []lexeme) [][]lexeme {
	var parts [][]lexeme
	for len(lexemes) > 0 {
		end := indexOutsideBrackets(lexemes, ";")
		if end > 0 {
			parts = append(parts, lexemes[:end])
		}
		lexemes = lexemes[min(end+1, len(lexemes)):]
	}
	return parts
}

// indexOutsideBrackets returns the length of lexemes if text is not there.
func indexOutsideBrackets(lexemes []lexeme, text string) int {
	depth := 0
	for i, l := range lexemes {
		if len(l.text) != 1 {
			continue
		}
		if depth == 0 && l.text[0] == text[0] {
			return i
		}
		switch l.text[0] {
		case '(', '[', '{':
			depth++
		case ')', ']', '}':
			depth--
		}
	}
	return len(lexemes)
}

func listLeadingNames(spec []lexeme) []string {
	var names []string
	for i := 0; i < len(spec) && spec[i].isName() && (i == 0 || spec[i-1].text == ","); i += 2 {
		names = append(names, spec[i].text)
	}
	return names
}

// trimTypedValue drops the value of a variable whose type is written.
func trimTypedValue(spec []lexeme, names int) []lexeme {
	if equals := indexOutsideBrackets(spec, "="); equals > 2*names-1 && names > 0 {
		return spec[:equals]
	}
	return spec
}

func newFunction(lexemes []lexeme) declaration {
	if last := len(lexemes) - 1; last > 0 && lexemes[last].text == "{}" {
		lexemes = lexemes[:last]
	}
	decl := declaration{keyword: "func", lexemes: lexemes}
	if lexemes[0].text != "(" {
		decl.names = []string{lexemes[0].text}
		return decl
	}
	// The receiver's base type is its last name before any type parameters.
	end := slices.IndexFunc(lexemes, func(l lexeme) bool { return l.text == ")" || l.text == "[" })
	for _, l := range lexemes[:max(end, 0)] {
		if l.isName() {
			decl.receiver = l.text
		}
	}
	return decl
}
