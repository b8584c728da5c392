package outline

import "strings"

// lexeme is a token of a declaration. Operators come one byte at a time.
type lexeme struct {
	text string
	// spaced is set when space or a comment precedes it.
	spaced bool
	// end is the offset after it in the file, or 0 for an inserted semicolon.
	end int32
}

func (l lexeme) isName() bool { return isWordByte[l.text[0]] && (l.text[0] < '0' || l.text[0] > '9') }

var isWordByte = func() (table [256]bool) {
	for b := range table {
		table[b] = b == '_' || b >= 0x80 || '0' <= b && b <= '9' || 'a' <= b|0x20 && b|0x20 <= 'z'
	}
	return table
}()

// scanner reads a file's declarations, and skips function bodies without
// tokenizing them.
type scanner struct {
	text    string
	offset  int
	lexemes []lexeme
	// expectedClosers holds the closing bracket for each open one.
	expectedClosers []byte
	// pendingArrayLiterals counts the `[...]` types whose literal has not been
	// scanned yet.
	pendingArrayLiterals int
	// mayBeMisnested is set when a body appears to contain a declaration, as when
	// a missing brace is followed by an extra one.
	failed, mayBeMisnested bool
}

// scan appends text's lexemes, with explicit semicolons and with the braces of
// each function and literal emptied. It reports whether the brackets matched.
func scan(lexemes []lexeme, text string) (all []lexeme, ok, mayBeMisnested bool) {
	s := scanner{text: text, offset: len(text) - len(strings.TrimPrefix(text, "\uFEFF")), lexemes: lexemes}
	for spaced := false; s.offset < len(s.text) && !s.failed; {
		start := s.offset
		switch b := s.text[start]; {
		case b == ' ' || b == '\t' || b == '\r':
			s.offset, spaced = start+1, true
			continue
		case b == '\n' || b == '/' && s.skipComment():
			s.offset = max(s.offset, start+1)
			if strings.Contains(s.text[start:s.offset], "\n") {
				s.endLine()
			}
			spaced = true
			continue
		case isWordByte[b]:
			number := '0' <= b && b <= '9'
			for s.offset++; s.offset < len(s.text) && (isWordByte[s.text[s.offset]] || number && s.text[s.offset] == '.'); s.offset++ {
			}
		case b == '"' || b == '\'' || b == '`':
			s.skipQuoted()
		case b == '{' && !s.keepsBraces():
			s.skipBraces()
			s.mayBeMisnested = s.mayBeMisnested || strings.Contains(s.text[start:s.offset], "\nfunc ")
			s.lexemes, spaced = append(s.lexemes, lexeme{"{}", false, int32(s.offset)}), false
			continue
		default:
			s.scanPunctuation(b)
		}
		s.lexemes, spaced = append(s.lexemes, lexeme{s.text[start:s.offset], spaced, int32(s.offset)}), false
	}
	s.endLine()
	return s.lexemes, !s.failed && len(s.expectedClosers) == 0, s.mayBeMisnested
}

func (s *scanner) scanPunctuation(b byte) {
	switch b {
	case '(':
		s.expectedClosers = append(s.expectedClosers, ')')
	case '[', '{':
		s.expectedClosers = append(s.expectedClosers, b+2)
	case ')', ']', '}':
		last := len(s.expectedClosers) - 1
		s.failed = last < 0 || s.expectedClosers[last] != b
		if !s.failed {
			s.expectedClosers = s.expectedClosers[:last]
		}
		if b == ']' && s.previous() == "." {
			s.pendingArrayLiterals++
		}
	}
	s.offset++
}

func (s *scanner) previous() string {
	if len(s.lexemes) == 0 {
		return ";"
	}
	return s.lexemes[len(s.lexemes)-1].text
}

// keepsBraces reports whether a type depends on what the next braces hold.
func (s *scanner) keepsBraces() bool {
	if previous := s.previous(); previous == "struct" || previous == "interface" {
		return true
	}
	counts := s.pendingArrayLiterals > 0
	s.pendingArrayLiterals = max(s.pendingArrayLiterals-1, 0)
	return counts
}

// endLine inserts a semicolon where Go does.
func (s *scanner) endLine() {
	previous := s.previous()
	switch previous {
	case "chan", "const", "func", "import", "interface", "map", "package", "struct", "type", "var":
		return
	}
	if last := previous[len(previous)-1]; isWordByte[previous[0]] || strings.IndexByte(")]}\"'`", last) >= 0 {
		s.lexemes = append(s.lexemes, lexeme{text: ";"})
	}
}

// skipComment skips a comment if one starts at the offset, but not the newline
// after it.
func (s *scanner) skipComment() bool {
	rest := s.text[s.offset:]
	switch {
	case strings.HasPrefix(rest, "//"):
		line, _, _ := strings.Cut(rest, "\n")
		s.offset += len(line)
	case strings.HasPrefix(rest, "/*"):
		s.offset += 2
		s.skipPast("*/")
	default:
		return false
	}
	return true
}

func (s *scanner) skipPast(end string) {
	inside, _, found := strings.Cut(s.text[s.offset:], end)
	s.offset, s.failed = min(s.offset+len(inside)+len(end), len(s.text)), s.failed || !found
}

func (s *scanner) skipQuoted() {
	quote := s.text[s.offset]
	s.offset++
	if quote == '`' {
		s.skipPast("`")
		return
	}
	for i := s.offset; i < len(s.text) && s.text[i] != '\n'; i++ {
		if s.text[i] == '\\' {
			i++
		} else if s.text[i] == quote {
			s.offset = i + 1
			return
		}
	}
	s.failed = true
}

var isSignificantInBody = [256]bool{'{': true, '}': true, '"': true, '\'': true, '`': true, '/': true}

func (s *scanner) skipBraces() {
	text := s.text
	for depth := 0; !s.failed; {
		i := s.offset
		for i < len(text) && !isSignificantInBody[text[i]] {
			i++
		}
		s.offset = i
		if i == len(text) {
			s.failed = true
			return
		}
		switch text[i] {
		case '{':
			s.offset, depth = i+1, depth+1
		case '}':
			s.offset, depth = i+1, depth-1
			if depth == 0 {
				return
			}
		case '/':
			if !s.skipComment() {
				s.offset++
			}
		default:
			s.skipQuoted()
		}
	}
}
