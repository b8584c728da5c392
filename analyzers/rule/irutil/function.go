package irutil

import (
	"go/types"
	"iter"
	"slices"
	"strings"

	"github.com/surelint/surelint/analyzers/rule"
	"github.com/surelint/surelint/frontend/ir"
)

// ListReturns yields the Return statements of function, without those of nested lambdas.
func ListReturns(function *ir.Node) iter.Seq[*ir.Node] {
	return func(yield func(*ir.Node) bool) {
		continues := true
		function.Child(ir.Body).Walk(func(n *ir.Node) bool {
			if continues && n.Kind == ir.Return {
				continues = yield(n)
			}
			return continues && n.Kind != ir.Lambda
		})
	}
}

// SplitTuple splits a tuple into its parts, and returns any other type alone.
func SplitTuple(t ir.Type) []ir.Type {
	if ir.KindOf(t) == ir.TupleType {
		return t.Args()
	}
	return []ir.Type{t}
}

// GetChild returns the child of n at index among those in role, or nil.
func GetChild(n *ir.Node, role ir.Role, index int) *ir.Node {
	for child := range n.Children(role) {
		if index == 0 {
			return child
		}
		index--
	}
	return nil
}

// FindChildIndex returns the index of n among its siblings in the same role.
func FindChildIndex(n *ir.Node) int {
	index := 0
	for sibling := range n.Parent.Children(n.Role) {
		if sibling == n {
			break
		}
		index++
	}
	return index
}

// FindParameterIndex returns the index of the parameter of function that n reads, or -1.
func FindParameterIndex(function, n *ir.Node) int {
	n = n.Unparen()
	if !n.Is(ir.Ident) || !n.Symbol.Is(ir.ParamSymbol) {
		return -1
	}
	return slices.IndexFunc(slices.Collect(function.Children(ir.Parameter)), func(parameter *ir.Node) bool { return parameter.Symbol == n.Symbol })
}

// FindReceiver returns the operand on which call selects a method, or nil.
func FindReceiver(call *ir.Node) *ir.Node {
	if callee := call.Child(ir.Callee).Unparen(); callee.Is(ir.Member) && callee.Symbol.Is(ir.MethodSymbol) {
		return callee.First.Unparen()
	}
	return nil
}

// FindMethodCall returns the Call that invokes a method with n as its receiver, or nil.
func FindMethodCall(n *ir.Node) *ir.Node {
	n = IncludeParens(n)
	if n.Role == ir.Operand && n.Parent.Kind == ir.Member && n.Parent.Role == ir.Callee && n.Parent.Symbol.Is(ir.MethodSymbol) {
		return n.Parent.Parent
	}
	return nil
}

// GetCalleeName returns the unqualified name of the function that call invokes, or "".
func GetCalleeName(call *ir.Node) string {
	if callee := call.Child(ir.Callee).Unparen(); callee.Is(ir.Ident) || callee.Is(ir.Member) {
		return callee.Name
	}
	return ""
}

// HasMethod reports whether t has the exported method name. t may be nil. For a
// named Go type it is much faster than listing the members.
func HasMethod(t ir.Type, name string) bool {
	declaration := ir.DeclarationOf(t)
	if declaration == nil || declaration.Object == nil {
		return FindMethod(t, name) != nil
	}
	member, _, _ := types.LookupFieldOrMethod(declaration.Object.Type(), true, nil, name)
	_, isMethod := member.(*types.Func)
	return isMethod
}

// FindMethod returns the signature of the method name of t, or nil. t may be nil.
func FindMethod(t ir.Type, name string) *ir.Signature {
	if t == nil {
		return nil
	}
	// Listing every member is slow for a Go type with many promoted methods.
	if finder, ok := t.(interface{ FindMethod(string) *ir.Signature }); ok {
		return finder.FindMethod(name)
	}
	for _, member := range t.Members() {
		if member.Method && member.Name == name && member.Type != nil {
			return member.Type.Signature()
		}
	}
	return nil
}

// IsInTestFile reports whether n is in a Go test file.
func IsInTestFile(pass *rule.Pass, n *ir.Node) bool {
	return strings.HasSuffix(pass.FileAt(n.Span.Start).Path, "_test.go")
}

// GetLineNumber returns the 1-based number of the line that contains pos.
func GetLineNumber(pass *rule.Pass, pos ir.Pos) int {
	file := pass.FileAt(pos)
	if file.Token != nil {
		return file.Token.PositionFor(file.TokenPos(pos), false).Line
	}
	return 1 + strings.Count(file.Text(ir.Span{Start: file.Base, End: pos}), "\n")
}

// FindReference returns the first Ident in n that refers to variable, or nil. Either may be nil.
func FindReference(n *ir.Node, variable *ir.Symbol) *ir.Node {
	for part := range n.Preorder() {
		if part.Kind == ir.Ident && part.Symbol == variable && variable != nil {
			return part
		}
	}
	return nil
}
