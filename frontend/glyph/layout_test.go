package glyph_test

import (
	"fmt"
	"maps"
	"slices"
	"strings"
	"testing"

	"github.com/surelint/surelint/frontend/ir"
	"github.com/surelint/surelint/internal/plan"
)

const model = "module model\n\npub type User = { name: string }\n"

// newMisspellingModule returns a module that misspells, on line 4, a field of
// the User that it imports.
func newMisspellingModule(header, from string) string {
	return fmt.Sprintf("module %s\n\nimport %s { User }\npub fn read(u: User) -> string { u.nmae }\n", header, from)
}

func formatArchive(files map[string]string) string {
	var out strings.Builder
	for _, name := range slices.Sorted(maps.Keys(files)) {
		fmt.Fprintf(&out, "-- %s --\n%s\n", name, files[name])
	}
	return out.String()
}

func TestResolutionIsIndependentOfPathArguments(t *testing.T) {
	for name, files := range map[string]map[string]string{
		"marker":           {"app/package.json": `{"glyph": {}}`, "app/model.glyph": model, "app/ui/read.glyph": newMisspellingModule("read", "model")},
		"src key":          {"package.json": `{"glyph": {"src": "app"}}`, "app/model.glyph": model, "app/ui/read.glyph": newMisspellingModule("read", "model")},
		"module line":      {"app/model.glyph": model, "app/ui/read.glyph": newMisspellingModule("ui/read", "model")},
		"imports alone":    {"app/model.glyph": model, "app/ui/read.glyph": newMisspellingModule("read", "model")},
		"plain npm inside": {"app/ui/package.json": `{}`, "app/model.glyph": model, "app/ui/read.glyph": newMisspellingModule("ui/read", "model")},
	} {
		for _, named := range []string{".", "app", "app/ui", "app/ui/read.glyph"} {
			t.Run(name+"/"+named, func(t *testing.T) {
				repo := newRepository(t, formatArchive(files))
				targets := repo.plan(named)
				assertSameLines(t, repo.listFaults(targets), []string{"app/ui/read.glyph:4: unknown member"})
				if first, last := targets[0].Path, targets[len(targets)-1].Path; first != "model" || last != "ui/read" {
					t.Errorf("targets run from %s to %s", first, last)
				}
			})
		}
	}
}

func TestScriptOutsideSourceRootResolvesImports(t *testing.T) {
	repo := newRepository(t, formatArchive(map[string]string{
		"package.json": `{"glyph": {}}`, "src/model.glyph": model, "scripts/read.glyph": newMisspellingModule("read", "model"),
	}))
	assertSameLines(t, repo.listFaults(repo.plan(".")), []string{"scripts/read.glyph:4: unknown member"})
}

func TestModulesAreMissingOnlyWhenCertain(t *testing.T) {
	text := `
-- package.json --
{ "glyph": {}, "devDependencies": { "declared": "1" } }
-- src/.types/ambient.d.ts --
declare module "ambient/helper" {}
-- src/lib/helper.glyph --
module lib/helper
-- src/lib/declared.glyph --
module lib/declared
-- src/inner/package.json --
{ "glyph": {} }
-- src/inner/private.glyph --
module private
import lib/helper as _a // want unknown module
-- src/main.glyph --
module main
import uninstalled as a
import declared as b
import ambient/helper as c
import extern/shim as d
import fs as e
import helper as _f // want unknown module
import lib/hepler as _g // want unknown module
import inner/private as _h // want unknown module
import json as _i // want unknown module
import stdarray as _j // want unknown module
const ALL = [a, b, c, d, e]
`
	repo := newRepository(t, text)
	assertSameLines(t, repo.listFaults(repo.plan(".")), parseExpectations(text, "want"))
	repo.writeFile("node_modules/other/index.js", "")
	assertSameLines(t, repo.listFaults(repo.plan(".")), append(parseExpectations(text, "want"), "src/main.glyph:2: unknown module"))
}

func TestUndeclaredPackageIsUnknown(t *testing.T) {
	const text = `
-- package.json --
{ "glyph": {}, "dependencies": { "zod": "3" } }
-- main.glyph --
module main
import zod { z }
import ledger { total } // want unknown module
const ALL = [z, total]
`
	repo := newRepository(t, text)
	assertSameLines(t, repo.listFaults(repo.plan(".")), parseExpectations(text, "want"))
}

func TestManifest(t *testing.T) {
	repo := newRepository(t, `
-- package.json --
{
  "devDependencies": { "@glyphlang/glyph": "^0.1.190" },
  "glyph": {
    "source": ".",
    "banned_imports": {
      "std/io": { "use": "journal", "allow_in": ["tools"] },
      "std/fs": { "reason": "none" }
    }
  }
}
-- journal.glyph --
module journal
-- main.glyph --
module main
-- tools/dump.glyph --
module tools/dump
`)
	targets := repo.plan(".")
	assertSameLines(t, repo.listFaults(targets), []string{"package.json:4: bad manifest", "package.json:7: bad manifest"})
	repo.visit(targets, func(unit *ir.Unit) {
		if banned := len(unit.Bans) == 1; banned != (unit.Path == "main") || unit.Version != "0.1.190" {
			t.Errorf("%s has bans %v and version %q", unit.Path, unit.Bans, unit.Version)
		}
	})
}

