package describe

import (
	"cmp"
	"strconv"
	"strings"

	"github.com/surelint/surelint/driver/diagnostic"
	"github.com/surelint/surelint/frontend/ir"
)

func formatType(t ir.Type) diagnostic.Text {
	if t == nil {
		return ""
	}
	return diagnostic.Text(t.String())
}

// formatPayload returns the type of a variant's payload. For a Go type, that is its fields.
func formatPayload(variant ir.Variant) diagnostic.Text {
	if variant.Form == ir.TaggedVariant && variant.HasPayload {
		return cmp.Or(formatType(variant.Type), "unknown")
	}
	if variant.Form != ir.TypeVariant || variant.Type == nil {
		return ""
	}
	var fields []string
	for _, member := range variant.Type.Members() {
		if !member.Method && !member.Hidden {
			fields = append(fields, member.Name+" "+string(formatType(member.Type)))
		}
	}
	if fields == nil {
		return ""
	}
	return diagnostic.Text("struct{" + strings.Join(fields, "; ") + "}")
}

// formatSet lists the variants of a closed set, which say more than its name.
func formatSet(shown []diagnostic.Variant, set *ir.Set) diagnostic.Text {
	var parts []string
	for _, variant := range shown {
		switch {
		case set.Variants[0].Form == ir.LiteralVariant:
			parts = append(parts, strconv.Quote(variant.Name))
		case variant.Payload != "":
			parts = append(parts, variant.Name+"("+string(variant.Payload)+")")
		default:
			parts = append(parts, variant.Name)
		}
	}
	if len(shown) < len(set.Variants) {
		parts = append(parts, "…")
	}
	return diagnostic.Text(strings.Join(parts, " | "))
}
