package driver_test

import (
	"maps"
	"os/exec"
	"slices"
	"testing"
)

func TestCompileErrorsInDependenciesAreReportedAndNotFixed(t *testing.T) {
	const library = "package lib\n\nimport \"os\"\n\nfunc Count() int { return \"\" }\n\nfunc Enter() { chdir() }\n\nfunc chdir() error { return nil }\n"
	for dir, importPath := range map[string]string{
		"app/_lib": "example.com/app/_lib", "app/testdata/lib": "example.com/app/testdata/lib", "app/.lib": "example.com/app/.lib",
		"app/out": "example.com/app/out", "app/templates": "example.com/app/templates", "lib": "example.com/lib",
	} {
		t.Run(dir, func(t *testing.T) {
			p := newProject(t, `-- app/go.mod --
module example.com/app

go 1.27

require example.com/lib v0.0.0

replace example.com/lib => ../lib

ignore ./templates
-- lib/go.mod --
module example.com/lib

go 1.27
-- app/.gitignore --
out/
-- app/testdata/unimported/a.go --
not Go
-- app/a.go --
package app

import lib "`+importPath+`"

var Count = lib.Count()
`)
			p.write(dir+"/lib.go", library)
			before := p.readFiles()
			p.requireNoError(exec.Command("git", "init", "--quiet", p.path("app")).Run())
			p.assertDiagnostics(p.check("app"), dir+"/lib.go:3 E0106", dir+"/lib.go:5 E0204")
			p.fix("app")
			after := p.readFiles()
			maps.DeleteFunc(after, func(name, _ string) bool { return before[name] == "" })
			if !maps.Equal(before, after) {
				t.Errorf("fix edited a dependency: %q", after)
			}

			p.write(dir+"/lib.go", "package lib\n\nvar = 1\n\nfunc Count() int { return 1 }\n")
			p.assertDiagnostics(p.check("app"), dir+"/lib.go:3 S0001")
		})
	}
}

func TestCompileErrorsInImportedGlyphModulesAreReported(t *testing.T) {
	p := newProject(t, `-- main.glyph --
module main

import vendor/lib { count }

pub const COUNT = count()
-- vendor/lib.glyph --
module vendor/lib

import std/math

pub fn count() -> number {
  return "one"
}
`)
	p.checkAndAssert("vendor/lib.glyph:6 E0204")
	if result := p.previewFix(); result.Diff() != "" {
		t.Errorf("fix would edit a dependency:\n%s", result.Diff())
	}
	p.write("rules.toml", "exclude = ['vendor/**']")
	p.checkAndAssert()
}

func TestCompileErrorsInIgnoredFilesOfACheckedPackageAreReported(t *testing.T) {
	p := newProject(t, "-- .gitignore --\n*_gen.go\n-- a.go --\npackage a\n-- z_gen.go --\npackage a\n\nfunc Wire() { Old() }\n")
	p.requireNoError(exec.Command("git", "init", "--quiet", p.Dir).Run())
	p.checkAndAssert("z_gen.go:3 E0103")
}

func TestSearchMatchesTheGoCommand(t *testing.T) {
	p := newProject(t, "-- go.mod --\nmodule example.com/m\n\ngo 1.27\n\nignore (\n\t./web\n\tgen/out\n)\n"+formatGlyphArchive("web/main.glyph"))
	for _, dir := range []string{"web", "web/deep", "webs", "a/web", "gen/out", "a/gen/out", "regen/out", "shop/vendor", "shop/vendor/dependency"} {
		p.write(dir+"/a.go", "package a\n\nimport \"os\"\n")
	}
	for path, expected := range map[string][]string{
		".":   {"a/web/a.go", "regen/out/a.go", "shop/vendor/a.go", "web/main.glyph", "webs/a.go"},
		"a":   {"a/web/a.go"},
		"web": {"web/a.go", "web/deep/a.go", "web/main.glyph"},
	} {
		if actual := p.check(path).Files; !slices.Equal(actual, expected) {
			t.Errorf("check %s: files = %q, expected %q", path, actual, expected)
		}
	}
	if unnamed, named := p.previewFix("shop").Changes, p.previewFix("shop/vendor").Changes; len(unnamed) != 0 || len(named) != 2 {
		t.Errorf("fix edits %d vendor files unnamed and %d named, expected 0 and 2", len(unnamed), len(named))
	}
}
