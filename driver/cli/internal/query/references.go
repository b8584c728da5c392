package query

import (
	"context"
	"slices"
	"strings"

	"github.com/surelint/surelint/frontend/ir"
	"github.com/surelint/surelint/internal/plan"
	"github.com/surelint/surelint/internal/source"
)

// References lists the uses of an entity, sorted by file and position.
type References struct {
	Entity     string      `json:"entity"`
	References []Reference `json:"references"`
	Completeness
}

// Reference is one use or declaration. Its span covers only the identifier.
type Reference struct {
	Occurrence
	// Kind is "declaration", "import", "type", "pattern", "call", "write" or "read".
	Kind string `json:"kind"`
}

// References lists the references to the entity at address.
func (s Scope) References(ctx context.Context, address string) (*References, error) {
	e, err := s.resolve(ctx, address)
	if err != nil {
		return nil, err
	}
	selectTargets := func(targets []*plan.Target) []*plan.Target {
		return filterTargets(s.containsWord(e.name))(selectDependents(e)(targets))
	}
	found, completeness, err := collect(ctx, s, selectTargets, func(v *unitContext) (found []Reference) {
		v.walk(func(n *ir.Node) {
			if isReferenceTo(n, e.name, e.Entity) {
				found = append(found, Reference{v.newOccurrence(n.NameSpan), classifyReference(n)})
			}
		})
		return found
	})
	if err != nil {
		return nil, err
	}
	return &References{e.Entity, sortByLocation(found), s.addUncheckedMentions(completeness, e.name)}, nil
}

// containsWord returns a predicate that reports whether a target's source may
// contain word. Reading a unit is much cheaper than type-checking it.
func (s Scope) containsWord(word string) func(*plan.Target) bool {
	return func(target *plan.Target) bool {
		snapshot := source.NewSnapshot(nil)
		return len(s.Overlay) > 0 || slices.ContainsFunc(target.Files, func(file string) bool {
			text, err := snapshot.Read(file)
			return err != nil || strings.Contains(text, word)
		})
	}
}

// isReferenceTo reports whether n is an identifier that refers to the symbol
// with the given name and address.
func isReferenceTo(n *ir.Node, name, address string) bool {
	return n.Symbol != nil && n.Symbol.Name == name && n.Name == name && n.Kind != ir.Call && n.Kind != ir.New && n.Symbol.Address() == address
}

func classifyReference(n *ir.Node) string {
	switch n.Kind {
	case ir.Func, ir.TypeDecl, ir.VariantDecl, ir.FieldDecl, ir.BindingPattern:
		return "declaration"
	case ir.ImportName:
		return "import"
	case ir.VariantPattern, ir.FieldPattern:
		return "pattern"
	case ir.Entry, ir.JSXAttribute:
		return "write"
	default:
	}
	switch {
	case n.Enclosing(ir.ConstantPattern, ir.TypePattern) != nil:
		return "pattern"
	case n.Kind == ir.TypeName:
		return "type"
	case n.Role == ir.Callee || n.Kind == ir.JSXElement:
		return "call"
	case n.Role == ir.Target:
		return "write"
	}
	return "read"
}
