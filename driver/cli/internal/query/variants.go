package query

import (
	"context"
	"fmt"
	"slices"

	"github.com/surelint/surelint/analyzers/match/coverage"
	"github.com/surelint/surelint/frontend/ir"
)

// Variants is a sum type and every match over it, sorted by file and position.
type Variants struct {
	Entity   string   `json:"entity"`
	Variants []string `json:"variants"`
	Matches  []Match  `json:"matches"`
	Completeness
}

// Match is a match whose subject, or a component of it, has the sum type.
type Match struct {
	Occurrence
	// Exhaustive reports whether every accessible variant has its own arm.
	Exhaustive bool `json:"exhaustive"`
	// CatchAll reports whether an arm matches all remaining variants.
	CatchAll bool `json:"catch_all"`
	// Missing lists the variants that no arm matches, and Absorbed those that
	// only the catch-all matches.
	Missing  []string `json:"missing_variants"`
	Absorbed []string `json:"absorbed_variants"`
}

// Variants lists the matches over a sum type. address may also name one of its
// variants.
func (s Scope) Variants(ctx context.Context, address string) (*Variants, error) {
	e, err := s.resolveSet(ctx, address)
	if err != nil {
		return nil, err
	}
	matches, completeness, err := collect(ctx, s, selectDependents(e), func(v *unitContext) (matches []Match) {
		for _, position := range v.findMatchPositions(e.set) {
			match := Match{Occurrence: v.newOccurrence(position.span()), CatchAll: position.CatchAll != nil, Missing: coverage.Names(position.Missing()), Absorbed: []string{}}
			if match.CatchAll {
				match.Absorbed = coverage.Names(position.Unnamed())
			}
			match.Exhaustive = len(match.Missing)+len(match.Absorbed) == 0
			matches = append(matches, match)
		}
		return matches
	})
	if err != nil {
		return nil, err
	}
	return &Variants{e.set, e.variantNames(), sortByLocation(mergeMatches(matches)), s.addUncheckedMentions(completeness, e.listSetNames()...)}, nil
}

// resolveSet resolves the sum type that the entity at address is, aliases or is
// a variant of.
func (s Scope) resolveSet(ctx context.Context, address string) (*entity, error) {
	e, err := s.resolve(ctx, address)
	switch {
	case err != nil:
		return nil, err
	case e.set == "":
		return nil, fmt.Errorf("`%s` has kind %s; expected an enum, a sealed interface or a union", e.Entity, e.Kind)
	case e.set != e.Entity:
		return s.resolve(ctx, e.set)
	}
	return e, nil
}

func (e *entity) variantNames() []string {
	names := make([]string, len(e.variants))
	for i, v := range e.variants {
		names[i] = v.name
	}
	return names
}

// matchPosition is a position in a match's subject whose type is the sum type.
type matchPosition struct {
	match *coverage.Match
	*coverage.Position
}

// span returns the span of the match or, for a nested position, of the first
// pattern that tests it.
func (t matchPosition) span() ir.Span { return t.At.Span }

func (v *unitContext) findMatchPositions(set string) (result []matchPosition) {
	matches := coverage.Analyze(v.Unit).Matches
	for i := range matches {
		positions := slices.Concat(matches[i].Positions, matches[i].ListNested(v.Unit))
		for j := range positions {
			if positions[j].Type.Symbol().Address() == set {
				result = append(result, matchPosition{&matches[i], &positions[j]})
			}
		}
	}
	return result
}
