package glyph

import (
	"context"
	"slices"
	"strings"
	"sync"

	"golang.org/x/tools/go/analysis"

	"github.com/surelint/surelint/frontend/glyph/internal/check"
	"github.com/surelint/surelint/frontend/glyph/internal/dialect"
	"github.com/surelint/surelint/frontend/glyph/internal/layout"
	"github.com/surelint/surelint/frontend/glyph/internal/syntax"
	"github.com/surelint/surelint/frontend/glyph/release"
	"github.com/surelint/surelint/frontend/ir"
	"github.com/surelint/surelint/internal/plan"
	"github.com/surelint/surelint/internal/source"
)

// planState is the state that the modules of one plan share.
type planState struct {
	snapshot  *source.Snapshot
	modules   map[*layout.Module]*module
	treeCache treeCache
}

// module is a target of one plan.
type module struct {
	*layout.Module
	target   plan.Target
	state    *planState
	project  *project
	cache    *fileCache
	releases release.Range
	imports  []*module
	// badManifest is set on the one module that reports the project's manifest.
	badManifest *layout.Manifest

	group *group
	// index is the module's index in group.members.
	index int
}

// parsedModule is a module's tree together with its storage, which is pooled.
type parsedModule struct {
	module  *module
	arena   syntax.Arena
	tree    syntax.Tree
	text    string
	checker *check.Checker
	builder ir.Builder
	scratch []byte
}

var parsedModulePool = sync.Pool{New: func() any { return new(parsedModule) }}

func (m *module) parse(mode syntax.Mode) *parsedModule {
	p := parseFile(m.state.snapshot, m.File, mode, m.releases)
	p.module = m
	return p
}

func parseFile(snapshot *source.Snapshot, file string, mode syntax.Mode, releases release.Range) *parsedModule {
	p := parsedModulePool.Get().(*parsedModule)
	if text, err := snapshot.Read(file); err != nil {
		p.tree.LimitError = err
	} else {
		p.text, p.tree = text, syntax.Parse(text, mode, releases, &p.arena)
	}
	return p
}

// hasNoSyntaxErrors reports whether the text parsed with no fault.
func (p *parsedModule) hasNoSyntaxErrors() bool { return p.tree.Root != nil && len(p.tree.Faults) == 0 }

func (p *parsedModule) release() {
	if p.checker != nil {
		p.checker.Close()
	}
	p.arena.Reset()
	p.builder.Reset()
	p.module, p.tree, p.text, p.checker = nil, syntax.Tree{}, "", nil
	parsedModulePool.Put(p)
}

func (m *module) newCheckSource(p *parsedModule, declared *check.Module, shared bool) check.Source {
	return check.Source{
		Path: m.Path, Root: p.tree.Root, Import: m.resolveImport, Declared: declared, Shared: shared, Library: check.LoadLibrary(m.releases),
	}
}

// resolveImport implements [check.Source.Import]. The module's imports must
// already be declared.
func (m *module) resolveImport(path string) check.Resolution {
	imported, planned := m.Import(path)
	switch {
	case imported.Module != nil:
		other := m.state.modules[imported.Module]
		return check.Resolution{Module: other.group.exports.modules[other.index]}
	case imported.Missing:
		paths, _ := m.Project.Paths()
		return check.Resolution{Missing: true, Detail: imported.Detail, Candidates: paths}
	default:
		return check.Resolution{Foreign: planned || strings.HasPrefix(path, "node:"), Undeclared: imported.Undeclared}
	}
}

// check parses and checks the module, and returns it with its unit ready.
func (m *module) check(mode syntax.Mode) *parsedModule {
	var p *parsedModule
	var declared *check.Module
	if m.HasImporter {
		loading := m
		if mode != syntax.Full {
			loading = nil
		}
		p = m.group.declare(loading)
		declared = m.group.exports.modules[m.index]
	}
	if p == nil {
		p = m.parse(mode)
		for _, imported := range m.group.imports {
			imported.declare(nil)
		}
	}
	if p.checker == nil && p.tree.Root != nil {
		if !p.hasNoSyntaxErrors() {
			declared = nil
		}
		p.checker = check.New(m.newCheckSource(p, declared, false))
		check.Declare(p.checker)
	}
	faults := p.tree.Faults
	if p.checker != nil {
		faults = append(faults, p.checker.Check()...)
	}
	if mode != syntax.Full {
		faults = slices.DeleteFunc(faults, func(fault ir.Fault) bool { return fault.Kind.Class == ir.Unused })
	}
	m.buildUnit(p, faults)
	return p
}

// buildUnit fills in the unit of a checked tree.
func (m *module) buildUnit(p *parsedModule, faults []ir.Fault) {
	unit := &p.builder.Unit
	unit.Language, unit.Path, unit.Dialect, unit.Faults = ir.Glyph, m.Path, dialect.Dialect{}, faults
	unit.Version, unit.Imported, unit.Bans = m.Version, m.Imported(), m.Project.Bans(m.Path)
	unit.Files = []*ir.File{{Path: m.File, Source: p.text, Root: p.tree.Root, Unreadable: p.tree.LimitError, Comments: p.tree.Comments}}
	if manifest := m.badManifest; manifest != nil {
		base := ir.Pos(len(p.text) + 1)
		unit.Files = append(unit.Files, &ir.File{Path: manifest.File, Source: manifest.Text, Base: base})
		for _, fault := range manifest.Faults {
			fault.Span = ir.Span{Start: base + fault.Span.Start, End: base + fault.Span.End}
			unit.Faults = append(unit.Faults, fault)
		}
	}
	p.builder.Index()
	p.builder.SetProject(projectView{m}, nil)
}

// Load implements [plan.Loader].
func (m *module) Load(ctx context.Context, depth plan.LoadMode) (*plan.Loaded, error) {
	if err := ctx.Err(); err != nil {
		return nil, err
	}
	mode := syntax.Full
	if depth == plan.LoadDeclarations {
		mode = syntax.Declarations
	}
	p, loader := m.check(mode), &importLoader{module: m}
	p.builder.SetProject(projectView{m}, func(path string) *ir.Unit {
		if path == m.Path && mode == syntax.Full {
			return &p.builder.Unit
		}
		return loader.load(path)
	})
	return &plan.Loaded{
		Lower: func(*analysis.Pass) *ir.Unit { return &p.builder.Unit },
		Release: func() {
			loader.releaseAll()
			p.release()
		},
	}, nil
}
