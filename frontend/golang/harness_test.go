package golang_test

import (
	"fmt"
	"go/types"
	"io/fs"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"sync"
	"testing"

	"golang.org/x/tools/go/analysis"

	"github.com/surelint/surelint/frontend/golang"
	"github.com/surelint/surelint/frontend/ir"
	"github.com/surelint/surelint/internal/plan"
	"github.com/surelint/surelint/internal/source"
)

const goMod = "module example.com/m\n\ngo 1.27\n"

// project drives a frontend as the driver does, over a directory of its own.
type project struct {
	testing.TB
	dir            string
	frontend       plan.Frontend
	store          plan.Store
	tags           []string
	overlay        map[string]string
	needsPositions bool
}

// newProject writes pairs of name and text. With no go.mod or NOMOD among them, it adds one.
func newProject(t testing.TB, files ...string) *project {
	p := &project{TB: t, dir: t.TempDir(), frontend: golang.New()}
	if !slices.ContainsFunc(files, func(name string) bool { return strings.HasSuffix(name, "go.mod") || name == "NOMOD" }) {
		p.write("go.mod", goMod)
	}
	for pair := range slices.Chunk(files, 2) {
		p.write(pair[0], pair[1])
	}
	return p
}

func (p *project) must(err error) {
	p.Helper()
	if err != nil {
		p.Fatal(err)
	}
}

func (p *project) path(name string) string { return filepath.Join(p.dir, filepath.FromSlash(name)) }

func (p *project) relative(path string) string {
	return filepath.ToSlash(strings.TrimPrefix(path, p.dir+string(filepath.Separator)))
}

func (p *project) write(name, text string) {
	p.must(os.MkdirAll(filepath.Dir(p.path(name)), 0o755))
	p.must(os.WriteFile(p.path(name), []byte(text), 0o644))
}

func (p *project) tryPlan() (*plan.Plan, error) {
	request := plan.Request{Dir: p.dir, Roots: []string{p.dir}, Tags: p.tags, Snapshot: source.NewSnapshot(p.overlay), Store: p.store, NeedsPositions: p.needsPositions}
	p.must(filepath.WalkDir(p.dir, func(path string, _ fs.DirEntry, err error) error {
		if strings.HasSuffix(path, ".go") && !strings.HasPrefix(p.relative(path), "vendor/") {
			request.Files = append(request.Files, path)
		}
		return err
	}))
	for path := range p.overlay {
		request.Files = append(request.Files, path)
	}
	slices.Sort(request.Files)
	request.Files = slices.Compact(request.Files)
	return p.frontend.Plan(p.Context(), request)
}

func (p *project) plan() *plan.Plan {
	planned, err := p.tryPlan()
	p.must(err)
	return planned
}

// units lowers the reported targets of a plan.
func (p *project) units(planned *plan.Plan) []*ir.Unit {
	facts := map[string]analysis.Fact{}
	qualify := func(object types.Object) string { return object.Pkg().Path() + "." + object.Name() }
	var units []*ir.Unit
	for _, target := range planned.Targets {
		mode := plan.LoadDeclarations
		if target.Reported {
			mode = plan.LoadBodies
		} else if !target.InProject {
			continue
		}
		target.Fingerprint(mode)
		loaded, err := target.Load(p.Context(), mode)
		p.must(err)
		pass := &analysis.Pass{
			Fset: loaded.Go.Fset, Files: loaded.Go.Files, Pkg: loaded.Go.Types, TypesInfo: loaded.Go.Info, Module: loaded.Go.Module,
			ExportObjectFact: func(object types.Object, fact analysis.Fact) { facts[qualify(object)] = fact },
			ImportObjectFact: func(object types.Object, into analysis.Fact) bool {
				fact, ok := facts[qualify(object)]
				if ok {
					reflect.ValueOf(into).Elem().Set(reflect.ValueOf(fact).Elem())
				}
				return ok
			},
		}
		finder, err := golang.ClosedSets.Run(pass)
		p.must(err)
		pass.ResultOf = map[*analysis.Analyzer]any{golang.ClosedSets: finder}
		if target.Reported {
			units = append(units, loaded.Lower(pass))
		}
	}
	p.frontend.Flush()
	return units
}

// findings lists each load error and fault as `file:line description`, sorted.
func (p *project) findings() []string {
	planned := p.plan()
	var found []string
	for _, loadError := range planned.LoadErrors {
		found = append(found, fmt.Sprintf("%s:%d load error: %s", p.relative(loadError.Path), loadError.Line, loadError.Message))
	}
	for _, unit := range p.units(planned) {
		for _, fault := range unit.Faults {
			file := unit.FileAt(fault.Span.Start)
			line := 1 + strings.Count(file.Source[:fault.Span.Start-file.Base], "\n")
			found = append(found, fmt.Sprintf("%s:%d %s", p.relative(file.Path), line, describe(unit, fault)))
		}
	}
	slices.Sort(found)
	return found
}

func describe(unit *ir.Unit, fault ir.Fault) string {
	text := fmt.Sprintf("%s `%s`", fault.Kind.Name, unit.Text(fault.Span))
	if fault.Expected != nil {
		text += " expected " + fault.Expected.String()
	}
	if fault.Actual != nil {
		text += " actual " + fault.Actual.String()
	}
	if fault.Kind == ir.UnknownMember || fault.Kind == ir.UnknownVariant || fault.Kind == ir.NotExported {
		text += fmt.Sprint(" of ", fault.Candidates)
	}
	if fault.Kind == ir.Unloadable {
		text += " " + fault.Detail
	}
	return text
}

// expect compares findings with the start of each.
func (p *project) expect(expected ...string) {
	p.Helper()
	if actual := p.findings(); !slices.EqualFunc(actual, expected, strings.HasPrefix) {
		p.Errorf("got:\n%s\nexpected:\n%s", strings.Join(actual, "\n"), strings.Join(expected, "\n"))
	}
}

// memoryStore implements [plan.Store].
type memoryStore struct{ entries sync.Map }

func (s *memoryStore) Put(key source.Digest, data []byte) { s.entries.Store(key, slices.Clone(data)) }

func (s *memoryStore) Get(key source.Digest) ([]byte, bool) {
	data, ok := s.entries.Load(key)
	bytes, _ := data.([]byte)
	return bytes, ok
}
