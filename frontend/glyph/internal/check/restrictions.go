package check

import (
	"math"
	"slices"
	"strconv"

	"github.com/surelint/surelint/frontend/glyph/internal/types"
	"github.com/surelint/surelint/frontend/ir"
)

// This file has the restrictions that releases after 0.1.195 added to existing
// codes. None changes an inferred type, so each is a fault with its first release.
const (
	sinceSpreadKey        = "0.1.209"
	sinceWholeLiterals    = "0.1.232"
	sinceLiteralKeys      = "0.1.235"
	sinceTypedDefault     = "0.1.237"
	sinceOpaqueUnions     = "0.1.276"
	sinceDeclaredKeys     = "0.1.286"
	sinceComputedKeys     = "0.1.288"
	sinceParameterPattern = "0.1.288"
	sinceTypedSpread      = "0.1.291"
)

// checkLiteralValue checks what the type t of literal n does not show: that a
// number is whole, and that an object has all the keys of a map.
func (c *Checker) checkLiteralValue(n *ir.Node, t *types.Type, expected expectation) {
	if expected.fault == nil {
		return
	}
	switch n.Kind {
	case ir.Number, ir.Unary:
		// A variable may have been inferred as `int` from its first value.
		if expected.literalType() == types.Int && isFractionalLiteral(n) && !(n.Parent.Is(ir.Assign) && n.Parent.First.Is(ir.Ident)) {
			c.reportMismatch(n, t, expected, sinceWholeLiterals)
		}
	case ir.Object:
		if t.Kind() != ir.MapType || !t.Arg(0).IsLiteralUnion() {
			return
		}
		if record := c.inferRecordType(n); record != nil && !types.HasExactKeys(record, t) {
			since := sinceLiteralKeys
			for element := range n.Children(ir.Element) {
				if element.Kind == ir.Spread {
					since = sinceTypedSpread
				}
			}
			c.reportMismatch(n, record, expected, since)
		}
	default:
	}
}

func isFractionalLiteral(n *ir.Node) bool {
	if n.Kind == ir.Unary && n.Name == "-" {
		n = n.First
	}
	if !n.Is(ir.Number) {
		return false
	}
	value, err := strconv.ParseFloat(n.Name, 64)
	return err == nil && value != math.Trunc(value)
}

// checkDefault checks the right operand of `??`, of type t, against the type of the left one when it is present.
func (c *Checker) checkDefault(n *ir.Node, t, present *types.Type) {
	if !present.IsResolved() || present == types.Never || present == types.Void {
		return
	}
	if t.Kind() == ir.NullableType {
		t = t.Arg(0)
	}
	if !types.IsAssignable(t, present) || present == types.Int && isFractionalLiteral(n) {
		c.reportMismatch(n, t, expectation{typ: present, fault: ir.TypeMismatch}, sinceTypedDefault)
	}
}

// rejectUnionMember reports n, a member that every variant of a union has at run time.
func (c *Checker) rejectUnionMember(n *ir.Node, fault ir.Fault) {
	if n.Kind == ir.Member && fault.Symbol.Has(ir.InProject) {
		fault.Since = sinceOpaqueUnions
		c.reportAtName(n, fault)
	}
}

func (c *Checker) checkMapKey(key *ir.Node, mapType *types.Type) {
	keys := mapType.Arg(0)
	if keys.Set() == nil {
		c.checkExpr(key, expectation{})
	} else if t := c.checkExpr(key, expectation{typ: keys}); !types.IsAssignable(t, keys) {
		c.reportMismatch(key, t, expectation{typ: keys, fault: ir.TypeMismatch}, sinceLiteralKeys)
	}
}

// checkMemberKey checks key, an index that can only select a member of t.
func (c *Checker) checkMemberKey(key *ir.Node, t *types.Type) {
	isRecord := (t.Kind() == ir.RecordType || t.Kind() == ir.InterfaceType) && len(t.DeclaredMembers()) > 0 && !t.Symbol().Has(ir.IsOpen)
	if !isRecord && !t.IsTaggedUnion() && t.Kind() != ir.StringType || key == nil {
		return
	}
	reject := func(detail, since string) {
		c.report(ir.Fault{Kind: ir.InvalidAccess, Node: key, Name: key.Name, Actual: t, Candidates: t.MemberNames(), Detail: detail, Since: since})
	}
	isMissing := func(name string) bool {
		_, found := t.Member(name)
		_, err := strconv.Atoi(name)
		return !found && (err != nil || t.Kind() != ir.StringType)
	}
	switch keyType := getType(key); {
	case key.Kind == ir.String:
		if isMissing(key.Name) {
			reject("has no member "+strconv.Quote(key.Name), sinceDeclaredKeys)
		}
	case keyType.IsLiteralUnion() && keyType.Set() != nil:
		variants := keyType.Set().Variants
		if i := slices.IndexFunc(variants, func(v ir.Variant) bool { return isMissing(v.Name) }); i >= 0 {
			reject("has no member "+strconv.Quote(variants[i].Name)+", which this key may be", sinceComputedKeys)
		}
	case keyType == types.String, isRecord && keyType.Kind() == ir.NumberType:
		reject("cannot be indexed by a `"+keyType.String()+"`", sinceComputedKeys)
	}
}

// checkSpread checks a spread among arguments, entries or JSX attributes.
func (c *Checker) checkSpread(n *ir.Node) {
	t := c.checkExpr(n.Child(ir.Operand), expectation{}).Apparent()
	switch {
	case n.Parent.Is(ir.Object) && (t.IsTaggedUnion() || t.IsScalar() || t.Kind() == ir.ArrayType):
		c.report(ir.Fault{Kind: ir.InvalidAccess, Node: n, Actual: t, Detail: "has no fields to spread", Since: sinceTypedSpread})
	case n.Parent.Is(ir.JSXElement):
		if _, hasKey := t.Member("key"); hasKey {
			c.report(ir.Fault{
				Kind: ir.ArgumentMismatch, Node: n, Symbol: n.Parent.Symbol, Actual: t, Since: sinceSpreadKey,
				Detail: "this spread has a `key` field, which React accepts only as an attribute",
			})
		}
	}
}

// checkParameterPattern checks pattern n on a value of the type parameter t.
func (c *Checker) checkParameterPattern(n *ir.Node, t *types.Type) {
	isUnbounded := t.Apparent().Kind() == ir.ParameterType || t.Apparent() == types.Top
	if isUnbounded && (n.Kind == ir.VariantPattern || n.Kind == ir.ArrayPattern) && n.Enclosing(ir.Arm, ir.Let, ir.For).Is(ir.Arm) {
		c.report(ir.Fault{Kind: ir.InvalidAccess, Node: n, Actual: t, Detail: "has no bound, so it has no variants or elements to match", Since: sinceParameterPattern})
	}
}
