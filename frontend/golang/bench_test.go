package golang_test

import (
	"cmp"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"testing"

	"github.com/surelint/surelint/frontend/golang"
	"github.com/surelint/surelint/internal/plan"
	"github.com/surelint/surelint/internal/source"
)

// corpus is the Go files under $SURELINT_GO_CORPUS, or else this frontend's own.
func corpus(b *testing.B) plan.Request {
	dir, err := filepath.Abs(cmp.Or(os.Getenv("SURELINT_GO_CORPUS"), "."))
	if err != nil {
		b.Fatal(err)
	}
	files := slices.DeleteFunc(source.Find(b.Context(), dir, func(string) bool { return false }).Files, func(path string) bool {
		return filepath.Ext(path) != ".go"
	})
	slices.Sort(files)
	return plan.Request{Dir: dir, Roots: []string{dir}, Files: files, Snapshot: source.NewSnapshot(nil)}
}

// loadChanged plans, and loads the reported targets whose fingerprints are new.
func loadChanged(b *testing.B, frontend plan.Frontend, request plan.Request, seen map[source.Digest]bool) {
	planned, err := frontend.Plan(b.Context(), request)
	if err != nil {
		b.Fatal(err)
	}
	for _, target := range planned.Targets {
		if !target.Reported {
			continue
		}
		if digest := target.Fingerprint(plan.LoadBodies); !seen[digest] {
			seen[digest] = true
			loaded, err := target.Load(b.Context(), plan.LoadBodies)
			if err != nil {
				b.Fatal(err)
			}
			loaded.Release()
		}
	}
}

func BenchmarkCold(b *testing.B) {
	for b.Loop() {
		loadChanged(b, golang.New(), corpus(b), map[source.Digest]bool{})
	}
}

// BenchmarkUnsavedEdit is an editor's keystroke or a round of fix verification.
func BenchmarkUnsavedEdit(b *testing.B) {
	frontend, request, seen := golang.New(), corpus(b), map[source.Digest]bool{}
	loadChanged(b, frontend, request, seen)
	saved := request.Snapshot
	for i := 0; b.Loop(); i++ {
		path := request.Files[i*37%len(request.Files)]
		text, err := saved.Read(path)
		if err != nil {
			b.Fatal(err)
		}
		request.Snapshot = saved.With(map[string]string{path: fmt.Sprintf("%s\nfunc _() { _ = %d }\n", text, i)})
		loadChanged(b, frontend, request, seen)
	}
}
