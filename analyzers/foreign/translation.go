package foreign

import (
	"slices"
	"strings"
	"sync"

	"github.com/surelint/surelint/analyzers/rule/irutil"
	"github.com/surelint/surelint/analyzers/rule/spelling"
	"github.com/surelint/surelint/frontend/glyph/grammar"
	"github.com/surelint/surelint/frontend/ir"
)

// translation maps one foreign construct to its Glyph form.
type translation struct {
	category category
	// words are the space-separated lookup keys. A syntax entry has one
	// [grammar.ForeignConstruct].
	words string
	// when, if set, restricts the entry to the sites for which it returns true.
	when func(*site) bool
	// from names the source languages, and glyph is the form shown to the user.
	from, glyph string
	// differs describes an input on which the two forms behave differently. If it
	// is empty, the fix is exact.
	differs string
	// rewrite is nil if there is no automatic fix.
	rewrite func(*site) []ir.Edit
	// code is the code that a syntax entry supersedes.
	code string
}

// category is the syntactic category of a foreign construct.
type category uint8

const (
	syntax    category = iota
	typeName           // boolean
	valueName          // null
	function           // len(xs)
	static             // Math.floor(x), string.toUpperCase(s)
	method             // xs.len()
	property           // xs.size
	variant            // Color.Red
)

// site is a recorded fault with the context needed to match and rewrite it.
type site struct {
	*ir.Fault
	file    *ir.File
	modules *moduleResolver
	word    string
	// span covers the whole construct, and construct is its node, if any.
	span      ir.Span
	construct *ir.Node
	// operands are the nodes that a rewrite preserves: the receiver, if any, then
	// the arguments.
	operands []*ir.Node
	// inexactReason, if set, downgrades an exact entry's fix to a guess at this
	// site.
	inexactReason string
}

type lookupKey struct {
	category category
	word     string
}

var translationsByKey = sync.OnceValue(func() map[lookupKey][]*translation {
	byKey := map[lookupKey][]*translation{}
	for _, t := range listTranslations() {
		words := strings.Fields(t.words)
		if t.category == syntax {
			words = []string{t.words}
		}
		for _, word := range words {
			byKey[lookupKey{t.category, word}] = append(byKey[lookupKey{t.category, word}], &t)
		}
	}
	return byKey
})

func listTranslations() []translation {
	return slices.Concat(listSyntaxTranslations(), listNameTranslations(), listMemberTranslations())
}

// findTranslation returns the first entry that matches fault, or nil.
func findTranslation(unit *ir.Unit, fault *ir.Fault) (*site, *translation) {
	if unit.Language != ir.Glyph {
		return nil, nil
	}
	s := &site{Fault: fault, file: unit.FileAt(fault.Span.Start), span: fault.Span, construct: fault.Node}
	category, ok := s.classify()
	if !ok {
		return nil, nil
	}
	for _, t := range translationsByKey()[lookupKey{category, s.word}] {
		if t.when != nil && !t.when(s) {
			continue
		}
		if fault.Kind == ir.UnknownName {
			if isExportedInProject(unit, fault.Name) {
				return nil, nil
			}
			s.downgradeIfTypo(t)
		}
		return s, t
	}
	return nil, nil
}

// classify sets the site's word, span and operands, and returns its category.
func (s *site) classify() (category, bool) {
	n := s.Node
	switch {
	case s.Kind == ir.ForeignSyntax:
		s.word = s.Detail
		return syntax, true
	case n == nil:
	case s.Kind == ir.UnknownMember && isQualifiedVariant(n, s.Actual):
		s.word, s.span = qualifiedVariant, n.Span
		return variant, true
	case s.Kind == ir.UnknownMember && n.Kind == ir.Member && !n.Has(ir.Optional):
		s.operands = []*ir.Node{n.First}
		if hasOptionalLink(n.First) {
			s.inexactReason = "the `?.` before it skips the rest of the chain on null, and would not skip the Glyph form"
		}
		if s.setConstruct(n, n.Name) {
			return method, true
		}
		return property, true
	case s.Kind == ir.NotExported && n.Kind == ir.Member && s.Symbol != nil && strings.HasPrefix(s.Symbol.Module, "std/"):
		s.setConstruct(n, strings.TrimPrefix(s.Symbol.Module, "std/")+"."+n.Name)
		return static, true
	case s.Kind != ir.UnknownName && s.Kind != ir.UnknownVariant:
	case n.Kind == ir.TypeName && n.Child(ir.Qualifier) == nil:
		s.operands = slices.Collect(n.Children(ir.TypeArgument))
		s.setConstruct(n, n.Name)
		return typeName, true
	case n.Kind == ir.VariantPattern && n.First == nil:
		s.setConstruct(n, n.Name)
		return valueName, s.Kind == ir.UnknownName || ir.KindOf(s.Actual) == ir.BoolType
	case n.Kind == ir.Ident && n.Parent.Is(ir.Member):
		s.setConstruct(n.Parent, n.Name+"."+n.Parent.Name)
		return static, true
	case n.Kind == ir.Ident:
		if s.setConstruct(n, n.Name) {
			return function, true
		}
		return valueName, true
	}
	return 0, false
}

