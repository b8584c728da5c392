package golang_test

import (
	"strings"
	"testing"

	"golang.org/x/tools/go/analysis"
	"golang.org/x/tools/go/analysis/analysistest"

	"github.com/surelint/surelint/frontend"
	"github.com/surelint/surelint/frontend/ir"
)

// formatSet lists a set's variants, with those that cannot be named in brackets.
func formatSet(set *ir.Set) string {
	if set == nil {
		return "open"
	}
	var words []string
	for _, variant := range set.Variants {
		word := strings.Join(append([]string{variant.Name}, variant.Aliases...), "=")
		if ir.KindOf(variant.Type) == ir.PointerType {
			word = "*" + word
		}
		if variant.Hidden {
			word = "[" + word + "]"
		}
		words = append(words, word)
	}
	if !set.Own {
		words = append(words, "(external)")
	}
	return strings.Join(words, " ")
}

// Each case declares T, and is classified from an importer, which has only the outline.
func TestClosedSets(t *testing.T) {
	for declarations, expected := range map[string]string{
		"type T int; const (A T = iota; _; b; C; D = C)":                                                                  "A [b] C=D",
		"type T string; const (Z T = `z`; A T = `a`)":                                                                     "Z A",
		"type T int; const A T = 1":                                                                                       "open",
		"type T float64; const (A T = 1; B T = 2)":                                                                        "open",
		"//surelint:open\ntype T int; const (A T = iota; B)":                                                              "open",
		"type T int; const (A T = 1 << iota; B)":                                                                          "open",
		"type T int; const (A T = 1; B T = 2; C T = 4; All T = 7; D T = 8)":                                               "open",
		"type T int; const (A T = 1; B T = 2; Both = A | B)":                                                              "open",
		"type T int; const (A T = 1; B T = 2; C T = 3; D T = 4)":                                                          "A B C D",
		"type T int; const (A T = iota; B; C; Mask T = 1<<5 - 1)":                                                         "A B C",
		"type T int; const (S T = 1; M T = 60; H T = 3600)":                                                               "open",
		"type T int; const (Low T = 10; Mid T = 20; High T = 40)":                                                         "Low Mid High",
		"type T rune; const (Shift T = -1 - iota; Arrow)":                                                                 "open",
		"type T int; const (Red T = iota; Blue; NumColours)":                                                              "Red Blue",
		"type T int; const (KindA T = iota; KindB; KindCount)":                                                            "KindA KindB",
		"type T int; const (A T = iota; B; end)":                                                                          "A B",
		"type T int; const (A T = iota; B; numKinds; None T = 99)":                                                        "A B None",
		"type T int; const (Sum T = iota; Min; Max)":                                                                      "Sum Min Max",
		"type T int; const (Begin T = iota; Middle; End)":                                                                 "Begin Middle End",
		"type T int; const (Text T = iota; Flag; Number)":                                                                 "Text Flag Number",
		"type T int; const (A T = iota; op_beg; Add; Sub; op_end; B)":                                                     "A Add Sub B",
		"type T interface{ M() }; type A int; func (A) M() {}":                                                            "open",
		"type (\n//sumtype:decl\nT interface{ M() }\nA int); func (A) M() {}":                                             "A",
		"type T interface{ m() }; type base struct{}; func (*base) m() {}; type A struct{ base }; type b struct{ *base }": "*A [b]",
		"type T = S[int]; type S[X any] interface{ m(X) }; type A[X any] struct{}; func (A[X]) m(X) {}":                   "A",
		"import `go/ast`; type T = ast.Spec":                                                                              "*ImportSpec *ValueSpec *TypeSpec (external)",
		"import `time`; type T = time.Duration":                                                                           "open",
		"import `io/fs`; type T = fs.FileMode":                                                                            "open",
		"import `go/ast`; type T interface{ ast.Spec }; type A struct{ *ast.TypeSpec }":                                   "open",
	} {
		t.Run(declarations, func(t *testing.T) {
			t.Parallel()
			p := newProject(t, "lib/lib.go", "package lib\n"+declarations+"\n", "use/use.go", "package use\nimport \"example.com/m/lib\"\nvar _ lib.T\n")
			units := p.units(p.plan())
			if actual := formatSet(units[1].Nodes(ir.TypeName)[0].Type.Set()); actual != expected || len(units[0].Faults) > 0 {
				t.Errorf("got %s, expected %s; faults %v", actual, expected, units[0].Faults)
			}
		})
	}
}

func TestLocalSetsCountAndTestsAddNoMember(t *testing.T) {
	p := newProject(t,
		"a.go", "package a\ntype T int\nconst (A T = iota; B)\nfunc f(t T) { switch t {}; type L int; const (x L = iota; y); switch x {} }\n",
		"a_test.go", "package a\nconst Bogus T = 9\n",
	)
	matches := p.units(p.plan())[0].Nodes(ir.Match)
	for i, expected := range []string{"A B", "x y"} {
		if actual := formatSet(matches[i].Child(ir.Subject).Type.Set()); actual != expected {
			t.Errorf("got %s, expected %s", actual, expected)
		}
	}
}

func TestUnderAnotherDriver(t *testing.T) {
	analysistest.Run(t, analysistest.TestData()+"/externaldriver", &analysis.Analyzer{
		Name: "sets", Doc: "reports the set of each switch", Requires: []*analysis.Analyzer{frontend.Analyzer},
		Run: func(pass *analysis.Pass) (any, error) {
			unit := pass.ResultOf[frontend.Analyzer].(*ir.Unit)
			for _, match := range unit.Nodes(ir.Match) {
				file := unit.FileAt(match.Span.Start)
				pass.Reportf(file.Token.Pos(int(match.Span.Start-file.Base)), "%s", formatSet(match.Child(ir.Subject).Type.Set()))
			}
			return nil, nil
		},
	}, "user")
}
