package glyph

import "github.com/surelint/surelint/frontend/glyph/internal/syntax"

// Token is a token or comment. Start and End are byte offsets, and Kind is one
// of ident, keyword, number, string, punct, comment, text (of JSX) and invalid.
type Token = syntax.Token

// Tokens returns the tokens and comments of source in order. It accepts any
// text.
func Tokens(source string) []Token { return syntax.Tokenize(source) }
