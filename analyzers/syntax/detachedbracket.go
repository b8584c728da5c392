package syntax

import (
	"fmt"
	"strings"

	"github.com/surelint/surelint/analyzers/rule"
	"github.com/surelint/surelint/analyzers/rule/irutil"
	"github.com/surelint/surelint/frontend/ir"
)

// DetachedBracket is E0269.
var DetachedBracket = rule.New(rule.Rule{
	Code: "E0269", Name: "detachedbracket", Title: "line starts with `(` or `[` and its value is discarded",
	Explanation: "The `(` of a call and the `[` of an index must be on the line of their operand. At the start of a line they " +
		"begin a new expression, unlike in TypeScript. If that is not a call, an `await` or the value of its block, it " +
		"has no effect.\n\n" +
		"Joining the two lines is a guess.",
	Help:  "Move the bracket to the end of the previous line, or use the value.",
	Stage: rule.Typecheck, Languages: ir.Glyph, Since: "0.1.239", Fixes: rule.GuessFixes,
	Nodes: []ir.Kind{ir.ExprStmt},
	Examples: []rule.Example{rule.GlyphExample(`module main

pub fn first(rows: Array<string>) -> void {
  let row = rows
  [0]
  print(row)
}
`, `rows
  [0]`, "rows[0]")},
	Run: checkDetachedBrackets,
})

func checkDetachedBrackets(pass *rule.Pass) {
	for _, block := range pass.Nodes(ir.Block) {
		var previous *ir.Node
		for statement := block.First; statement != block.Last; previous, statement = statement, statement.Next {
			if statement.Kind != ir.ExprStmt || !startsWithBracket(pass.Text(statement.Span)) {
				continue
			}
			file, value := pass.FileAt(statement.Span.Start), statement.First.Unparen()
			if value.Is(ir.Call) || value.Is(ir.Await) || value.Is(ir.Try) || !file.StartsLine(statement.Span.Start) {
				continue
			}
			finding := rule.Finding{
				Message:  fmt.Sprintf("`%s` starts a new expression, whose value is discarded", irutil.FormatExcerpt(pass, statement)),
				Declined: "it may be meant to continue the previous line, or be left over",
			}
			if previous != nil && !irutil.HasComment(pass, previous.Span.End, statement.Span.Start) {
				gap := ir.Span{Start: previous.Span.End, End: statement.Span.Start}
				finding.Fixes = []rule.Fix{rule.Guess("join it to the previous line", rule.Delete(gap))}
			}
			irutil.Report(pass, statement, finding)
		}
	}
}

func startsWithBracket(text string) bool {
	return strings.HasPrefix(text, "(") || strings.HasPrefix(text, "[")
}
