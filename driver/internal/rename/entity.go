package rename

import (
	"cmp"
	"fmt"
	"go/types"
	"slices"
	"strings"

	"github.com/surelint/surelint/analyzers/rule"
	"github.com/surelint/surelint/analyzers/rule/irutil"
	"github.com/surelint/surelint/frontend/ir"
)

// siteFinder searches one unit for the uses of one entity.
type siteFinder struct {
	*entity
	unit     *ir.Unit
	bindings *bindings
	findings []rule.Finding
}

func (f *siteFinder) findSites() []rule.Finding {
	isModuleLevel := f.owner == "" || f.isVariant
	for i := range f.unit.Faults {
		fault := &f.unit.Faults[i]
		switch n := fault.Node; {
		case n == nil || n.Name != f.oldName:
		case fault.Kind == ir.UnknownMember:
			f.visitMember(fault)
		case fault.Kind.Class == ir.Mismatch && n.Is(ir.String):
			f.visitLiteral(n, fault.Expected)
		case !isModuleLevel:
		case fault.Kind == ir.NotExported && n.Is(ir.ImportName):
			f.visitImportName(fault)
		case fault.Kind == ir.NotExported || fault.Kind == ir.UnknownName || fault.Kind == ir.UnknownVariant:
			f.visitName(fault)
		}
	}
	for _, pattern := range f.unit.Nodes(ir.ConstantPattern) {
		if value := pattern.Child(ir.Value); value.Is(ir.String) && value.Name == f.oldName {
			f.visitLiteral(value, pattern.Type)
		}
	}
	for _, annotation := range f.unit.Nodes(ir.Annotation) {
		f.visitAnnotation(annotation)
	}
	return f.findings
}

func (f *siteFinder) report(fault *ir.Fault, declined string, edits []ir.Edit) {
	f.findings = append(f.findings, newFinding(fault, f.oldName, f.newName, declined, edits))
}

// visitMember handles a field or method that its operand's type does not have.
func (f *siteFinder) visitMember(fault *ir.Fault) {
	if fault.Actual == nil {
		return
	}
	n, members := fault.Node, fault.Actual.Members()
	index := slices.IndexFunc(members, func(member ir.Field) bool { return member.Name == f.newName })
	if index < 0 || !f.isRenamedMember(fault, members[index]) {
		return
	}
	declined := ""
	switch {
	case hasMember(fault.Actual, f.oldName):
		declined = fmt.Sprintf("`%s` also has a member named `%s`", fault.Actual, f.oldName)
	case members[index].Hidden:
		declined = fmt.Sprintf("`%s` is not accessible here", f.newName)
	case !n.Is(ir.Member) && hasSiblingNamed(n, f.newName):
		declined = fmt.Sprintf("`%s` is already listed here", f.newName)
	}
	f.report(fault, declined, replaceName(f.unit, n, f.newName))
}

// findUntypedMembers returns the accesses of the old name on a value of unknown
// type. They may be uses, but no check would report them.
func (f *siteFinder) findUntypedMembers() []rule.Finding {
	if f.owner == "" || f.isVariant {
		return nil
	}
	var findings []rule.Finding
	for _, n := range f.unit.Nodes(ir.Member) {
		operand := n.Child(ir.Operand)
		if n.Name != f.oldName || n.Symbol != nil || operand == nil || operand.Type != nil || operand.Symbol.Is(ir.ModuleSymbol) {
			continue
		}
		findings = append(findings, rule.Finding{
			Span: n.NameSpan, Fault: &ir.Fault{Kind: ir.UnknownMember},
			Message:  fmt.Sprintf("`%s` may be a use of `%s.%[1]s`", f.oldName, f.owner),
			Declined: "the type of its operand is unknown",
		})
	}
	return findings
}

// isRenamedMember reports whether member, which fault.Actual has, is the renamed one.
func (f *siteFinder) isRenamedMember(fault *ir.Fault, member ir.Field) bool {
	if f.owner == "" {
		// Renaming a Go type also renames the fields that embed it.
		return isEmbedded(member.Symbol) && f.isSymbol(ir.DeclarationOf(member.Type), f.newName)
	}
	declaration := ir.DeclarationOf(fault.Actual)
	return member.Symbol != nil && f.isSymbol(member.Symbol.Owner, f.owner) ||
		f.isSymbol(declaration, f.owner) ||
		declaration == nil && f.isSymbol(irutil.FindInlineRecordOwner(fault.Node), f.owner)
}

// isSymbol reports whether symbol is the top-level declaration name of the entity's module.
func (f *siteFinder) isSymbol(symbol *ir.Symbol, name string) bool {
	return symbol.Address() != "" && symbol.Module == f.module && symbol.Name == name
}

func isEmbedded(field *ir.Symbol) bool {
	if field == nil {
		return false
	}
	variable, ok := field.Object.(*types.Var)
	return ok && variable.Embedded()
}

func hasSiblingNamed(n *ir.Node, name string) bool {
	for sibling := range n.Parent.Children(n.Role) {
		if sibling.Kind == n.Kind && sibling.Name == name {
			return true
		}
	}
	return false
}

