package cfg

import (
	"go/types"

	"github.com/surelint/surelint/frontend/ir"
)

// variable holds the reads and writes of a local variable in one graph.
type variable struct {
	// accesses are in the order of their steps.
	accesses        []access
	definitionCount int
	// declaration is the Target that declares the variable. It is nil if isFree.
	declaration *ir.Node
	// deferredUses are the reads in deferred closures, which run when the function ends.
	deferredUses []*ir.Node
	// isFree is set when an enclosing function declares the variable.
	isFree, isResult, isWrittenElsewhere bool
	// isAliased is set when a closure or a pointer can read the variable from the position aliasedFrom on.
	isAliased   bool
	aliasedFrom ir.Pos
}

// access is a read by use or a write by definition.
type access struct {
	location
	use        *ir.Node
	definition *Definition
}

// isVariable reports whether symbol is a local variable or a parameter.
func isVariable(symbol *ir.Symbol) bool {
	return symbol.Has(ir.Local) && (symbol.Kind == ir.VarSymbol || symbol.Kind == ir.ParamSymbol) && symbol.Name != "_" && symbol.Name != ""
}

func (c *chains) getVariable(symbol *ir.Symbol) *variable {
	v := c.variables[symbol]
	if v == nil {
		v = &variable{isFree: true}
		c.variables[symbol] = v
	}
	return v
}

func (c *chains) collectAccesses() {
	var results []*variable
	for _, block := range c.graph.Blocks {
		for i, step := range block.Steps {
			at, n := location{block, i}, step.Node
			switch {
			case step.Kind == Write && n.Kind != ir.Member && isVariable(n.Symbol):
				c.addDefinition(at, n)
				if n.Role == ir.Result {
					results = append(results, c.variables[n.Symbol])
				}
			case step.Kind == Evaluate && n.Kind == ir.Ident && isVariable(n.Symbol):
				v := c.getVariable(n.Symbol)
				v.accesses = append(v.accesses, access{location: at, use: n})
				if isAddressTaken(n) {
					v.isWrittenElsewhere = true
					c.markAliased(v, n)
				}
			case step.Kind == Evaluate && n.Kind == ir.Lambda:
				c.addCaptures(at, n)
			case step.Kind == Evaluate && n.Has(ir.Deferred) && mayRecover(n):
				// After a recovered panic the caller receives the named results as they are.
				for _, v := range results {
					c.markAliased(v, n)
				}
			case step.Kind == Exit && n.Kind == ir.Return && n.First == nil:
				for _, v := range results {
					v.accesses = append(v.accesses, access{location: at, use: n})
				}
			}
		}
	}
}

func (c *chains) addDefinition(at location, target *ir.Node) {
	v := c.getVariable(target.Symbol)
	if v.isFree && target.Kind != ir.Ident {
		v.isFree, v.isResult, v.declaration = false, target.Role == ir.Result, target
	}
	if !at.block.IsReachable {
		return
	}
	definition := &Definition{Variable: target.Symbol, Target: target}
	definition.Value, definition.ResultIndex = findAssignedValue(target)
	c.definitions, c.byTarget[target] = append(c.definitions, definition), definition
	v.accesses = append(v.accesses, access{location: at, definition: definition})
	v.definitionCount++
	definition.location = at
}

// findAssignedValue returns the expression that a Let or a plain Assign stores in target.
func findAssignedValue(target *ir.Node) (value *ir.Node, resultIndex int) {
	for target.Parent.Is(ir.Paren) {
		target = target.Parent
	}
	statement := target.Parent
	if target.Role != ir.Target || statement.Kind != ir.Let && (statement.Kind != ir.Assign || statement.Name != "=") {
		return nil, 0
	}
	value = statement.Child(ir.Value)
	for earlier := statement.Child(ir.Target); earlier != target && value != nil; earlier = earlier.Next {
		if value.Next != nil {
			value = value.Next
		} else {
			resultIndex++
		}
	}
	return value.Unparen(), resultIndex
}

