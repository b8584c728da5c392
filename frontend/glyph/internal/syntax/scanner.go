package syntax

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/surelint/surelint/frontend/ir"
)

// scanner holds one token and scans the next on demand, because only the parser
// knows where JSX text begins. Copy it to look ahead or to backtrack.
type scanner struct {
	// src is a prefix of the file that ends with the text being parsed, so
	// offsets are file offsets.
	src string
	// comments collects comments, unless it is nil.
	comments *[]ir.Span

	start, end int
	// prevStart and prevEnd are the offsets of the previous token other than a
	// newline.
	prevStart, prevEnd int
	// indent is the indentation of the current token's line.
	indent int
	// depth counts the open brackets, the token included.
	depth int
	kind  kind
	// atLineStart is set for the first token of a line.
	atLineStart bool
	// needsSlowPath is set for a non-ASCII name, a number with letters, or a
	// string that may contain escapes, interpolation or newlines.
	needsSlowPath bool
	// suspectUnclosedString is set in invalid code, where an apparent multi-line
	// string may be a string without its closing quote.
	suspectUnclosedString bool
}

func newScanner(src string, comments *[]ir.Span) scanner {
	s := scanner{src: src, comments: comments, kind: newline}
	if strings.HasPrefix(src, ir.BOM) {
		s.end = len(ir.BOM)
	}
	s.prevStart, s.prevEnd = s.end, s.end
	s.next()
	return s
}

func (s *scanner) text() string  { return s.src[s.start:s.end] }
func (s *scanner) span() ir.Span { return span(s.start, s.end) }

// previousText returns the text of the previous token.
func (s *scanner) previousText() string { return s.src[s.prevStart:s.prevEnd] }

func span(start, end int) ir.Span { return ir.Span{Start: ir.Pos(start), End: ir.Pos(end)} }

// isWord reports whether the token is the given name.
func (s *scanner) isWord(word string) bool { return s.kind == ident && s.text() == word }

// isAdjacent reports whether nothing lies between the token and the one before.
func (s *scanner) isAdjacent() bool { return s.start == s.prevEnd }

// byteAt returns the byte at offset i, or 0 past the end of the source.
func (s *scanner) byteAt(i int) byte {
	if i < len(s.src) {
		return s.src[i]
	}
	return 0
}

// depthBeforeToken returns the number of brackets that are open before the current token.
func (s *scanner) depthBeforeToken() int {
	switch {
	case s.kind.isOpener():
		return s.depth - 1
	case s.kind.isCloser():
		return s.depth + 1
	}
	return s.depth
}

func (s *scanner) setLevel(level int) { s.depth += level - s.depthBeforeToken() }

// peek returns a scanner at the next token.
func (s *scanner) peek() scanner {
	ahead := *s
	ahead.comments = nil
	ahead.next()
	return ahead
}

func (s *scanner) skipNewlines() {
	for s.kind == newline {
		s.next()
	}
}

// next moves to the next token. It does nothing at the end.
func (s *scanner) next() {
	src, i := s.src, s.end
	lineStart := -1
	switch s.kind {
	case eof:
		return
	case newline:
		lineStart = i
	default:
		s.prevStart, s.prevEnd = s.start, i
	}
	s.atLineStart, s.needsSlowPath = lineStart >= 0, false
	for {
		for i < len(src) && byteClass[src[i]] == whitespace {
			i++
		}
		if lineStart >= 0 {
			s.indent, lineStart = i-lineStart, -1
		}
		s.start = i
		if i >= len(src) {
			s.kind, s.end = eof, i
			return
		}
		switch c := src[i]; byteClass[c] {
		case letter:
			s.scanWord()
		case lineFeed:
			i++
			if s.depth > 0 {
				s.atLineStart, lineStart = true, i
				continue
			}
			s.kind, s.end = newline, i
		case digit:
			s.scanNumber()
		case nonASCII:
			s.scanNonASCII()
		default:
			if c == '/' || c == '#' {
				if end := s.scanComment(); end > i {
					i = end
					continue
				}
			}
			s.scanPunctuation(c)
		}
		return
	}
}

