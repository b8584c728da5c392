package foreign

import (
	"path"
	"slices"
	"strings"

	"github.com/surelint/surelint/frontend/glyph/grammar"
	"github.com/surelint/surelint/frontend/ir"
)

// Predicates and rewrites for declarations and types.

func rewriteAsArrow(s *site) []ir.Edit {
	_, s.span.End = s.getFollowingText()
	if s.file.Source[s.span.Start-s.file.Base-1] == ' ' {
		return s.expandTemplate("-> ")
	}
	return s.expandTemplate(" -> ")
}

func hasFields(s *site) bool {
	fields := s.Node.Child(ir.Declared)
	return fields.Is(ir.TypeRecord) && !fields.Has(ir.Broken)
}

// formatTypeHead formats a type declaration up to its `=`.
func (s *site) formatTypeHead() string {
	var parameters []string
	for parameter := range s.Node.Children(ir.TypeParameter) {
		parameters = append(parameters, s.file.Text(parameter.Span))
	}
	if parameters == nil {
		return "type " + s.Node.Name + " ="
	}
	return "type " + s.Node.Name + "<" + strings.Join(parameters, ", ") + "> ="
}

func rewriteAsRecordType(s *site) []ir.Edit { return s.replace(s.span, s.formatTypeHead()) }

func rewriteAsUnion(s *site) []ir.Edit {
	if s.Node == nil {
		return nil
	}
	text := s.formatTypeHead()
	for variant := range s.Node.Child(ir.Declared).Children(ir.Element) {
		text += s.file.Newline() + "  | " + s.file.Text(variant.Span)
	}
	return s.replace(s.span, text)
}

// isStdImport matches a TypeScript import whose path resolves to the same
// module in Glyph.
func isStdImport(s *site) bool {
	if s.Node == nil || s.Node.First == nil || s.Node.First.Span == s.Node.NameSpan {
		return false
	}
	return strings.HasPrefix(s.Node.Name, "std/") && !strings.Contains(s.Node.Name, ".")
}

func rewriteAsImport(s *site) []ir.Edit {
	if s.Node == nil || s.Node.First == nil {
		return nil
	}
	module := strings.TrimLeft(s.Node.Name, "./")
	module = strings.TrimSuffix(module, path.Ext(module))
	var names []string
	for name := range s.Node.Children(ir.Target) {
		switch {
		case name.Has(ir.Namespace) && name.Name == path.Base(module):
			return s.replace(s.span, "import "+module)
		case name.Has(ir.Namespace):
			return s.replace(s.span, "import "+module+" as "+name.Name)
		case name.Has(ir.Default):
			names = append(names, "default as "+name.Name)
		default:
			names = append(names, name.Name)
		}
	}
	return s.replace(s.span, "import "+module+" { "+strings.Join(names, ", ")+" }")
}

func rewriteAsArrayType(s *site) []ir.Edit {
	if s.Node == nil {
		s.inexactReason = "the element's type does not parse"
		return nil
	}
	// The parser records each pair of brackets as an Array with an empty name
	// span.
	element, template := s.Node.First, "Array<$0>"
	for element.Kind == ir.TypeName && element.NameSpan.Start == element.NameSpan.End && s.Detail == string(grammar.ForeignArraySuffix) {
		element, template = element.First, "Array<"+template+">"
	}
	return s.expandTemplate(template, element)
}

func rewriteAsOptionType(s *site) []ir.Edit { return s.expandTemplate("Option<$0>", s.Node) }

// isInstantiation returns a predicate that matches one of the named types with
// count type arguments.
func isInstantiation(count int, names ...string) func(*site) bool {
	return func(s *site) bool {
		return s.Node != nil && slices.Contains(names, s.Node.Name) && s.Node.Count(ir.TypeArgument) == count
	}
}

// rewriteTypeAs is like [rewriteAs], with the type arguments as operands.
func rewriteTypeAs(template string) func(*site) []ir.Edit {
	return func(s *site) []ir.Edit {
		return s.expandTemplate(template, slices.Collect(s.Node.Children(ir.TypeArgument))...)
	}
}
