package check

import (
	"github.com/surelint/surelint/frontend/glyph/internal/types"
	"github.com/surelint/surelint/frontend/ir"
)

// resolveType resolves the type expression n. known is the result of an earlier
// resolution of the same text, or nil, and is reused.
func (c *Checker) resolveType(n *ir.Node, known *types.Type) *types.Type {
	if n == nil {
		return nil
	}
	var t *types.Type
	switch n.Kind {
	case ir.TypeName:
		t = c.resolveTypeName(n, known)
	case ir.TypeRecord:
		fields := c.resolveFields(n, nil, known)
		t = known
		if t == nil && !n.Has(ir.Broken) {
			t = types.NewRecord(fields)
		}
	case ir.TypeLiterals:
		texts := c.collectLiterals(n)
		t = known
		if t == nil && !n.Has(ir.Broken) {
			t = types.NewLiteralUnion(texts, !c.isLibrary)
		}
	case ir.TypeFunc:
		mark := c.scope.mark()
		t = c.resolveSignature(n, known)
		c.scope.pop(mark)
	case ir.TypeOf:
		c.resolveTypeofOperand(n.Child(ir.Operand))
		t = types.Foreign
	case ir.TypeExtern:
		c.markWordsUsed(n.Name)
		t = types.Foreign
	case ir.TypeUnion:
		n.Walk(func(part *ir.Node) bool {
			c.markWordsUsed(part.Name)
			return true
		})
	default:
	}
	n.Type = t.IR()
	return t
}

// resolveTypeofOperand resolves the value that `typeof` names without asking for its
// type, which may depend on the declaration being resolved.
func (c *Checker) resolveTypeofOperand(n *ir.Node) {
	for n.Is(ir.Member) {
		n = n.Child(ir.Operand)
	}
	if n.Is(ir.Ident) {
		c.resolveName(n, false)
	}
}

// resolveName returns the binding of n, or reports an unknown name and returns
// nil.
func (c *Checker) resolveName(n *ir.Node, asType bool) *binding {
	b := c.lookup(n.Name, asType)
	if b != nil {
		n.Symbol = b.symbol
	} else if n.Name != "" {
		c.reportUnknownName(n, asType)
	}
	return b
}

// typeOperators are the generic types that only library signatures can name.
var typeOperators = map[string]func(*types.Type) *types.Type{
	"Awaitable": types.NewAwaitable, "NoInfer": types.NoInfer, "StringKey": types.StringKey,
}

func (c *Checker) resolveTypeName(n *ir.Node, known *types.Type) *types.Type {
	e, t := c.lookupNamedType(n)
	var buffer [4]ir.Type
	args := buffer[:0]
	// An alias may reorder its arguments, so those of known cannot be reused.
	applied := known
	if e == nil || e.Has(ir.Alias|ir.Refined) {
		applied = nil
	}
	for arg := n.First; arg != nil; arg = arg.Next {
		if arg.Role == ir.TypeArgument {
			args = append(args, c.resolveType(arg, applied.Arg(len(args))).IR())
		}
	}
	c.recordApplication(n, e, len(args))
	switch {
	case n.Has(ir.Broken):
		return nil
	case c.isLibrary && typeOperators[n.Name] != nil:
		return typeOperators[n.Name](types.FromIR(args[0]))
	case e == nil:
		return t
	case len(args) != len(e.params):
		// Another rule reports a declaration that shadows a prelude type.
		shadowsPrelude := e.Has(ir.InProject) && (e.Name == "Array" || e.Name == "Record")
		if !shadowsPrelude && (t != nil || !e.Has(ir.InProject) && !c.releases.IsOpen()) && (len(args) > 0 || !n.Parent.Is(ir.TypePattern)) {
			c.reportTypeArgumentCount(n, &e.Symbol, e.params)
		}
		if len(args) > 0 {
			return nil
		}
	case known != nil:
		return known
	}
	return types.Substitute(t, e.params, args)
}

func (c *Checker) reportTypeArgumentCount(n *ir.Node, symbol *ir.Symbol, params []ir.Type) {
	names := make([]string, len(params))
	for i, param := range params {
		names[i] = param.String()
	}
	c.report(ir.Fault{Kind: ir.TypeArgumentCount, Node: n, Name: symbol.Name, Symbol: symbol, Candidates: names})
}