const (
	whitespace = iota + 1
	lineFeed
	nonASCII
	digit
	letter
)

var byteClass = func() (classes [256]uint8) {
	for c := range classes {
		switch {
		case c == ' ', c == '\t', c == '\r':
			classes[c] = whitespace
		case c == '\n':
			classes[c] = lineFeed
		case c >= utf8.RuneSelf:
			classes[c] = nonASCII
		case '0' <= c && c <= '9':
			classes[c] = digit
		case c == '_', 'a' <= c|0x20 && c|0x20 <= 'z':
			classes[c] = letter
		}
	}
	return classes
}()

func isWordByte(c byte) bool { return byteClass[c] >= digit }

func (s *scanner) scanWord() {
	src, i := s.src, s.start+1
	for i < len(src) && isWordByte(src[i]) {
		i++
	}
	s.end = i
	s.kind = lookupKeyword(src[s.start:i])
	if i < len(src) && src[i] >= utf8.RuneSelf {
		s.extendWord()
	}
}

// extendWord includes non-ASCII letters in the current word. Glyph rejects
// them, but scanning the whole name produces a single error.
func (s *scanner) extendWord() {
	for s.end < len(s.src) {
		r, size := utf8.DecodeRuneInString(s.src[s.end:])
		if r != '_' && !unicode.In(r, unicode.Letter, unicode.Digit, unicode.Mark) {
			return
		}
		s.kind, s.needsSlowPath = ident, true
		s.end += size
	}
}

func (s *scanner) scanNonASCII() {
	s.end = s.start
	s.extendWord()
	if s.end == s.start {
		_, size := utf8.DecodeRuneInString(s.src[s.start:])
		s.kind, s.end = illegal, s.start+size
	}
}

// scanNumber consumes all following letters and digits, so that `0xFF` is one
// token.
func (s *scanner) scanNumber() {
	i, fraction := s.start, false
	for ; i < len(s.src); i++ {
		switch c := s.src[i]; {
		case byteClass[c] == digit:
		case byteClass[c] == letter:
			s.needsSlowPath = true
		case byteClass[s.byteAt(i+1)] == digit && (c == '+' || c == '-') && s.src[i-1]|0x20 == 'e':
		case byteClass[s.byteAt(i+1)] == digit && c == '.' && !fraction:
			fraction = true
		default:
			s.kind, s.end = number, i
			return
		}
	}
	s.kind, s.end = number, i
}

// lineEnd returns the offset of the end of the line that contains offset i,
// before any carriage return.
func (s *scanner) lineEnd(i int) int {
	end := len(s.src)
	if n := strings.IndexByte(s.src[i:], '\n'); n >= 0 {
		end = i + n
	}
	if end > i && s.src[end-1] == '\r' {
		end--
	}
	return end
}

// scanComment returns the end of the comment at s.start, or s.start if there is
// none. The parser later reports comments that do not start with `//`.
func (s *scanner) scanComment() int {
	end := s.start
	switch c, after := s.src[s.start], s.byteAt(s.start+1); {
	case c == '/' && after == '/', c == '#' && (s.atLineStart || !isWordByte(after)):
		end = s.lineEnd(s.start)
	case c == '/' && after == '*':
		n := strings.Index(s.src[s.start+2:], "*/")
		end = len(s.src)
		if n >= 0 {
			end = s.start + n + len("/**/")
		}
		s.atLineStart = s.atLineStart || strings.Contains(s.src[s.start:end], "\n")
	default:
		return end
	}
	if s.comments != nil {
		*s.comments = append(*s.comments, span(s.start, end))
	}
	return end
}

// singleCharacterKinds is the kind of each character that is a token by itself.
var singleCharacterKinds = [utf8.RuneSelf]kind{
	'(': lparen, '[': lbracket, '{': lbrace, ')': rparen, ']': rbracket, '}': rbrace,
	',': comma, ':': colon, ';': semicolon, '=': assign, '@': at, '!': bang, '~': tilde,
	'.': dot, '?': question, '|': pipe, '^': caret, '&': amp, '<': less, '>': greater,
	'+': plus, '-': minus, '*': star, '/': slash, '%': percent,
}

