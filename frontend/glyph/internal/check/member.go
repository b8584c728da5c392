package check

import (
	"slices"

	"github.com/surelint/surelint/frontend/glyph/internal/stdlib"
	"github.com/surelint/surelint/frontend/glyph/internal/types"
	"github.com/surelint/surelint/frontend/ir"
)

// sinceSealed is the first release in which the fields of Option and Result are
// inaccessible.
const sinceSealed = "0.1.139"

func (c *Checker) checkMember(n *ir.Node) *types.Type {
	t, _ := c.resolveMember(n)
	return t
}

// resolveMember resolves a Member. If it names a module's export, that is returned too.
func (c *Checker) resolveMember(n *ir.Node) (*types.Type, *entity) {
	operand := n.Child(ir.Operand)
	var t *types.Type
	var e *entity
	switch {
	case operand.Is(ir.Ident):
		b := c.resolveName(operand, false)
		if b == nil {
			return nil, nil
		}
		if b.module != nil {
			e = c.resolveExport(b.module, b.symbol, n)
			if e == nil {
				return nil, nil
			}
			return e.valueType(), e
		}
		t, e = b.typ, b.entity
		if e != nil {
			t = e.valueType()
		}
		operand.Type = t.IR()
	case operand.Is(ir.Member):
		t, e = c.resolveMember(operand)
		operand.Type = t.IR()
	default:
		t = c.checkExpr(operand, expectation{})
	}
	if n.Name == "" {
		return nil, nil
	}
	if e != nil && e.Kind == ir.TypeSymbol {
		return c.resolveStaticMember(n, operand, e), nil
	}
	t = unwrapIfAwaited(n, t).Apparent()
	switch t.Kind() {
	case ir.NullableType:
		if !n.Has(ir.Optional) {
			return nil, nil
		}
		t = t.Arg(0).Apparent()
	case ir.OptionType, ir.ResultType:
		if n.Has(ir.Optional) {
			return nil, nil
		}
	case ir.MapType:
		if n.Role != ir.Target {
			return nil, nil
		}
	case ir.PromiseType:
		if n.Name != "then" && n.Name != "catch" && n.Name != "finally" {
			c.reportWrongType(operand, t, t.Awaited())
		}
		return nil, nil
	default:
	}
	return c.resolveField(n, t), nil
}

// resolveField resolves the member of t that a Member or FieldPattern names.
func (c *Checker) resolveField(n *ir.Node, t *types.Type) *types.Type {
	if !t.IsResolved() {
		return nil
	}
	if field, found := t.Member(n.Name); found {
		n.Symbol = field.Symbol
		return types.FromIR(field.Type)
	}
	fault := ir.Fault{Kind: ir.UnknownMember, Actual: t, Symbol: t.Symbol(), Candidates: t.MemberNames()}
	switch t.Kind() {
	case ir.MapType:
		return t.Arg(1)
	case ir.FunctionType:
		if slices.Contains([]string{"apply", "bind", "call", "length", "name", "prototype"}, n.Name) {
			return nil
		}
	case ir.NeverType, ir.NullableType, ir.PromiseType:
		return nil
	case ir.TopType:
		if c.mayBeNarrowed {
			return nil
		}
	case ir.OpaqueType:
		if t.Symbol().Has(ir.IsOpen) {
			return nil
		}
	case ir.UnionType:
		if shared, found := findCommonField(t, n.Name); found {
			c.rejectUnionMember(n, fault)
			return shared
		}
	case ir.OptionType, ir.ResultType:
		if n.Name == "tag" || n.Name == "value" && t.Kind() == ir.ResultType {
			fault.Since = sinceSealed
		} else if t.Kind() == ir.ResultType && c.releases.IsOpen() {
			return nil // std/result may have added a method
		}
	default:
	}
	if t.Kind() != ir.TopType && !t.Symbol().Has(ir.InProject) && isObjectMethod(n.Name) {
		return nil
	}
	c.reportAtName(n, fault)
	return nil
}

func isObjectMethod(name string) bool {
	return slices.Contains([]string{"toString", "toLocaleString", "valueOf", "hasOwnProperty", "isPrototypeOf", "propertyIsEnumerable", "constructor"}, name)
}

