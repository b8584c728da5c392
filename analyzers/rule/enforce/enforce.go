// Package enforce reads the comments that require a switch or a map literal to
// list every member of a set: `//surelint:exhaustive` and `//exhaustive:enforce`.
package enforce

import (
	"go/types"
	"slices"
	"sort"
	"strings"

	"github.com/surelint/surelint/analyzers/rule/irutil"
	"github.com/surelint/surelint/frontend/ir"
)

// Directive is one such comment.
type Directive struct {
	Comment ir.Span
	// Target is the first Match or map literal that starts on the comment's line
	// or directly below it, or nil.
	Target *ir.Node
	// Type is that of the target's subject or keys, or nil.
	Type ir.Type
	// Set is the closed set of Type or, for a struct type, the package-level
	// variables of that type. It is nil if the directive cannot apply.
	Set *ir.Set
}

// Find returns the directives of unit in source order.
func Find(unit *ir.Unit) []Directive {
	var directives []Directive
	for _, file := range unit.Files {
		for i, comment := range file.Comments {
			if !isDirective(file.Text(comment)) {
				continue
			}
			d := Directive{Comment: comment, Target: findTarget(unit, findAnnotatedLine(file, i))}
			d.Type = irutil.NodeType(d.Target.Child(ir.Subject))
			if d.Target.Is(ir.Object) {
				d.Type = irutil.TypeArgument(d.Target.Type, 0)
			}
			d.Set = findSet(unit, d.Type)
			// The keys of a map are values, and the members of a sealed interface are types.
			if d.Target.Is(ir.Object) && ir.KindOf(d.Type) == ir.InterfaceType {
				d.Set = nil
			}
			directives = append(directives, d)
		}
	}
	return directives
}

func isDirective(comment string) bool {
	if !strings.Contains(comment, "exhaustive") {
		return false
	}
	for word := range strings.FieldsSeq(strings.TrimPrefix(comment, "//")) {
		return word == "surelint:exhaustive" || word == "exhaustive:enforce"
	}
	return false
}

// findAnnotatedLine returns the line of the comment at index if it follows
// code, and otherwise the line below its group of comments.
func findAnnotatedLine(file *ir.File, index int) ir.Span {
	line := file.Lines(file.Comments[index])
	for _, comment := range file.Comments[index:] {
		if comment.Start >= line.End || !file.StartsLine(comment.Start) {
			break
		}
		next := file.Lines(comment).End
		line = file.Lines(ir.Span{Start: next, End: next})
	}
	return line
}

func findTarget(unit *ir.Unit, line ir.Span) *ir.Node {
	for _, kind := range []ir.Kind{ir.Match, ir.Object} {
		nodes := unit.Nodes(kind)
		for i := sort.Search(len(nodes), func(i int) bool { return nodes[i].Span.Start >= line.Start }); i < len(nodes) && nodes[i].Span.Start < line.End; i++ {
			if kind == ir.Match || nodes[i].TypeKind() == ir.MapType && nodes[i].Child(ir.Declared) != nil {
				return nodes[i]
			}
		}
	}
	return nil
}

func findSet(unit *ir.Unit, t ir.Type) *ir.Set {
	if t == nil {
		return nil
	}
	if t.Set() != nil {
		return t.Set()
	}
	declaration := ir.DeclarationOf(t)
	if declaration == nil || declaration.Object == nil || ir.KindOf(declaration.Type) != ir.RecordType {
		return nil
	}
	memberType := declaration.Object.Type()
	if t.Kind() == ir.PointerType {
		memberType = types.NewPointer(memberType)
	}
	variants := listVariables(unit, declaration.Object.Pkg(), memberType)
	if len(variants) < 2 {
		return nil
	}
	return &ir.Set{Variants: variants, Own: declaration.Has(ir.InProject)}
}

// listVariables returns the package-level variables of pkg that have memberType, in declared order.
func listVariables(unit *ir.Unit, pkg *types.Package, memberType types.Type) []ir.Variant {
	var variants []ir.Variant
	for _, name := range pkg.Scope().Names() {
		if variable, ok := pkg.Scope().Lookup(name).(*types.Var); ok && types.Identical(variable.Type(), memberType) && !isAlias(unit, variable) {
			symbol := &ir.Symbol{Kind: ir.VarSymbol, Name: name, Module: pkg.Path(), Object: variable}
			variants = append(variants, ir.Variant{Name: name, Form: ir.ConstantVariant, Symbol: symbol, Value: name, Hidden: pkg.Path() != unit.Path && !variable.Exported()})
		}
	}
	slices.SortFunc(variants, func(a, b ir.Variant) int { return int(a.Symbol.Object.Pos() - b.Symbol.Object.Pos()) })
	return variants
}

// isAlias reports whether unit initializes variable with another variable.
func isAlias(unit *ir.Unit, variable *types.Var) bool {
	binding := unit.Lookup(variable.Name(), -1)
	if variable.Pkg().Path() != unit.Path || !binding.Is(ir.BindingPattern) {
		return false
	}
	return irutil.GetChild(binding.Parent, ir.Value, irutil.FindChildIndex(binding)).Unparen().Is(ir.Ident)
}
