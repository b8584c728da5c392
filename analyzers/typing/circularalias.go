package typing

import (
	"fmt"
	"slices"

	"github.com/surelint/surelint/analyzers/rule"
	"github.com/surelint/surelint/analyzers/rule/irutil"
	"github.com/surelint/surelint/frontend/ir"
)

// CircularAlias is E0278.
var CircularAlias = rule.New(rule.Rule{
	Code: "E0278", Name: "circularalias", Title: "type alias refers to itself",
	Explanation: "An alias is resolved at once, together with its type arguments, so it cannot depend on itself through other " +
		"aliases or arguments, in any module: `type Chain = Option<Chain>` never resolves. A recursive type needs an " +
		"array, a record's field, a variant's payload or a function type on the path.",
	Help:  "Put a record, a tagged union, an array or a function type in the cycle.",
	Stage: rule.Typecheck, Languages: ir.Glyph, Since: "0.1.303",
	Nodes: []ir.Kind{ir.TypeDecl},
	Examples: []rule.Example{rule.GlyphExample(`module main

pub type Chain = Option<Chain>
`, "Option<Chain>", "{ next: Option<Chain> }")},
	Run: checkAliasCycles,
})

func checkAliasCycles(pass *rule.Pass) {
	for _, declaration := range pass.Nodes(ir.TypeDecl) {
		if !isUnresolvedAlias(declaration.Symbol) {
			continue
		}
		search := aliasSearch{pass: pass, target: declaration.Symbol.Address(), visited: map[string]bool{}}
		if search.reachesTarget(pass.Unit, declaration.Child(ir.Declared)) {
			irutil.Report(pass, declaration, rule.Finding{
				Message: fmt.Sprintf("the type `%s` is needed to resolve itself", declaration.Name),
				Cause:   declaration.Symbol, Declined: "which constructor should break the cycle is not determined",
			})
		}
	}
}

// isUnresolvedAlias reports whether symbol is an alias with an unknown part, as each alias in a cycle is.
func isUnresolvedAlias(symbol *ir.Symbol) bool {
	return symbol.Has(ir.Alias) && symbol.Has(ir.InProject) && hasUnknownPart(symbol.Type)
}

func hasUnknownPart(t ir.Type) bool { return t == nil || slices.ContainsFunc(t.Args(), hasUnknownPart) }

// maxAliasCycle limits one search, so that a long chain of aliases does not take quadratic time.
const maxAliasCycle = 64

// aliasSearch looks for a path of eagerly resolved type names to the declaration at the address target.
type aliasSearch struct {
	pass    *rule.Pass
	target  string
	visited map[string]bool
}

func (s *aliasSearch) reachesTarget(unit *ir.Unit, name *ir.Node) bool {
	if !name.Is(ir.TypeName) || !name.Symbol.Is(ir.TypeSymbol) {
		return false
	}
	symbol, address := name.Symbol, name.Symbol.Address()
	if address == s.target {
		return true
	}
	if resolvesArgumentsEagerly(symbol) {
		for argument := range name.Children(ir.TypeArgument) {
			if s.reachesTarget(unit, argument) {
				return true
			}
		}
	}
	if !isUnresolvedAlias(symbol) || s.visited[address] || len(s.visited) >= maxAliasCycle {
		return false
	}
	s.visited[address] = true
	unit, declaration := irutil.LoadDeclaration(s.pass, unit, symbol)
	return s.reachesTarget(unit, declaration.Child(ir.Declared))
}

func resolvesArgumentsEagerly(symbol *ir.Symbol) bool {
	kind := ir.KindOf(symbol.Type)
	if symbol.Has(ir.InProject) {
		return symbol.Has(ir.Alias) || kind == ir.RecordType || kind == ir.UnionType
	}
	return kind == ir.OptionType || kind == ir.ResultType || kind == ir.MapType
}