func TestImportedIncludesUnrequestedImporters(t *testing.T) {
	repo := newRepository(t, formatArchive(map[string]string{
		"main.glyph": "module main\nimport used\n", "used.glyph": "module used\nconst A = 1\n", "alone.glyph": "module alone\n// import alone\n",
	}))
	repo.visit(repo.plan("alone.glyph", "used.glyph"), func(unit *ir.Unit) {
		if unit.Imported != (unit.Path == "used") {
			t.Errorf("%s: Imported is %v", unit.Path, unit.Imported)
		}
	})
}

func TestUnreadableAndUnsavedImports(t *testing.T) {
	repo := newRepository(t, formatArchive(map[string]string{"main.glyph": newMisspellingModule("main", "model"), "model.glyph": "module model\n\xff"}))
	targets := repo.plan(".")
	assertSameLines(t, repo.listFaults(targets), nil)
	repo.visit(targets, func(unit *ir.Unit) {
		if unreadable := unit.Files[0].Unreadable != nil; unreadable != (unit.Path == "model") {
			t.Errorf("%s: %v", unit.Path, unit.Files[0].Unreadable)
		}
	})
	repo.setOverlay("main.glyph", newMisspellingModule("main", "unsaved"))
	repo.setOverlay("unsaved.glyph", ir.BOM+strings.ReplaceAll(model, "\n", "\r\n"))
	assertSameLines(t, repo.listFaults(repo.plan("main.glyph")), []string{"main.glyph:4: unknown member"})
}

const chain = `
-- base.glyph --
module base
pub type User = { name: string }
pub fn make() -> User { return { name: "a" } }
-- middle.glyph --
module middle
import base
pub fn pass(u: base.User) -> base.User { u }
-- top.glyph --
module top
import middle
pub fn read() -> string { middle.pass({ name: "b" }).name }
`

func TestOnlyAPIChangesInvalidateImporters(t *testing.T) {
	const base = "module base\npub type User = { name: string }\npub fn make() -> User { return { name: \"a\" } }\n"
	for edit, expected := range map[[2]string][]string{
		{`"a"`, `"longer"`}: {"base"},
		{`"a"`, `(`}:        {"base"},
		{"pub fn", "// Moved.\n\n@example 1 == 1\npub fn"}: {"base"},
		{"name: string", "name: number"}:                   {"base", "middle", "top"},
		{"pub fn", "fn"}:                                   {"base", "middle", "top"},
	} {
		repo := newRepository(t, chain)
		before := repo.plan(".")
		// The first plan takes its digests from whole trees, and the second from declarations.
		repo.listFaults(before)
		repo.setOverlay("base.glyph", strings.Replace(base, edit[0], edit[1], 1))
		var changed []string
		for i, after := range repo.plan(".") {
			if after.Fingerprint(plan.LoadBodies) != before[i].Fingerprint(plan.LoadBodies) {
				changed = append(changed, after.Path)
			}
		}
		if !slices.Equal(changed, expected) {
			t.Errorf("%q changed %v, want %v", edit, changed, expected)
		}
	}
}

func TestTypeIdentityAcrossPlans(t *testing.T) {
	repo := newRepository(t, chain)
	const both = "module top\nimport base\nimport middle\npub const A = base.make()\npub const B = middle.pass(A)\n"
	repo.setOverlay("top.glyph", both)
	var seen []ir.Type
	for _, base := range []string{"", "", "module base\npub type User = { id: int }\npub fn make() -> User { return { id: 1 } }\n"} {
		if base != "" {
			// A plan that excludes the importers must still invalidate their exports.
			repo.setOverlay("base.glyph", base)
			repo.listFaults(repo.plan("base.glyph"))
		}
		repo.visit(repo.plan("top.glyph"), func(unit *ir.Unit) {
			a, b := unit.Nodes(ir.Call)[0].Type, unit.Nodes(ir.Call)[1].Type
			seen = append(seen, a)
			if a == nil || a != b {
				t.Errorf("two types for User: %v and %v", a, b)
			}
		})
	}
	if seen[0] != seen[1] || seen[1] == seen[2] {
		t.Error("exports must be kept exactly while their module is unchanged")
	}
}

func TestRulesCanLoadImportsAndQueryProviders(t *testing.T) {
	repo := newRepository(t, chain)
	repo.visit(repo.plan("top.glyph"), func(unit *ir.Unit) {
		base := unit.Load("base")
		if base == nil || len(base.Nodes(ir.Object)) != 1 || unit.Load("base") != base || unit.Load("absent") != nil {
			t.Fatal("Load must return the same full tree of an indirect import on every call")
		}
		if got := unit.Nodes(ir.Call)[0].Type.Symbol(); got != base.Nodes(ir.TypeDecl)[0].Symbol {
			t.Errorf("the loaded tree declares another %s", got.Name)
		}
		for expected, query := range map[string][]string{
			"[{base false true false }]":       {"make"},
			"[{std/string true false false }]": {"string", "trim"},
			"[]":                               {"string", "nothing"},
			"[{std/time false false false }]":  {"Duration", "ms"},
			"[{std/net false false false } {std/websocket false false false }]": {"Socket"},
		} {
			if providers, complete := unit.Project().Providers(query[0], query[1:]); fmt.Sprint(providers) != expected || !complete {
				t.Errorf("%v: got %v, want %s", query, providers, expected)
			}
		}
	})
}