func (s *scanner) scanPunctuation(c byte) {
	s.kind, s.end = singleCharacterKinds[c], s.start+1
	switch s.kind {
	case lparen, lbracket, lbrace:
		s.depth++
	case rparen, rbracket, rbrace:
		s.depth--
	case comma:
	case eof:
		s.scanString(c)
	default:
		s.scanLongOperator(c)
	}
}

// scanLongOperator extends the token to a multi-character operator. The parser
// combines shifts, since `>>` can also close two type argument lists.
func (s *scanner) scanLongOperator(c byte) {
	setToken := func(k kind, size int) { s.kind, s.end = k, s.start+size }
	switch second, third := s.byteAt(s.end), s.byteAt(s.end+1); {
	case second <= ' ':
	case second == '=':
		switch {
		case (c == '=' || c == '!') && third == '=':
			setToken(strictEqual, 3)
		case c == '=':
			setToken(equal, 2)
		case c == '!':
			setToken(notEqual, 2)
		case c == '<':
			setToken(lessEqual, 2)
		case c == '>':
			setToken(greaterEqual, 2)
		case c == ':':
			setToken(colonAssign, 2)
		}
	case second == '>' && c == '=':
		setToken(fatArrow, 2)
	case second == '>' && c == '-':
		setToken(arrow, 2)
	case second == '.' && c == '?':
		setToken(questionDot, 2)
	case second != c:
	case c == '.' && third == '.':
		setToken(ellipsis, 3)
	case c == '.':
		setToken(dotDot, 2)
	case c == '&':
		setToken(andAnd, 2)
	case c == '|':
		setToken(orOr, 2)
	case c == '?':
		setToken(coalesce, 2)
	case c == ':':
		setToken(colonColon, 2)
	}
}

const (
	rawQuote = `"""`
	// tripleQuote is Python's.
	tripleQuote = "'''"
	// nestedQuote delimits a string inside the `${}` of another.
	nestedQuote = `\"`
)

// scanString scans a string literal. Any other character, or an unterminated
// string, is an illegal token.
func (s *scanner) scanString(c byte) {
	s.kind = illegal
	rest := s.src[s.start:]
	switch {
	case strings.HasPrefix(rest, rawQuote):
		s.scanDelimited(rawQuote)
	case strings.HasPrefix(rest, tripleQuote):
		s.scanDelimited(tripleQuote)
		if s.kind == str {
			s.kind = foreignStr
		}
	case c == '"':
		s.scanToClosingQuote(c, str)
	case c == '\'', c == '`':
		s.scanToClosingQuote(c, foreignStr)
	case strings.HasPrefix(rest, nestedQuote):
		s.scanDelimited(nestedQuote)
	}
}

func (s *scanner) scanDelimited(quote string) {
	if n := strings.Index(s.src[s.start+len(quote):], quote); n >= 0 {
		s.kind, s.end, s.needsSlowPath = str, s.start+n+2*len(quote), true
	} else {
		s.end = s.lineEnd(s.start)
	}
}

func (s *scanner) scanToClosingQuote(quote byte, k kind) {
	src, multiline := s.src, false
scan:
	for i := s.start + 1; i < len(src); i++ {
		switch c := src[i]; {
		case c == quote:
			if multiline && s.suspectUnclosedString && !s.isLikelyClosingQuote(i) {
				break scan
			}
			s.kind, s.end = k, i+1
			return
		case c == '\\':
			s.needsSlowPath = true
			i++
		case c == '$':
			s.needsSlowPath = true
		case c == '\n':
			if quote == '\'' {
				break scan
			}
			s.needsSlowPath, multiline = true, true
		}
	}
	s.end = s.lineEnd(s.start)
}

// isLikelyClosingQuote reports whether the quote at i looks like the end of a string
// from an earlier line, and not like the start of another.
func (s *scanner) isLikelyClosingQuote(i int) bool {
	rest := s.src[i+1 : s.lineEnd(i)]
	return strings.Count(rest, s.src[i:i+1])%2 == 0 && (rest == "" || strings.IndexByte(" ,)]}.", rest[0]) >= 0)
}
