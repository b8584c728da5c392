package ownership

import (
	"fmt"

	"golang.org/x/tools/go/analysis"

	"github.com/surelint/surelint/analyzers/rule"
	"github.com/surelint/surelint/analyzers/rule/irutil"
	"github.com/surelint/surelint/analyzers/rule/resource"
	"github.com/surelint/surelint/frontend/ir"
)

// Leak is E0206.
var Leak = rule.New(rule.Rule{
	Code: "E0206", Name: "leak", Title: "resource is not released on every path",
	Explanation: "In Glyph, a handle bound with `let owned` must be passed to an `owned` parameter before its block exits, " +
		"including by `return`, `?` or `break`; a `for` may run zero times. " +
		"Any other use only borrows it. `defer close(handle)` covers every exit.\n\n" +
		"In Go, a file, connection, listener, response body or `sql.Rows` must be closed, returned, stored or passed to a function " +
		"that may close or keep it. The rule follows the project's own helpers that open, close or keep one. " +
		"It skips test files, the function `main`, and error returns in package main.",
	Help:  "Release the resource on this path too, or defer that call.",
	Stage: rule.Typecheck, WarnsIn: ir.Go, Fixes: rule.GuessFixes,
	Nodes: []ir.Kind{ir.Let, ir.Assign},
	Needs: rule.Needs{Requires: append([]*analysis.Analyzer{misuses.Analyzer}, resource.Requirements...)},
	Examples: []rule.Example{rule.GlyphExample(fileHandle+`
pub fn descriptor() -> number {
  let owned file = open()
  return file.descriptor
}
`, "  return file.descriptor", "  defer close(file)\n  return file.descriptor"), rule.GoExample(`package main

import (
	"io"
	"os"
)

func read(name string) ([]byte, error) {
	file, err := os.Open(name)
	if err != nil {
		return nil, err
	}
	return io.ReadAll(file)
}

func main() { println(read("a")) }
`, "\treturn io", "\tdefer file.Close()\n\treturn io")},
	Run: checkLeaks,
})

// fileHandle is the start of each example of the family.
const fileHandle = `module main

pub resource type File = { descriptor: number }

pub fn open() -> File {
  return { descriptor: 3 }
}

pub fn close(owned file: File) -> void {
  print("closed ${file.descriptor}")
}
`

func checkLeaks(pass *rule.Pass) {
	checkUnclosedResources(pass)
	for _, m := range misuses.Of(pass) {
		if m.leak == nil {
			continue
		}
		exit := "its block ends"
		if m.leak.Kind != ir.Block {
			exit = fmt.Sprintf("`%s` leaves its block", irutil.FormatExcerpt(pass, m.leak))
		}
		pass.Report(rule.Finding{
			Span:    m.let.Span,
			Message: fmt.Sprintf("the owned handle `%s` can still be held when %s", m.handle.Name, exit),
			Cause:   irutil.TypeSymbol(getHeldType(m.let)), Constraints: m.constraints(),
			Declined: "where and how the handle should be consumed is not determined",
		})
	}
}
