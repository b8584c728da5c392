package coverage

import (
	"cmp"
	"maps"
	"slices"

	"github.com/surelint/surelint/frontend/ir"
)

// Position is a part of the subject whose type is a closed set: the subject
// itself, or a payload whose variant some arm tests.
type Position struct {
	Type ir.Type
	Set  *ir.Set
	// Path lists the variants around a payload, each followed by a slash.
	Path string
	// At is the match, or for a payload the first pattern tried on it.
	At *ir.Node
	// CatchAll is the pattern that matches the variants that no arm names, or nil.
	CatchAll *ir.Node
	// Ignored is a catch-all that does not count: it only panics, or the match is marked.
	Ignored *ir.Node
	// Unsure is set when the arms may test values other than the set's variants:
	// a pattern is a variable, the subject is computed, or the type also holds
	// characters.
	Unsure bool
	// Example is an uncovered value of a variant that the arms cover only
	// partially.
	Example string

	states []state
}

// state is how much of a variant the arms cover.
type state uint8

const (
	unnamed state = iota
	partial
	// nestedGap is partial coverage that is listed in [Match.NestedGaps].
	nestedGap
	complete
)

// Unnamed lists the variants that an arm could name and none does.
func (p *Position) Unnamed() []ir.Variant { return p.listVariantsBelow(partial) }

// Missing lists the variants of which some value reaches no arm. A missing case in a
// payload that is itself a closed set belongs to that payload's position.
func (p *Position) Missing() []ir.Variant {
	if p.CatchAll != nil {
		return nil
	}
	return p.listVariantsBelow(complete)
}

// listMissingWithoutNestedGaps is [Position.Missing] without the variants that [Match.NestedGaps] accounts for.
func (p *Position) listMissingWithoutNestedGaps() []ir.Variant {
	if p.CatchAll != nil {
		return nil
	}
	return p.listVariantsBelow(nestedGap)
}

func (p *Position) listVariantsBelow(least state) []ir.Variant {
	var variants []ir.Variant
	for i, state := range p.states {
		if state < least && !p.Set.Variants[i].Hidden {
			variants = append(variants, p.Set.Variants[i])
		}
	}
	return variants
}

// maxOmittedVariants is the most variants that a switch can omit and still
// count as intended to be exhaustive, unless it names at least half.
const maxOmittedVariants = 5

// IsFilter reports whether the arms select a few variants of a large set, in a
// language that allows it.
func (p *Position) IsFilter() bool {
	left, nameable := 0, 0
	for i, state := range p.states {
		if !p.Set.Variants[i].Hidden {
			nameable++
			if state == unnamed {
				left++
			}
		}
	}
	return !p.Set.Enforced && left > maxOmittedVariants && 2*left > nameable
}

// With returns the position as it would be if its set gained a variant.
func (p Position) With(variant ir.Variant) *Position {
	set := *p.Set
	set.Variants = append(slices.Clip(set.Variants), variant)
	p.Set, p.states = &set, append(slices.Clip(p.states), unnamed)
	return &p
}

// Names lists the variants' names.
func Names(variants []ir.Variant) []string {
	names := make([]string, len(variants))
	for i := range variants {
		names[i] = variants[i].Name
	}
	return names
}

