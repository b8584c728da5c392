package library

import (
	"fmt"
	"path"

	"github.com/surelint/surelint/analyzers/rule"
	"github.com/surelint/surelint/analyzers/rule/irutil"
	"github.com/surelint/surelint/frontend/ir"
)

// DynamicSQL is E0239.
var DynamicSQL = rule.New(rule.Rule{
	Code: "E0239", Name: "dynamicsql", Title: "SQL, a pattern or markup is built from a run-time value",
	Explanation: "Text that `std/sqlite` runs, or that is declared `sqlite.Sql`, must be constant, " +
		"or a value could change what the query does. Constant means a literal; `+`, `${}` or `match` over constant text; " +
		"a constant or never-reassigned `let` that holds some; or a value declared `sqlite.Sql`.\n\n" +
		"Values go in the parameter array. A table or column name is chosen with a `match` over literals.\n\n" +
		"From Glyph 0.1.299 the same holds for a `regex.Pattern`, and from 0.1.300 for a `regex.Template` and an `html.Markup`.",
	Help:  "Write `?` in the query, and pass the value in the parameter array.",
	Stage: rule.Typecheck, Languages: ir.Glyph, Since: "0.1.155",
	Nodes: []ir.Kind{ir.Call, ir.TypeName},
	Examples: []rule.Example{rule.GlyphExample(`module main

import std/sqlite

pub fn remove(db: sqlite.Db, name: string) -> number {
  return db.run("DELETE FROM users WHERE name = '${name}'", [])
}
`, `'${name}'", []`, `?", [name]`)},
	Run: checkDynamicSQL,
})

// constantType is a library string type whose values must be constant.
type constantType struct {
	module, name string
	// noun and help are for messages. An empty help is the rule's.
	noun, help, since string
}

var constantTypes = []constantType{
	{module: "std/sqlite", name: "Sql", noun: "SQL text"},
	{"std/regex", "Pattern", "pattern", "Quote the value with `regex.escape`, or compile it with `regex.from_trusted`.", "0.1.299"},
	{"std/regex", "Template", "replacement template", "Use `regex.replace_all`, which inserts its text literally.", "0.1.300"},
	{"std/html", "Markup", "markup", "Escape the value with `html.text`, and combine the parts with `html.join`.", "0.1.300"},
}

func findConstantType(t ir.Type) *constantType {
	if symbol := irutil.TypeSymbol(t); symbol != nil && t.Kind() == ir.StringType {
		for i := range constantTypes {
			if irutil.IsLibrary(symbol, constantTypes[i].module, constantTypes[i].name) {
				return &constantTypes[i]
			}
		}
	}
	return nil
}

func checkDynamicSQL(pass *rule.Pass) {
	checkers := map[*constantType]*constantChecker{}
	mustBeConstant := func(t ir.Type) bool { return findConstantType(t) != nil }
	irutil.VisitTypedValues(pass.Unit, mustBeConstant, func(text *ir.Node, declared ir.Type) {
		required := findConstantType(declared)
		if checkers[required] == nil {
			checkers[required] = &constantChecker{unit: pass.Unit, required: required}
		}
		part := checkers[required].findDynamicPart(text)
		if part == nil {
			return
		}
		finding := rule.Finding{
			Message: fmt.Sprintf("this %s depends on `%s`, which is not constant", required.noun, irutil.FormatExcerpt(pass, part)),
			Help:    required.help, Since: required.since,
			Expected: path.Base(required.module) + "." + required.name, Actual: irutil.FormatType(text.Type),
			Constraints: []string{"keep values out of the text: do not pass them through `taint.trust_unchecked` to make this pass"},
			Declined:    "how the value should be quoted depends on its position in the text",
		}
		irutil.Report(pass, text, finding)
	})
}

// constantChecker determines whether a string is constant, resolving each name
// at most once.
type constantChecker struct {
	unit     *ir.Unit
	required *constantType
	names    map[*ir.Symbol]*ir.Node
}

// findDynamicPart returns the first part of text that is not constant, or nil.
func (f *constantChecker) findDynamicPart(text *ir.Node) (part *ir.Node) {
	text.Walk(func(n *ir.Node) bool {
		switch {
		case part != nil:
		case n != text && (n.Role == ir.Subject || n.Role == ir.Pattern || n.Role == ir.Statement && (n.Kind != ir.ExprStmt || !irutil.IsLastStatement(n))):
			// A subject, pattern or preceding statement is not part of the resulting
			// string.
		case n.Kind == ir.Template, n.Kind == ir.Paren, n.Kind == ir.Binary && n.Name == "+",
			n.Kind == ir.Match, n.Kind == ir.Arm, n.Kind == ir.Block, n.Kind == ir.ExprStmt:
			return true
		case n.Kind == ir.String, n.Kind == ir.Number, n.Kind == ir.Bool, n.Kind == ir.Bad, findConstantType(n.Type) == f.required, n.TypeKind() == ir.NeverType:
		case n.Kind == ir.Ident:
			part = f.findDynamicPartOfName(n)
		case n.Type != nil || n.Symbol != nil:
			part = n
		}
		return false
	})
	return part
}

func (f *constantChecker) findDynamicPartOfName(name *ir.Node) *ir.Node {
	if name.Symbol == nil {
		return nil
	}
	binding := f.unit.Declaration(name.Symbol)
	if binding == nil || binding.Parent.Kind != ir.Let || name.Symbol.Has(ir.Reassigned) {
		return name
	}
	if _, followed := f.names[name.Symbol]; !followed {
		if f.names == nil {
			f.names = map[*ir.Symbol]*ir.Node{}
		}
		f.names[name.Symbol] = nil // Constants may refer to each other in a cycle.
		f.names[name.Symbol] = f.findDynamicPart(binding.Parent.Child(ir.Value))
	}
	return f.names[name.Symbol]
}
