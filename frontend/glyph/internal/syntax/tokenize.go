package syntax

import (
	"github.com/surelint/surelint/frontend/glyph/release"
	"github.com/surelint/surelint/frontend/ir"
)

// Token is one token or comment, for display.
type Token struct {
	Kind       string
	Start, End int
}

// Tokenize returns the tokens and comments of source. It parses first, because
// only the parser can locate JSX text.
func Tokenize(source string) []Token {
	jsxTextEnds := map[int]int{}
	Parse(source, Full, release.NewRange(""), new(Arena)).Root.Walk(func(n *ir.Node) bool {
		if n.Kind == ir.JSXText {
			jsxTextEnds[int(n.Span.Start)] = int(n.Span.End)
		}
		return true
	})
	var tokens []Token
	var comments []ir.Span
	for s := newScanner(source, &comments); ; s.next() {
		for _, comment := range comments {
			tokens = append(tokens, Token{"comment", int(comment.Start), int(comment.End)})
		}
		comments = comments[:0]
		if s.kind == eof {
			return tokens
		}
		if s.kind != newline {
			tokens = append(tokens, Token{s.kind.category(), s.start, s.end})
		}
		if end, ok := jsxTextEnds[s.end]; ok {
			tokens = append(tokens, Token{"text", s.end, end})
			s.end = end
		}
	}
}

func (k kind) category() string {
	switch {
	case k.isKeyword():
		return "keyword"
	case k == ident:
		return "ident"
	case k == number:
		return "number"
	case k == str, k == foreignStr:
		return "string"
	case k == illegal:
		return "invalid"
	}
	return "punct"
}
