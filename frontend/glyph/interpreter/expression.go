package interpreter

import (
	"math/big"
	"strings"

	"github.com/surelint/surelint/frontend/glyph/internal/js"
	"github.com/surelint/surelint/frontend/ir"
)

func (c *compiler) compileExpr(n *ir.Node) expression {
	c.enterNode(n)
	defer c.leaveNode()
	e := c.evaluator
	switch n.Kind {
	case ir.Ident:
		return c.compileIdent(n)
	case ir.String, ir.Number, ir.BigInt, ir.Bool, ir.Void:
		v := e.evalLiteral(n)
		return func(frame) js.Value { return v }
	case ir.Paren:
		return c.compileExpr(n.First)
	case ir.Unary:
		operand := c.compileExpr(n.First)
		return func(f frame) js.Value { return e.evalUnary(n.Name, operand(f)) }
	case ir.Binary:
		return c.compileBinary(n)
	case ir.Call:
		return c.compileCall(n)
	case ir.Member:
		return checkMapRead(n, c.compileMember(n))
	case ir.Index:
		container, key := c.compileExpr(n.First), c.compileExpr(n.Child(ir.Argument))
		return checkMapRead(n, func(f frame) js.Value { return e.evalIndex(container(f), key(f)) })
	case ir.Array:
		return c.compileArray(n)
	case ir.Object:
		return c.compileObject(n)
	case ir.Template:
		return c.compileTemplate(n)
	case ir.Lambda:
		return c.compileFunction(n)
	case ir.Await:
		operand := c.compileExpr(n.First)
		return func(f frame) js.Value { return e.Await(operand(f)) }
	case ir.Match:
		match := c.compileMatch(n)
		return func(f frame) js.Value {
			v, status := match(f)
			if status != normalCompletion {
				js.AbortUnsupported("a jump out of a match inside an expression")
			}
			return v
		}
	case ir.Try:
		if slot, isHoisted := c.trySlots[n]; isHoisted {
			return func(f frame) js.Value { return f[slot] }
		}
		return compileUnsupported("`?` in that position")
	case ir.Extern:
		return compileAbort("it reaches extern_ts code")
	case ir.New:
		return compileAbort("it constructs a TypeScript class")
	case ir.JSXElement:
		return compileUnsupported("JSX")
	default:
		return compileAbort(invalidCodeReason)
	}
}

func (c *compiler) compileIdent(n *ir.Node) expression {
	symbol := n.Symbol
	if symbol == nil {
		return compileAbort("it needs %s, which is not known", n.Name)
	}
	if !symbol.Has(ir.Local) && symbol.Kind != ir.ParamSymbol {
		return c.compileGlobal(symbol)
	}
	v, found := c.resolve(symbol)
	switch slot := v.slot; {
	case !found:
		return compileAbort(invalidCodeReason)
	case v.isCell:
		return func(f frame) js.Value { return f[slot].(*js.Cell).Value }
	default:
		return func(f frame) js.Value { return f[slot] }
	}
}

func (e *evaluator) evalLiteral(n *ir.Node) js.Value {
	switch n.Kind {
	case ir.String:
		return js.FromUTF8(n.Name)
	case ir.Number:
		return e.ToNumber(js.FromUTF8(strings.ReplaceAll(n.Name, "_", "")))
	case ir.Bool:
		return js.Bool(n.Name == "true")
	case ir.BigInt:
		e.ChargeBigInt(4 * len(n.Name))
		integer, ok := new(big.Int).SetString(strings.ReplaceAll(strings.TrimSuffix(n.Name, "n"), "_", ""), 10)
		if !ok {
			abortOnInvalidCode()
		}
		return js.BigInt{Int: integer}
	default:
		return nil
	}
}

func (c *compiler) compileTemplate(n *ir.Node) expression {
	var parts []expression
	for part := n.First; part != nil; part = part.Next {
		parts = append(parts, c.compileExpr(part))
	}
	e := c.evaluator
	return func(f frame) js.Value {
		b := e.Builder()
		for _, part := range parts {
			b.Write(e.ToString(part(f)).Key())
		}
		return b.String()
	}
}

// element is an item of an array literal, or an entry of an object literal.
type element struct {
	key      string
	value    expression
	isSpread bool
}

