package typing

import (
	"fmt"

	"github.com/surelint/surelint/analyzers/rule"
	"github.com/surelint/surelint/analyzers/rule/irutil"
	"github.com/surelint/surelint/frontend/ir"
)

// These are the parts of E0300 that Glyph's own compiler leaves to TypeScript.

func checkMisplacedJumps(pass *rule.Pass) {
	for _, kind := range []ir.Kind{ir.Break, ir.Continue} {
		for _, jump := range pass.Nodes(kind) {
			if owner := jump.Enclosing(ir.For, ir.Loop, ir.Func, ir.Lambda); owner.Is(ir.Func) && !owner.Has(ir.Broken) || owner.Is(ir.Lambda) {
				irutil.Report(pass, jump, rule.Finding{
					Message: fmt.Sprintf("`%s` is not inside a loop of this function", pass.Text(jump.Span)),
					Help:    "Use `return` to leave a function. To stop early, write the callback as a `for` loop.",
				})
			}
		}
	}
}

func checkDuplicateNames(pass *rule.Pass) {
	for _, list := range []struct {
		kind, item ir.Kind
		help       string
	}{
		{ir.Func, ir.Param, "Rename one of the parameters."},
		{ir.Lambda, ir.Param, "Rename one of the parameters."},
		{ir.TypeRecord, ir.FieldDecl, "Remove or rename one of the fields."},
		{ir.Object, ir.Entry, "Remove one of the two."},
		{ir.Block, ir.Let, "Give the new value another name, or assign it with `mut`."},
	} {
		irutil.VisitDuplicateNames(pass.Unit, list.kind, list.item, func(named *ir.Node) {
			irutil.Report(pass, named, rule.Finding{
				Span: named.NameSpan, Message: fmt.Sprintf("`%s` is declared twice here", named.Name), Help: list.help,
				Declined:     "which of the two is intended is not determined",
				SupersededBy: rule.NewOverlap(named.NameSpan, "E0100", "E0263"),
			})
		})
	}
}

func checkCircularAliases(pass *rule.Pass) {
	target := func(alias *ir.Node) *ir.Node {
		if written := alias.Child(ir.Declared); alias.Is(ir.TypeDecl) && alias.Type == nil && written.Is(ir.TypeName) && written.Symbol.Is(ir.TypeSymbol) {
			return pass.Declaration(written.Symbol)
		}
		return nil
	}
	for cycle := range irutil.FindCycles(pass.Nodes(ir.TypeDecl), target) {
		irutil.Report(pass, cycle[0], rule.Finding{
			Message: fmt.Sprintf("the alias `%s` is circular", cycle[0].Name),
			Help:    "Define it as a record, a union or another type.", Cause: cycle[0].Symbol,
			SupersededBy: rule.NewOverlap(cycle[0].Span, "E0278"),
		})
	}
}
