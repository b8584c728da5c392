package golang_test

import (
	"testing"

	"github.com/surelint/surelint/frontend/ir"
)

// Any text must load, in its own package and in an importer, with faults inside the file.
func FuzzLoad(f *testing.F) {
	f.Add(trickyDeclarations)
	f.Add("package tricky\nfunc f(x any) { L: switch v := x.(type) { case nil: goto L; default: f(v, 1) }; for i := range 3 { <-i } }")
	f.Add("package tricky\nfunc f() {\n\tif {\n}\n\ntype T struct {\n\tA int B\n}\nimport `x")
	p := newProject(f, "tricky/tricky.go", "package tricky\n", "a.go", "package a\nimport \"example.com/m/tricky\"\nvar _ = tricky.Counted\n")
	f.Fuzz(func(t *testing.T, text string) {
		p.TB, p.overlay = t, map[string]string{p.path("tricky/tricky.go"): text}
		for _, unit := range p.units(p.plan()) {
			for _, fault := range unit.Faults {
				file := unit.FileAt(fault.Span.Start)
				if whole := (ir.Span{Start: file.Base, End: file.Base + ir.Pos(len(file.Source))}); !whole.Contains(fault.Span) {
					t.Errorf("%s lies outside its file", fault.Detail)
				}
			}
		}
	})
}
