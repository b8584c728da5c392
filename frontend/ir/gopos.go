package ir

import "go/token"

// TokenPos converts pos to a position in the file set of a Go pass. It returns
// token.NoPos in Glyph.
func (f *File) TokenPos(pos Pos) token.Pos {
	if f.Token == nil {
		return token.NoPos
	}
	return f.Token.Pos(int(pos - f.Base))
}

// ConvertSpan converts a range of a Go pass's file set, such as that of an
// ast.Node, to a span. An end before start gives an empty span. ok is false if
// start is in none of the unit's files.
func (u *Unit) ConvertSpan(start, end token.Pos) (span Span, ok bool) {
	for _, file := range u.Files {
		if in := file.Token; in != nil && in.Base() <= int(start) && int(start) <= in.Base()+in.Size() {
			return Span{file.Base + Pos(in.Offset(start)), file.Base + Pos(in.Offset(max(start, end)))}, true
		}
	}
	return Span{}, false
}
