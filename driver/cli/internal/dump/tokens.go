package dump

import (
	"bufio"
	"fmt"
	"go/scanner"
	"go/token"
	"io"
	"strconv"
	"strings"

	"github.com/surelint/surelint/driver/cli/internal/report"
	"github.com/surelint/surelint/frontend/glyph"
	"github.com/surelint/surelint/frontend/ir"
	"github.com/surelint/surelint/internal/source"
)

// PrintTokens prints each token as `line:col kind "text"`.
func PrintTokens(w io.Writer, path string) error {
	language := source.DetectLanguage(path)
	if language == 0 {
		return fmt.Errorf("%s is not a .glyph or .go file", path)
	}
	text, err := source.NewSnapshot(nil).Read(path)
	if err != nil {
		return fmt.Errorf("cannot read %s: %w", path, err)
	}
	out, positions := bufio.NewWriter(w), source.NewPositions(text)
	emit := func(offset int, kind, text string) {
		line, col := positions.At(offset)
		fmt.Fprintf(out, "%d:%d %s %s\n", line, col, kind, report.Printable(strconv.Quote(text)))
	}
	if language == ir.Go {
		scanGo(text, emit)
	} else {
		for _, token := range glyph.Tokens(text) {
			emit(token.Start, token.Kind, text[token.Start:token.End])
		}
	}
	return out.Flush()
}

// scanGo calls emit for each Go token, using Glyph's kind names for the kinds
// that both languages have.
func scanGo(text string, emit func(offset int, kind, text string)) {
	file := token.NewFileSet().AddFile("", -1, len(text))
	var s scanner.Scanner
	s.Init(file, []byte(text), nil, scanner.ScanComments)
	for pos, tok, literal := s.Scan(); tok != token.EOF; pos, tok, literal = s.Scan() {
		kind := strings.ToLower(tok.String())
		switch {
		case tok == token.SEMICOLON && literal == "\n":
			kind = "newline"
		case tok == token.INT, tok == token.FLOAT, tok == token.IMAG:
			kind = "number"
		case tok.IsKeyword():
			kind = "keyword"
		case tok.IsOperator():
			kind, literal = "punct", tok.String()
		}
		emit(file.Offset(pos), kind, literal)
	}
}
