package irutil

import "github.com/surelint/surelint/frontend/ir"

// VisitTypedValues calls visit for each value that is passed, bound, returned
// or stored where the declared type satisfies isRelevant. It is the inverse of
// [FindExpectedType], and skips generic parameters and multiple assignments.
func VisitTypedValues(unit *ir.Unit, isRelevant func(ir.Type) bool, visit func(value *ir.Node, declared ir.Type)) {
	offer := func(value *ir.Node, declared ir.Type) {
		if declared != nil && value != nil && isRelevant(declared) {
			visit(value, declared)
		}
	}
	for _, call := range unit.Nodes(ir.Call) {
		if signature := FindSignature(call); signature != nil {
			argument := call.Child(ir.Argument)
			for i := 0; argument != nil && i < len(signature.Params); i, argument = i+1, argument.Next {
				offer(argument, signature.Params[i].Type)
			}
		}
	}
	for _, let := range unit.Nodes(ir.Let) {
		offer(let.Child(ir.Value), NodeType(let.Child(ir.Declared)))
	}
	for _, assign := range unit.Nodes(ir.Assign) {
		offer(assign.Child(ir.Value), NodeType(assign.Child(ir.Target)))
	}
	for _, kind := range []ir.Kind{ir.Entry, ir.JSXAttribute} {
		for _, field := range unit.Nodes(kind) {
			if field.Symbol != nil {
				offer(field.Child(ir.Value), field.Symbol.Type)
			}
		}
	}
	for _, kind := range []ir.Kind{ir.Func, ir.Lambda} {
		for _, function := range unit.Nodes(kind) {
			if result := NodeType(function.Child(ir.Result)); result != nil && isRelevant(result) {
				VisitReturnedValues(function, func(value *ir.Node) { visit(value, result) })
			}
		}
	}
}

// VisitReturnedValues calls visit for the value of each `return` of a Func or
// Lambda, and for the expression that ends its body.
func VisitReturnedValues(function *ir.Node, visit func(value *ir.Node)) {
	function.Child(ir.Body).Walk(func(n *ir.Node) bool {
		if n.Role == ir.Value && IsReturned(n) {
			visit(n)
		}
		return n.Kind != ir.Lambda
	})
}

// VisitOutcomes calls visit for each expression that can supply value: value
// itself or, through parentheses and blocks, the result of each arm of a match.
func VisitOutcomes(value *ir.Node, visit func(outcome *ir.Node)) {
	switch {
	case value == nil:
	case value.Kind == ir.Paren:
		VisitOutcomes(value.First, visit)
	case value.Kind == ir.Match:
		for arm := range value.Children(ir.Case) {
			VisitOutcomes(arm.Child(ir.Body), visit)
		}
	case value.Kind == ir.Block:
		if EndsInExpression(value) && !value.Has(ir.Diverges) {
			VisitOutcomes(value.Last.Child(ir.Value), visit)
		}
	default:
		visit(value)
	}
}

// EndsInExpression reports whether the last statement of block can be its value.
func EndsInExpression(block *ir.Node) bool {
	return block.Last.Is(ir.ExprStmt) && !block.Last.Has(ir.Mut|ir.Deferred)
}
