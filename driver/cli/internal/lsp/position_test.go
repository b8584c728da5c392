package lsp

import (
	"strings"
	"testing"

	"go.lsp.dev/protocol"
	"pgregory.net/rapid"
)

func TestPositionsCountUTF16Units(t *testing.T) {
	const source = "é😀x\r\nb\rc\n"
	document := newText(source)
	for char, want := range map[string]protocol.Position{"x": {Character: 3}, "b": {Line: 1}, "c": {Line: 2}} {
		offset := strings.Index(source, char)
		if got := document.toPosition(offset); got != want || document.toOffset(want) != offset {
			t.Errorf("%s is at %v, and %v is at byte %d", char, got, want, document.toOffset(want))
		}
	}
	if got := document.toOffset(protocol.Position{Character: 99}); got != strings.Index(source, "\r") {
		t.Errorf("past the end of a line is byte %d", got)
	}
	if got := newSavedText("\uFEFFab").toPosition(len("\uFEFFa")); got.Character != 1 {
		t.Errorf("a saved file's BOM is counted: %v", got)
	}
}

func TestDiffLinesRoundTrip(t *testing.T) {
	piece := rapid.SampledFrom([]string{"a", "é", "è", "😀", "😁", "\n", "\r\n"})
	text := rapid.Map(rapid.SliceOfN(piece, 0, 6), func(pieces []string) string { return strings.Join(pieces, "") })
	rapid.Check(t, func(t *rapid.T) {
		head, tail := rapid.SampledFrom([]string{"", "\uFEFF"}).Draw(t, "bom")+text.Draw(t, "head"), text.Draw(t, "tail")
		before, after := newSavedText(head+text.Draw(t, "old")+tail), head+text.Draw(t, "new")+tail
		edit := diffLines(before, after)
		if got := before.source[:before.toOffset(edit.Range.Start)] + edit.NewText + before.source[before.toOffset(edit.Range.End):]; got != after {
			t.Fatalf("%+v gives %q, want %q", edit, got, after)
		}
	})
}
