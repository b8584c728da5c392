package ir

import (
	"strings"
	"testing"
)

// The spans to erase are written «like this».
func TestErase(t *testing.T) {
	for _, test := range []struct{ before, after string }{
		{"a\n«b»\nc", "a\nc"},
		{"a\n\n«b»", "a\n"},
		{"a\r\n\r\n«b»\r\n\r\n«c»\r\n\r\nd", "a\r\n\r\nd"},
		{"a\n«b»\n\n«c»\nd\n", "a\n\nd\n"},
		{BOM + "«a»\n\nb\n", BOM + "b\n"},
		{"(\n\t«a»\n\n\tb\n\n\t«c»\n)\n", "(\n\tb\n)\n"},
		{"«a»; b\n", "b\n"},
		{"{ a«, b» }\n", "{ a }\n"},
		{"{ «a,» b }\n", "{ b }\n"},
	} {
		file := &File{Base: 7}
		var spans []Span
		for i, piece := range strings.Split(test.before, "«") {
			if inside, _, _ := strings.Cut(piece, "»"); i > 0 {
				start := file.Base + Pos(len(file.Source))
				spans = append(spans, Span{start, start + Pos(len(inside))})
			}
			file.Source += strings.Replace(piece, "»", "", 1)
		}
		got, at := "", file.Base
		for _, edit := range file.Erase(spans...) {
			got, at = got+file.Text(Span{at, edit.Span.Start})+edit.Text, edit.Span.End
		}
		got += file.Source[at-file.Base:]
		if got != test.after {
			t.Errorf("%q: got %q, expected %q", test.before, got, test.after)
		}
	}
}