func (c *compiler) compileArray(n *ir.Node) expression {
	e := c.evaluator
	var elements []element
	for item := n.First; item != nil; item = item.Next {
		if item.Kind != ir.Spread {
			elements = append(elements, element{value: c.compileExpr(item)})
			continue
		}
		operand := c.compileExpr(item.First)
		spread := element{value: operand, isSpread: true}
		if item.First.TypeKind() == ir.StringType {
			spread.value = func(f frame) js.Value { return e.SplitCodePoints(js.As[js.String](operand(f))) }
		}
		elements = append(elements, spread)
	}
	return func(f frame) js.Value {
		a := e.NewArray(len(elements))
		for _, element := range elements {
			if v := element.value(f); element.isSpread {
				e.Append(a, js.As[*js.Array](v).Items...)
			} else {
				e.Append(a, v)
			}
		}
		return a
	}
}

func (c *compiler) compileObject(n *ir.Node) expression {
	var entries []element
	for entry := n.First; entry != nil; entry = entry.Next {
		c.cost += len(entry.Name) / 16
		entries = append(entries, element{js.FromUTF8(entry.Name).Key(), c.compileExpr(entry.First), entry.Kind == ir.Spread})
	}
	e := c.evaluator
	return func(f frame) js.Value {
		o := e.NewObject(len(entries))
		for _, entry := range entries {
			if v := entry.value(f); entry.isSpread {
				e.Spread(o, js.As[*js.Object](v))
			} else {
				e.Set(o, entry.key, v)
			}
		}
		return o
	}
}

// compileStaticMember compiles a member of a module or of a type. It returns nil if n is neither.
func (c *compiler) compileStaticMember(n *ir.Node) expression {
	if n.First == nil {
		abortOnInvalidCode()
	}
	e, m := c.evaluator, c.module
	switch owner := n.First.Symbol; {
	case n.First.Kind != ir.Ident && n.First.Kind != ir.Member:
		return nil
	case n.Symbol.Is(ir.VariantSymbol), owner.Is(ir.ModuleSymbol) && n.Symbol != nil:
		return c.compileGlobal(n.Symbol)
	case owner.Is(ir.ModuleSymbol):
		return compileAbort("it needs %s.%s, which is not Glyph code in this project", n.First.Name, n.Name)
	case owner.Is(ir.TypeSymbol) && isLibrarySymbol(owner):
		return func(frame) js.Value {
			e.usesLibrary = true
			return e.LookupExport(owner.Name, n.Name)
		}
	case owner.Is(ir.TypeSymbol):
		return func(frame) js.Value { return e.evalDescriptorMember(n, m) }
	}
	return nil
}

func (c *compiler) compileMember(n *ir.Node) expression {
	if static := c.compileStaticMember(n); static != nil {
		return static
	}
	e, operand, name, isOptional := c.evaluator, c.compileExpr(n.First), n.Name, n.Has(ir.Optional)
	return func(f frame) js.Value {
		receiver := operand(f)
		switch receiver := receiver.(type) {
		case *js.Object:
			v := e.Get(receiver, name)
			if v == nil && receiver.Methods != nil {
				return e.NewFunc(func(args []js.Value) js.Value { return receiver.Methods(name, args) })
			}
			return v
		case js.String:
			if name == "length" {
				return e.Box(js.Number(receiver.Len()))
			}
		case *js.Array:
			if name == "length" {
				return e.Box(js.Number(len(receiver.Items)))
			}
		default:
			if isOptional && js.IsNullish(receiver) {
				return nil
			}
		}
		return js.AbortWrongType(receiver)
	}
}

// checkMapRead returns read, the code of n, extended to abort on a missing key
// of a map, which another rule reports.
func checkMapRead(n *ir.Node, read expression) expression {
	if n.First.TypeKind() != ir.MapType || ir.KindOf(n.First.Type.Args()[1]) == ir.TopType {
		return read
	}
	return func(f frame) js.Value {
		v := read(f)
		if v == nil {
			abortOnInvalidCode()
		}
		return v
	}
}

func (e *evaluator) evalIndex(container, key js.Value) js.Value {
	switch container := container.(type) {
	case *js.Array:
		index := js.As[js.Number](key)
		if !index.IsValidIndex(len(container.Items)) {
			e.Throw("RangeError: index %v is outside an array of length %d", index, len(container.Items))
		}
		return container.Items[int(index)]
	case js.String:
		if index := js.As[js.Number](key); index.IsValidIndex(container.Len()) {
			return e.Slice(container, int(index), int(index)+1)
		}
		return js.Opaque{Description: "an index outside a string"}
	default:
		return e.Get(js.As[*js.Object](container), e.ToPropertyKey(key))
	}
}
