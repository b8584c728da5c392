package interpreter

import (
	"github.com/surelint/surelint/frontend/glyph/internal/js"
	"github.com/surelint/surelint/frontend/ir"
)

func (c *compiler) compileCall(n *ir.Node) expression {
	callee := n.Child(ir.Callee)
	if callee == nil {
		abortOnInvalidCode()
	}
	e := c.evaluator
	if typeArgument := n.Child(ir.TypeArgument); typeArgument != nil && isLibraryFunction(callee.Symbol, "std/json", "parse") {
		text, t := c.compileExpr(n.Child(ir.Argument)), typeExpr{typeArgument, c.module, nil}
		return func(f frame) js.Value {
			e.usesLibrary = true
			return e.parseJSON(text(f), t)
		}
	}
	if isLibraryFunction(callee.Symbol, "", "assert") && c.isTest {
		return c.compileAssertCall(n)
	}
	var function expression
	if callee.Kind == ir.Member {
		function = c.compileStaticMember(callee)
	} else {
		function = c.compileExpr(callee)
	}
	if function == nil {
		return c.compileMethodCall(n, callee)
	}
	site := c.newCallSite(n)
	return func(f frame) js.Value { return e.apply(site, function(f), f) }
}

func (c *compiler) compileMethodCall(n, callee *ir.Node) expression {
	e, operand, site := c.evaluator, c.compileExpr(callee.First), c.newCallSite(n)
	return func(f frame) js.Value {
		receiver := operand(f)
		if callee.Has(ir.Optional) && js.IsNullish(receiver) {
			return nil
		}
		o, isObject := receiver.(*js.Object)
		switch {
		case !isObject:
			return e.CallMethod(receiver, callee.Name, site.evalArguments(f))
		case o.Methods != nil:
			return o.Methods(callee.Name, site.evalArguments(f))
		}
		return e.apply(site, e.Get(o, callee.Name), f)
	}
}

// callSite is a call without its callee.
type callSite struct {
	arguments []expression
	isAwaited bool
}

func (c *compiler) newCallSite(call *ir.Node) *callSite {
	site := &callSite{isAwaited: isAwaited(call)}
	for n := call.Child(ir.Argument); n != nil; n = n.Next {
		site.arguments = append(site.arguments, c.compileExpr(n))
	}
	return site
}

func (site *callSite) evalArguments(f frame) []js.Value {
	args := make([]js.Value, len(site.arguments))
	for i, argument := range site.arguments {
		args[i] = argument(f)
	}
	return args
}

func (e *evaluator) apply(site *callSite, callee js.Value, f frame) (v js.Value) {
	function := js.As[*js.Func](callee)
	args, mark := e.PushValues(len(site.arguments))
	if !function.BorrowsArgs {
		args = make([]js.Value, len(args))
	}
	for i, argument := range site.arguments {
		args[i] = argument(f)
	}
	switch {
	case site.isAwaited:
		v = e.Await(function.Run(args))
	case function.Async:
		v = e.Call(function, args...)
	default:
		v = function.Run(args)
	}
	e.PopValues(mark)
	return v
}

// isAwaited reports whether a call is in the chain that an `await` applies to.
// Glyph awaits the call in `await load(p).map_err(f)`, not the chain's end.
func isAwaited(n *ir.Node) bool {
	const maxChainLength = 64
	for range maxChainLength {
		if n.Role != ir.Operand && n.Role != ir.Callee {
			return false
		}
		n = n.Parent
		switch n.Kind {
		case ir.Member, ir.Call, ir.Index, ir.Paren, ir.Try:
		default:
			return n.Kind == ir.Await
		}
	}
	return false
}

// variantLayout is the runtime representation of a variant, which a program can
// observe through JSON and equality.
type variantLayout uint8

const (
	// tagOnlyLayout is `{ tag }`.
	tagOnlyLayout variantLayout = iota + 1
	// boxedLayout is `{ tag, value }`.
	boxedLayout
	// inlineLayout is `{ ...payload, tag }`, for a payload that is written as a record.
	inlineLayout
)

func getLayout(variant *ir.Symbol) variantLayout {
	if variant == nil || variant.Type == nil {
		abortOnInvalidCode()
	}
	found := tagOnlyLayout
	if signature := variant.Type.Signature(); signature != nil {
		found = boxedLayout
		if payload := signature.Params[0].Type; ir.KindOf(payload) == ir.RecordType && payload.Symbol() == nil {
			found = inlineLayout
		}
	}
	return found
}

// newConstructor returns the value of a variant's name: a singleton, or a
// function that takes the payload.
func (e *evaluator) newConstructor(variant *ir.Symbol) js.Value {
	stored := getLayout(variant)
	if stored == tagOnlyLayout {
		return e.UnitVariant(variant.Name)
	}
	var tag js.Value = js.FromUTF8(variant.Name)
	isOk, isErr := isLibrarySymbol(variant) && variant.Name == "Ok", isLibrarySymbol(variant) && variant.Name == "Err"
	constructor := e.NewFunc(func(args []js.Value) js.Value {
		switch {
		case len(args) == 0:
			return js.AbortWrongType(nil)
		case stored == inlineLayout:
			o := e.NewObject(1)
			e.Spread(o, js.As[*js.Object](args[0]))
			e.Set(o, "tag", tag)
			return o
		case isOk:
			return e.Ok(args[0])
		case isErr:
			return e.Err(args[0])
		}
		return e.NewVariant(tag, args[0])
	})
	constructor.BorrowsArgs = true
	return constructor
}
