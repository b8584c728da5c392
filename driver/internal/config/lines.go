package config

import (
	"fmt"
	"strconv"
	"strings"

	"github.com/surelint/surelint/frontend/ir"
)

// The TOML library's memory use grows with the product of the number of keys
// and the length of their paths, so both are limited before it runs.
const (
	maxFileSize  = 1 << 20
	maxDepth     = 16
	maxKeyLength = 256
)

// lineIndex has the line of each key and array element, which the TOML library does not expose.
type lineIndex map[keyPath]int

// findLine returns the line of path, or of its nearest ancestor that is in the file.
func (index lineIndex) findLine(path keyPath) int {
	for path != root && index[path] == 0 {
		path = path.parent()
	}
	return max(index[path], 1)
}

// indexLines scans text, and fails only if it exceeds a limit. Syntax errors are
// left to the TOML library. The error starts with a line number.
func indexLines(text string) (lineIndex, error) {
	if len(text) > maxFileSize {
		return nil, fmt.Errorf("1: the file is larger than the limit of %d MiB", maxFileSize>>20)
	}
	s := &scanner{rest: strings.TrimPrefix(text, ir.BOM), line: 1, index: lineIndex{}, tableCounts: map[keyPath]int{}}
	var table keyPath
	for s.advance(); s.token != ""; s.advance() {
		if s.token == "[" {
			table = s.scanHeader()
		} else if s.token != "\n" {
			s.scanPair(table)
		}
	}
	return s.index, s.err
}

type scanner struct {
	// token is empty at the end of the text, and after an error.
	token, rest string
	line        int
	index       lineIndex
	// tableCounts has the current length of each array of tables.
	tableCounts map[keyPath]int
	err         error
}

func (s *scanner) advance() {
	s.line += strings.Count(s.token, "\n")
	s.rest = strings.TrimLeft(s.rest, " \t\r")
	if strings.HasPrefix(s.rest, "#") {
		comment, _, _ := strings.Cut(s.rest, "\n")
		s.rest = s.rest[len(comment):]
	}
	length := measureToken(s.rest)
	s.token, s.rest = s.rest[:length], s.rest[length:]
}

// measureToken returns the length of the string, word or punctuation that starts text.
func measureToken(text string) int {
	if text == "" {
		return 0
	}
	if text[0] != '"' && text[0] != '\'' {
		if end := strings.IndexAny(text, " \t\r\n#=.,[]{}\"'"); end >= 0 {
			return max(end, 1)
		}
		return len(text)
	}
	delimiter := text[:1]
	if triple := strings.Repeat(delimiter, 3); strings.HasPrefix(text, triple) {
		delimiter = triple
	}
	for i := len(delimiter); i < len(text); i++ {
		if text[i] == '\\' && text[0] == '"' {
			i++
		} else if strings.HasPrefix(text[i:], delimiter) {
			// The content of a multi-line string may end in quotes.
			return len(text) - len(strings.TrimLeft(text[i:], text[:1]))
		}
	}
	return len(text)
}

// record indexes path at the current line, or ends the scan if it exceeds a limit.
func (s *scanner) record(path keyPath) {
	if s.err == nil && (path.depth() > maxDepth || len(path) > maxKeyLength) {
		s.err = fmt.Errorf("%d: a key or array exceeds the limit of %d nesting levels or %d bytes of key path", s.line, maxDepth, maxKeyLength)
		s.token, s.rest = "", ""
	}
	if s.index[path] == 0 {
		s.index[path] = s.line
	}
}

// scanKey reads a dotted key that is relative to path.
func (s *scanner) scanKey(path keyPath) keyPath {
	for {
		name, err := strconv.Unquote(s.token)
		if err != nil {
			name = strings.Trim(s.token, "'")
		}
		path = path.key(name)
		s.record(path)
		s.advance()
		if s.token != "." {
			return path
		}
		if count := s.tableCounts[path]; count > 0 {
			path = path.index(count - 1)
		}
		s.advance()
	}
}

// scanHeader reads `[table]` or `[[table]]` up to its last bracket.
func (s *scanner) scanHeader() keyPath {
	s.advance()
	if s.token != "[" {
		return s.scanKey(root)
	}
	s.advance()
	array := s.scanKey(root)
	table := array.index(s.tableCounts[array])
	s.tableCounts[array]++
	s.record(table)
	s.advance()
	return table
}

func (s *scanner) scanPair(table keyPath) {
	path := s.scanKey(table)
	if s.token == "=" {
		s.advance()
		s.scanValue(path)
	}
}

// scanValue reads up to the token that follows the value.
func (s *scanner) scanValue(path keyPath) {
	s.record(path)
	opening := s.token
	if opening != "[" && opening != "{" {
		for !s.isAtValueEnd() {
			s.advance()
		}
		return
	}
	s.advance()
	for count := 0; s.token != "" && s.token != "]" && s.token != "}"; {
		switch {
		case s.isAtValueEnd():
			s.advance()
		case opening == "{":
			s.scanPair(path)
		default:
			s.scanValue(path.index(count))
			count++
		}
	}
	s.advance()
}

func (s *scanner) isAtValueEnd() bool {
	return s.token == "" || s.token == "\n" || s.token == "," || s.token == "]" || s.token == "}"
}
