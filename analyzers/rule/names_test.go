package rule_test

import (
	"go/ast"
	"strings"
	"testing"

	"github.com/surelint/surelint/analyzers/rule"
	"github.com/surelint/surelint/analyzers/ruletest"
	"github.com/surelint/surelint/frontend/ir"
)

// qualifyRule replaces each string of the form "module::name" with a reference to that symbol.
var qualifyRule = rule.New(rule.Rule{
	Code: "TEST001", Name: "qualify", Title: "address in a string", Fixes: rule.ExactFixes,
	Run: func(pass *rule.Pass) {
		for _, n := range pass.Nodes(ir.String) {
			module, name, isAddress := strings.Cut(n.Name, "::")
			if !isAddress {
				continue
			}
			finding := rule.Finding{Span: n.Span, Message: "address"}
			if text, imports := pass.Qualify(n.Span.Start, module, name); text != "" {
				finding.Fixes = []rule.Fix{rule.Exact("refer to it", append(imports, rule.Replace(n.Span, text))...)}
			}
			pass.Report(finding)
		}
	},
})

// lookupRule reports each identifier for which Lookup disagrees with the frontend.
var lookupRule = rule.New(rule.Rule{
	Code: "TEST002", Name: "lookup", Title: "wrong lookup",
	Run: func(pass *rule.Pass) {
		for _, n := range pass.Nodes(ir.Ident) {
			declaration := pass.Lookup(n.Name, n.Span.Start)
			if declaration == nil || declaration.Symbol != n.Symbol {
				pass.Reportf(n.Span, "`%s` has no declaration in the unit", n.Name)
			}
		}
	},
})

// deprecatedRule finds functions in Go's syntax, and reports those whose doc comment says so.
var deprecatedRule = rule.New(rule.Rule{
	Code: "TEST003", Name: "deprecated", Title: "deprecated function", Languages: ir.Go, Needs: rule.Needs{GoSyntax: true},
	Run: func(pass *rule.Pass) {
		for _, file := range pass.Analysis.Files {
			for _, declaration := range file.Decls {
				span, ok := pass.ConvertSpan(declaration.Pos(), declaration.End())
				_, isFunction := declaration.(*ast.FuncDecl)
				if ok && isFunction && pass.FileAt(span.Start).DocComment(pass.NodeAt(span)) == "Old.\n\nDeprecated." {
					pass.Reportf(span, "deprecated")
				}
			}
		}
	},
})

func TestNamesCommentsAndPositions(t *testing.T) {
	ruletest.Run(t, "testdata", qualifyRule, lookupRule, deprecatedRule)
}
