package query

import (
	"cmp"
	"context"
	"path/filepath"
	"slices"

	"github.com/surelint/surelint/driver/diagnostic"
	"github.com/surelint/surelint/driver/internal/describe"
	"github.com/surelint/surelint/frontend/ir"
)

// Hover describes the source text at a position.
type Hover struct {
	// Text is the name and its type, or the type alone, as source code.
	Text   string          `json:"text"`
	Entity diagnostic.Text `json:"entity"`
	// Start and End are the byte offsets of what it describes.
	Start int `json:"start"`
	End   int `json:"end"`
}

// Hover describes the text at a byte offset in path. It returns nil if there is
// no type information.
func (s Scope) Hover(ctx context.Context, path string, offset int) (*Hover, error) {
	s.Paths = []string{path}
	found, _, err := collect(ctx, s, nil, func(v *unitContext) []*Hover {
		for _, file := range v.Files {
			// Only the unit that contains path is inspected, so the base name
			// identifies the file.
			if filepath.Base(file.Path) == filepath.Base(path) && offset >= 0 && offset < len(file.Source) {
				return []*Hover{v.describePosition(file, file.Base+ir.Pos(offset))}
			}
		}
		return nil
	})
	if err != nil || len(found) == 0 {
		return nil, err
	}
	return found[0], nil
}

func (v *unitContext) describePosition(file *ir.File, pos ir.Pos) *Hover {
	at := ir.Span{Start: pos, End: pos + 1}
	n := v.NodeAt(at)
	if n == nil || slices.ContainsFunc(file.CommentsIn(n.Span), func(comment ir.Span) bool { return comment.Contains(at) }) {
		return nil
	}
	span, text := n.Span, ""
	switch onName := n.NameSpan.Contains(at); {
	case onName && n.Symbol != nil:
		span, text = n.NameSpan, v.formatDeclaration(n)
	case n.Type == nil || n.Kind == ir.Block || n.Kind == ir.Func || n.Kind == ir.Arm || n.Role == ir.Decl || n.Role == ir.Statement:
	case onName && (n.Kind == ir.Member || n.Kind == ir.Entry):
		span, text = n.NameSpan, n.Name+": "+n.Type.String()
	default:
		text = n.Type.String()
	}
	if text == "" {
		return nil
	}
	return &Hover{text, diagnostic.Text(n.Symbol.Address()), int(span.Start - file.Base), int(span.End - file.Base)}
}

// formatDeclaration formats the declaration of n.Symbol as source code.
func (v *unitContext) formatDeclaration(n *ir.Node) string {
	symbol, t := n.Symbol, n.Type
	switch {
	case symbol.Kind == ir.ModuleSymbol:
		return v.Dialect.Words().Unit + " " + symbol.Module
	case symbol.Kind == ir.TypeSymbol:
		return v.formatTypeDeclaration(symbol)
	case symbol.Kind == ir.VariantSymbol && symbol.Owner != nil:
		return v.formatTypeDeclaration(symbol.Owner)
	case t == nil || n.Kind == ir.FieldPattern:
		t = symbol.Type
	}
	if t == nil {
		return ""
	}
	return symbol.Name + ": " + t.String()
}

// maxHoverMembers is the maximum number of variants or fields in a hover.
const maxHoverMembers = 20

func (v *unitContext) formatTypeDeclaration(symbol *ir.Symbol) string {
	truncator := describe.Truncator{Limit: maxHoverMembers}
	described, text := truncator.DescribeSymbol(v.Unit, nil, symbol), "type "+symbol.Name
	if described.Kind == "record" || described.Kind == "interface" {
		text += " = {\n"
		for _, field := range described.Fields {
			if field.Optional {
				field.Name += "?"
			}
			text += "  " + field.Name + ": " + string(cmp.Or(field.Type, "unknown")) + ",\n"
		}
		if truncator.Omitted > 0 {
			text += "  …\n"
		}
		return text + "}"
	}
	if described.Type != "" && string(described.Type) != symbol.Name {
		text += " = " + string(described.Type)
	}
	return text
}
