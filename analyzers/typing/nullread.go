package typing

import (
	"fmt"

	"github.com/surelint/surelint/analyzers/rule"
	"github.com/surelint/surelint/analyzers/rule/irutil"
	"github.com/surelint/surelint/frontend/ir"
)

// NullRead is E0235.
var NullRead = rule.New(rule.Rule{
	Code: "E0235", Name: "nullread", Title: "value that may be absent is not handled",
	Explanation: "`n.name` throws when `n` is null. `n?.name` does not, but is then `undefined`, for which Glyph has no type. " +
		"So such a chain, and from Glyph 0.1.236 a read of a field declared `name?:`, is allowed only where the absence " +
		"is handled: on the left of `??`, beside `==` or `!=`, before a `?.`, or in `option.from_optional`.\n\n" +
		"Wrapping the subject of a `match` over only `Some` and `None` in `option.from_optional` is exact.",
	Help:  "Write `value?.field ?? default`, or convert it with `nullable.to_option` and `match`.",
	Stage: rule.Typecheck, Languages: ir.Glyph, Fixes: rule.ExactFixes | rule.GuessFixes,
	Nodes: []ir.Kind{ir.Member, ir.Index, ir.FieldPattern},
	Examples: []rule.Example{rule.GlyphExample(`module main

pub type Note = { title: string }

pub fn title(note: Nullable<Note>) -> string {
  return note.title
}
`, "note.title", `note?.title ?? "untitled"`)},
	Run: checkNullReads,
})

// sinceOptionalReads is the first release that checks reads of optional fields, and that has `option.from_optional`.
const sinceOptionalReads = "0.1.236"

func checkNullReads(pass *rule.Pass) {
	absences := absenceReporter{pass: pass, faults: irutil.NewFaultIndex(pass)}
	for _, kind := range []ir.Kind{ir.Member, ir.Index} {
		for _, read := range pass.Nodes(kind) {
			if read.First.TypeKind() == ir.NullableType && !read.Has(ir.Broken) {
				absences.checkNullRead(read)
			} else if irutil.IsOptionalRead(read) {
				absences.checkOptionalRead(read)
			}
		}
	}
	for _, field := range pass.Nodes(ir.FieldPattern) {
		if field.Symbol.Has(ir.IsOptional) {
			absences.checkOptionalPattern(field)
		}
	}
}

// absenceReporter holds what the findings of one unit share.
type absenceReporter struct {
	pass   *rule.Pass
	faults *irutil.FaultIndex
}

func (r *absenceReporter) checkNullRead(read *ir.Node) {
	pass, operand := r.pass, read.First
	finding := rule.Finding{
		Actual: operand.Type.String(), Symbols: irutil.ListNamedSymbols(operand.Type),
		Constraints: []string{"handle the null, and keep the type `Nullable` if the data can hold one"},
		Declined:    "the default for null is not determined",
	}
	if !read.Has(ir.Optional) {
		finding.Message = fmt.Sprintf("`%s` may be null, and reading from it would then throw", irutil.FormatExcerpt(pass, operand))
		if dot := read.NameSpan.Start - 1; read.Kind == ir.Member && pass.Text(ir.Span{Start: dot, End: dot + 1}) == "." && !isWritten(read) {
			finding.Fixes = []rule.Fix{rule.Guess("read it with `?.`", rule.Insert(dot, "?"))}
		}
		irutil.Report(pass, read, finding)
	} else if chain := findWholeChain(read); chain != nil && isUnhandled(chain) {
		finding.Since = "0.1.132"
		finding.Message = fmt.Sprintf("`%s` is `undefined` when `%s` is null, and nothing here handles that", irutil.FormatExcerpt(pass, chain), irutil.FormatExcerpt(pass, operand))
		r.reportChain(chain, finding)
	}
}

// findWholeChain returns the whole chain that contains read, or nil if a later
// link also reads through a Nullable and is reported instead.
func findWholeChain(read *ir.Node) *ir.Node {
	for irutil.NextInChain(read) != nil {
		if read.TypeKind() == ir.NullableType && read.Role == ir.Operand {
			return nil
		}
		read = read.Parent
	}
	return read
}

func isUnhandled(chain *ir.Node) bool {
	at := irutil.IncludeParens(chain)
	switch parent := at.Parent; {
	case parent.Kind == ir.ExprStmt:
		return parent.Has(ir.Yields) && at.TypeKind() != ir.VoidType
	case at.Role == ir.Argument && isFromOptional(parent):
		return false
	case parent.Kind == ir.Binary && parent.Name == "??":
		// In `a ?? b?.c ?? d`, the last default handles the middle operand.
		return at.Role == ir.Right && isUnhandled(parent)
	}
	return at.Parent.Kind != ir.Binary || at.Parent.Name != "==" && at.Parent.Name != "!="
}
