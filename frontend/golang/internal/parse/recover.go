package parse

import (
	"errors"
	"go/parser"
	"go/scanner"
	"go/token"
	"strings"
	"unicode/utf8"
)

// maxErrors limits the errors reported for one declaration, each of which costs
// a parse.
const maxErrors = 10

// Recover returns text with each declaration that does not parse overwritten by
// spaces. A function whose signature parses loses only the inside of its body.
func Recover(text string) (string, []Gap) {
	if tryParse(text) == nil {
		return text, nil
	}
	recovered := []byte(text)
	var gaps []Gap
	pastImports := false
	for i, c := range splitDeclarations(text) {
		prefix := "package p;"
		if i == 0 {
			prefix = ""
		} else if pastImports {
			prefix += "var _ int;"
		}
		found := c.errors(prefix, text)
		if len(found) == 0 {
			pastImports = pastImports || i > 0 && c.keyword != token.IMPORT
			continue
		}
		gap := Gap{Start: c.start, End: c.end, Errors: found}
		for _, brace := range c.braces {
			if c.keyword == token.FUNC && brace < found[0].Start && brace+1 < c.end && tryParse(prefix+text[c.start:brace]+"{}") == nil {
				gap.Start, gap.Body = brace+1, true
				break
			}
		}
		blank(recovered[gap.Start:gap.End])
		if gap.Body {
			recovered[gap.End-1] = '}'
		}
		gaps = append(gaps, gap)
	}
	return string(recovered), gaps
}

// chunk is the source range of one intended top-level declaration.
type chunk struct {
	start, end int
	keyword    token.Token
	// braces are the outermost opening braces, one of which may open a body.
	braces   []int
	balanced bool
}

// errors returns the chunk's first error and any later ones that do not cascade
// from it.
func (c chunk) errors(prefix, text string) []Error {
	var found []Error
	source := []byte(prefix + text[c.start:c.end])
	shift := c.start - len(prefix)
	for len(found) < maxErrors {
		err := tryParse(string(source))
		if err == nil {
			break
		}
		at := findFirstError(string(source), err, shift)
		if len(found) > 0 && at.Start <= found[len(found)-1].Start {
			break
		}
		found = append(found, at)
		start, end, isRemovable := findLine(string(source), at.Start-shift)
		// With no prefix this is the package clause, where every later error is a
		// cascading one.
		if !isRemovable || !c.balanced || prefix == "" || start <= len(prefix) {
			break
		}
		blank(source[start:end])
	}
	return found
}

// findLine returns the bounds of the line at offset, and whether removing it
// leaves the surrounding code parsable.
func findLine(text string, offset int) (start, end int, isRemovable bool) {
	start = strings.LastIndexByte(text[:offset], '\n') + 1
	line, _, _ := strings.Cut(text[start:], "\n")
	before := strings.TrimSpace(text[:start])
	isRemovable = !endsInOperator(before) && !endsInOperator(strings.TrimSpace(line)) && !strings.ContainsAny(line, "`") && !strings.Contains(line, "/*")
	isRemovable = isRemovable && !strings.HasPrefix(strings.TrimSpace(line), "case") && !strings.HasPrefix(strings.TrimSpace(line), "default")
	for _, pair := range []string{"()", "[]", "{}"} {
		opens, closes := strings.IndexByte(line, pair[0]), strings.IndexByte(line, pair[1])
		isRemovable = isRemovable && opens <= closes && strings.Count(line, pair[:1]) == strings.Count(line, pair[1:])
	}
	return start, start + len(line), isRemovable
}

func endsInOperator(text string) bool {
	return text == "" || strings.IndexByte("+-*/%&|^<>=!.:,(", text[len(text)-1]) >= 0
}

func tryParse(text string) error {
	_, err := parser.ParseFile(token.NewFileSet(), "", text, parser.SkipObjectResolution)
	return err
}

