package ownership

import (
	"fmt"

	"github.com/surelint/surelint/analyzers/rule"
	"github.com/surelint/surelint/analyzers/rule/irutil"
	"github.com/surelint/surelint/analyzers/rule/resource"
	"github.com/surelint/surelint/frontend/ir"
)

// checkUnclosedResources is the part of E0206 for values with a Close method.
func checkUnclosedResources(pass *rule.Pass) {
	for _, leak := range resource.FindLeaks(pass) {
		call, exit := leak.Definition.Value, leak.Exit
		subject := fmt.Sprintf("`%s` from `%s` on line %d", leak.Definition.Variable.Name, irutil.GetCalleeName(call), irutil.GetLineNumber(pass, call.Span.Start))
		at, loss := call, fmt.Sprintf("the function ends on line %d", irutil.GetLineNumber(pass, exit.Span.End))
		switch {
		case exit.Kind == ir.Return:
			loss = fmt.Sprintf("the function returns on line %d", irutil.GetLineNumber(pass, exit.Span.Start))
			if !leak.IsNeverReleased {
				at = exit
			}
		case exit.Role == ir.Target:
			loss = fmt.Sprintf("line %d assigns it again", irutil.GetLineNumber(pass, exit.Span.Start))
		}
		irutil.Report(pass, at, rule.Finding{
			Message:  fmt.Sprintf("%s is not closed when %s", subject, loss),
			Help:     fmt.Sprintf("Call `%s` on this path, or defer it after testing the error.", leak.CloseCall),
			Fixes:    insertClose(pass, leak, at),
			Declined: "the resource may be meant to stay open",
		})
	}
}

// insertClose returns a fix that closes the resource before the Return at, or
// else defers its Close after the test of the opening call's error.
func insertClose(pass *rule.Pass, leak resource.Leak, at *ir.Node) []rule.Fix {
	file := pass.FileAt(at.Span.Start)
	if at.Kind == ir.Return && file.StartsLine(at.Span.Start) {
		return []rule.Fix{rule.Guess("close it before returning", rule.Insert(at.Span.Start, "_ = "+leak.CloseCall+file.Newline()+file.Indent(at.Span.Start)))}
	}
	test := leak.Definition.Target.Parent.Next
	if !leak.IsNeverReleased || !test.Is(ir.If) || test.Role != ir.Statement || !file.EndsLine(test.Span.End) {
		return nil
	}
	return []rule.Fix{rule.Guess("defer its Close", rule.Insert(file.LineEnd(test.Span.End), file.Newline()+file.Indent(test.Span.Start)+"defer "+leak.CloseCall))}
}
