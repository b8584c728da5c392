package errorflow

import (
	"slices"
	"strings"

	"github.com/surelint/surelint/analyzers/rule"
	"github.com/surelint/surelint/analyzers/rule/irutil"
	"github.com/surelint/surelint/frontend/ir"
)

// insertErrorCheck returns a fix that propagates the failure of the expression
// value, of type t, on the line after position and indented like statement. It is
// empty if the function around statement cannot return the failure.
func insertErrorCheck(pass *rule.Pass, position ir.Pos, statement *ir.Node, value string, t ir.Type) []rule.Fix {
	if statement == nil || statement.Role != ir.Statement {
		return nil
	}
	lines := pass.Dialect.PropagateFailure(statement, value, t)
	file := pass.FileAt(position)
	if lines == nil || !file.EndsLine(position) {
		return nil
	}
	lineStart := file.Newline() + file.Indent(statement.Span.Start)
	return []rule.Fix{rule.Guess("return the failure", rule.Insert(file.LineEnd(position), lineStart+strings.Join(lines, lineStart)))}
}

// bindError returns a fix that assigns the error of call, which statement drops, to name.
func bindError(statement, call *ir.Node, name string) rule.Fix {
	targets := slices.Repeat([]string{"_"}, len(irutil.SplitTuple(call.Type)))
	targets[ir.FailureIndex(call.Type)] = name
	operator := " = "
	if statement.Role == ir.Init {
		operator = " := "
	}
	return rule.Guess("assign the error to `"+name+"`", rule.Insert(statement.Span.Start, strings.Join(targets, ", ")+operator))
}

// nameResult returns a fix that gives the unnamed error result of the function
// around closure the name of a variable that `:=` declares beside another one.
func nameResult(pass *rule.Pass, closure *ir.Node, variable *ir.Symbol) []rule.Fix {
	function, declaration := irutil.FindEnclosingFunction(closure), pass.Declaration(variable)
	results := slices.Collect(function.Children(ir.Result))
	if !returnsError(function) || results[0].Kind == ir.Param || declaration.Parent.Parent != function.Last || declaration.Parent.Kind != ir.Let {
		return nil
	}
	var edits []ir.Edit
	for _, result := range results[:len(results)-1] {
		edits = append(edits, rule.Insert(result.Span.Start, "_ "))
	}
	last := results[len(results)-1]
	if len(results) == 1 {
		edits = append(edits, rule.Replace(last.Span, "("+variable.Name+" "+pass.Text(last.Span)+")"))
	} else {
		edits = append(edits, rule.Insert(last.Span.Start, variable.Name+" "))
	}
	// The declaration now assigns to the result, which IgnoreBinding does for its `:=`.
	if declaration.Parent.Child(ir.Value) == nil {
		edits = append(edits, pass.FileAt(last.Span.Start).Erase(declaration.Parent.Span)...)
	} else {
		edits = append(edits, pass.Dialect.IgnoreBinding(pass.FileAt(last.Span.Start), declaration)[1:]...)
	}
	return []rule.Fix{rule.Guess("make `"+variable.Name+"` a named result", edits...)}
}
