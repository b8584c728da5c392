package results

import (
	"cmp"
	"slices"
	"strings"

	"github.com/surelint/surelint/analyzers/rule/address"
	"github.com/surelint/surelint/analyzers/rule/irutil"
	"github.com/surelint/surelint/analyzers/rule/spelling/identifier"
	"github.com/surelint/surelint/frontend/ir"
)

// callee describes the function that returned a discarded value.
type callee struct {
	call   *ir.Node
	symbol *ir.Symbol
	name   string
	// selector is the last part of name.
	selector string
	// address identifies the declaration. promotedAddress is the same method as
	// a member of the receiver's type, which may only embed it.
	address, promotedAddress string
	receiver                 *ir.Node
}

func resolveCallee(value *ir.Node) callee {
	for value.Is(ir.Await) || value.Is(ir.Try) {
		value = value.Child(ir.Operand).Unparen()
	}
	function := value.Child(ir.Callee).Unparen()
	// In `(F[T])(x)` the type arguments are part of the callee.
	if function != nil && function.Kind != ir.Call && function.Kind != ir.Member && function.First != nil && function.First.Symbol.Is(ir.FuncSymbol) {
		function = function.First
	}
	if !function.Is(ir.Ident) && !function.Is(ir.Member) {
		return callee{call: value}
	}
	symbol := cmp.Or(value.Symbol, function.Symbol)
	c := callee{call: value, symbol: symbol, name: function.Name, selector: function.Name, address: symbol.Address(), receiver: function.Child(ir.Operand).Unparen()}
	if c.receiver.Is(ir.Ident) {
		c.name = c.receiver.Name + "." + c.name
	}
	if owner := getTypeAddress(c.receiver); owner != "" {
		c.promotedAddress = owner + "." + function.Name
	}
	return c
}

// matches reports whether one of the address patterns matches the callee.
func (c callee) matches(patterns ...string) bool {
	return slices.ContainsFunc(patterns, func(pattern string) bool {
		return address.Match(pattern, c.address) || address.Match(pattern, c.promotedAddress)
	})
}

// isNamed reports whether the callee's unqualified name is one of names.
func (c callee) isNamed(names ...string) bool { return slices.Contains(names, c.selector) }

// startsWith reports whether the first word of the callee's unqualified name is one of the lowercase verbs.
func (c callee) startsWith(verbs ...string) bool {
	words := identifier.Split(c.selector)
	return len(words) > 0 && slices.Contains(verbs, strings.ToLower(words[0]))
}

// argument returns the argument at index, without parentheses, or nil.
func (c callee) argument(index int) *ir.Node {
	return irutil.GetChild(c.call, ir.Argument, index).Unparen()
}

// getTypeAddress returns the address of the type of n, or of the type that it points to.
func getTypeAddress(n *ir.Node) string {
	if n == nil {
		return ""
	}
	return ir.DeclarationOf(n.Type).Address()
}

func hasMethod(n *ir.Node, name string) bool {
	return irutil.FindMethod(irutil.NodeType(n), name) != nil
}
