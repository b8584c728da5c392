package glyph_test

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"golang.org/x/tools/txtar"

	"github.com/surelint/surelint/frontend/ir"
	"github.com/surelint/surelint/internal/plan"
)

// readArchives returns the cases under testdata. In them, `// want KIND; KIND` lists
// a line's faults, and `// is TYPE` gives the type of the `let` on that line.
func readArchives(t testing.TB) map[string]string {
	paths, err := filepath.Glob("testdata/*.txtar")
	if err != nil || len(paths) == 0 {
		t.Fatal("no cases", err)
	}
	texts := map[string]string{}
	for _, path := range paths {
		data, err := os.ReadFile(path)
		if err != nil {
			t.Fatal(err)
		}
		texts[strings.TrimSuffix(filepath.Base(path), ".txtar")] = string(data)
	}
	return texts
}

// parseExpectations lists what follows the marker on each line, as `file:line: text`.
func parseExpectations(archive, marker string) []string {
	var found []string
	for _, file := range txtar.Parse([]byte(archive)).Files {
		for i, line := range strings.Split(string(file.Data), "\n") {
			if _, text, marked := strings.Cut(line, "// "+marker+" "); marked {
				text, _, _ = strings.Cut(text, " // ")
				for part := range strings.SplitSeq(text, "; ") {
					found = append(found, fmt.Sprintf("%s:%d: %s", file.Name, i+1, part))
				}
			}
		}
	}
	slices.Sort(found)
	return found
}

func assertSameLines(t *testing.T, got, expected []string) {
	t.Helper()
	expected = slices.Clone(expected)
	for _, line := range got {
		if i := slices.Index(expected, line); i >= 0 {
			expected = slices.Delete(expected, i, i+1)
		} else {
			t.Errorf("unexpected %s", line)
		}
	}
	for _, line := range expected {
		t.Errorf("missing %s", line)
	}
}

func (repo *repository) listLetTypes(targets []*plan.Target) []string {
	var found []string
	repo.visit(targets, func(unit *ir.Unit) {
		for _, let := range unit.Nodes(ir.Let) {
			if file := unit.Files[0]; strings.Contains(file.Text(file.Lines(ir.Span{Start: let.Span.Start, End: let.Span.Start})), "// is ") {
				found = append(found, fmt.Sprintf("%s: %v", repo.formatPosition(unit, let.Span.Start), let.Child(ir.Target).Type))
			}
		}
	})
	return found
}

// Importers get a module's exports from its own load or from its declarations
// alone, and the module then reuses them: every order must give the same result.
func TestFaultsAndTypes(t *testing.T) {
	for name, archive := range readArchives(t) {
		for _, order := range []string{"imports first", "importers first"} {
			t.Run(name+"/"+order, func(t *testing.T) {
				repo := newRepository(t, archive)
				targets := repo.plan(".")
				if order == "importers first" {
					slices.Reverse(targets)
				}
				assertSameLines(t, repo.listFaults(targets), parseExpectations(archive, "want"))
				assertSameLines(t, repo.listLetTypes(targets), parseExpectations(archive, "is"))
			})
		}
	}
}
