package match_test

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"golang.org/x/tools/txtar"

	"github.com/surelint/surelint/analyzers"
	"github.com/surelint/surelint/analyzers/match"
	"github.com/surelint/surelint/analyzers/rule"
	"github.com/surelint/surelint/analyzers/ruletest"
	"github.com/surelint/surelint/driver"
	"github.com/surelint/surelint/driver/diagnostic"
)

func TestCases(t *testing.T) { ruletest.Run(t, "testdata", match.Rules...) }

func TestExamples(t *testing.T) { ruletest.Examples(t, match.Rules...) }

// check runs the selected rules on unsaved files, or all default rules if none is selected.
func check(t testing.TB, files map[string]string, selection ...string) []diagnostic.Diagnostic {
	t.Helper()
	dir := t.TempDir()
	for name, text := range rule.WithGoModule(files) {
		path := filepath.Join(dir, name)
		if err := os.MkdirAll(filepath.Dir(path), 0o755); err != nil {
			t.Fatal(err)
		}
		if err := os.WriteFile(path, []byte(text), 0o644); err != nil {
			t.Fatal(err)
		}
	}
	engine, err := driver.New(driver.Options{Analyzers: analyzers.All(), Dir: dir, Select: selection, NoCache: true})
	if err != nil {
		t.Fatal(err)
	}
	report, err := engine.Check(t.Context(), driver.Request{})
	if err != nil || len(report.Failures) > 0 {
		t.Fatal(err, report)
	}
	return report.Diagnostics
}

// Each archive is fixed with nothing but its diagnostics: the patterns under
// symbols, and the import that a guess adds.
func TestRepairFromDiagnostics(t *testing.T) {
	paths, _ := filepath.Glob("testdata/repair/*.txtar")
	if len(paths) == 0 {
		t.Fatal("no cases")
	}
	for _, path := range paths {
		t.Run(filepath.Base(path), func(t *testing.T) {
			t.Parallel()
			archive, err := txtar.ParseFile(path)
			if err != nil {
				t.Fatal(err)
			}
			files := map[string]string{}
			for _, file := range archive.Files {
				files[file.Name] = string(file.Data)
			}
			var patterns []string
			for _, d := range check(t, files, "E0200") {
				patterns = append(patterns, addMissingArms(files, d)...)
			}
			if expected := strings.Split(strings.TrimSpace(string(archive.Comment)), "\n"); !slices.Equal(patterns, expected) {
				t.Errorf("patterns are %q, expected %q", patterns, expected)
			}
			for _, d := range check(t, files) {
				t.Errorf("after the repair: %s:%d: %s %s\n%s", d.File, d.Line, d.Code, d.Message, files[d.File])
			}
		})
	}
}

// addMissingArms adds an empty arm for each missing variant, and returns their patterns.
func addMissingArms(files map[string]string, d diagnostic.Diagnostic) (patterns []string) {
	arms, format := "", "%s => {},\n"
	if strings.HasSuffix(d.File, ".go") {
		format = "case %s:\n"
	}
	for _, variant := range d.Symbols[0].Variants {
		if slices.Contains(d.MissingVariants, variant.Name) {
			patterns, arms = append(patterns, variant.Pattern), arms+fmt.Sprintf(format, variant.Pattern)
		}
	}
	text := files[d.File]
	text = text[:d.End-1] + arms + text[d.End-1:]
	for _, fix := range d.Fixes {
		for _, edit := range slices.Backward(fix.Edits) {
			text = text[:edit.Start] + edit.Text + text[edit.End:]
		}
	}
	files[d.File] = text
	return patterns
}

