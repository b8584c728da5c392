package query

import (
	"path/filepath"
	"slices"

	"github.com/surelint/surelint/frontend/ir"
	"github.com/surelint/surelint/internal/source"
)

// addUncheckedMentions returns c with each file that no platform builds and that contains one of names.
func (s Scope) addUncheckedMentions(c Completeness, names ...string) Completeness {
	overlay := map[string]string{}
	for path, text := range s.Overlay {
		overlay[s.Engine.Resolve(path)] = text
	}
	snapshot := source.NewSnapshot(overlay)
	for _, path := range c.ignoredFiles {
		text, err := snapshot.Read(path)
		if err != nil || slices.ContainsFunc(names, ir.NewIdentifierSet(slices.Values([]string{text})).Contains) {
			c.Unchecked = append(c.Unchecked, s.Engine.Relative(path))
		}
	}
	slices.Sort(c.Unchecked)
	c.Unchecked = slices.Compact(c.Unchecked)
	return c
}

// listSetNames returns the names of a sum type and its variants.
func (e *entity) listSetNames() []string { return append(e.variantNames(), e.name) }

// isDeclaredIn reports whether file may declare e. In Go each platform may
// declare it in a different file of the package.
func (e *entity) isDeclaredIn(file string) bool {
	return file == e.file || e.language == ir.Go && filepath.Dir(file) == filepath.Dir(e.file)
}

// addVariants adds the variants that only other has, which come from a test file or another platform.
func (e *entity) addVariants(other *entity) {
	for _, v := range other.variants {
		if !slices.Contains(e.variantNames(), v.name) {
			e.variants = append(e.variants, v)
		}
	}
}

// mergeMatches combines the results that different platforms give for one match.
func mergeMatches(matches []Match) []Match {
	var merged []Match
	indexByLocation := map[Location]int{}
	for _, match := range matches {
		index, isKnown := indexByLocation[match.Location]
		if !isKnown {
			indexByLocation[match.Location], merged = len(merged), append(merged, match)
			continue
		}
		known := &merged[index]
		known.Missing, known.Absorbed = appendMissing(known.Missing, match.Missing), appendMissing(known.Absorbed, match.Absorbed)
		known.Exhaustive = known.Exhaustive && match.Exhaustive
	}
	return append(matches[:0], merged...)
}

func appendMissing(list, candidateAddresses []string) []string {
	for _, other := range candidateAddresses {
		if !slices.Contains(list, other) {
			list = append(list, other)
		}
	}
	return list
}
