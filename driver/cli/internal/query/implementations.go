package query

import (
	"context"
	"fmt"
	"go/types"
	"slices"
	"strings"

	"github.com/surelint/surelint/frontend/ir"
	"github.com/surelint/surelint/internal/plan"
)

// Implementations lists the types that implement an interface, sorted by file and position.
type Implementations struct {
	Entity          string           `json:"entity"`
	Implementations []Implementation `json:"implementations"`
	// Incomplete are the types that have at least half of the interface's members, but not all.
	Incomplete []Implementation `json:"incomplete"`
	Completeness
}

// Implementation is a type's declaration, or a Glyph literal that is used as the interface.
type Implementation struct {
	Occurrence
	// Kind is "type" or "literal". For a literal or a local type, Entity is the enclosing declaration.
	Kind string `json:"kind"`
	Name string `json:"name"`
	// Pointer reports whether only a pointer to the Go type implements the interface.
	Pointer bool `json:"pointer"`
	// Missing lists the members that are absent or have another type.
	Missing []string `json:"missing"`
}

// requirement is a member of an interface, in a form that outlives its unit.
type requirement struct {
	name string
	// module is set for an unexported Go method, which only its own package can declare.
	module string
	shape  shape
}

// Implementations lists the concrete types that implement the interface at
// address. Both languages are structural, so a type need not import it.
func (s Scope) Implementations(ctx context.Context, address string) (*Implementations, error) {
	e, err := s.resolve(ctx, address)
	if err != nil {
		return nil, err
	}
	if len(e.requirements) == 0 {
		return nil, fmt.Errorf("`%s` has kind %s; expected an interface with at least one member", e.Entity, e.Kind)
	}
	selectTargets := filterTargets(func(t *plan.Target) bool { return t.Reported && t.Language == e.language })
	found, completeness, err := collect(ctx, s, selectTargets, func(v *unitContext) []Implementation {
		return slices.Concat(v.findImplementingTypes(e), v.findImplementingLiterals(e))
	})
	if err != nil {
		return nil, err
	}
	names := []string{e.name}
	for _, member := range e.requirements {
		names = append(names, member.name)
	}
	result := &Implementations{e.Entity, []Implementation{}, []Implementation{}, s.addUncheckedMentions(completeness, names...)}
	for _, implementation := range sortByLocation(found) {
		if len(implementation.Missing) == 0 {
			result.Implementations = append(result.Implementations, implementation)
		} else {
			result.Incomplete = append(result.Incomplete, implementation)
		}
	}
	return result, nil
}

func listRequirements(iface ir.Type) []requirement {
	var requirements []requirement
	for _, member := range iface.Members() {
		if !member.Optional {
			requirements = append(requirements, requirement{strings.Clone(member.Name), getPrivateModule(member), newShape(member.Type)})
		}
	}
	return requirements
}

// getPrivateModule returns the package of an unexported Go member, and otherwise "".
func getPrivateModule(member ir.Field) string {
	if member.Symbol == nil || member.Symbol.Object == nil || member.Symbol.Object.Exported() {
		return ""
	}
	return member.Symbol.Module
}

func (v *unitContext) findImplementingTypes(e *entity) (found []Implementation) {
	for _, n := range v.Nodes(ir.TypeDecl) {
		if n.Symbol == nil || n.Symbol.Type == nil || n.Symbol.Type.Symbol() != n.Symbol || n.Symbol.Type.Kind() == ir.InterfaceType {
			continue
		}
		members := n.Symbol.Type.Members()
		implementation := Implementation{Occurrence: v.newOccurrence(n.NameSpan), Kind: "type", Name: strings.Clone(n.Name), Missing: []string{}}
		for _, required := range e.requirements {
			index := slices.IndexFunc(members, func(m ir.Field) bool { return m.Name == required.name && getPrivateModule(m) == required.module })
			// A Go field of function type is not a method.
			if index < 0 || v.Language == ir.Go && !members[index].Method || !required.shape.matches(newShape(members[index].Type)) {
				implementation.Missing = append(implementation.Missing, required.name)
			} else if needsPointer(n.Symbol, members[index].Symbol) {
				implementation.Pointer = true
			}
		}
		if 2*len(implementation.Missing) <= len(e.requirements) {
			found = append(found, implementation)
		}
	}
	return found
}

// needsPointer reports whether method is not in the method set of the Go type's values.
func needsPointer(named, method *ir.Symbol) bool {
	return named.Object != nil && types.NewMethodSet(named.Object.Type()).Lookup(method.Object.Pkg(), method.Name) == nil
}

func (v *unitContext) findImplementingLiterals(e *entity) (found []Implementation) {
	add := func(n *ir.Node, t ir.Type, missing []string) {
		if n.Is(ir.Object) && t != nil && t.Symbol().Address() == e.Entity {
			found = append(found, Implementation{Occurrence: v.newOccurrence(n.Span), Kind: "literal", Name: e.name, Missing: append([]string{}, missing...)})
		}
	}
	for _, n := range v.Nodes(ir.Object) {
		add(n, n.Type, nil)
	}
	for fault := range v.FaultsOf(ir.TypeMismatch, ir.ArgumentMismatch) {
		if len(fault.Candidates) > 0 {
			add(fault.Node, fault.Expected, fault.Candidates)
		}
	}
	return found
}
