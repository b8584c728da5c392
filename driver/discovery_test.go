package driver_test

import (
	"errors"
	"os"
	"os/exec"
	"slices"
	"strings"
	"testing"

	"github.com/surelint/surelint/driver"
	"github.com/surelint/surelint/internal/source"
)

func formatGlyphArchive(names ...string) (archive string) {
	for _, name := range names {
		archive += "-- " + name + " --\nmodule main\n\npub const ONE = 1\n"
	}
	return archive
}

func TestWhichFilesAreChecked(t *testing.T) {
	p := newProject(t, formatGlyphArchive("main.glyph", "dé jà/vu.glyph", "_drafts/a.glyph", "dist/out.glyph", "made.gen.glyph", "third/party/a.glyph",
		"node_modules/a/a.glyph", "vendor/a.glyph", "testdata/a.glyph", ".hidden/a.glyph")+
		"-- .gitignore --\ndist/\n*.gen.glyph\n-- rules.toml --\nexclude = ['third/**']\n-- third/party/rules.toml --\nnot even TOML\n")
	p.requireNoError(exec.Command("git", "init", "--quiet", p.Dir).Run())
	for paths, expected := range map[string][]string{
		"":                              {"_drafts/a.glyph", "dé jà/vu.glyph", "main.glyph"},
		"./...,main.glyph,./main.glyph": {"_drafts/a.glyph", "dé jà/vu.glyph", "main.glyph"},
		"dist,testdata,made.gen.glyph":  {"dist/out.glyph", "made.gen.glyph", "testdata/a.glyph"},
	} {
		if got := p.check(strings.FieldsFunc(paths, func(r rune) bool { return r == ',' })...).Files; !slices.Equal(got, expected) {
			t.Errorf("%q checks %q, expected %q", paths, got, expected)
		}
	}
}

func TestNothingToCheckIsAnError(t *testing.T) {
	p := newProject(t, formatGlyphArchive("skip/a.glyph")+"-- rules.toml --\nexclude = ['skip']\n-- docs/a.md --\n-- a/a.go --\n//go:build never\n\npackage a\n")
	for path, expected := range map[string]string{
		"docs": "found no .glyph or .go file", "docs/a.md": "is not a .glyph or .go file", "skip/a.glyph": "excluded",
		"a": "build constraints exclude all 1", "a/a.go": "build constraints exclude a/a.go",
	} {
		_, err := p.newEngine().Check(t.Context(), driver.Request{Paths: []string{path}})
		assertContains(t, err, expected)
		if !errors.Is(err, driver.ErrNoSource) {
			t.Errorf("%s gives %v", path, err)
		}
	}
	_, err := p.newEngine().Check(t.Context(), driver.Request{Paths: []string{"absent"}})
	assertContains(t, err, "cannot check absent")
	_, err = p.newEngine().Check(t.Context(), driver.Request{Paths: []string{""}})
	assertContains(t, err, "a path is empty")
}

func TestUnreadableFileReportsOneDiagnostic(t *testing.T) {
	for _, language := range []string{"glyph", "go"} {
		for expected, corrupt := range map[string]func(p *project, name string){
			"UTF-16":                    func(p *project, name string) { p.write(name, "\xff\xfem\x00o\x00d\x00") },
			"line 2 is not valid UTF-8": func(p *project, name string) { p.write(name, "// one\n// caf\xe9\n") },
			"carriage returns alone":    func(p *project, name string) { p.write(name, "// one\rnonsense\r") },
			"no such file":              func(p *project, name string) { p.requireNoError(os.Symlink("absent", p.path(name))) },
			"larger than the limit": func(p *project, name string) {
				p.write(name, "")
				p.requireNoError(os.Truncate(p.path(name), source.MaxFileSize+1))
			},
		} {
			t.Run(language+"/"+expected, func(t *testing.T) {
				p := newProject(t, libraryAndApp[language])
				p.Select = []string{"E0200"}
				corrupt(p, "lib/odd."+language)
				assertContains(t, p.checkAndAssert("lib/odd." + language + ":1 S0000").Diagnostics[0].Message, expected)
			})
		}
	}
}

func TestSubsetFailsOnUncheckedDependency(t *testing.T) {
	for language, archive := range libraryAndApp {
		p := newProject(t, archive)
		p.write("lib/lib."+language, "\xff\xfep\x00")
		p.assertDiagnostics(p.check("app/app."+language), "lib/lib."+language+":1 S0000")
	}
	p := newProject(t, libraryAndApp["go"]+"-- app/draft.go --\npackage app\n\nvar = 1\nvar Wrong int = \"\"\n")
	p.assertDiagnostics(p.check("app/app.go"), "app/draft.go:3 S0001", "app/draft.go:4 E0204")
	p.write("rules.toml", "exclude = ['draft.go']")
	p.assertDiagnostics(p.check("app/app.go"))
}

func TestStatusFollowsTheLanguageVersion(t *testing.T) {
	for _, test := range []struct {
		config, pinned string
		isOn           bool
	}{
		{},
		{pinned: "0.1.99"},
		{pinned: "0.1.195", isOn: true},
		{config: "glyph-version = '0.1.80'", pinned: "0.1.195"},
		{config: "glyph-version = '0.2.0'", isOn: true},
	} {
		p := newProject(t, "-- rules.toml --\n"+test.config)
		if test.pinned != "" {
			p.write("package.json", `{"glyph": {}, "devDependencies": {"@glyphlang/glyph": "`+test.pinned+`"}}`)
		}
		statuses, err := p.newEngine().Statuses([]string{"main.glyph"})
		p.requireNoError(err)
		if statuses[0]["E0240"].On != test.isOn {
			t.Errorf("%+v: E0240 is %+v", test, statuses[0]["E0240"])
		}
	}
}

func TestNearestConfigAppliesFromAnyDirectory(t *testing.T) {
	const spare = "module main\n\npub fn one() -> number {\n  let spare = 1\n  return 1\n}\n"
	p := newProject(t, "-- rules.toml --\nignore = ['E0107']\n-- quiet/main.glyph --\n"+spare+"-- loud/rules.toml --\n-- loud/main.glyph --\n"+spare+
		"-- other/.git --\n-- other/main.glyph --\n"+spare)
	p.checkAndAssert("loud/main.glyph:4 E0107", "other/main.glyph:4 E0107")
	p.Dir = p.path("quiet")
	p.assertDiagnostics(p.check(".", "../loud"), "../loud/main.glyph:4 E0107")
}

func TestRestrictToDirRejectsOutsidePaths(t *testing.T) {
	p := newProject(t, formatGlyphArchive("root/main.glyph", "outside/a.glyph"))
	p.requireNoError(errors.Join(os.Symlink("../outside/a.glyph", p.path("root/a.glyph")), os.Symlink("../outside", p.path("root/link"))))
	p.Dir, p.RestrictToDir = p.path("root"), true
	if files := p.check().Files; !slices.Equal(files, []string{"main.glyph"}) {
		t.Errorf("checked %q", files)
	}
	for _, request := range []driver.Request{
		{Paths: []string{".."}}, {Paths: []string{"a.glyph"}}, {Paths: []string{"link"}}, {Overlay: map[string]string{"link/new/b.glyph": ""}},
	} {
		_, err := p.newEngine().Check(t.Context(), request)
		assertContains(t, err, "outside the root")
	}
}
