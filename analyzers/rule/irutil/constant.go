package irutil

import (
	"strconv"

	"github.com/surelint/surelint/frontend/ir"
)

// FindInitializer returns the value that the `let` or `const` of ident's
// variable binds to it, or nil if it is declared in another way or another unit.
func FindInitializer(unit *ir.Unit, ident *ir.Node) *ir.Node {
	if !ident.Is(ir.Ident) || ident.Symbol == nil {
		return nil
	}
	binding := unit.Declaration(ident.Symbol)
	if binding == nil || binding.Parent.Kind != ir.Let || binding.Parent.Count(ir.Target) != 1 {
		return nil
	}
	return binding.Parent.Child(ir.Value)
}

// ParseNumber returns the value of a number literal, which may be negated or in parentheses.
func ParseNumber(n *ir.Node) (value float64, ok bool) {
	n = n.Unparen()
	if n.Is(ir.Unary) && n.Name == "-" {
		value, ok = ParseNumber(n.First)
		return -value, ok
	}
	if !n.Is(ir.Number) {
		return 0, false
	}
	value, err := strconv.ParseFloat(n.Name, 64)
	return value, err == nil
}

// FindStringLiteral returns n if it is a string literal, or the literal of the
// unannotated `const` that n names, which keeps that literal as its type. Otherwise it returns nil.
func FindStringLiteral(unit *ir.Unit, n *ir.Node) *ir.Node {
	if n.Is(ir.Ident) && n.Symbol.Is(ir.ConstSymbol) {
		n = FindInitializer(unit, n)
		if n != nil && n.Parent.Child(ir.Declared) != nil {
			return nil
		}
	}
	if !n.Is(ir.String) {
		return nil
	}
	return n
}
