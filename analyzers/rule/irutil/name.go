package irutil

import (
	"github.com/surelint/surelint/analyzers/rule"
	"github.com/surelint/surelint/frontend/ir"
)

// ReplaceName returns the edit that makes n use name. A shorthand is both a
// field and a variable, and only the one that n stands for changes.
func ReplaceName(unit *ir.Unit, n *ir.Node, name string) ir.Edit {
	switch {
	case n.Has(ir.Shorthand):
		return rule.Insert(n.NameSpan.Start, name+": ")
	case n.Parent.Has(ir.Shorthand):
		return rule.Insert(n.NameSpan.End, ": "+name)
	case unit.Text(n.NameSpan) == `"`+n.Name+`"`:
		return rule.Replace(n.NameSpan, `"`+name+`"`)
	}
	return rule.Replace(n.NameSpan, name)
}

// FindInlineRecordOwner returns the variant, function or component whose
// declaration writes out the record type that field belongs to. field is an
// Entry, a FieldPattern, a JSXAttribute or a Member of a variant's payload. It
// returns nil if the record is not directly a payload or an argument.
func FindInlineRecordOwner(field *ir.Node) *ir.Symbol {
	switch {
	case field.Is(ir.JSXAttribute):
		return field.Parent.Symbol
	case field.Is(ir.Member):
		return findPayloadVariant(field.Child(ir.Operand))
	case field == nil || field.Parent == nil:
		return nil
	case field.Parent.Role == ir.Payload || field.Parent.Role == ir.Argument:
		return field.Parent.Parent.Symbol
	}
	return nil
}

// findPayloadVariant returns the variant whose whole payload an enclosing arm binds to the identifier n.
func findPayloadVariant(n *ir.Node) *ir.Symbol {
	if !n.Is(ir.Ident) || n.Symbol == nil {
		return nil
	}
	for arm := n.Enclosing(ir.Arm); arm != nil; arm = arm.Enclosing(ir.Arm) {
		for pattern := range arm.Child(ir.Pattern).Preorder() {
			if pattern.Symbol == n.Symbol && pattern.Role == ir.Payload {
				return pattern.Parent.Symbol
			}
		}
	}
	return nil
}