// countPosition fills in a position from the patterns tried there, and adds it and the
// positions inside it to the match.
func (a *analysis) countPosition(m *Match, p Position, patterns []*ir.Node) {
	p.Set = p.Type.Set()
	p.states = make([]state, len(p.Set.Variants))
	var payloads map[int][]*ir.Node
	for _, pattern := range patterns {
		switch {
		case isCatchAll(pattern):
			if pattern.Role == ir.Pattern && (m.Marked || isPanicOnly(pattern.Parent)) {
				p.Ignored = pattern
			} else if p.CatchAll == nil || pattern.Span.Start < p.CatchAll.Span.Start {
				p.CatchAll = pattern
			}
		case pattern.Kind == ir.TypePattern:
			a.countType(&p, pattern)
		case isVariantPattern(pattern, p.Set):
			i := a.findVariant(p.Set, pattern.Name)
			if i < 0 {
				p.Unsure = p.Unsure || a.isNonMemberCharacter(pattern, p.Set)
				continue
			}
			payload := pattern.Child(ir.Payload)
			if isIrrefutable(payload) || !p.Set.Variants[i].HasPayload {
				p.states[i] = complete
				continue
			}
			if payloads == nil {
				payloads = map[int][]*ir.Node{}
			}
			payloads[i] = append(payloads[i], payload)
		case pattern.Kind == ir.VariantPattern && pattern.Symbol == nil:
			// An unknown variant matches nothing.
		case pattern.Kind == ir.ValuePattern && a.unit.Text(pattern.Span) == "nil":
			// By itself it is a nil check, and may be in a switch that tests no types.
			p.Unsure = p.Unsure || !slices.ContainsFunc(patterns, func(other *ir.Node) bool { return other != pattern && !isCatchAll(other) })
		default:
			p.Unsure = true
		}
	}
	m.Positions = append(m.Positions, p)
	if payloads != nil {
		a.countPayloads(m, patterns, payloads)
	}
}

// countPayloads computes the coverage of the variants of the match's last position whose payloads are tested.
func (a *analysis) countPayloads(m *Match, patterns []*ir.Node, payloads map[int][]*ir.Node) {
	outer := len(m.Positions) - 1
	p := m.Positions[outer]
	irrefutablePatterns := map[string]*ir.Node{}
	for _, pattern := range slices.Backward(patterns) {
		if pattern.Kind == ir.VariantPattern && isIrrefutable(pattern.Child(ir.Payload)) {
			irrefutablePatterns[pattern.Name] = cmp.Or(pattern.Child(ir.Payload), pattern)
		}
	}
	for _, i := range slices.Sorted(maps.Keys(payloads)) {
		variant, tests := &p.Set.Variants[i], payloads[i]
		catchAll := cmp.Or(irrefutablePatterns[variant.Name], p.CatchAll)
		p.states[i] = complete
		if findClosedSet(tests[0].Type) != nil {
			inner := Position{Type: tests[0].Type, Path: p.Path + variant.Name + "/", At: tests[0], CatchAll: catchAll, Unsure: p.Unsure}
			a.countPosition(m, inner, tests)
		} else if catchAll == nil {
			for _, gap := range a.findUncovered(tests) {
				gap.Pattern = variant.Name + "(" + gap.Pattern + ")"
				if !p.Unsure && a.addNestedGap(m, gap) {
					p.states[i] = min(p.states[i], nestedGap)
					continue
				}
				p.states[i] = partial
				m.Positions[outer].Example = cmp.Or(m.Positions[outer].Example, gap.Pattern)
			}
		}
	}
}

// countType marks the variants that a type pattern matches.
func (a *analysis) countType(p *Position, pattern *ir.Node) {
	tested := findTestedType(pattern)
	switch {
	case !isVariantPattern(pattern, p.Set), tested.Kind() == ir.ParameterType:
		p.Unsure = true
	case isInterface(tested):
		for i := range p.states {
			if p.states[i] == unnamed && Matches(pattern, p.Set.Variants[i]) {
				p.states[i] = complete
			}
		}
	case findNamedType(tested) != nil:
		if i := a.findVariant(p.Set, findNamedType(tested).Name); i >= 0 && Matches(pattern, p.Set.Variants[i]) {
			p.states[i] = complete
		}
	}
}

// isPanicOnly reports whether an arm's body is one call to panic.
func isPanicOnly(arm *ir.Node) bool {
	body := arm.Child(ir.Body)
	return body.Is(ir.Block) && body.First == body.Last && body.First.Is(ir.ExprStmt) &&
		body.First.Child(ir.Value).Unparen().Has(ir.Panics)
}
