package driver_test

import (
	"os"
	"path/filepath"
	"testing"

	"golang.org/x/tools/go/analysis"

	"github.com/surelint/surelint/analyzers"
	"github.com/surelint/surelint/analyzers/rule"
	"github.com/surelint/surelint/driver"
	"github.com/surelint/surelint/frontend/ir"
)

// foldTrim replaces a call that trims a literal with that literal.
var foldTrim = rule.New(rule.Rule{
	Code: "TST001", Name: "foldtrim", Title: "literal is trimmed", Explanation: "The literal has no spaces.", Help: "Remove the call.",
	Stage: rule.Lint, Fixes: rule.ExactFixes,
	Run: func(pass *rule.Pass) {
		for _, call := range pass.Nodes(ir.Call) {
			fix := rule.Exact("remove the call", rule.Replace(call.Span, pass.Text(call.Child(ir.Argument).Span)))
			pass.Report(rule.Finding{Span: call.Span, Message: "literal is trimmed", Fixes: []rule.Fix{fix}})
		}
	},
})

func TestFixRemovesOnlyImportsThatItLeavesUnused(t *testing.T) {
	for name, test := range map[string]struct{ file, source, expected string }{
		"Go": {
			"a.go",
			"package a\n\nimport (\n\t\"path\"\n\t\"strings\"\n)\n\nvar A, B = strings.TrimSpace(\"a\"), path.Clean(\"b\")\n",
			"package a\n\nvar A, B = \"a\", \"b\"\n",
		},
		"Go with an unused import": {
			"a.go",
			"package a\n\nimport (\n\t\"sort\"\n\t\"strings\"\n)\n\nvar A = strings.TrimSpace(\"a\")\n",
			"package a\n\nimport (\n\t\"sort\"\n)\n\nvar A = \"a\"\n",
		},
		"Glyph with an unused name": {
			"a.glyph",
			"module a\n\nimport std/string { len, trim }\n\npub const A = trim(\"a\")\n",
			"module a\n\nimport std/string { len }\n\npub const A = \"a\"\n",
		},
	} {
		t.Run(name, func(t *testing.T) {
			dir := t.TempDir()
			for file, text := range map[string]string{"go.mod": "module example.com/m\n\ngo 1.27\n", test.file: test.source} {
				if err := os.WriteFile(filepath.Join(dir, file), []byte(text), 0o600); err != nil {
					t.Fatal(err)
				}
			}
			engine, err := driver.New(driver.Options{Dir: dir, Analyzers: append([]*analysis.Analyzer{foldTrim}, analyzers.All()...), Select: []string{"TST001"}})
			if err != nil {
				t.Fatal(err)
			}
			result, err := engine.Fix(t.Context(), driver.FixRequest{})
			if err != nil {
				t.Fatal(err)
			}
			if len(result.Changes) != 1 || result.Changes[0].After != test.expected {
				t.Errorf("got changes %+v and declined %+v, expected %q", result.Changes, result.Declined, test.expected)
			}
		})
	}
}
