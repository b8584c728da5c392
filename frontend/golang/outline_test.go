package golang_test

import (
	"go/types"
	"slices"
	"testing"

	"github.com/surelint/surelint/internal/plan"
)

const trickyDeclarations = `package tricky

import (
	. "errors"
	str "strings"
	"unsafe"
)

var (
	Counted        = [...]string{"a", "}", 9: "{"}
	Nested         = [...][2]int{{1, 2}, {3, 4}} // }
	Anonymous      = []struct{ A, b private }{{A: '}'}}
	Inferred, Both = pair()
	Typed    int64 = - -1 /* { */
	Called         = func() *str.Builder { return nil }()
	Dotted         = New(` + "`{\n`" + `)
	Channel        = make(chan<- chan int, 1)
)

const (
	Size  = unsafe.Sizeof(Counted) + uintptr(len([...]int{1, 2, 3}))
	Float = 1e+3 - -0x1p-2 + 1.
	first = iota * factor
	Second
)

const factor = 10

type private rune

func (private) Method(_ ...func(struct{})) interface{ M() } { return nil }

func pair() (generic[private], error) { return generic[private]{}, nil }

type generic[T any] struct{ Value T "tag" }

func (g *generic[T]) Get() T { return g.Value }

type (
	Number interface{ ~int | ~float64 }
	Alias[T any] = map[string]generic[T]
)

var
	Spaced =
		1 +
		2
`

// listAPI formats all that an importer can reach from a package's exported
// names.
func listAPI(pkg *types.Package) []string {
	var lines []string
	seen := map[types.Object]bool{}
	var add func(types.Object)
	var follow func(types.Type)
	follow = func(t types.Type) {
		switch t := t.(type) {
		case *types.Named:
			add(t.Obj())
		case interface{ Elem() types.Type }:
			follow(t.Elem())
		case *types.Struct:
			for field := range t.Fields() {
				follow(field.Type())
			}
		case *types.Signature:
			for result := range t.Results().Variables() {
				follow(result.Type())
			}
		}
	}
	add = func(object types.Object) {
		if seen[object] || object.Pkg() != pkg {
			return
		}
		seen[object], lines = true, append(lines, object.String())
		if constant, ok := object.(*types.Const); ok {
			lines = append(lines, object.Name()+" = "+constant.Val().ExactString())
		}
		follow(object.Type())
		follow(object.Type().Underlying())
		if named, ok := object.Type().(*types.Named); ok {
			for method := range named.Origin().Methods() {
				add(method)
			}
		}
	}
	for _, name := range pkg.Scope().Names() {
		if object := pkg.Scope().Lookup(name); object.Exported() {
			add(object)
		}
	}
	return lines
}

func TestImportersSeeTheWholeAPI(t *testing.T) {
	p := newProject(t, "tricky/tricky.go", trickyDeclarations, "a.go", `package a
import (_ "example.com/m/tricky"; _ "go/types"; _ "net/http"; _ "reflect"; _ "slices"; _ "syscall"; _ "time"; _ "unicode")
`)
	p.expect()
	for _, target := range p.plan().Targets {
		if target.Reported && target.Path == "example.com/m" {
			compareImports(p, target)
		}
	}
}

// compareImports holds each import, as the target sees it, against a check of its whole source.
func compareImports(p *project, target *plan.Target) {
	importer, err := target.Load(p.Context(), plan.LoadBodies)
	p.must(err)
	for _, seen := range importer.Go.Types.Imports() {
		at := slices.IndexFunc(target.Imports, func(t *plan.Target) bool { return t.Path == seen.Path() })
		whole, err := target.Imports[at].Load(p.Context(), plan.LoadBodies)
		p.must(err)
		actual, expected := listAPI(seen), listAPI(whole.Go.Types)
		for i := range expected {
			if i == len(actual) || actual[i] != expected[i] {
				p.Errorf("%s lacks %s", seen.Path(), expected[i])
				break
			}
		}
	}
}