// addCaptures records the accesses of lambda to its free variables.
func (c *chains) addCaptures(at location, lambda *ir.Node) {
	isCalledImmediately := lambda.Role == ir.Callee && !isDeferOrGoCall(lambda.Parent)
	declared := map[*ir.Symbol]bool{}
	for n := range lambda.Preorder() {
		if n.Kind == ir.Param || n.Kind == ir.BindingPattern {
			declared[n.Symbol] = true
		}
		if n.Kind != ir.Ident || !isVariable(n.Symbol) || declared[n.Symbol] {
			continue
		}
		v, isWrite := c.getVariable(n.Symbol), n.Role == ir.Target
		if isWrite || isAddressTaken(n) {
			v.isWrittenElsewhere = v.isWrittenElsewhere || !IsDeferred(lambda)
		}
		switch {
		case isWrite && n.Parent.Name == "=":
		case IsDeferred(lambda):
			v.deferredUses = append(v.deferredUses, n)
		default:
			v.accesses = append(v.accesses, access{location: at, use: n})
			if !isCalledImmediately {
				c.markAliased(v, lambda)
			}
		}
	}
}

// IsDeferred reports whether n is the Call of a `defer` statement, or the Lambda that it calls.
func IsDeferred(n *ir.Node) bool {
	if n.Is(ir.Lambda) && n.Role == ir.Callee {
		n = n.Parent
	}
	return n.Is(ir.Call) && n.Parent.Has(ir.Deferred)
}

// markAliased records that other code can read v once alias is evaluated.
func (c *chains) markAliased(v *variable, alias *ir.Node) {
	start := alias.Span.Start
	for n := alias; n != c.graph.Function; n = n.Parent {
		// The statement around alias may write to v after alias is evaluated, and so may the next iteration.
		repeats := (n.Kind == ir.For || n.Kind == ir.Loop) && (v.declaration == nil || !n.Last.Span.Contains(v.declaration.Span))
		if repeats || n.Kind == ir.Assign || n.Kind == ir.Let {
			start = n.Span.Start
		}
	}
	if c.graph.hasGoto {
		start = c.graph.Function.Span.Start
	}
	if !v.isAliased || start < v.aliasedFrom {
		v.isAliased, v.aliasedFrom = true, start
	}
}

// isAddressTaken reports whether use makes a pointer into its variable: by `&`,
// by slicing an array, or by selecting a method that has a pointer receiver.
func isAddressTaken(use *ir.Node) bool {
	if use.Symbol.Object == nil {
		return false
	}
	for n := use; n.Role == ir.Operand; n = n.Parent {
		parent := n.Parent
		switch {
		case parent.Kind == ir.Unary:
			return parent.Name == "&"
		case parent.Kind == ir.Paren:
		case n.TypeKind() == ir.PointerType || n.TypeKind() == ir.MapType || n.TypeKind() == ir.ArrayType && isSlice(n) && parent.Kind != ir.Member:
			return false
		case parent.Kind == ir.Other:
			return parent.Name == "slice" && n == parent.First && n.TypeKind() == ir.ArrayType
		case parent.Kind == ir.Member && parent.Symbol.Is(ir.MethodSymbol):
			return hasPointerReceiver(parent.Symbol)
		case parent.Kind != ir.Member && parent.Kind != ir.Index:
			return false
		}
	}
	return false
}

// isSlice reports whether n, which has an array type, is known to be a slice.
func isSlice(n *ir.Node) bool {
	if n.Symbol == nil || n.Symbol.Object == nil {
		return false
	}
	_, ok := n.Symbol.Object.Type().Underlying().(*types.Slice)
	return ok
}

func hasPointerReceiver(method *ir.Symbol) bool {
	_, ok := method.Object.Type().(*types.Signature).Recv().Type().Underlying().(*types.Pointer)
	return ok
}
