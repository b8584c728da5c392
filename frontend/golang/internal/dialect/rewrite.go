package dialect

import (
	"strings"

	"github.com/surelint/surelint/frontend/ir"
)

// HandleFailure implements [ir.Dialect].
func (Dialect) HandleFailure(file *ir.File, statement, call *ir.Node) []ir.Rewrite {
	targets := []string{"_"}
	if call.TypeKind() == ir.TupleType {
		targets = strings.Fields(strings.Repeat("_ ", len(call.Type.Args())))
	}
	wrap := func(prefix, suffix string) []ir.Edit {
		return append(ir.Insertion(statement.First.Span.Start, prefix), ir.Insertion(statement.First.Span.End, suffix)...)
	}
	discard := strings.Join(targets, ", ") + " = "
	if statement.Has(ir.Deferred | ir.Spawned) {
		return []ir.Rewrite{{Message: "discard the error on purpose, in a function literal", Edits: wrap("func() { "+discard, " }()")}}
	}
	var rewrites []ir.Rewrite
	// In `if f(); err != nil` the condition was meant to test the result of f.
	tested := statement.Parent.Child(ir.Condition).Child(ir.Left)
	if statement.Role == ir.Init && tested.Is(ir.Ident) && tested.TypeKind() == ir.ErrorType && ir.FailureIndex(call.Type) >= 0 {
		targets[ir.FailureIndex(call.Type)] = tested.Name
		rewrites = append(rewrites, ir.Rewrite{
			Message: "bind the error to `" + tested.Name + "`",
			Edits:   ir.Insertion(statement.First.Span.Start, strings.Join(targets, ", ")+" := "),
		})
	}
	if results, ok := formatErrorReturn(statement); ok && statement.Role == ir.Statement && ir.FailureIndex(call.Type) >= 0 {
		targets[ir.FailureIndex(call.Type)] = "err"
		line := file.Newline() + file.Indent(statement.Span.Start)
		rewrites = append(rewrites, ir.Rewrite{
			Message: "return the error",
			Edits:   wrap("if "+strings.Join(targets, ", ")+" := ", "; err != nil {"+line+"\treturn "+results+line+"}"),
		})
	}
	return append(rewrites, ir.Rewrite{Message: "discard the error on purpose with `_ =`", Edits: ir.Insertion(statement.First.Span.Start, discard)})
}

// formatErrorReturn returns the operands of a return statement for err in the
// function that encloses statement, if its last result is an error and the
// others have simple zero values.
func formatErrorReturn(statement *ir.Node) (string, bool) {
	function := statement.Enclosing(ir.Func, ir.Lambda)
	result := function.ResultType()
	results := []ir.Type{result}
	if ir.KindOf(result) == ir.TupleType {
		results = result.Args()
	}
	if len(results) == 0 || ir.KindOf(results[len(results)-1]) != ir.ErrorType {
		return "", false
	}
	var values []string
	for _, t := range results[:len(results)-1] {
		value := formatZeroValue(t)
		if value == "" {
			return "", false
		}
		values = append(values, value)
	}
	return strings.Join(append(values, "err"), ", "), true
}

func formatZeroValue(t ir.Type) string {
	switch ir.KindOf(t) {
	case ir.BoolType:
		return "false"
	case ir.NumberType:
		return "0"
	case ir.StringType:
		return `""`
	case ir.PointerType, ir.MapType, ir.InterfaceType, ir.TopType, ir.FunctionType, ir.ErrorType:
		return "nil"
	case ir.ArrayType:
		if strings.HasPrefix(t.String(), "[]") {
			return "nil"
		}
		return t.String() + "{}"
	case ir.RecordType:
		return t.String() + "{}"
	default:
		return ""
	}
}

// IgnoreBinding implements [ir.Dialect].
func (Dialect) IgnoreBinding(file *ir.File, binding *ir.Node) []ir.Edit {
	declaration := binding.Parent
	if subject := declaration.Child(ir.Subject); declaration.Kind == ir.Match && subject != nil {
		return []ir.Edit{{Span: ir.Span{Start: binding.Span.Start, End: subject.Span.Start}}}
	}
	edits := []ir.Edit{{Span: binding.Span, Text: "_"}}
	last := binding
	for target := range declaration.Children(ir.Target) {
		if target != binding && isNewVariable(file, target) {
			return edits
		}
		last = target
	}
	// With no new name left, `:=` must become `=`.
	rest := file.Text(ir.Span{Start: last.Span.End, End: declaration.Span.End})
	if operator := strings.TrimLeft(rest, " \t"); strings.HasPrefix(operator, ":=") {
		colon := last.Span.End + ir.Pos(len(rest)-len(operator))
		edits = append(edits, ir.Edit{Span: ir.Span{Start: colon, End: colon + 1}})
	}
	return edits
}

// isNewVariable reports whether a target makes a new variable, which `:=` need not.
func isNewVariable(file *ir.File, target *ir.Node) bool {
	return target.Kind == ir.BindingPattern && target.Name != "_" && target.Symbol != nil &&
		target.Symbol.Object.Pos() == file.TokenPos(target.Span.Start)
}