// lookupNamedType finds the type that n names, before any arguments are applied.
func (c *Checker) lookupNamedType(n *ir.Node) (*entity, *types.Type) {
	var e *entity
	if qualifier := n.Child(ir.Qualifier); qualifier != nil {
		from := c.resolveQualifier(qualifier)
		if from.isNPMImport {
			n.Symbol = &ir.Symbol{Kind: ir.ExternalSymbol, Name: c.retainName(n.Name), Module: from.symbol.Module}
			return nil, types.DeclareForeign(n.Symbol, nil)
		}
		if from.module != nil {
			e = c.resolveExport(from.module, from.symbol, n)
		}
	} else {
		if c.isLibrary && (n.Name == "any" || typeOperators[n.Name] != nil) {
			return nil, nil
		}
		if n.Parent.Is(ir.TypePattern) && c.isVariantName(n.Name) {
			c.resolveName(n, false)
			return nil, nil
		}
		b := c.resolveName(n, true)
		if b == nil {
			return nil, nil
		}
		e = b.entity
		if b.isNPMImport {
			return nil, types.DeclareForeign(b.symbol, nil)
		}
		if b.symbol.Is(ir.TypeParamSymbol) {
			return nil, types.FromIR(b.symbol.Type)
		}
	}
	if e == nil || e.Kind != ir.TypeSymbol {
		return nil, nil
	}
	if e.Type == nil {
		e.complete()
	}
	return e, types.FromIR(e.Type)
}

func (c *Checker) isVariantName(name string) bool {
	b := c.scope.find(name, c.depth, false)
	return b != nil && b.symbol.Is(ir.VariantSymbol)
}

// resolveQualifier resolves the dotted names before a type or a variant.
func (c *Checker) resolveQualifier(n *ir.Node) binding {
	if n.Is(ir.Ident) {
		if b := c.resolveName(n, false); b != nil {
			return *b
		}
	}
	if !n.Is(ir.Member) {
		return binding{}
	}
	outer := c.resolveQualifier(n.Child(ir.Operand))
	if outer.module == nil {
		return binding{symbol: outer.symbol, isNPMImport: outer.isNPMImport}
	}
	return binding{entity: c.resolveExport(outer.module, outer.symbol, n), symbol: n.Symbol}
}

func (c *Checker) newTypeParams(n *ir.Node) []ir.Type {
	var params []ir.Type
	for param := n.First; param != nil; param = param.Next {
		if param.Kind == ir.TypeParam {
			symbol := &ir.Symbol{Kind: ir.TypeParamSymbol, Flags: ir.Local, Name: c.retainName(param.Name)}
			symbol.Type = types.NewTypeParameter(symbol)
			params = append(params, symbol.Type)
		}
	}
	return params
}

// bindTypeParams brings n's type parameters into scope and resolves their bounds.
func (c *Checker) bindTypeParams(n *ir.Node, params []ir.Type, reused bool) {
	if len(params) == 0 {
		return
	}
	i := 0
	for param := n.First; param != nil && i < len(params); param = param.Next {
		if param.Kind == ir.TypeParam {
			param.Symbol, param.Type = params[i].Symbol(), params[i]
			c.scope.push(binding{name: param.Name, symbol: param.Symbol})
			i++
		}
	}
	for param := range n.Children(ir.TypeParameter) {
		if typeNode := param.Child(ir.Declared); typeNode != nil && param.Type != nil {
			if bound := c.resolveType(typeNode, getType(param).Bound()); !reused {
				getType(param).DefineBound(bound)
			}
		} else if defaultNode := param.Child(ir.Value); defaultNode != nil {
			getType(param).DefineDefault(c.resolveType(defaultNode, nil))
		}
	}
}

// resolveSignature resolves the header of a Func or TypeFunc, and leaves its type
// parameters in scope.
func (c *Checker) resolveSignature(n *ir.Node, known *types.Type) *types.Type {
	earlier, count := known.Signature(), n.Count(ir.Parameter)
	if earlier != nil && len(earlier.Params) == count {
		c.bindTypeParams(n, known.TypeParams(), true)
		i := 0
		for param := range n.Children(ir.Parameter) {
			param.Type = c.resolveType(param.Child(ir.Declared), types.FromIR(earlier.Params[i].Type)).IR()
			i++
		}
		c.resolveType(n.Child(ir.Result), types.FromIR(earlier.Result))
		return known
	}
	typeParams := c.newTypeParams(n)
	c.bindTypeParams(n, typeParams, false)
	signature := c.resolveParamsAndResult(n, count)
	if n.Kind == ir.TypeFunc && n.Child(ir.Result) == nil {
		signature.Result = types.Void
	}
	if n.Kind == ir.TypeFunc && n.Has(ir.Broken) {
		return nil
	}
	return types.NewFunction(signature, typeParams)
}

// resolveParamsAndResult resolves the declared parameter and result types of n.
func (c *Checker) resolveParamsAndResult(n *ir.Node, count int) ir.Signature {
	signature := ir.Signature{Params: make([]ir.FuncParam, 0, count), Async: n.Has(ir.Async)}
	for child := n.First; child != nil; child = child.Next {
		if child.Role == ir.Result {
			signature.Result = c.resolveType(child, nil).IR()
		} else if child.Role == ir.Parameter {
			if t := c.resolveType(child.Child(ir.Declared), nil); !child.Has(ir.Garbled) {
				child.Type = t.IR()
			}
			signature.Variadic = child.Has(ir.Variadic)
			signature.Params = append(signature.Params, ir.FuncParam{
				Name: c.retainName(child.Name), Type: child.Type, Optional: child.Has(ir.Optional | ir.Variadic), Owned: child.Has(ir.Owned),
			})
		}
	}
	return signature
}
