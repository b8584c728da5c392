package glyph_test

import (
	"slices"
	"testing"

	"golang.org/x/tools/txtar"

	"github.com/surelint/surelint/frontend/glyph"
	"github.com/surelint/surelint/frontend/ir"
)

const importer = `
-- main.glyph --
module main
import subject { Job, User, make, START }
pub fn use(job: Job, user: User) -> string {
  match job { Queued => print(user.name), else => print(START) }
  return make(user).name
}
`

// FuzzCheck checks any text as a module that another imports.
func FuzzCheck(f *testing.F) {
	for _, archive := range readArchives(f) {
		for _, file := range txtar.Parse([]byte(archive)).Files {
			f.Add(string(file.Data))
		}
	}
	disk := newRepository(f, importer)
	f.Fuzz(func(t *testing.T, text string) {
		var results [2][]string
		for i := range results {
			repo := &repository{TB: t, dir: disk.dir, frontend: glyph.New(), overlay: map[string]string{}}
			repo.setOverlay("subject.glyph", text)
			targets := repo.plan("main.glyph", "subject.glyph")
			if i == 1 {
				slices.Reverse(targets)
			}
			results[i] = repo.listFaults(targets)
			repo.visit(targets, func(unit *ir.Unit) { unit.Files[0].Root.Walk(exerciseType) })
		}
		if !slices.Equal(results[0], results[1]) {
			t.Errorf("the order of loading changed the faults:\n%v\n%v", results[0], results[1])
		}
	})
}

// exerciseType calls each method of a node's type that a rule may call.
func exerciseType(n *ir.Node) bool {
	if t := n.Type; t != nil {
		_, _, _, _ = t.String(), t.Members(), t.Set(), t.AssignableTo(n.Parent.Type)
	}
	return true
}
