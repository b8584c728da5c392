package main

import (
	"flag"
	"testing"
)

var (
	corpus = flag.String("corpus", "testdata/projects/orders.txtar", "the project that BenchmarkEdit copies")
	edited = flag.String("edit", "orders.glyph", "the file that BenchmarkEdit changes, which must have no findings")
)

// BenchmarkEdit measures each server's latency from an edit to the diagnostics
// of the whole project. Each edit adds a blank line, which changes the text but
// no declaration.
func BenchmarkEdit(b *testing.B) {
	p := newProject(b, *corpus)
	b.Run("lsp", func(b *testing.B) {
		e := project{b, p.dir}.openEditor("null")
		e.edit(*edited, "", "\n")
		e.waitForCodes(*edited)
		for b.Loop() {
			e.edit(*edited, "", "\n")
			e.waitForCodes(*edited)
		}
	})
	b.Run("mcp", func(b *testing.B) {
		a := project{b, p.dir}.connectMCPClient()
		a.mustCall("check", nil)
		for b.Loop() {
			a.write(*edited, "\n"+a.read(*edited))
			a.mustCall("check", nil)
		}
	})
}
