package typing

import (
	"fmt"
	"slices"

	"github.com/surelint/surelint/analyzers/rule"
	"github.com/surelint/surelint/analyzers/rule/irutil"
	"github.com/surelint/surelint/frontend/ir"
)

// MapKey is E0224.
var MapKey = rule.New(rule.Rule{
	Code: "E0224", Name: "mapkey", Title: "map is read without handling a missing key",
	Explanation: "A `Record<K, V>` may lack any key, and `m.name` or `m[key]` would then be `undefined` under the type `V`. " +
		"`record.get` gives an `Option<V>`, so the absent case has to be handled.\n\n" +
		"Writing a key is fine. So is reading from a map of `unknown`, whose values must be checked anyway, " +
		"and reading one of the keys of a map whose key type is a union of literals.",
	Help:  "Read it with `record.get` from `std/record`, and `match` on the `Option`.",
	Stage: rule.Typecheck, Languages: ir.Glyph, Since: "0.1.66", Fixes: rule.GuessFixes,
	Nodes: []ir.Kind{ir.Member, ir.Index},
	Examples: []rule.Example{rule.GlyphExample(`module main

pub fn city(row: Record<string, string>) -> string {
  return row.city
}
`, "pub fn city(row: Record<string, string>) -> string {\n  return row.city", `import std/record

pub fn city(row: Record<string, string>) -> string {
  return match record.get(row, "city") {
    Some(name) => name,
    None => "unknown",
  }`)},
	Run: checkMapKeyReads,
})

func checkMapKeyReads(pass *rule.Pass) {
	for _, kind := range []ir.Kind{ir.Member, ir.Index} {
		for _, read := range pass.Nodes(kind) {
			if read.First.TypeKind() == ir.MapType && holdsTypedValues(read.First.Type) && mayLackKey(read) && !isWritten(read) {
				reportMapKey(pass, read)
			}
		}
	}
}

func holdsTypedValues(mapType ir.Type) bool {
	value := irutil.TypeArgument(mapType, 1)
	return value != nil && value.Kind() != ir.TopType
}

// mayLackKey reports whether the map that a Member or Index reads may not have
// its key. An index outside a union of literals is a type mismatch instead.
func mayLackKey(read *ir.Node) bool {
	key := irutil.TypeArgument(read.First.Type, 0)
	if key == nil || key.Set() == nil {
		return true
	}
	return read.Kind == ir.Member && !slices.Contains(irutil.ListVariantNames(key), read.Name)
}

// isWritten reports whether n is an assignment target or a prefix of one.
func isWritten(n *ir.Node) bool {
	for irutil.NextInChain(n) != nil && n.Role == ir.Operand {
		n = n.Parent
	}
	return n.Role == ir.Target
}

func reportMapKey(pass *rule.Pass, read *ir.Node) {
	operand := read.First
	finding := rule.Finding{
		Message: fmt.Sprintf("`%s` reads a key that the map may not have", irutil.FormatExcerpt(pass, read)),
		Actual:  operand.Type.String(), Symbols: irutil.ListNamedSymbols(operand.Type),
		Constraints: []string{"handle the absent key, and keep the map's value type: do not widen it to `unknown`"},
		Declined:    "the value for a missing key is not determined",
	}
	key := `"` + read.Name + `"`
	if index := read.Child(ir.Argument); index != nil {
		key = pass.Text(index.Span)
	}
	if read.Kind == ir.Member && read.Role == ir.Callee && irutil.TypeArgument(operand.Type, 1).Kind() != ir.FunctionType {
		finding.Message = fmt.Sprintf("a map has no methods, so `%s` would read the key %s", irutil.FormatExcerpt(pass, read), key)
		finding.Help = "Use a function of `std/record`, such as `record.get`, `record.has` or `record.keys`."
	} else if get, edits := pass.Qualify(read.Span.Start, "std/record", "get"); get != "" {
		edits = append(edits, rule.Insert(read.Span.Start, get+"("),
			rule.Replace(ir.Span{Start: operand.Span.End, End: read.Span.End}, ", "+key+")"))
		finding.Fixes = []rule.Fix{rule.Guess("read it with `record.get`, which gives an `Option`", edits...)}
	}
	irutil.Report(pass, read, finding)
}
