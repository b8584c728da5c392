package match

import (
	"github.com/surelint/surelint/analyzers/rule"
	"github.com/surelint/surelint/frontend/ir"
)

// newGlyphExample wraps two lists of arms in a match over a parameter of the given type.
func newGlyphExample(declarations, subject, wrong, corrected string) rule.Example {
	before := "module main\n\n" + declarations + "pub fn label(x: " + subject + ") -> string {\n  return match x {\n"
	const after = "  }\n}\n"
	return rule.Example{Language: ir.Glyph, Wrong: before + wrong + after, Corrected: before + corrected + after}
}

// newGlyphStatusExample is a match over a small union, which is corrected to name each variant once.
func newGlyphStatusExample(wrong string) rule.Example {
	return newGlyphExample(`pub type Status = Loading | Ready

`, "Status", wrong, `    Loading => "wait",
    Ready => "done",
`)
}

// newGoStatusExample is the same for a switch over an enum.
func newGoStatusExample(wrong string) rule.Example {
	const before = `package main

type Status int

const (
	Loading Status = iota
	Ready
)

func label(s Status) string {
	switch s {
`
	const corrected = `	case Loading:
		return "wait"
	case Ready:
		return "done"
`
	const after = `	}
	return ""
}

func main() { println(label(Ready)) }
`
	return rule.Example{Language: ir.Go, Wrong: before + wrong + after, Corrected: before + corrected + after}
}