// visitName handles a qualified or unqualified name that does not resolve.
func (f *siteFinder) visitName(fault *ir.Fault) {
	n := fault.Node
	edits := replaceName(f.unit, n, f.newName)
	switch qualifier := cmp.Or(n.Child(ir.Qualifier), n.Child(ir.Operand)); {
	case qualifier != nil:
		if qualifier.Symbol != nil && qualifier.Symbol.Module == f.module {
			f.report(fault, "", edits)
		}
	case !f.isInFileScope(f.unit.FileAt(n.Span.Start)):
	case f.bindings.isShadowed(n):
		f.report(fault, fmt.Sprintf("a local declaration of `%s` is in scope here", f.newName), nil)
	default:
		f.report(fault, "", edits)
	}
}

// isInFileScope reports whether the new name, unqualified, refers to the entity at the top level of file.
func (f *siteFinder) isInFileScope(file *ir.File) bool {
	if imported := f.bindings.findImport(file); imported != nil {
		return !imported.Has(ir.Namespace) && imported.Parent.Name == f.module
	}
	if f.bindings.isTopLevel {
		return f.unit.Path == f.module
	}
	for n := range iterateImportNames(file) {
		if n.Name == "." && n.Parent.Name == f.module {
			return true
		}
	}
	return false
}

// visitImportName handles a name in an import list. Its uses report no error of
// their own, so the same fix rewrites them.
func (f *siteFinder) visitImportName(fault *ir.Fault) {
	n := fault.Node
	if n.Parent.Name != f.module {
		return
	}
	file := f.unit.FileAt(n.Span.Start)
	uses := listUses(file, n)
	edits := replaceName(f.unit, n, f.newName)
	hasConflict := f.bindings.wouldConflict(file, uses)
	if f.isInFileScope(file) {
		edits, hasConflict = f.unit.Dialect.RemoveImports(file, []*ir.Node{n}), slices.ContainsFunc(uses, f.bindings.isShadowed)
	}
	if hasConflict {
		f.report(fault, fmt.Sprintf("`%s` is the name of another declaration in this file", f.newName), nil)
		return
	}
	for _, use := range uses {
		edits = append(edits, replaceName(f.unit, use, f.newName)...)
	}
	f.report(fault, "", edits)
}

// visitAnnotation handles the field names in a `@redact` annotation of the owner.
func (f *siteFinder) visitAnnotation(annotation *ir.Node) {
	owner := annotation.Parent.Symbol
	if !f.isSymbol(owner, f.owner) || owner.Type == nil || !hasMember(owner.Type, f.newName) || hasMember(owner.Type, f.oldName) {
		return
	}
	for field := range annotation.Children(ir.Element) {
		if field.Name == f.oldName {
			f.report(&ir.Fault{Kind: ir.UnknownMember, Span: field.Span}, "", replaceName(f.unit, field, f.newName))
		}
	}
}

func hasMember(t ir.Type, name string) bool {
	return slices.ContainsFunc(t.Members(), func(member ir.Field) bool { return member.Name == name })
}

// visitLiteral handles a string that is used as a value of a union of string literals.
func (f *siteFinder) visitLiteral(n *ir.Node, expected ir.Type) {
	if expected == nil || expected.Set() == nil || !f.isSymbol(expected.Symbol(), f.owner) {
		return
	}
	hasLiteral := func(text string) bool {
		return slices.ContainsFunc(expected.Set().Variants, func(v ir.Variant) bool { return v.Form == ir.LiteralVariant && v.Name == text })
	}
	if hasLiteral(f.newName) && !hasLiteral(f.oldName) {
		f.report(&ir.Fault{Kind: ir.UnknownVariant, Span: n.Span}, "", []ir.Edit{rule.Replace(n.Span, `"`+f.newName+`"`)})
	}
}

// replaceName returns the edits that make n use name. A name in a JSX tag
// changes in the closing tag too.
func replaceName(unit *ir.Unit, n *ir.Node, name string) []ir.Edit {
	edits := []ir.Edit{irutil.ReplaceName(unit, n, name)}
	tag := n
	for tag.Role == ir.Operand && tag.Parent.Is(ir.Member) {
		tag = tag.Parent
	}
	if tag.Role != ir.Callee || !tag.Parent.Is(ir.JSXElement) {
		return edits
	}
	element := unit.Text(tag.Parent.Span)
	rest := strings.TrimRight(strings.TrimSuffix(element, ">"), " \t\r\n")
	beforeName, isClosed := strings.CutSuffix(rest, unit.Text(tag.Span))
	if isClosed && strings.HasSuffix(strings.TrimRight(beforeName, " \t\r\n"), "</") {
		shift := tag.Parent.Span.Start + ir.Pos(len(beforeName)) - tag.Span.Start
		edits = append(edits, rule.Replace(ir.Span{Start: n.NameSpan.Start + shift, End: n.NameSpan.End + shift}, name))
	}
	return edits
}
