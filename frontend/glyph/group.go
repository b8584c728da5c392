package glyph

import (
	"slices"
	"strings"
	"sync"

	"github.com/surelint/surelint/frontend/glyph/internal/check"
	"github.com/surelint/surelint/frontend/glyph/internal/syntax"
	"github.com/surelint/surelint/internal/plan"
	"github.com/surelint/surelint/internal/source"
)

// group is a strongly connected component of the import graph, usually a single
// module.
type group struct {
	// members are sorted by file path, so that the order of declaration is
	// deterministic.
	members []*module
	imports []*group
	exports *exports

	apiOnce sync.Once
	api     source.Digest
}

// exports is one version of a group's declarations.
type exports struct {
	// key is a hash of the members' text and settings. imports are the exports
	// that these were resolved against.
	key     source.Digest
	imports []*exports

	once sync.Once
	// modules has an entry for each member, nil if that cannot be read.
	modules []*check.Module
}

// groupModules returns the groups with imports before importers.
func groupModules(modules []*module) []*group {
	components := plan.FindComponents(modules, func(m *module) []*module { return m.imports })
	groups := make([]*group, len(components))
	for i, members := range components {
		groups[i] = newGroup(members)
	}
	return groups
}

func newGroup(members []*module) *group {
	g := &group{members: members}
	slices.SortFunc(members, func(a, b *module) int { return strings.Compare(a.File, b.File) })
	for i, m := range members {
		m.group, m.index = g, i
	}
	for _, m := range members {
		for _, imported := range m.imports {
			if imported.group != g {
				g.imports = append(g.imports, imported.group)
			}
		}
	}
	return g
}

// reuseExports reuses the exports of an earlier plan if they are still valid.
func (g *group) reuseExports() {
	var hasher source.Hasher
	for _, m := range g.members {
		hasher.Text(m.File)
		hasher.Digest(m.cache.digest)
		m.hashEnvironment(&hasher)
	}
	g.exports = &exports{key: hasher.Sum(), imports: make([]*exports, len(g.imports))}
	for i, imported := range g.imports {
		g.exports.imports[i] = imported.exports
	}
	cache := g.members[0].cache
	if earlier := cache.exports; earlier != nil && earlier.key == g.exports.key && slices.Equal(earlier.imports, g.exports.imports) {
		g.exports = earlier
	}
	cache.exports = g.exports
}

// declare computes the group's exports once. If loading is not nil, it is a
// member that the caller is about to check. The call that computes the exports
// returns its full parse, which is already declared if it has no syntax errors.
func (g *group) declare(loading *module) (fullParse *parsedModule) {
	g.exports.once.Do(func() {
		// Parsing comes first, since another worker may still be declaring an import.
		if loading != nil {
			fullParse = loading.parse(syntax.Full)
		}
		for _, imported := range g.imports {
			imported.declare(nil)
		}
		g.exports.modules = make([]*check.Module, len(g.members))
		var checkers []*check.Checker
		for i, m := range g.members {
			var p *parsedModule
			if m == loading {
				p = fullParse
			}
			// Error recovery can parse declarations differently when it also parses
			// the bodies. Importers must get the same exports in any load order.
			if p == nil || !p.hasNoSyntaxErrors() {
				p = m.parse(syntax.Declarations)
				defer p.release()
			}
			m.cache.hashAPI(p)
			if p.tree.Root != nil {
				p.checker = check.New(m.newCheckSource(p, nil, true))
				g.exports.modules[i], checkers = p.checker.Module(), append(checkers, p.checker)
			}
		}
		check.Declare(checkers...)
	})
	return fullParse
}

// apiDigest returns a hash of everything that an importer can depend on,
// including indirect imports.
func (g *group) apiDigest() source.Digest {
	g.apiOnce.Do(func() {
		var hasher source.Hasher
		for _, m := range g.members {
			hasher.Digest(m.apiDigest())
			m.hashEnvironment(&hasher)
		}
		for _, imported := range g.imports {
			hasher.Digest(imported.apiDigest())
		}
		g.api = hasher.Sum()
	})
	return g.api
}
