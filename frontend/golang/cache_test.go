package golang_test

import (
	"fmt"
	"maps"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/surelint/surelint/frontend/golang"
	"github.com/surelint/surelint/internal/plan"
	"github.com/surelint/surelint/internal/source"
)

func (p *project) fingerprints() map[string]source.Digest {
	digests := map[string]source.Digest{}
	for _, target := range p.plan().Targets {
		if target.Reported {
			digests[target.Path] = target.Fingerprint(plan.LoadBodies)
		}
	}
	return digests
}

func TestEditChangesOnlyAffectedFingerprints(t *testing.T) {
	const lib = "package lib\n\ntype T struct{ N int }\n\nfunc F() T { return T{} }\n"
	p := newProject(t,
		"lib/lib.go", lib,
		"exposes/a.go", "package exposes\nimport \"example.com/m/lib\"\nvar V = lib.F()\n",
		"hides/a.go", "package hides\nimport \"example.com/m/lib\"\nfunc G() { lib.F() }\n",
		"one/a.go", "package one\nimport \"example.com/m/exposes\"\nvar _ = exposes.V.N\n",
		"two/a.go", "package two\nimport \"example.com/m/hides\"\nvar _ = hides.G\n",
	)
	before := p.fingerprints()
	for edit, expected := range map[[2]string]string{
		{"return T{}", "\n\nprintln()\nreturn T{1}"}:                                        "lib",
		{"type T struct{ N int }", "// T is a type.\ntype T struct{ N    int }"}:            "lib",
		{"\ntype T", "import \"errors\"\nfunc f() error { return errors.New(``) }\ntype T"}: "lib",
		{"N int", "M int"}: "exposes hides lib one",
	} {
		p.overlay = map[string]string{p.path("lib/lib.go"): strings.Replace(lib, edit[0], edit[1], 1)}
		var changed []string
		for path, digest := range p.fingerprints() {
			if digest != before[path] {
				changed = append(changed, filepath.Base(path))
			}
		}
		slices.Sort(changed)
		if strings.Join(changed, " ") != expected {
			t.Errorf("after %q, %q changed; expected %s", edit[1], changed, expected)
		}
	}
}

func TestKnownPackagesAreNotListedAgain(t *testing.T) {
	p := newProject(t, "a/a.go", "package a\nimport _ \"errors\"\n", "b/b.go", "package b\n")
	log := filepath.Join(t.TempDir(), "log")
	fakeGo(p, fmt.Sprintf(`echo "$1" >> '%s'; exec go "$@"`, log))
	p.store = new(memoryStore)
	lists := func() bool {
		p.frontend = golang.New()
		p.must(os.WriteFile(log, nil, 0o644))
		p.expect()
		calls, err := os.ReadFile(log)
		p.must(err)
		return strings.Contains(string(calls), "list")
	}
	for _, step := range []struct {
		file, text string
		expected   bool
	}{
		{"b/b.go", "package b\n", true},
		{"b/b.go", "package b\n", false},
		{"b/new.go", "package b\nimport (_ \"errors\"; _ \"example.com/m/a\")\n", false},
		{"b/new.go", "package b\nimport _ \"sort\"\n", true},
		{"go.mod", "module example.com/m\ngo 1.25\n", true},
	} {
		p.write(step.file, step.text)
		if lists() != step.expected {
			t.Errorf("after writing %q, listed is %t", step.text, !step.expected)
		}
	}
}

// A long-lived frontend, one with only the store and one with no cache must
// agree after every edit, and equal fingerprints must give equal faults.
func TestCachedEqualsUncached(t *testing.T) {
	texts := map[string][]string{
		"a/a.go": {
			"package a\ntype T struct{ N int }\nfunc New() T { return T{} }\n",
			"package a\ntype T struct{ M int }\nfunc New() T { return T{} }\n",
			"package a\ntype T struct{ N int }\nfunc New() T { return 1 }\n",
			"package a\ntype T struct{ N int \nfunc New() T { return T{} }\n",
			"package renamed\ntype T struct{ N int }\nfunc New() T { return T{} }\n",
			"package a\nimport \"example.com/m/c\"\ntype T struct{ N int }\nvar New = c.F\n",
		},
		"a/extra.go":  {"", "package a\nfunc (T) Extra() {}\n", "//go:build never\n\npackage a\nfunc (T) Extra() {}\n"},
		"a/a_test.go": {"", "package a\nfunc (T) Test() {}\n", "package a_test\nimport \"example.com/m/b\"\nvar _ = b.V.Test\n"},
		"a/go.mod":    {"", "", "", "module example.org/nested\n"},
		"b/b.go":      {"", "package b\nimport \"example.com/m/a\"\nvar V = a.New()\n", "package b\nimport \"errors\"\nvar V = errors.New(``)\n"},
		"c/c.go":      {"package c\nimport (\"example.com/m/a\"; \"example.com/m/b\")\nfunc F() a.T { b.V.Extra(); _ = b.V.N; return b.V }\n"},
	}
	names := slices.Sorted(maps.Keys(texts))
	persistent := newProject(t, "a/a.go", texts["a/a.go"][0], "c/c.go", texts["c/c.go"][0])
	store := new(memoryStore)
	faultsAt := map[source.Digest]string{}
	random := rand.New(rand.NewPCG(1, 2))
	for step := range 30 {
		name := names[random.IntN(len(names))]
		text := texts[name][random.IntN(len(texts[name]))]
		persistent.write(name, text)
		if text == "" {
			persistent.must(os.Remove(persistent.path(name)))
		}
		fresh := &project{TB: t, dir: persistent.dir, frontend: golang.New()}
		stored := &project{TB: t, dir: persistent.dir, frontend: golang.New(), store: store}
		expected := fresh.findings()
		for _, p := range []*project{persistent, stored} {
			if actual := p.findings(); !slices.Equal(actual, expected) {
				t.Fatalf("step %d: got %q, expected %q", step, actual, expected)
			}
		}
		for path, digest := range persistent.fingerprints() {
			faults := fmt.Sprint(slices.DeleteFunc(slices.Clone(expected), func(finding string) bool {
				return path != "example.com/m/c" || !strings.HasPrefix(finding, "c/")
			}))
			if earlier, seen := faultsAt[digest]; seen && earlier != faults {
				t.Fatalf("step %d: one fingerprint gave %s and then %s", step, earlier, faults)
			}
			faultsAt[digest] = faults
		}
	}
}