// findFirstError locates the earliest error of a failed parse, moved by shift.
func findFirstError(text string, err error, shift int) Error {
	first := Error{Start: len(text), Message: err.Error()}
	list, _ := errors.AsType[scanner.ErrorList](err)
	for i, e := range list {
		// The list is sorted by line, which a //line directive can change.
		if i == 0 || e.Pos.Offset < first.Start {
			first = Error{Start: min(e.Pos.Offset, len(text)), Message: e.Msg}
		}
	}
	rest := text[first.Start:]
	length := len(rest) - len(strings.TrimLeftFunc(rest, func(r rune) bool { return token.IsIdentifier("_" + string(r)) }))
	if length == 0 && !strings.HasPrefix(rest, "\n") && !strings.HasPrefix(rest, "\r") {
		_, length = utf8.DecodeRuneInString(rest)
	}
	if strings.HasPrefix(rest, "\n") && strings.HasSuffix(text[:first.Start], "\r") {
		first.Start--
	}
	first.Start += shift
	first.End = first.Start + length
	return first
}

func blank(text []byte) {
	for i, b := range text {
		if b != '\n' {
			text[i] = ' '
		}
	}
}

type lexeme struct {
	token      token.Token
	start, end int
}

// splitDeclarations cuts text where a declaration starts in the first column. Brackets are
// trusted only if they balance over the whole file.
func splitDeclarations(text string) []chunk {
	lexemes, balanced := scan(text)
	chunks := []chunk{{}}
	depth, ended := 0, false
	for i, l := range lexemes {
		if l.token == token.SEMICOLON {
			ended = true
			continue
		}
		if previous := &chunks[len(chunks)-1]; i > 0 && text[l.start-1] == '\n' {
			// A declaration is expected after a blank line or a closing bracket in
			// the first column.
			expectsDeclaration := strings.Count(text[previous.end:l.start], "\n") > 1 || closesInFirstColumn(text, previous.end)
			var starts bool
			switch l.token {
			case token.FUNC:
				starts = isNamedFunction(lexemes, i) || depth <= 0 && ended || !balanced && expectsDeclaration
			case token.TYPE, token.VAR, token.CONST, token.IMPORT:
				starts = depth <= 0 || !balanced && expectsDeclaration
			default:
				starts = l.token == token.IDENT && depth <= 0 && ended && (balanced || expectsDeclaration)
			}
			if starts {
				previous.balanced = depth == 0
				chunks, depth = append(chunks, chunk{start: l.start, keyword: l.token}), 0
			}
		}
		current := &chunks[len(chunks)-1]
		if l.token == token.LBRACE && depth == 0 && len(current.braces) < maxErrors {
			current.braces = append(current.braces, l.start)
		}
		depth += getNestingDelta(l.token)
		current.end, ended = l.end, false
	}
	chunks[len(chunks)-1].balanced = depth == 0
	// An unterminated comment, or one with an invalid byte, yields no token.
	if last := &chunks[len(chunks)-1]; tryParse("package p;"+text[last.end:]) != nil {
		last.end = len(text)
	}
	return chunks
}

// isNamedFunction reports whether `func name` starts at i, which only the top level allows.
func isNamedFunction(lexemes []lexeme, i int) bool {
	return i+1 < len(lexemes) && lexemes[i].token == token.FUNC && lexemes[i+1].token == token.IDENT
}

func closesInFirstColumn(text string, end int) bool {
	return strings.HasSuffix(text[:end], "\n}") || strings.HasSuffix(text[:end], "\n)")
}

func scan(text string) (lexemes []lexeme, balanced bool) {
	file := token.NewFileSet().AddFile("", -1, len(text))
	var s scanner.Scanner
	s.Init(file, []byte(text), nil, 0)
	depth, balanced := 0, true
	for {
		pos, tok, literal := s.Scan()
		if tok == token.EOF {
			return lexemes, balanced && depth == 0
		}
		start := file.Offset(pos)
		end := start + len(literal)
		switch {
		case tok == token.ILLEGAL:
			_, size := utf8.DecodeRuneInString(text[start:])
			end = start + size
		case literal == "":
			end = start + len(tok.String())
		case literal[0] == '`': // The scanner drops its carriage returns.
			inside, _, _ := strings.Cut(text[start+1:], "`")
			end = start + len(inside) + 2
		}
		lexemes = append(lexemes, lexeme{tok, start, min(end, len(text))})
		depth += getNestingDelta(tok)
		if depth < 0 || depth > 0 && len(lexemes) > 1 && isNamedFunction(lexemes, len(lexemes)-2) {
			balanced = false
		}
	}
}

func getNestingDelta(tok token.Token) int {
	switch tok {
	case token.LPAREN, token.LBRACK, token.LBRACE:
		return 1
	case token.RPAREN, token.RBRACK, token.RBRACE:
		return -1
	default:
		return 0
	}
}