func TestMissingVariantsDiagnosticFields(t *testing.T) {
	for language, test := range map[string]struct {
		files             map[string]string
		cause, entity     string
		message, catchAll string
		construct         string
	}{
		"glyph": {
			map[string]string{
				"orders.glyph": "module orders\n\npub type OrderStatus =\n  | Pending\n  | Paid({ transaction_id: string })\n  | Cancelled\n",
				"main.glyph":   "module main\n\nimport orders { OrderStatus, Pending }\n\npub fn describe(s: OrderStatus) -> string {\n  return match s {\n    Pending => \"\",\n  }\n}\n",
			},
			"orders::OrderStatus", "main::describe",
			"non-exhaustive match on `OrderStatus`: missing variants `Paid`, `Cancelled`", "do not add an `else` arm",
			"Paid({ transaction_id: string })",
		},
		"go": {
			map[string]string{
				"orders/orders.go": "package orders\n\ntype OrderStatus interface{ status() }\n\ntype Pending struct{}\ntype Paid struct{ TransactionID string }\ntype Cancelled struct{}\n\n" +
					"func (Pending) status() {}\nfunc (Paid) status() {}\nfunc (Cancelled) status() {}\n",
				"main.go": "package main\n\nimport \"example.com/m/orders\"\n\nfunc describe(s orders.OrderStatus) {\n\tswitch s.(type) {\n\tcase orders.Pending:\n\t}\n}\n",
			},
			"example.com/m/orders::OrderStatus", "example.com/m::describe",
			"non-exhaustive switch on `OrderStatus`: missing members `Paid`, `Cancelled`", "do not add a `default` case",
			"Paid{TransactionID: string}",
		},
	} {
		t.Run(language, func(t *testing.T) {
			found := check(t, test.files, "E0200")
			if len(found) != 1 {
				t.Fatalf("found %v", found)
			}
			d := found[0]
			actual := fmt.Sprint(d.Message, d.Cause, d.Entity, d.Related, d.MissingVariants, d.Symbols[0].Variants[1].Construct, d.ExactFix())
			expected := fmt.Sprint(test.message, diagnostic.Text(test.cause), diagnostic.Text(test.entity),
				[]string{"Pending", "Paid", "Cancelled"}, []string{"Paid", "Cancelled"}, test.construct, (*diagnostic.Fix)(nil))
			if actual != expected {
				t.Errorf("got  %s\nexpected %s", actual, expected)
			}
			if !strings.HasPrefix(d.Constraints[0], "preserve exhaustiveness") || !strings.HasPrefix(d.Constraints[1], test.catchAll) {
				t.Errorf("constraints are %q", d.Constraints)
			}
			if !strings.Contains(string(d.Declined), "`Paid`, `Cancelled`") || !strings.Contains(string(d.Declined), "--agent") {
				t.Errorf("declined is %q", d.Declined)
			}
		})
	}
}

// generateWideUnion has a match with an arm for each variant but the last.
func generateWideUnion(variants int) map[string]string {
	var declaration, arms strings.Builder
	for i := range variants {
		fmt.Fprintf(&declaration, "  | V%d(bool)\n", i)
		if i < variants-1 {
			fmt.Fprintf(&arms, "    V%d(true) => 1,\n    V%[1]d(false) => 0,\n", i)
		}
	}
	return map[string]string{"main.glyph": "module main\n\npub type Wide =\n" + declaration.String() +
		"\npub fn f(w: Wide) -> number {\n  return match w {\n" + arms.String() + "  }\n}\n"}
}

func TestWideUnion(t *testing.T) {
	found := check(t, generateWideUnion(5000), "E02", "E0305")
	if len(found) != 1 || !slices.Equal(found[0].MissingVariants, []string{"V4999"}) || found[0].Symbols[0].Variants[0].Pattern != "V4999(_)" {
		t.Fatalf("found %.300v", fmt.Sprint(found))
	}
}

func BenchmarkWideUnion(b *testing.B) {
	for _, variants := range []int{500, 5000, 50000} {
		b.Run(fmt.Sprint(variants), func(b *testing.B) {
			files := generateWideUnion(variants)
			for b.Loop() {
				check(b, files, "E0200", "E0305")
			}
		})
	}
}

// The arms encode the pigeonhole principle, which takes exponentially many
// steps to prove by case splitting.
func TestExponentialMatrixIsRejected(t *testing.T) {
	const holes = 9
	var arms strings.Builder
	arm := func(value string, cells ...int) {
		elements := slices.Repeat([]string{"_"}, holes*(holes+1))
		for _, cell := range cells {
			elements[cell] = value
		}
		fmt.Fprintf(&arms, "    [%s, ..._] => 0,\n", strings.Join(elements, ", "))
	}
	for pigeon := range holes + 1 {
		var own []int
		for hole := range holes {
			own = append(own, pigeon*holes+hole)
			for other := range pigeon {
				arm("true", pigeon*holes+hole, other*holes+hole)
			}
		}
		arm("false", own...)
	}
	found := check(t, map[string]string{"main.glyph": "module main\n\npub fn f(xs: Array<bool>) -> number {\n  return match xs {\n" + arms.String() + "  }\n}\n"}, "E0208")
	if len(found) != 1 || !strings.Contains(found[0].Message, "too complex") {
		t.Fatalf("found %v", found)
	}
}

func TestManyUnknownPatternsGetNoExactFix(t *testing.T) {
	var members, arms strings.Builder
	for i := range 101 {
		fmt.Fprintf(&members, "Member%d\n", i)
		fmt.Fprintf(&arms, "case Unknown%d:\n", i)
	}
	source := "package a\ntype K int\nconst (\nShipped K = iota\n" + members.String() + ")\nfunc F(k K) {\nswitch k {\ncase Shiped:\n" + arms.String() + "}\n}\n"
	found := check(t, map[string]string{"a.go": source}, "E0220")
	if len(found) != 102 || found[0].ExactFix() != nil {
		t.Errorf("got %d findings, the first being %+v", len(found), found[0])
	}
}