// findCommonField finds a field that every variant of union has. The fields of
// an inline record payload are stored next to the tag, and any other payload
// under `value`.
func findCommonField(union *types.Type, name string) (*types.Type, bool) {
	if name == "tag" {
		return types.FreshString, true
	}
	set := union.Set()
	if set == nil {
		return nil, true
	}
	var shared typeJoiner
	for _, variant := range set.Variants {
		payload := types.FromIR(variant.Type)
		field, found := payload.Member(name)
		switch {
		case variant.HasPayload && payload == nil:
			shared.add(nil)
		case found && payload.Kind() == ir.RecordType:
			shared.add(types.FromIR(field.Type))
		case variant.HasPayload && name == "value":
			shared.add(payload)
		default:
			return nil, false
		}
	}
	return shared.typ, true
}

// resolveStaticMember resolves a member of a type's name: its descriptor, or a library type's constructor.
func (c *Checker) resolveStaticMember(n, operand *ir.Node, e *entity) *types.Type {
	t := types.FromIR(e.Type)
	candidates := make([]string, len(e.statics))
	for i, field := range e.statics {
		if field.Name == n.Name {
			n.Symbol = field.Symbol
			if t == nil {
				return nil // see isSignatureUnknown
			}
			return types.FromIR(field.Type)
		}
		candidates[i] = field.Name
	}
	descriptor := c.source.Library.lookupType(stdlib.Prelude, "Descriptor")
	if field, found := descriptor.Member(n.Name); found {
		n.Symbol = field.Symbol
		member := types.Substitute(types.FromIR(field.Type), descriptor.Args(), []ir.Type{e.Type})
		if signature := member.Signature(); signature != nil && len(e.params) > 0 {
			return types.NewFunction(*signature, e.params)
		}
		return types.Substitute(member, e.params, nil)
	}
	switch kind := t.Kind(); {
	case len(e.statics) > 0 && t != nil:
	case e.Module == "" && (e.Name == "string" || e.Name == "bigint"):
		// These are also modules of the standard library, and need importing.
		operand.Symbol = nil
		c.reportUnknownName(operand, false)
		return nil
	case e.Has(ir.InProject) && (kind == ir.RecordType || kind == ir.UnionType || e.Has(ir.Refined) && t != nil):
		candidates = descriptor.MemberNames()
	default:
		return nil
	}
	c.reportAtName(n, ir.Fault{Kind: ir.UnknownMember, Actual: t.IR(), Symbol: &e.Symbol, Candidates: candidates})
	return nil
}

func (c *Checker) checkIndex(n *ir.Node) *types.Type {
	t, argument := c.checkOperand(n).Apparent(), n.Child(ir.Argument)
	if !t.IsResolved() {
		t = nil
	}
	expectedIndex := expectation{typ: types.Number, fault: ir.TypeMismatch}
	switch t.Kind() {
	case ir.ArrayType, ir.StringType:
		index := c.checkExpr(argument, expectedIndex.asHint())
		if argument.Is(ir.String) || index.IsLiteralUnion() {
			c.checkMemberKey(argument, t)
			return nil // `xs["length"]` is a member
		}
		c.checkAssignable(argument, index, expectedIndex)
		if t.Kind() == ir.StringType {
			return types.String
		}
		return t.Arg(0)
	case ir.MapType:
		c.checkMapKey(argument, t)
		return t.Arg(1)
	case ir.PromiseType:
		c.reportWrongType(n.Child(ir.Operand), t, t.Awaited())
	case ir.TopType, ir.NumberType, ir.BoolType, ir.OptionType, ir.ResultType:
		if !argument.Is(ir.String) || t == types.Top {
			c.reportWrongType(n.Child(ir.Operand), t, types.NewContainer(ir.ArrayType, nil))
		}
	default:
	}
	c.checkExpr(argument, expectation{})
	c.checkMemberKey(argument, t)
	if argument.Is(ir.String) {
		field, _ := t.Member(argument.Name)
		return types.FromIR(field.Type)
	}
	return nil
}
