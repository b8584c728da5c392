package glyph_test

import (
	"slices"
	"testing"

	"github.com/surelint/surelint/frontend/ir"
)

func TestVersionSources(t *testing.T) {
	const (
		installed = "node_modules/@glyphlang/glyph/package.json"
		npmLock   = `{"packages": {"node_modules/@glyphlang/glyph-linux-x64": {"version": "9.0.0"}, "node_modules/@glyphlang/glyph": {"version": "0.1.200"}}}`
	)
	declare := func(versionRange string) string {
		return `{"glyph": {}, "devDependencies": {"@glyphlang/glyph": "` + versionRange + `"}}`
	}
	for name, test := range map[string]struct {
		files    map[string]string
		expected string
	}{
		"range":             {nil, "0.1.150"},
		"tag":               {map[string]string{"app/package.json": declare("latest")}, ""},
		"tag with lock":     {map[string]string{"app/package.json": declare("latest"), "app/package-lock.json": npmLock}, "0.1.200"},
		"installed":         {map[string]string{"app/" + installed: "\ufeff" + `{"version": "0.1.250"}`, "app/package-lock.json": npmLock}, "0.1.250"},
		"npm":               {map[string]string{"app/package-lock.json": npmLock}, "0.1.200"},
		"npm version 1":     {map[string]string{"app/package-lock.json": `{"dependencies": {"@glyphlang/glyph": {"version": "0.1.201"}}}`}, "0.1.201"},
		"pnpm":              {map[string]string{"app/pnpm-lock.yaml": "packages:\n\n  '@glyphlang/glyph-linux-x64@9.0.0':\n\n  '@glyphlang/glyph@0.1.202':\n    resolution: {}\n"}, "0.1.202"},
		"yarn":              {map[string]string{"app/yarn.lock": "\"@glyphlang/glyph@^0.1.150\":\r\n  version \"0.1.203\"\r\n"}, "0.1.203"},
		"yarn 2":            {map[string]string{"app/yarn.lock": "\"@glyphlang/glyph@npm:^0.1.150\":\n  version: 0.1.204\n"}, "0.1.204"},
		"bun":               {map[string]string{"app/bun.lock": `{"packages": {"@glyphlang/glyph": ["@glyphlang/glyph@0.1.205", ""],}}`}, "0.1.205"},
		"workspace":         {map[string]string{"package.json": "{}", "package-lock.json": npmLock}, "0.1.200"},
		"hoisted":           {map[string]string{"package.json": "{}", installed: `{"version": "0.1.250"}`}, "0.1.250"},
		"enclosing project": {map[string]string{"package.json": "{}", installed: `{"version": "0.1.250"}`, "app/package.json": declare("0.1.150")}, "0.1.150"},
		"stale range":       {map[string]string{"app/package.json": declare("0.1.150"), "app/package-lock.json": npmLock}, "0.1.200"},
	} {
		t.Run(name, func(t *testing.T) {
			repo := newRepository(t, "-- app/package.json --\n"+declare("^0.1.150")+"\n-- app/main.glyph --\nmodule main\n")
			for file, text := range test.files {
				repo.writeFile(file, text)
			}
			var versions []string
			repo.visit(repo.plan("app"), func(unit *ir.Unit) { versions = append(versions, unit.Version) })
			if !slices.Equal(versions, []string{test.expected}) {
				t.Errorf("got versions %q, expected %q", versions, test.expected)
			}
		})
	}
}
