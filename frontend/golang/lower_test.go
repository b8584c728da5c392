package golang_test

import (
	"go/ast"
	"go/types"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/surelint/surelint/frontend/golang"
	"github.com/surelint/surelint/frontend/ir"
	"github.com/surelint/surelint/internal/plan"
)

func TestDivergence(t *testing.T) {
	statements := map[string]bool{
		"return":                             true,
		"(panic(1))":                         true,
		"defer panic(1)":                     false,
		"{ panic := println; _ = panic }":    false,
		"for {}":                             true,
		"for b {}":                           false,
		"for range 3 { return }":             false,
		"for { break }":                      false,
		"for { switch { default: break }}":   true,
		"L: for { for { break L } }":         false,
		"for { func() { for { break } }() }": true,
		"if b { return }":                    false,
		"if b { return } else if !b { return } else { for {} }": true,
		"switch { case b: return }":                             false,
		"switch { case b: fallthrough; default: return }":       true,
		"switch { default: if b { break }; return }":            false,
		"select {}":                true,
		"select { default: }":      false,
		"{ goto L; L: println() }": false,
		"{ L: println(); goto L }": true,
	}
	text := "package a\n"
	for statement := range statements {
		text += "func _(b bool) { " + statement + " }\n"
	}
	p := newProject(t, "a.go", text)
	unit := p.units(p.plan())[0]
	for _, function := range unit.Nodes(ir.Func) {
		body := function.Child(ir.Body)
		written := unit.Text(ir.Span{Start: body.Span.Start + 2, End: body.Span.End - 2})
		if expected, known := statements[written]; !known || body.First.Has(ir.Diverges) != expected {
			t.Errorf("%s: Diverges should be %t", written, expected)
		}
	}
}

func TestAddresses(t *testing.T) {
	p := newProject(t, "a.go", `package a
import "io"
type Derived Box[int]
type Box[T any] struct{ Value T; io.Reader }
func (b *Box[T]) Get() T { return b.Value }
func f(d Derived, b Box[string], local struct{ X int }) { _, _, _, _, _ = d.Value, b.Get, b.Read, io.EOF, local.X }
`)
	var actual []string
	for _, member := range p.units(p.plan())[0].Nodes(ir.Member) {
		actual = append(actual, strings.TrimPrefix(member.Symbol.Address(), "example.com/m"))
	}
	if expected := []string{"::Box.Value", "::Box.Value", "::Box.Get", "io::Reader.Read", "io::EOF", ""}; !slices.Equal(actual, expected) {
		t.Errorf("got %q, expected %q", actual, expected)
	}
}

// The sources of this frontend are the sample of real code.
func TestTreeHoldsEveryNameInOrder(t *testing.T) {
	dir, err := os.Getwd()
	p := &project{TB: t, dir: dir + string(os.PathSeparator) + "internal", frontend: golang.New()}
	p.must(err)
	planned := p.plan()
	reported := slices.DeleteFunc(slices.Clone(planned.Targets), func(t *plan.Target) bool { return !t.Reported })
	for i, unit := range p.units(planned) {
		checkTree(p, unit, reported[i])
	}
}

func checkTree(p *project, unit *ir.Unit, target *plan.Target) {
	for _, fault := range unit.Faults {
		p.Errorf("%s: %s", unit.Path, fault.Detail)
	}
	loaded, err := target.Load(p.Context(), plan.LoadBodies)
	p.must(err)
	for i, file := range unit.Files {
		named := map[ir.Pos]bool{}
		file.Root.Walk(func(n *ir.Node) bool {
			if n.Parent != nil && !n.Parent.Span.Contains(n.Span) || n.Next != nil && n.Next.Span.Start < n.Span.End {
				p.Errorf("%s: `%s` is outside its parent or overlaps its sibling", file.Path, unit.Text(n.Span))
			}
			named[n.NameSpan.Start] = named[n.NameSpan.Start] || n.Symbol != nil || n.Kind == ir.Bool
			return true
		})
		syntax := loaded.Go.Files[i]
		for n := range ast.Preorder(syntax) {
			id, _ := n.(*ast.Ident)
			object := loaded.Go.Info.ObjectOf(id)
			if _, label := object.(*types.Label); object != nil && !label && id.Name != "_" && !named[file.Base+ir.Pos(id.Pos()-syntax.FileStart)] {
				p.Errorf("%s: no node refers to %s", loaded.Go.Fset.Position(id.Pos()), id.Name)
			}
		}
	}
}

func TestFormat(t *testing.T) {
	const (
		before    = "package a\n\nvar _ = T{\n\tA: 1,\n\tB: 2,\n}\n"
		edited    = "package a\n\nvar _ = T{\n\tA: 1,\n\tBee: 2,\n}\n"
		formatted = "package a\n\nvar _ = T{\n\tA:   1,\n\tBee: 2,\n}\n"
	)
	for name, save := range map[string]func(string) string{
		"clean":            func(text string) string { return text },
		"CRLF":             func(text string) string { return strings.ReplaceAll(text, "\n", "\r\n") },
		"BOM":              func(text string) string { return ir.BOM + text },
		"no final newline": func(text string) string { return strings.TrimSuffix(text, "\n") },
	} {
		if actual := golang.New().Format(save(before), save(edited)); actual != save(formatted) {
			t.Errorf("%s: got %q", name, actual)
		}
	}
	if actual := golang.New().Format(before+"\n\n", edited); actual != edited {
		t.Errorf("a file that was not gofmt-clean became %q", actual)
	}
}
