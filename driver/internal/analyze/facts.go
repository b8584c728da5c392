package analyze

import (
	"maps"
	"slices"
	"strings"
	"sync"

	"github.com/surelint/surelint/driver/internal/facts"
	"github.com/surelint/surelint/internal/plan"
	"github.com/surelint/surelint/internal/source"
)

// suppliesFacts reports whether imported is analyzed for its importers. The
// facts of any other import are computed on demand, or not at all.
func (r *run) suppliesFacts(imported *plan.Target) bool {
	return len(r.requirements.For(imported, false).Analyzers) > 0
}

// collectImportedFacts returns the facts of a target's transitive imports by
// path. Of two targets with one path, the nearer wins.
func (r *run) collectImportedFacts(target *plan.Target) map[string]facts.Set {
	sets := map[string]facts.Set{}
	for imported := range target.WalkImports(r.suppliesFacts) {
		if _, isSeen := sets[imported.Path]; !isSeen {
			sets[imported.Path] = r.units[imported].facts
		}
	}
	return sets
}

// hashImportedFacts covers every fact that a member of group could import.
func (r *run) hashImportedFacts(group []*plan.Target) source.Digest {
	var digests []source.Digest
	for _, target := range group {
		for _, imported := range target.Imports {
			if r.suppliesFacts(imported) {
				digests = append(digests, r.units[imported].visibleFacts)
			}
			if !imported.InProject && !r.onDemand.IsEmpty() {
				digests = append(digests, r.onDemand.Key(imported))
			}
		}
	}
	return hashFacts(digests, nil)
}

// hashFacts combines the digests of imported facts with a unit's own facts.
// The order and repetition of digests do not matter.
func hashFacts(digests []source.Digest, own facts.Set) source.Digest {
	digests = slices.DeleteFunc(digests, func(d source.Digest) bool { return d == source.Digest{} })
	slices.SortFunc(digests, func(a, b source.Digest) int { return slices.Compare(a[:], b[:]) })
	digests = slices.Compact(digests)
	if len(own) == 0 && len(digests) == 0 {
		return source.Digest{}
	}
	if len(own) == 0 && len(digests) == 1 {
		return digests[0]
	}
	var hasher source.Hasher
	for _, digest := range digests {
		hasher.Digest(digest)
	}
	own.Hash(&hasher)
	return hasher.Sum()
}

// FactReads are the imported facts that a result was computed from. The result
// stays valid when any other fact changes.
type FactReads struct {
	// Visible is the digest of all importable facts when the result was last
	// valid. While it is unchanged, the other fields need no check.
	Visible source.Digest
	// IsAll is set if an analyzer listed all imported facts.
	IsAll bool
	// Names has a line for each import that was read: its path and then the
	// objects' names, each after a tab. Dependencies has the path of each package
	// with facts on demand. They are text, which decodes faster than lists do.
	Names, Dependencies string
	// Digest is the result of hashReads.
	Digest source.Digest
}

// newFactReads converts the lookups that table recorded.
func newFactReads(table *facts.Table) FactReads {
	namesByPath := map[string][]string{}
	for read := range table.Reads {
		namesByPath[read.Path] = append(namesByPath[read.Path], read.Name)
	}
	var lines []string
	for _, path := range slices.Sorted(maps.Keys(namesByPath)) {
		slices.Sort(namesByPath[path])
		lines = append(lines, path+"\t"+strings.Join(namesByPath[path], "\t")+"\n")
	}
	return FactReads{IsAll: table.ReadAll, Names: strings.Join(lines, ""), Dependencies: strings.Join(slices.Sorted(maps.Keys(table.OnDemand)), " ")}
}

// hashReads hashes the current values of the facts that reads lists.
func (r *run) hashReads(reads *FactReads, imports importIndex) source.Digest {
	var hasher source.Hasher
	for line := range strings.Lines(reads.Names) {
		path, names, _ := strings.Cut(strings.TrimSuffix(line, "\n"), "\t")
		for name := range strings.SplitSeq(names, "\t") {
			hasher.Text(path)
			imports.facts()[path].Named(name).Hash(&hasher)
		}
	}
	for path := range strings.FieldsSeq(reads.Dependencies) {
		if dependency := imports.targets()[path]; dependency != nil {
			hasher.Digest(r.onDemand.Key(dependency))
		}
	}
	return hasher.Sum()
}

// importIndex has a target's transitive imports and their facts by path, each computed on first use.
type importIndex struct {
	targets func() map[string]*plan.Target
	facts   func() map[string]facts.Set
}

func (r *run) newImportIndex(target *plan.Target) importIndex {
	return importIndex{
		targets: sync.OnceValue(target.IndexImports),
		facts:   sync.OnceValue(func() map[string]facts.Set { return r.collectImportedFacts(target) }),
	}
}
