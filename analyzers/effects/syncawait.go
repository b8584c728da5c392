package effects

import (
	"fmt"
	"strings"

	"github.com/surelint/surelint/analyzers/rule"
	"github.com/surelint/surelint/analyzers/rule/irutil"
	"github.com/surelint/surelint/frontend/ir"
)

// SyncAwait is E0222.
var SyncAwait = rule.New(rule.Rule{
	Code: "E0222", Name: "syncawait", Title: "`await` in a function that is not async",
	Explanation: "Only an async function can suspend. The innermost function or lambda decides, " +
		"so a plain lambda cannot `await` even inside an `async fn`.\n\n" +
		"Adding `async` is a guess, because every caller then has to wait too.",
	Help:  "Make the function `async`, and `await` it where it is called.",
	Stage: rule.Typecheck, Languages: ir.Glyph, Fixes: rule.GuessFixes,
	Nodes: []ir.Kind{ir.Await},
	Examples: []rule.Example{rule.GlyphExample(`module main

pub fn doubled(count: async fn() -> number) -> number {
  let n = await count()
  return n * 2
}
`, "pub fn", "pub async fn")},
	Run: checkSyncAwait,
})

func checkSyncAwait(pass *rule.Pass) {
	for _, await := range pass.Nodes(ir.Await) {
		function := irutil.FindEnclosingFunction(await)
		if function == nil || function.Has(ir.Async|ir.Garbled) {
			continue
		}
		finding := rule.Finding{
			Message: "`await` is in a lambda that is not `async`", Cause: function.Symbol,
			Constraints: []string{"keep waiting for the call: without `await` its result and its failure are lost"},
			Declined:    "its callers would have to await it too",
		}
		keyword := function.Span.Start
		if function.Kind == ir.Func {
			finding.Message = fmt.Sprintf("`await` is in `%s`, which is not `async`", function.Name)
			header := pass.Text(ir.Span{Start: keyword, End: function.NameSpan.Start})
			keyword += ir.Pos(len(strings.TrimSuffix(strings.TrimRight(header, " \t"), "fn")))
		}
		if function.Has(ir.Component) {
			finding.Help = "Load the data in an async function, and pass it to the component."
		} else {
			finding.Fixes = []rule.Fix{rule.Guess("make it `async`", rule.Insert(keyword, "async "))}
		}
		irutil.Report(pass, await, finding)
	}
}
