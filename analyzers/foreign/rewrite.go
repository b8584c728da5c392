package foreign

import (
	"strings"

	"github.com/surelint/surelint/analyzers/rule"
	"github.com/surelint/surelint/frontend/ir"
)

// rewriteAs returns a rewrite from a template, in which $0 to $9 are the site's
// operands and @name is the standard library module of that name.
func rewriteAs(template string) func(*site) []ir.Edit {
	return func(s *site) []ir.Edit { return s.expandTemplate(template, s.operands...) }
}

// rewriteAsOperation is like [rewriteAs] for a binary expression, which needs
// parentheses when it is an operand.
func rewriteAsOperation(template string) func(*site) []ir.Edit {
	return func(s *site) []ir.Edit {
		if role := s.construct.Role; role == ir.Operand && s.construct.Parent.Kind != ir.Paren || role == ir.Left || role == ir.Right {
			return s.expandTemplate("("+template+")", s.operands...)
		}
		return s.expandTemplate(template, s.operands...)
	}
}

// expandTemplate replaces the site's span with template. Operands that keep
// their order are not edited, so that a fix inside one can be applied in the
// same round.
func (s *site) expandTemplate(template string, parts ...*ir.Node) []ir.Edit {
	var edits []ir.Edit
	var pending strings.Builder
	at := s.span.Start
	flush := func(end ir.Pos) {
		if gap := (ir.Span{Start: at, End: end}); s.file.Text(gap) != pending.String() {
			edits = append(edits, s.replace(gap, pending.String())...)
		}
		pending.Reset()
	}
	for rest := template; rest != ""; {
		switch {
		case rest[0] == '$':
			part := parts[rest[1]-'0']
			rest = rest[2:]
			if part.Span.Start < at {
				pending.WriteString(s.file.Text(part.Span))
				continue
			}
			flush(part.Span.Start)
			at = part.Span.End
		case rest[0] == '@':
			end := strings.IndexByte(rest, '.')
			name, imports := s.modules.resolveModule(s, rest[1:end])
			pending.WriteString(name)
			edits, rest = append(edits, imports...), rest[end:]
		default:
			pending.WriteByte(rest[0])
			rest = rest[1:]
		}
	}
	flush(s.span.End)
	return edits
}

// replace replaces span with text, and downgrades the fix if span contains a
// comment.
func (s *site) replace(span ir.Span, text string) []ir.Edit {
	if len(s.file.CommentsIn(span)) > 0 {
		s.inexactReason = "the rewrite would drop a comment"
	}
	return []ir.Edit{rule.Replace(span, text)}
}

// moduleResolver finds the local names of standard library modules in a unit.
type moduleResolver struct {
	unit *ir.Unit
	// imported maps the path of each namespace import to its local name.
	imported map[string]string
	// bindings counts how often the unit binds each name, in any scope.
	bindings map[string]int
	// used are the imported names that rewrites have used.
	used []string
}

// resolveModule returns the local name of std/name at s, and the edits that
// import it if necessary.
func (m *moduleResolver) resolveModule(s *site, name string) (string, []ir.Edit) {
	m.indexBindings()
	provider := ir.Provider{Path: "std/" + name, Namespace: true}
	if local, imported := m.imported[provider.Path]; imported {
		m.used = append(m.used, local)
		if m.bindings[local] > 1 {
			s.downgradeForShadowing(local)
		}
		return local, nil
	}
	m.downgradeIfBound(s, name)
	return name, m.unit.Dialect.AddImport(s.file, name, provider)
}

// downgradeIfBound downgrades the fix at s if the unit binds name.
func (m *moduleResolver) downgradeIfBound(s *site, name string) {
	m.indexBindings()
	if m.bindings[name] > 0 {
		s.downgradeForShadowing(name)
	}
}

func (s *site) downgradeForShadowing(name string) {
	s.inexactReason = "this module binds `" + name + "` to something else"
}

func (m *moduleResolver) indexBindings() {
	if m.imported != nil {
		return
	}
	m.imported, m.bindings = map[string]string{}, map[string]int{}
	for _, kind := range []ir.Kind{ir.ImportName, ir.Func, ir.Param, ir.BindingPattern, ir.TypeDecl, ir.VariantDecl} {
		for _, n := range m.unit.Nodes(kind) {
			m.bindings[n.Name]++
			if n.Has(ir.Namespace) {
				m.imported[n.Parent.Name] = n.Name
			}
		}
	}
}
