package unitcheck

import (
	"cmp"
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/surelint/surelint/analyzers/rule"
	"github.com/surelint/surelint/analyzers/rule/irutil"
	"github.com/surelint/surelint/driver/diagnostic"
	"github.com/surelint/surelint/frontend/ir"
)

// findRootCause identifies the declaration whose change would explain the finding's fault.
func (l *locator) findRootCause(found *rule.Finding) diagnostic.RootCause {
	fault := found.Fault
	if fault == nil || found.Supersedes != "" {
		return diagnostic.RootCause{}
	}
	if cause := l.findMissingMembers(fault); len(cause.MissingMembers) > 0 {
		return cause
	}
	// Name can be part of the file's text, which the result must not retain.
	name, cause := strings.Clone(fault.Name), found.Cause.Address()
	switch {
	case fault.Kind == ir.UnknownMember || fault.Kind == ir.UnknownVariant:
		if owner := findMemberOwner(fault); owner != "" {
			return diagnostic.RootCause{Key: owner + "." + name, Unresolved: owner + "." + name}
		}
	case fault.Kind == ir.NotExported && fault.Symbol != nil:
		return diagnostic.RootCause{Unresolved: fault.Symbol.Module + "::" + name}
	case fault.Kind == ir.UnknownName && !isQualifier(fault.Node):
		return diagnostic.RootCause{Unresolved: l.unit.Path + "::" + name}
	case fault.Node.IsUnresolvedImport():
		return diagnostic.RootCause{Unresolved: strings.Clone(fault.Node.Name)}
	case fault.Kind.Class == ir.Arity:
		return diagnostic.RootCause{Key: cause}
	case fault.Kind.Class == ir.Mismatch && cause != "" && found.Expected != "":
		// A type is printed with a qualifier only outside its own package.
		return diagnostic.RootCause{Key: cause + " " + qualifierPattern().ReplaceAllString(found.Expected+" "+found.Actual, "")}
	}
	return diagnostic.RootCause{}
}

var qualifierPattern = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`[\pL_][\pL\pN_]*\.`) })

// isQualifier reports whether n may be the name of a module that is not imported.
func isQualifier(n *ir.Node) bool {
	return n != nil && (n.Role == ir.Qualifier || n.Role == ir.Operand && n.Parent.Is(ir.Member))
}

// findMemberOwner returns the address of the declaration that lacks the fault's member, or "".
func findMemberOwner(fault *ir.Fault) string {
	if fault.Actual == nil {
		return ""
	}
	declaration := ir.DeclarationOf(fault.Actual)
	if declaration == nil {
		return irutil.FindInlineRecordOwner(fault.Node).Address()
	}
	if declaration.Has(ir.Local) {
		// A local type such as `type alias T` has the fields that T declares.
		if members := fault.Actual.Members(); len(members) > 0 && members[0].Symbol != nil {
			return members[0].Symbol.Owner.Address()
		}
	}
	return declaration.Address()
}

// findMissingMembers describes a value whose type lacks members that the expected type requires.
func (l *locator) findMissingMembers(fault *ir.Fault) (cause diagnostic.RootCause) {
	var incomplete, requiredBy *ir.Symbol
	switch {
	case fault.Missing != nil:
		incomplete, requiredBy = fault.Missing.Type, fault.Missing.Methods[0].Symbol.Owner
		for _, method := range fault.Missing.Methods {
			cause.MissingMembers = append(cause.MissingMembers, method.Declaration)
		}
	case fault.Kind.Class == ir.Mismatch && l.unit.Language == ir.Glyph:
		expected, actual := fault.Expected, fault.Actual
		if len(fault.Candidates) == 0 {
			expected, actual = findInterfaceElement(expected, actual)
		}
		incomplete, requiredBy = irutil.TypeSymbol(actual), irutil.TypeSymbol(expected)
		cause.MissingMembers = listMissingMembers(expected, actual)
	}
	cause.Key, cause.RequiredBy = strings.Join(cause.MissingMembers, "\n"), requiredBy.Address()
	if incomplete.Has(ir.InProject) {
		cause.IncompleteType.Entity = cmp.Or(incomplete.Address(), strings.Clone(incomplete.Name))
		if declaration := l.unit.Declaration(incomplete); declaration != nil {
			cause.IncompleteType.Position = l.newPosition(declaration.NameSpan.Start)
		}
	}
	return cause
}

// findInterfaceElement returns the element types of two containers of the same kind, such as
// arrays, if the expected one is an interface and the actual one a record.
func findInterfaceElement(expected, actual ir.Type) (expectedElement, actualElement ir.Type) {
	switch kind := ir.KindOf(expected); {
	case kind == ir.InterfaceType && ir.KindOf(actual) == ir.RecordType:
		return expected, actual
	case kind != ir.KindOf(actual) || !slices.Contains([]ir.TypeKind{ir.ArrayType, ir.MapType, ir.OptionType, ir.ResultType}, kind):
		return nil, nil
	}
	for i, argument := range expected.Args() {
		expectedElement, actualElement = findInterfaceElement(argument, irutil.TypeArgument(actual, i))
		if expectedElement != nil {
			break
		}
	}
	return expectedElement, actualElement
}

// listMissingMembers declares, in Glyph's syntax, the required members of expected that actual lacks.
func listMissingMembers(expected, actual ir.Type) []string {
	if expected == nil || actual == nil {
		return nil
	}
	isPresent := map[string]bool{}
	for _, member := range actual.Members() {
		isPresent[member.Name] = true
	}
	var missing []string
	for _, member := range expected.Members() {
		if !member.Optional && !isPresent[member.Name] && len(missing) < diagnostic.MaxListLength {
			missing = append(missing, member.Name+": "+cmp.Or(irutil.FormatType(member.Type), "unknown"))
		}
	}
	return missing
}

// listFailedImports returns the unit's imports that did not load. Only the Go
// frontend needs them listed, because it reports each cause at one import.
func (l *locator) listFailedImports() []diagnostic.Import {
	if l.unit.Language != ir.Go {
		return nil
	}
	var imports []diagnostic.Import
	for _, n := range l.unit.Nodes(ir.Import) {
		if n.IsUnresolvedImport() {
			imports = append(imports, diagnostic.Import{Path: strings.Clone(n.Name), Position: l.newPosition(n.NameSpan.Start)})
		}
	}
	return imports
}

func (l *locator) newPosition(pos ir.Pos) diagnostic.Position {
	file := l.fileAt(pos)
	line, col := file.positions.At(int(pos - file.Base))
	return diagnostic.Position{File: file.relativePath, Line: line, Col: col}
}
