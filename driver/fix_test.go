package driver_test

import (
	"os"
	"strings"
	"testing"

	"golang.org/x/tools/go/analysis"

	"github.com/surelint/surelint/analyzers/rule"
	"github.com/surelint/surelint/driver"
	"github.com/surelint/surelint/frontend/ir"
)

const twoTypos = `
-- a/one.go --
package a

type Parcel struct{ Weight, Height int }

func One(p Parcel) int { return p.Wieght }
-- a/two.go --
package a

func Two(p Parcel) int { return p.Wieght }

func Either(p Parcel) int { return p.Xeight }
`

func TestOnlyTheGivenPathsAreEdited(t *testing.T) {
	p := newProject(t, strings.Replace(twoTypos, "p.Wieght", "p.Weihgt", 1))
	p.fix("a/one.go")
	p.assertFileContains("a/one.go", "p.Weight")
	p.assertFileContains("a/two.go", "p.Wieght")
}

func TestFileSavedSinceTheCheckIsNotOverwritten(t *testing.T) {
	p := newProject(t, strings.Replace(twoTypos, "p.Wieght", "p.Weihgt", 1))
	result := p.previewFix()
	p.replace("a/one.go", "One", "Uno")
	assertContains(t, result.Write(), "a/one.go was not changed: it changed since it was read")
	p.assertFileContains("a/one.go", "Uno(p Parcel) int { return p.Weihgt }")
	p.assertFileContains("a/two.go", "p.Weight")
	if len(result.Applied) != 1 || len(result.Declined) != 2 {
		t.Errorf("applied %v and declined %v", result.Applied, result.Declined)
	}
}

func TestAcceptAppliesOneGuessUntilItsFileChanges(t *testing.T) {
	p := newProject(t, twoTypos)
	accept := func(id string) error {
		result, err := p.newEngine().Fix(t.Context(), driver.FixRequest{Accept: []string{id}})
		if err != nil {
			return err
		}
		return result.Write()
	}
	findGuessID := func() string {
		for _, fix := range p.check().Diagnostics[2].Fixes {
			if fix.Edits[0].Text == "Height" {
				return fix.ID
			}
		}
		return ""
	}
	stale := findGuessID()
	p.replace("a/two.go", "Two", "Dos")
	assertContains(t, accept(stale), "its source has changed")
	p.assertFileContains("a/two.go", "p.Xeight")
	p.requireNoError(accept(findGuessID()))
	p.assertFileContains("a/two.go", "Either(p Parcel) int { return p.Height }")
}

// newMultiFileRenameRule proposes one fix that edits several files.
func newMultiFileRenameRule() *analysis.Analyzer {
	return rule.New(rule.Rule{Code: "WIDE1", Name: "wide", Run: func(pass *rule.Pass) {
		var edits []ir.Edit
		for _, n := range append(pass.Nodes(ir.Func)[:1:1], pass.Nodes(ir.Ident)...) {
			if n.Name == "old" {
				edits = append(edits, rule.Replace(n.NameSpan, "fresh"))
			}
		}
		if edits != nil {
			pass.Report(rule.Finding{Span: edits[0].Span, Message: "old", Fixes: []rule.Fix{rule.Exact("rename", edits...)}})
		}
	}})
}

func TestFixAcrossFilesIsAtomic(t *testing.T) {
	p := newProject(t, "-- a/one.go --\npackage a\n\nfunc old() {}\n-- a/two.go --\npackage a\n\nfunc Use() { old() }\n", newMultiFileRenameRule())
	assertContains(t, p.fix("a/one.go").Declined, "outside the paths given")
	p.requireNoError(os.Chmod(p.path("a/two.go"), 0o444))
	assertContains(t, p.previewFix().Write(), "a/two.go was not changed: it is read-only")
	p.assertFileContains("a/one.go", "old")

	p.requireNoError(os.Chmod(p.path("a/two.go"), 0o644))
	p.fix()
	p.assertFileContains("a/one.go", "fresh")
	p.assertFileContains("a/two.go", "fresh")
}

func TestLinks(t *testing.T) {
	const typo = "pub fn rows(s: { rows: number }) -> number {\n  return s.rowz\n}\n"
	p := newProject(t, "-- app/real.glyph --\nmodule real\n"+typo+"-- elsewhere/far.glyph --\nmodule far\n"+typo)
	p.requireNoError(os.Symlink("real.glyph", p.path("app/near.glyph")))
	p.requireNoError(os.Symlink("../elsewhere/far.glyph", p.path("app/far.glyph")))
	p.requireNoError(os.Symlink(".", p.path("app/loop")))
	p.Select = []string{"E0210"}

	result := p.fix("app")
	if len(result.Changes) != 1 || result.Changes[0].File != "app/real.glyph" {
		t.Errorf("changed %v", result.Changes)
	}
	assertContains(t, result.Declined, "a link to one that is not being checked")
	p.assertFileContains("app/near.glyph", "s.rows")
	p.assertFileContains("elsewhere/far.glyph", "s.rowz")

	p.fix("app/far.glyph")
	p.assertFileContains("elsewhere/far.glyph", "s.rows")
	for _, link := range []string{"app/near.glyph", "app/far.glyph"} {
		_, err := os.Readlink(p.path(link))
		p.requireNoError(err)
	}
}

func TestFixFalseKeepsARuleFromEditing(t *testing.T) {
	p := newProject(t, twoTypos+"-- rules.toml --\n[rules.E0210]\nfix = false\n")
	if result := p.previewFix(); result.Diff() != "" {
		t.Errorf("would write\n%s", result.Diff())
	}
}
