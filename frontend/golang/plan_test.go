package golang_test

import (
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"testing"
)

const (
	unusedImport = "package a\n\nimport \"unsafe\"\n"
	unused       = " unused import"
)

func TestLayouts(t *testing.T) {
	for name, c := range map[string]struct{ files, expected []string }{
		"outside any module": {
			[]string{"NOMOD", "", "é x/a.go", unusedImport, "b.go", unusedImport},
			[]string{"b.go:3" + unused, "é x/a.go:3" + unused},
		},
		"scripts that share a directory": {
			[]string{"NOMOD", "", "a.go", "package main\nfunc main() { help() }\n", "b.go", "package main\nfunc main() { hlep() }\n", "h.go", "package main\nfunc help() {}\n"},
			[]string{"b.go:2 unknown name"},
		},
		"directories that no import path can name": {
			[]string{"a b/a.go", unusedImport, "é/a.go", unusedImport},
			[]string{"a b/a.go:3" + unused, "é/a.go:3" + unused},
		},
		"a workspace beside a module that it does not use": {
			[]string{
				"go.work", "go 1.27\nuse ./one\nuse ./two\n",
				"one/go.mod", "module example.com/one\ngo 1.27\n", "one/a.go", "package one\nconst N = 1\n",
				"two/go.mod", "module example.com/two\ngo 1.27\n", "two/a.go", "package two\nimport \"example.com/one\"\nvar _ string = one.N\n",
				"three/go.mod", "module example.com/three\ngo 1.27\n", "three/a.go", unusedImport,
			},
			[]string{"three/a.go:3" + unused, "two/a.go:3 type mismatch"},
		},
		"a vendored module": {
			[]string{
				"go.mod", goMod + "require example.org/v v1.0.0\n", "vendor/modules.txt", "# example.org/v v1.0.0\n## explicit; go 1.27\nexample.org/v\n",
				"vendor/example.org/v/v.go", "package other\nconst N = 1\n", "a.go", "package a\nimport \"example.org/v\"\nvar _ string = other.N\n",
			},
			[]string{"a.go:3 type mismatch"},
		},
		"the module's language version": {
			[]string{"go.mod", "module m\ngo 1.21\n", "a.go", "package a\nfunc f() { for range 3 {} }\n", "b.go", "//go:build go1.22\n\npackage a\nfunc g() { for range 3 {} }\n"},
			[]string{"a.go:2 uncompilable"},
		},
		"a broken go.mod beside a valid one": {
			[]string{"bad/go.mod", goMod + "requre x\n", "bad/a.go", unusedImport, "bad/b/b.go", unusedImport, "good/go.mod", goMod, "good/a.go", unusedImport},
			[]string{"bad/go.mod:4 load error: errors parsing go.mod", "good/a.go:3" + unused},
		},
		"modules missing from go.sum": {
			[]string{
				"go.mod", goMod + "require (\nexample.org/x v1.0.0\nexample.org/y v1.0.0\n)\n",
				"a/a.go", "package a\nimport _ \"example.org/x\"\n", "b/b.go", "package b\nimport _ \"example.org/y\"\n",
			},
			[]string{"a/a.go:2 unloadable `\"example.org/x\"` missing go.sum entry"},
		},
		"a broken constraint": {
			[]string{"a.go", "//go:build (\n\npackage a\n", "b.go", unusedImport},
			[]string{"a.go:0 load error: parsing //go:build line", "b.go:3" + unused},
		},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			newProject(t, c.files...).expect(c.expected...)
		})
	}
}

func TestConstraints(t *testing.T) {
	p := newProject(t,
		"a_plan9.go", unusedImport,
		"flag.go", "//go:build flag\n\n"+unusedImport,
		"old.go", "\uFEFF// +build env\r\n\r\n"+unusedImport,
		"plain.go", "package a\n",
	)
	p.expect()
	if len(p.plan().IgnoredFiles) != 3 {
		t.Errorf("ignored files: %q", p.plan().IgnoredFiles)
	}
	t.Setenv("GOOS", "plan9")
	t.Setenv("GOARCH", "amd64")
	t.Setenv("GOFLAGS", "-tags=env -json")
	p.tags = []string{"flag"}
	p.expect("a_plan9.go:3"+unused, "flag.go:5"+unused, "old.go:5"+unused)
}

func TestOverlayCountsAsFiles(t *testing.T) {
	p := newProject(t, "a.go", "package a\n")
	p.expect()
	p.overlay = map[string]string{
		p.path("a.go"):       "package a\nimport \"example.com/m/fresh\"\nvar _ string = fresh.N\n",
		p.path("fresh/f.go"): "package fresh\nconst N = 1\n",
	}
	p.expect("a.go:3 type mismatch")
}

func TestGoModIsNeverEdited(t *testing.T) {
	const withoutVersion = "module example.com/m\n"
	t.Setenv("GOFLAGS", "-mod=mod")
	p := newProject(t, "go.mod", withoutVersion, "a.go", unusedImport)
	p.expect("a.go:3" + unused)
	if text, err := os.ReadFile(p.path("go.mod")); err != nil || string(text) != withoutVersion {
		t.Errorf("go.mod is now %q (%v)", text, err)
	}
}

// fakeGo puts a shell script first on PATH, as the go command.
func fakeGo(p *project, script string) {
	if runtime.GOOS == "windows" {
		p.Skip("needs a shell")
	}
	dir := p.TempDir()
	p.must(os.WriteFile(filepath.Join(dir, "go"), []byte("#!/bin/sh\nPATH=\"${PATH#*:}\"\n"+script), 0o755))
	p.Setenv("PATH", dir+string(os.PathListSeparator)+os.Getenv("PATH"))
}

func TestUnusableToolchain(t *testing.T) {
	for expected, prepare := range map[string]func(*project){
		"not on PATH":        func(p *project) { p.Setenv("PATH", p.dir) },
		"is not a build tag": func(p *project) { p.tags = []string{"a -toolexec=x"} },
		"toolchain is go1.999.0": func(p *project) {
			fakeGo(p, `go "$@" | sed 's/"GOVERSION": ".*"/"GOVERSION": "go1.999.0"/'`)
		},
	} {
		t.Run(expected, func(t *testing.T) {
			p := newProject(t, "a.go", "package a\n")
			prepare(p)
			if _, err := p.tryPlan(); err == nil || !strings.Contains(err.Error(), expected) {
				t.Errorf("got %v", err)
			}
		})
	}
}