// hasOptionalLink reports whether a chain of members, calls and indexes
// contains a `?.`.
func hasOptionalLink(n *ir.Node) bool {
	for ; n.Is(ir.Member) || n.Is(ir.Call) || n.Is(ir.Index); n = n.First {
		if n.Has(ir.Optional) {
			return true
		}
	}
	return false
}

// qualifiedVariant is the only lookup key of the [variant] category.
const qualifiedVariant = "Type.Variant"

// isQualifiedVariant reports whether n refers to a variant of union through the
// union's name.
func isQualifiedVariant(n *ir.Node, union ir.Type) bool {
	return n.Kind == ir.Member && n.First.Symbol.Is(ir.TypeSymbol) && ir.KindOf(union) == ir.UnionType &&
		slices.Contains(irutil.ListVariantNames(union), n.Name)
}

// setConstruct sets the site's construct to n, or to the call of n if n is a
// callee, which it reports.
func (s *site) setConstruct(n *ir.Node, word string) (called bool) {
	called = n.Role == ir.Callee && n.Parent.Kind == ir.Call
	if called {
		n = n.Parent
		s.operands = slices.AppendSeq(s.operands, n.Children(ir.Argument))
	}
	s.word, s.construct, s.span = word, n, n.Span
	return called
}

// isExportedInProject reports whether a project module exports name, so that
// only an import may be missing.
func isExportedInProject(unit *ir.Unit, name string) bool {
	project := unit.Project()
	if project == nil {
		return false
	}
	providers, _ := project.Providers(name, nil)
	return slices.ContainsFunc(providers, func(p ir.Provider) bool { return !strings.HasPrefix(p.Path, "std/") })
}

func (s *site) downgradeIfTypo(entry *translation) {
	for _, name := range s.Candidates {
		if spelling.Distance(s.Name, name) == 1 && !strings.HasPrefix(entry.glyph, name) {
			s.inexactReason = "`" + name + "` is in scope, and `" + s.Name + "` may be a misspelling of it"
		}
	}
}

// namePlaceholder is replaced in an entry's Glyph form by the name of the site's
// operator, number or member.
const namePlaceholder = "<name>"

// formatGlyph returns the Glyph form for s.
func (t *translation) formatGlyph(s *site) string {
	if !strings.Contains(t.glyph, namePlaceholder) {
		return t.glyph
	}
	named := s.Node
	if t.category == static {
		named = named.Parent
	}
	return strings.Replace(t.glyph, namePlaceholder, named.Name, 1)
}

// formatSource returns the foreign form at s.
func (t *translation) formatSource(s *site) string {
	switch t.category {
	case syntax:
		// A keyword or operator with several spellings is shown as written.
		if hasSeveralSpellings(grammar.ForeignConstruct(t.words)) {
			return s.Name
		}
	case variant:
		return s.file.Text(s.span)
	case function:
		return s.word + "()"
	case method:
		return "." + s.word + "()"
	case property:
		return "." + s.word
	default:
	}
	return s.word
}

func hasSeveralSpellings(construct grammar.ForeignConstruct) bool {
	switch construct {
	case grammar.ForeignStrictEquality, grammar.ForeignWordOperator, grammar.ForeignFunctionKeyword, grammar.ForeignThrow, grammar.ForeignClass, grammar.ForeignTopLevelLet,
		grammar.ForeignRadix, grammar.ForeignStruct, grammar.ForeignBracketArguments:
		return true
	default:
		return false
	}
}

func (t *translation) getSupersededCode(s *site) string {
	switch s.Kind {
	case ir.UnknownName:
		return unknownName
	case ir.NotExported:
		return notExported
	case ir.UnknownMember:
		return unknownMember
	case ir.UnknownVariant:
		return unknownVariant
	}
	return t.code
}

// hasOperands returns a predicate that matches a site whose operand types have
// these kinds. [anyKind] matches every type.
func hasOperands(kinds ...ir.TypeKind) func(*site) bool {
	return func(s *site) bool {
		return slices.EqualFunc(s.operands, kinds, func(part *ir.Node, kind ir.TypeKind) bool {
			return kind == anyKind || part.TypeKind() == kind
		})
	}
}

// The type kinds that table entries test for.
const (
	anyKind    = ir.UnknownType
	stringKind = ir.StringType
	arrayKind  = ir.ArrayType
	mapKind    = ir.MapType
	numberKind = ir.NumberType
	optionKind = ir.OptionType
	resultKind = ir.ResultType
)

// The source languages that table entries name.
const (
	typeScript = "TypeScript"
	python     = "Python"
	rust       = "Rust"
	golang     = "Go"
	or         = " or "
)
