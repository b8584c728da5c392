package dialect

import "github.com/surelint/surelint/frontend/ir"

// PropagateFailure implements [ir.Dialect].
func (Dialect) PropagateFailure(at *ir.Node, value string, t ir.Type) []string {
	if !canPropagateError(t, at.Enclosing(ir.Func, ir.Lambda).ResultType()) {
		return nil
	}
	return []string{value + "?"}
}
