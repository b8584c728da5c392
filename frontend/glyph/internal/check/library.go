package check

import (
	"fmt"
	"slices"
	"sync"

	"github.com/surelint/surelint/frontend/glyph/internal/stdlib"
	"github.com/surelint/surelint/frontend/glyph/internal/syntax"
	"github.com/surelint/surelint/frontend/glyph/internal/types"
	"github.com/surelint/surelint/frontend/glyph/release"
	"github.com/surelint/surelint/frontend/ir"
)

// Library is the standard library of a range of releases. Its modules are
// declared on first use, and it is safe for concurrent use.
type Library struct {
	releases release.Range
	// modules is keyed by import path, or by name for those that cannot be imported.
	modules map[string]*libraryModule
	// preludeValues caches the bindings of the prelude's names.
	preludeValues sync.Map
	paths         func() []string
}

// libraryModule is a file of signatures.
type libraryModule struct {
	signatures func() stdlib.Signatures
	load       func() *Module
}

var (
	// libraries maps a release.Range to its *Library.
	libraries     sync.Map
	libraryArenas = sync.Pool{New: func() any { return new(syntax.Arena) }}
)

// LoadLibrary returns the standard library that releases have.
func LoadLibrary(releases release.Range) *Library {
	library, found := libraries.Load(releases)
	if !found {
		library, _ = libraries.LoadOrStore(releases, newLibrary(releases))
	}
	return library.(*Library)
}

func newLibrary(releases release.Range) *Library {
	l := &Library{releases: releases, modules: map[string]*libraryModule{}}
	for _, file := range append(stdlib.Paths(), stdlib.Prelude, stdlib.Members, stdlib.Par, stdlib.Number) {
		l.modules[file] = &libraryModule{
			signatures: sync.OnceValue(func() stdlib.Signatures {
				signatures, _ := stdlib.LoadSignatures(file, releases)
				return signatures
			}),
			load: sync.OnceValue(func() *Module {
				module, _ := l.declare(file)
				return module
			}),
		}
	}
	l.paths = sync.OnceValue(func() []string {
		return slices.DeleteFunc(stdlib.Paths(), func(path string) bool { return !l.modules[path].signatures().Overlaps(releases) })
	})
	return l
}

// Paths returns the sorted import paths of the modules. Callers must not change the result.
func (l *Library) Paths() []string { return l.paths() }

// Lookup returns the module with the import path, or nil if there is none.
func (l *Library) Lookup(path string) *Module {
	if m := l.modules[path]; m != nil && isLibraryPath(path) && m.signatures().Overlaps(l.releases) {
		return m.load()
	}
	return nil
}

// FindNewerRelease returns the release that added the module at path or the
// last of its exports in names, if that is later than all of l's. Otherwise it
// returns "".
func (l *Library) FindNewerRelease(path string, names ...string) string {
	m := l.modules[path]
	if m == nil || !isLibraryPath(path) {
		return ""
	}
	newest := m.signatures().Since
	for _, name := range names {
		if since := m.signatures().Unavailable[name].Since; since != "" && release.NewRange(since).AllHave(newest) {
			newest = since
		}
	}
	if l.releases.AnyHas(newest) {
		return ""
	}
	return newest
}

// describeLifetime says which releases have the module at path, or its export
// called name, if l's do not. Otherwise it returns "".
func (l *Library) describeLifetime(path, name string) string {
	if since := l.FindNewerRelease(path, name); since != "" {
		return fmt.Sprintf("it was added in Glyph %s, and the project uses an earlier release", since)
	}
	if m := l.modules[path]; m != nil && m.signatures().Unavailable[name].Before != "" {
		return "it was removed in Glyph " + m.signatures().Unavailable[name].Before
	}
	return ""
}

func (l *Library) declare(file string) (*Module, []ir.Fault) {
	arena := libraryArenas.Get().(*syntax.Arena)
	defer libraryArenas.Put(arena)
	defer arena.Reset()
	tree := syntax.Parse(l.modules[file].signatures().Text, syntax.Library, l.releases, arena)
	source := Source{Root: tree.Root, Library: l}
	if isLibraryPath(file) {
		source.Path = file
	}
	c := New(source)
	defer c.Close()
	c.isLibrary, c.module.isLibrary, c.module.file = true, true, file
	Declare(c)
	return c.module, append(tree.Faults, c.faults...)
}

func (l *Library) lookupType(file, name string) *types.Type {
	return types.FromIR(l.modules[file].load().entities[name].Type)
}

// isSignatureUnknown reports whether e is a declaration of the library that a
// release past the verified one may have changed. Such an entity has no type.
// What the language itself defines is assumed to stay.
func (c *Checker) isSignatureUnknown(e *entity) bool {
	if !c.isLibrary || !c.releases.IsOpen() {
		return false
	}
	if c.module.file == stdlib.Prelude {
		return e.Name == "Issue"
	}
	return e.Name != "Option" && e.Name != "Result" && e.Name != "Nullable"
}

// The members of built-in types are the same in every release.
func init() {
	loadLibrary := sync.OnceValue(func() *Library { return LoadLibrary(release.NewRange("")) })
	types.LookupBuiltin = func(kind ir.TypeKind) *types.Type {
		switch l := loadLibrary(); kind {
		case ir.ArrayType:
			return l.lookupType(stdlib.Members, "Array")
		case ir.StringType:
			return l.lookupType(stdlib.Members, "String")
		case ir.NumberType:
			return l.lookupType(stdlib.Members, "Number")
		case ir.BigIntType:
			return l.lookupType(stdlib.Members, "BigInt")
		case ir.BoolType:
			return l.lookupType(stdlib.Members, "Bool")
		default:
			return l.lookupType("std/result", "ResultMethods")
		}
	}
}

// hasAnnotation reports whether n carries the annotation @name.
func hasAnnotation(n *ir.Node, name string) bool {
	for annotation := n.First; annotation != nil && annotation.Role == ir.Note; annotation = annotation.Next {
		if annotation.Name == name {
			return true
		}
	}
	return false
}
