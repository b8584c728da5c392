// Package facts carries analyzers' facts from a unit to its importers.
//
// A fact is kept encoded and keyed by names, never by object identity. So it
// can come from the cache, and from a different type-check of its package than
// the one that the importer sees.
package facts

import (
	"cmp"
	"reflect"
	"slices"
	"strings"

	"golang.org/x/tools/go/analysis"

	"github.com/surelint/surelint/internal/source"
)

// Encoded is one fact.
type Encoded struct {
	// Name is the object's own name, or empty for a fact about the whole unit.
	// Qualifier distinguishes the objects of one name.
	Name, Qualifier string
	Type, Data      string
}

// Set is the facts that one unit exports, sorted. It is immutable.
type Set []Encoded

// Merge returns the facts of both sets. Where both have one, that of s is kept.
func (s Set) Merge(other Set) Set {
	compare := func(a, b Encoded) int {
		return cmp.Or(strings.Compare(a.Name, b.Name), strings.Compare(a.Qualifier, b.Qualifier), strings.Compare(a.Type, b.Type))
	}
	merged := slices.Concat(s, other)
	slices.SortStableFunc(merged, compare)
	return slices.CompactFunc(merged, func(a, b Encoded) bool { return compare(a, b) == 0 })
}

// Named returns the facts of the objects that have name.
func (s Set) Named(name string) Set {
	start, _ := slices.BinarySearchFunc(s, name, func(fact Encoded, name string) int { return strings.Compare(fact.Name, name) })
	end := start
	for end < len(s) && s[end].Name == name {
		end++
	}
	return s[start:end]
}

// Hash adds the set's content to hasher.
func (s Set) Hash(hasher *source.Hasher) {
	for _, fact := range s {
		hasher.Text(fact.Name, fact.Qualifier, fact.Type, fact.Data)
	}
}

// mustDecode panics on an error, which fails the analyzer that asked for the fact.
func (e *Encoded) mustDecode(factType reflect.Type) analysis.Fact {
	fact, err := decode(factType, e.Data)
	if err != nil {
		panic(err)
	}
	return fact
}
