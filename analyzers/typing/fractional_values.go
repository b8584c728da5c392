package typing

import (
	"cmp"
	"math"
	"slices"

	"github.com/surelint/surelint/analyzers/rule"
	"github.com/surelint/surelint/analyzers/rule/irutil"
	"github.com/surelint/surelint/frontend/ir"
)

// maxFollowedValues limits the variables and operators that are followed from one value.
const maxFollowedValues = 8

func isInt(t ir.Type) bool {
	return ir.KindOf(t) == ir.NumberType && t.Symbol() == nil && t.String() == "int"
}

func isPlainNumber(t ir.Type) bool {
	return ir.KindOf(t) == ir.NumberType && t.Symbol() == nil && !isInt(t)
}

// mentionsInt reports whether t is `int`, contains one as a type argument, or is a function.
func mentionsInt(t ir.Type) bool {
	return t != nil && (isInt(t) || t.Kind() == ir.FunctionType || slices.ContainsFunc(t.Args(), mentionsInt))
}

// narrowsToInt reports whether assigning the type actual to the type declared puts a
// `number` in an `int`.
func narrowsToInt(actual, declared ir.Type) bool {
	if actual == nil || ir.KindOf(declared) != actual.Kind() {
		return false
	}
	switch actual.Kind() {
	case ir.NumberType:
		return isInt(declared) && isPlainNumber(actual)
	case ir.ArrayType, ir.OptionType, ir.ResultType, ir.NullableType:
		return narrowsToInt(irutil.TypeArgument(actual, 0), irutil.TypeArgument(declared, 0)) ||
			narrowsToInt(irutil.TypeArgument(actual, 1), irutil.TypeArgument(declared, 1))
	case ir.FunctionType:
		given, expected := actual.Signature().Params, declared.Signature().Params
		for i := range min(len(given), len(expected)) {
			if isInt(given[i].Type) && isPlainNumber(expected[i].Type) {
				return true
			}
		}
	default:
	}
	return false
}

// mayHaveFraction reports whether n is known to be a `number` rather than an `int`.
func mayHaveFraction(pass *rule.Pass, n *ir.Node, depth int) bool {
	n = n.Unparen()
	if !isPlainNumber(irutil.NodeType(n)) || depth > maxFollowedValues {
		return false
	}
	inOperands := func(role ir.Role) bool {
		for operand := range n.Children(role) {
			if mayHaveFraction(pass, operand, depth+1) {
				return true
			}
		}
		return false
	}
	switch n.Kind {
	case ir.Number:
		// A fractional literal by itself is a type mismatch.
		value, _ := irutil.ParseNumber(n)
		return depth > 0 && value != math.Trunc(value)
	case ir.Unary:
		return n.Name == "-" && mayHaveFraction(pass, n.First, depth)
	case ir.Binary:
		return n.Name == "/" || slices.Contains([]string{"+", "-", "*", "%", "??"}, n.Name) && (inOperands(ir.Left) || inOperands(ir.Right))
	case ir.Call:
		if n.Symbol != nil && n.Symbol.Module == "std/math" {
			switch n.Symbol.Name {
			case "floor", "ceil", "round", "trunc", "sign":
				return false
			case "min", "max", "abs", "clamp":
				return inOperands(ir.Argument)
			}
		}
	case ir.Ident:
		if value := irutil.FindInitializer(pass.Unit, n); value != nil && value.Parent.Child(ir.Declared) == nil {
			return value.Kind == ir.Number && n.Symbol.Has(ir.Local) || mayHaveFraction(pass, value, depth+1)
		}
	default:
	}
	return hasDeclaredType(pass, n, depth)
}

// hasDeclaredType reports whether n's type comes from an annotation. Inference
// and TypeScript's own members use `number` for whole numbers too.
func hasDeclaredType(pass *rule.Pass, n *ir.Node, depth int) bool {
	if n == nil || depth > maxFollowedValues {
		return false
	}
	switch n.Kind {
	case ir.Paren, ir.Await, ir.Try, ir.Index:
		return hasDeclaredType(pass, n.First, depth+1)
	case ir.Member:
		return n.Symbol.Has(ir.InProject) && (n.Symbol.Kind == ir.FuncSymbol || n.Symbol.Kind == ir.FieldSymbol && !mentionsTypeParameter(n.Symbol.Type))
	case ir.Call:
		signature := irutil.FindSignature(n)
		return n.Symbol.Is(ir.FuncSymbol) && signature != nil && !mentionsTypeParameter(signature.Result)
	case ir.Ident:
		binding := pass.Declaration(n.Symbol)
		if !binding.Is(ir.BindingPattern) {
			return n.Symbol.Is(ir.FuncSymbol) || binding.Child(ir.Declared) != nil
		}
		owner := binding.Enclosing(ir.Let, ir.For, ir.Match)
		if owner.Is(ir.For) && owner.Count(ir.Target) > 1 && binding == owner.Child(ir.Target) {
			return false // It is the index.
		}
		return owner.Child(ir.Declared) != nil || hasDeclaredType(pass, cmp.Or(owner.Child(ir.Subject), owner.Child(ir.Value)), depth+1)
	default:
		return false
	}
}

func mentionsTypeParameter(t ir.Type) bool {
	return t != nil && (t.Kind() == ir.ParameterType || slices.ContainsFunc(t.Args(), mentionsTypeParameter))
}

// receivesNumbersAsInt reports whether lambda, a callback of a generic call such as
// `array.map(xs, lambda)`, declares `int` for the element type of a first argument that is an `Array<number>`.
func receivesNumbersAsInt(pass *rule.Pass, lambda *ir.Node, callback *ir.Signature) bool {
	array := lambda.Parent.Child(ir.Argument)
	if callback == nil || array.TypeKind() != ir.ArrayType || !isPlainNumber(irutil.TypeArgument(array.Type, 0)) || !hasDeclaredType(pass, array, 0) {
		return false
	}
	element, param := irutil.TypeArgument(irutil.FindSignature(lambda.Parent).Params[0].Type, 0), lambda.Child(ir.Parameter)
	for i := 0; param.Is(ir.Param) && i < len(callback.Params); i, param = i+1, param.Next {
		if callback.Params[i].Type == element && isInt(irutil.NodeType(param.Child(ir.Declared))) {
			return true
		}
	}
	return false
}
