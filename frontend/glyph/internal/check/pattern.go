package check

import (
	"github.com/surelint/surelint/frontend/glyph/internal/types"
	"github.com/surelint/surelint/frontend/ir"
)

// checkPattern checks pattern n against a value of type t, and binds its names.
func (c *Checker) checkPattern(n *ir.Node, t *types.Type) {
	if n == nil {
		return
	}
	n.Type = t.IR()
	apparent := t.Apparent()
	if !apparent.IsResolved() || apparent == types.Never {
		apparent = nil
	}
	if t.Kind() == ir.ParameterType {
		c.checkParameterPattern(n, t)
	}
	switch n.Kind {
	case ir.BindingPattern:
		if variant, found := apparent.Variant(n.Name); found && apparent.IsTaggedUnion() && mayNameVariant(n) {
			n.Kind, n.Symbol = ir.VariantPattern, variant.Symbol
			c.lookup(n.Name, false)
		} else if t == nil && n.Parent.Is(ir.Arm) && n.Parent.Next != nil && isPrimitive(n.Name) {
			n.Kind = ir.VariantPattern // A primitive union such as `string | number` is reported at its declaration.
		} else {
			c.bind(n, ir.VarSymbol, widenForBinding(t))
		}
	case ir.VariantPattern:
		c.checkVariantPattern(n, apparent)
	case ir.ConstantPattern:
		literal := c.checkExpr(n.Child(ir.Value), expectation{})
		if literal.IsScalar() && literal.Kind() != apparent.Kind() && (apparent.IsScalar() || apparent.IsTaggedUnion() || apparent.Kind() == ir.ArrayType) {
			c.reportPatternMismatch(n, literal, apparent)
		}
	case ir.TypePattern:
		c.resolveType(n.Child(ir.Declared), nil)
	case ir.RecordPattern:
		c.checkRecordPattern(n, apparent)
	case ir.ArrayPattern:
		c.checkArrayPattern(n, apparent)
	default:
	}
}

// mayNameVariant reports whether the lowercase name n can be a variant pattern
// in its position.
func mayNameVariant(n *ir.Node) bool {
	return !n.Parent.Has(ir.Shorthand) && n.Parent.Kind != ir.RestPattern && n.Enclosing(ir.Arm, ir.Let, ir.For).Is(ir.Arm)
}

// reportPatternMismatch reports that pattern n, of patternType, cannot match a
// value of subjectType.
func (c *Checker) reportPatternMismatch(n *ir.Node, patternType, subjectType *types.Type) {
	// Only the first mismatch in a match is reported.
	if c.lastMismatchedMatch != n.Enclosing(ir.Match) {
		c.reportWrongType(n, patternType, subjectType)
	}
	c.lastMismatchedMatch = n.Enclosing(ir.Match)
}

// hasBindAttribute reports whether the payload of pattern comes from `bind=`,
// which another rule reports.
func hasBindAttribute(pattern *ir.Node) bool {
	arm := pattern.Parent
	return arm.Has(ir.JSX) && arm.Child(ir.Argument).Is(ir.JSXAttribute)
}

func (c *Checker) checkRecordPattern(n *ir.Node, t *types.Type) {
	if hasBindAttribute(n.Parent) {
		t = nil
	}
	if kind := t.Kind(); (kind == ir.ArrayType || t.IsScalar()) && n.First != nil && !n.Has(ir.Broken) {
		if _, found := t.Member(n.First.Name); !found {
			c.reportPatternMismatch(n, types.NewRecord([]ir.Field{{Name: n.First.Name}}), t)
			t = nil
		}
	}
	hasUnknownField := false
	for field := n.First; field != nil; field = field.Next {
		if field.Kind == ir.FieldPattern {
			faultCount := len(c.faults)
			field.Type = c.resolveField(field, t).IR()
			hasUnknownField = hasUnknownField || field.Has(ir.Shorthand) && len(c.faults) > faultCount
			c.checkPattern(field.Child(ir.Pattern), getType(field))
		}
	}
	if !hasUnknownField {
		return
	}
	// Bind the record's fields, since the following code may use the intended
	// name.
	const maxFields = 64
	names := t.MemberNames()
	for _, name := range names[:min(len(names), maxFields)] {
		if c.scope.find(name, c.depth, false) == nil {
			c.scope.push(binding{name: name})
		}
	}
}

func (c *Checker) checkArrayPattern(n *ir.Node, t *types.Type) {
	if t.Kind() != ir.ArrayType {
		if (t.IsTaggedUnion() || t.IsScalar() && t.Kind() != ir.StringType) && n.Enclosing(ir.Arm, ir.Let).Is(ir.Arm) {
			c.reportPatternMismatch(n, types.NewContainer(ir.ArrayType, nil), t)
		}
		t = nil
	}
	for element := n.First; element != nil; element = element.Next {
		if element.Kind == ir.RestPattern {
			element.Type = t.IR()
			c.checkPattern(element.Child(ir.Pattern), t)
		} else {
			c.checkPattern(element, t.Arg(0))
		}
	}
}

func (c *Checker) checkVariantPattern(n *ir.Node, t *types.Type) {
	var from binding
	qualifier := n.Child(ir.Qualifier)
	if qualifier != nil {
		from = c.resolveQualifier(qualifier)
	}
	var payload *types.Type
	if variant, found := t.Variant(n.Name); found && t.IsTaggedUnion() {
		if qualifier == nil {
			c.resolveName(n, false)
		} else if from.module != nil {
			c.resolveExport(from.module, from.symbol, n)
		}
		n.Symbol, payload = variant.Symbol, types.FromIR(variant.Type)
		if part := n.Child(ir.Payload); !variant.HasPayload && part != nil && part.Kind != ir.WildcardPattern && !hasBindAttribute(n) {
			c.report(ir.Fault{Kind: ir.TypeMismatch, Node: n, Symbol: n.Symbol, Expected: t.IR(),
				Detail: "`" + n.Name + "` carries no payload, so its pattern takes no parentheses"})
		}
	} else if t.IsTaggedUnion() {
		c.reportUnknownVariant(n, t)
	} else {
		c.checkVariantOnNonUnion(n, qualifier != nil, from, t)
	}
	if n.Count(ir.Payload) > 1 {
		payload = nil
	}
	for part := n.First; part != nil; part = part.Next {
		if part.Role == ir.Payload {
			c.checkPattern(part, payload)
		}
	}
}

func (c *Checker) reportUnknownVariant(n *ir.Node, union *types.Type) {
	c.lookup(n.Name, false)
	c.reportAtName(n, ir.Fault{Kind: ir.UnknownVariant, Actual: union})
}

// checkVariantOnNonUnion checks the variant pattern n against a type t that is
// not known to be a union.
func (c *Checker) checkVariantOnNonUnion(n *ir.Node, qualified bool, from binding, t *types.Type) {
	if !qualified {
		c.resolveName(n, false)
	} else if from.module != nil {
		c.resolveExport(from.module, from.symbol, n)
	}
	if !n.Symbol.Is(ir.VariantSymbol) {
		n.Symbol = nil
		return
	}
	if owner := n.Symbol.Owner; owner != nil && owner.Type != nil && t != nil && t.Kind() != ir.OpaqueType {
		if _, tagged := t.Member("tag"); !tagged {
			union := types.FromIR(owner.Type)
			c.reportPatternMismatch(n, types.Substitute(union, union.Args(), nil), t)
		}
	}
}
