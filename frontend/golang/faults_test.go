package golang_test

import (
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"golang.org/x/tools/txtar"

	"github.com/surelint/surelint/frontend/ir"
)

// A line that ends in ` //! a //! b` must produce the faults a and b, and no other
// line any. These cases also pin go/types' unexported error codes and ranges.
func TestFaults(t *testing.T) {
	paths, err := filepath.Glob("testdata/faults/*.txtar")
	if err != nil || len(paths) == 0 {
		t.Fatal("no cases")
	}
	for _, path := range paths {
		for style, save := range map[string]func(string) string{
			"clean":   func(text string) string { return text },
			"windows": func(text string) string { return ir.BOM + strings.ReplaceAll(text, "\n", "\r\n") },
		} {
			t.Run(filepath.Base(path)+"/"+style, func(t *testing.T) {
				t.Parallel()
				p := newProject(t)
				archive, err := txtar.ParseFile(path)
				p.must(err)
				var expected []string
				for _, file := range archive.Files {
					lines := strings.Split(string(file.Data), "\n")
					for i, line := range lines {
						parts := strings.Split(line, " //! ")
						for _, fault := range parts[1:] {
							expected = append(expected, fmt.Sprintf("%s:%d %s", file.Name, i+1, fault))
						}
						lines[i] = parts[0]
					}
					p.write(file.Name, save(strings.Join(lines, "\n")))
				}
				actual := p.findings()
				if strings.Contains(path, "cgo") && len(p.plan().IgnoredFiles) > 0 {
					t.Skip("cgo is off")
				}
				for _, fault := range expected {
					if i := slices.Index(actual, fault); i >= 0 {
						actual = slices.Delete(actual, i, i+1)
					} else {
						t.Errorf("missing %s", fault)
					}
				}
				for _, fault := range actual {
					t.Errorf("unexpected %s", fault)
				}
			})
		}
	}
}

func TestMessagesHoldNoAbsolutePosition(t *testing.T) {
	p := newProject(t, "lib/lib.go", "package lib\nfunc H[X any]() {}\n", "a.go", `package a
import "example.com/m/lib"
type T int
func (T) M() {}
func (T) M() {}
func f() { lib.H(); select { default: ; default: } }
`)
	var details []string
	for _, unit := range p.units(p.plan()) {
		for _, fault := range unit.Faults {
			details = append(details, fault.Detail)
		}
	}
	if expected := []string{"method T.M already declared", "in call to lib.H, cannot infer X", "multiple defaults"}; !slices.Equal(details, expected) {
		t.Errorf("got %q, expected %q", details, expected)
	}
}

func TestCandidatesAreTheNamesInScope(t *testing.T) {
	p := newProject(t, "a.go", `package a
import "unsafe"
var global unsafe.Pointer
func f(param func(inner int)) {
	before := 1
	{ sibling := 1; _ = sibling }
	_ = missing
	after := before
	_ = after
}`)
	names := p.units(p.plan())[0].Faults[0].Candidates
	for name, expected := range map[string]bool{"before": true, "param": true, "global": true, "unsafe": true, "len": true, "after": false, "sibling": false, "inner": false} {
		if slices.Contains(names, name) != expected {
			t.Errorf("%s offered: %t, expected %t", name, !expected, expected)
		}
	}
}
