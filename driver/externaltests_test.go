package driver_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"golang.org/x/tools/go/analysis/passes/nilness"
)

const testedPackage = `-- go.mod --
module m
go 1.27
-- p0/a.go --
package p0

type T struct{ Public, private int }
type Box[V any] struct{ Value V }
type Kind int

const (
	A Kind = iota
	B
)
const limit, unlimited = 3, 0

func Get() T { return T{} }
func (T) hidden() int { return unlimited }
func double(t T) Box[T] { return Box[T]{t} }
-- p0/export_test.go --
package p0

type Fake struct{ T }
type Hider interface{ hidden() int }

func (f *Fake) Unwrap() T { return f.T }

const Limit = limit

var Double, Hidden = double, T.hidden
-- p0/a_test.go --
package p0_test

import (
	"m/last"
	"m/p0"
)

func Use() [3]int {
	var t p0.T = last.Get()
	var box p0.Box[p0.T] = p0.Double(t)
	var _ p0.Hider = last.Get()
	t = (&p0.Fake{T: p0.Get()}).Unwrap()
	return [p0.Limit]int{p0.Hidden(t), box.Value.Public}
}
`

// An external test sees one version of each type, however many packages lie
// between it and the tested package.
func TestExternalTestsSeeOneVersionOfEachType(t *testing.T) {
	for _, depth := range []int{1, 40} {
		t.Run(fmt.Sprint("depth ", depth), func(t *testing.T) {
			var archive strings.Builder
			archive.WriteString(testedPackage)
			const link = "-- %[1]s/a.go --\npackage %[1]s\nimport \"m/p%[2]d\"\nvar Get = p%[2]d.Get\n"
			for i := 1; i < depth; i++ {
				fmt.Fprintf(&archive, link, fmt.Sprint("p", i), i-1)
			}
			fmt.Fprintf(&archive, link, "last", depth-1)
			p := newProject(t, archive.String())
			// This analyzer requires SSA, which looks up each object through its package.
			p.Analyzers = append(slices.Clip(p.Analyzers), nilness.Analyzer)
			p.checkAndAssert()

			p.write("p0/b_test.go", "package p0_test\nimport \"m/last\"\nvar _ = last.Get().Extra()\n")
			p.checkAndAssert("p0/b_test.go:3 E0210")
			p.write("p0/method_test.go", "package p0\nfunc (T) Extra() int { return 1 }\n")
			p.checkAndAssert()
			p.write("p0/method_test.go", "package p0\ntype alias = T\nfunc (alias) Extra() int { return 1 }\n")
			p.checkAndAssert()

			// A test declaration is visible to the external test only.
			p.write("p0/method_test.go", "package p0\n")
			p.write("p0/b_test.go", "package p0_test\nimport \"m/p0\"\nvar _ string = p0.Limit\nfunc F(k p0.Kind) {\nswitch k {\ncase p0.A:\n}\n}\n")
			p.write("last/b.go", "package last\nimport \"m/p0\"\nvar _ = p0.Limit\n")
			p.checkAndAssert("last/b.go:3 E0105", "p0/b_test.go:3 E0204", "p0/b_test.go:5 E0200")
		})
	}
}
