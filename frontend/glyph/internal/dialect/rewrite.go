package dialect

import "github.com/surelint/surelint/frontend/ir"

// HandleFailure implements [ir.Dialect].
func (Dialect) HandleFailure(_ *ir.File, statement, call *ir.Node) []ir.Rewrite {
	if statement.Has(ir.Mut | ir.Deferred) {
		return nil
	}
	var rewrites []ir.Rewrite
	if result := statement.Enclosing(ir.Func, ir.Lambda).ResultType(); canPropagateError(call.Type, result) {
		rewrites = append(rewrites, ir.Rewrite{Message: "propagate the error with `?`", Edits: ir.Insertion(statement.Span.End, "?")})
	}
	return append(rewrites, ir.Rewrite{Message: "discard the `Result` explicitly with `let _ =`", Edits: ir.Insertion(statement.Span.Start, "let _ = ")})
}

// canPropagateError reports whether `?` on a Result of type from is valid in a
// function that returns to.
func canPropagateError(from, to ir.Type) bool {
	if ir.KindOf(to) != ir.ResultType || len(from.Args()) != 2 || len(to.Args()) != 2 {
		return false
	}
	raised, declared := from.Args()[1], to.Args()[1]
	return raised == nil || declared == nil || raised.AssignableTo(declared)
}

// IgnoreBinding implements [ir.Dialect].
func (Dialect) IgnoreBinding(_ *ir.File, binding *ir.Node) []ir.Edit {
	if binding.Parent.Has(ir.Shorthand) {
		return ir.Insertion(binding.Span.End, ": _")
	}
	return ir.Insertion(binding.Span.Start, "_")
}
