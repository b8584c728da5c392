package modules

import (
	"fmt"
	"slices"

	"github.com/surelint/surelint/analyzers/rule"
	"github.com/surelint/surelint/analyzers/rule/irutil"
	"github.com/surelint/surelint/frontend/ir"
)

// DuplicateName is E0100.
var DuplicateName = rule.New(rule.Rule{
	Code: "E0100", Name: "duplicatename", Title: "name is declared twice in one scope",
	Explanation: "A module's functions, types, constants, variants and imports share one namespace, " +
		"so that a search for a name finds a single definition. From Glyph 0.1.304 this code also covers a second " +
		"`let` of a name in one block, and from 0.1.305 a `let` of a name that the block's function or arm binds.\n\n" +
		"Removing an import that repeats an earlier one is exact. Which of two declarations to rename is the author's choice.",
	Help:  "Rename or remove one of the two.",
	Stage: rule.Resolve, Languages: ir.Glyph, Fixes: rule.ExactFixes,
	Nodes:  []ir.Kind{ir.Block},
	Faults: []*ir.FaultKind{ir.DuplicateName},
	Examples: []rule.Example{rule.GlyphExample(`module main

pub fn area(side: number) -> number {
  return side * side
}

pub fn area(width: number, height: number) -> number {
  return width * height
}
`, "area(width", "rectangle_area(width")},
	Run: checkDuplicateNames,
})

func checkDuplicateNames(pass *rule.Pass) {
	type binding struct {
		module, name string
		flags        ir.Flags
	}
	getBinding := func(n *ir.Node) binding { return binding{n.Parent.Name, n.Name, n.Flags} }
	first := map[binding]*ir.Node{}
	for _, name := range slices.Backward(pass.Nodes(ir.ImportName)) {
		first[getBinding(name)] = name
	}

	for fault := range pass.FaultsOf(ir.DuplicateName) {
		finding := rule.Finding{
			Span: fault.Span, Fault: fault, Cause: fault.Symbol,
			Message:  fmt.Sprintf("`%s` is already declared in this module", fault.Name),
			Declined: "which of the two each use means is not determined",
		}
		if n := fault.Node; n.Is(ir.ImportName) && !n.Parent.Has(ir.Broken) && first[getBinding(n)] != n {
			finding.Message = fmt.Sprintf("`%s` is imported twice", fault.Name)
			finding.Fixes = []rule.Fix{rule.Exact("remove the second import", pass.Dialect.RemoveImports(pass.FileAt(n.Span.Start), []*ir.Node{n})...)}
			finding.Declined = ""
		}
		pass.Report(finding)
	}
	checkRedeclaredLocals(pass)
}

func checkRedeclaredLocals(pass *rule.Pass) {
	// declared maps each name in the scope of the current block to its first declaration.
	declared := map[string]*ir.Node{}
	for _, block := range pass.Nodes(ir.Block) {
		isFirstLet := true
		for let := block.First; let != nil; let = let.Next {
			if let.Kind != ir.Let {
				continue
			}
			if isFirstLet {
				isFirstLet = false
				clear(declared)
				addOwnerBindings(declared, block.Parent)
			}
			for binding := range let.Child(ir.Target).Preorder() {
				if earlier := declared[binding.Name]; earlier != nil {
					reportRedeclaredLocal(pass, binding, earlier)
				} else if binding.Kind == ir.BindingPattern && binding.Name != "_" {
					declared[binding.Name] = binding
				}
			}
		}
	}
}

// addOwnerBindings adds the parameters of a function, or the bindings of an arm, which share a scope with its block.
func addOwnerBindings(declared map[string]*ir.Node, owner *ir.Node) {
	for param := range owner.Children(ir.Parameter) {
		declared[param.Name] = param
	}
	for binding := range owner.Child(ir.Pattern).Preorder() {
		if binding.Kind == ir.BindingPattern {
			declared[binding.Name] = binding
		}
	}
	delete(declared, "_")
	delete(declared, "")
}

func reportRedeclaredLocal(pass *rule.Pass, binding, earlier *ir.Node) {
	finding := rule.Finding{
		Message: fmt.Sprintf("`%s` is already declared in this scope", binding.Name),
		Help:    "Give the new value another name, or assign it with `mut`.",
		Since:   "0.1.305", Declined: "whether a new variable or an assignment was intended is not determined",
	}
	if earlier.Enclosing(ir.Block) == binding.Enclosing(ir.Block) {
		finding.Since = "0.1.304"
	}
	irutil.Report(pass, binding, finding)
}
