package glyph_test

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"golang.org/x/tools/txtar"

	"github.com/surelint/surelint/frontend/glyph"
	"github.com/surelint/surelint/frontend/ir"
	"github.com/surelint/surelint/internal/plan"
	"github.com/surelint/surelint/internal/source"
)

// repository is a repository on disk, and a frontend that plans it.
type repository struct {
	testing.TB
	dir      string
	frontend plan.Frontend
	overlay  map[string]string
}

func newRepository(t testing.TB, archive string) *repository {
	repo := &repository{TB: t, dir: t.TempDir(), frontend: glyph.New(), overlay: map[string]string{}}
	repo.writeFile(".git/HEAD", "")
	for _, file := range txtar.Parse([]byte(archive)).Files {
		repo.writeFile(file.Name, string(file.Data))
	}
	return repo
}

func (repo *repository) writeFile(name, text string) {
	path := filepath.Join(repo.dir, name)
	if err := os.MkdirAll(filepath.Dir(path), 0o755); err != nil {
		repo.Fatal(err)
	}
	if err := os.WriteFile(path, []byte(text), 0o644); err != nil {
		repo.Fatal(err)
	}
}

// setOverlay sets the unsaved text of a file.
func (repo *repository) setOverlay(name, text string) {
	repo.overlay[filepath.Join(repo.dir, name)] = text
}

// plan returns the targets for the named files and directories.
func (repo *repository) plan(names ...string) []*plan.Target {
	request := plan.Request{Dir: repo.dir, Snapshot: source.NewSnapshot(repo.overlay)}
	for _, name := range names {
		root := filepath.Join(repo.dir, name)
		request.Roots = append(request.Roots, root)
		if source.DetectLanguage(root) == ir.Glyph {
			request.Files = append(request.Files, root)
			continue
		}
		err := filepath.WalkDir(root, func(path string, _ os.DirEntry, err error) error {
			if source.DetectLanguage(path) == ir.Glyph {
				request.Files = append(request.Files, path)
			}
			return err
		})
		if err != nil {
			repo.Fatal(err)
		}
	}
	slices.Sort(request.Files)
	planned, err := repo.frontend.Plan(repo.Context(), request)
	if err != nil {
		repo.Fatal(err)
	}
	return planned.Targets
}

// visit loads each reported target in turn.
func (repo *repository) visit(targets []*plan.Target, visit func(*ir.Unit)) {
	for _, target := range targets {
		if !target.Reported {
			continue
		}
		loaded, err := target.Load(repo.Context(), plan.LoadBodies)
		if err != nil {
			repo.Fatal(err)
		}
		visit(loaded.Lower(nil))
		loaded.Release()
	}
}

// formatPosition formats pos as `file:line`.
func (repo *repository) formatPosition(unit *ir.Unit, pos ir.Pos) string {
	file := unit.FileAt(pos)
	return fmt.Sprintf("%s:%d", filepath.ToSlash(file.Path[len(repo.dir)+1:]), 1+strings.Count(file.Source[:pos-file.Base], "\n"))
}

// listFaults lists the targets' faults as `file:line: kind`, with any release after an @.
func (repo *repository) listFaults(targets []*plan.Target) []string {
	var faults []string
	repo.visit(targets, func(unit *ir.Unit) {
		for _, fault := range unit.Faults {
			kind := fault.Kind.Name
			if fault.Kind.Class == ir.Syntax {
				kind = "syntax"
			}
			faults = append(faults, strings.TrimSuffix(repo.formatPosition(unit, fault.Span.Start)+": "+kind+"@"+fault.Since, "@"))
		}
	})
	slices.Sort(faults)
	return faults
}
