package report

import (
	"os/exec"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"github.com/surelint/surelint/driver/diagnostic"
)

func TestGroupsListEverySiteOnce(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		var diagnostics []diagnostic.Diagnostic
		var want, got []string
		for line := range rapid.IntRange(0, 30).Draw(t, "count") {
			d := diagnostic.Diagnostic{
				File: "a.go", Line: line + 1, Col: 1,
				Code:    rapid.SampledFrom([]string{"E0210", "E0213"}).Draw(t, "code"),
				Message: rapid.SampledFrom([]string{"one", "two"}).Draw(t, "message"),
			}
			d.RootCause.Key = rapid.SampledFrom([]string{"", "m::T.a", "m::U.a"}).Draw(t, "key")
			diagnostics, want = append(diagnostics, d), append(want, d.Code+" "+d.Position().String())
		}
		for _, group := range NewGroups(diagnostics) {
			if group.Count != len(group.Sites) {
				t.Fatalf("count is %d for %v", group.Count, group.Sites)
			}
			for _, site := range group.Sites {
				got = append(got, group.Code+" "+site)
			}
		}
		slices.Sort(want)
		slices.Sort(got)
		if !slices.Equal(got, want) {
			t.Fatalf("got %v, want %v", got, want)
		}
	})
}

func TestCommandArgumentsAreQuotedForTheShell(t *testing.T) {
	for _, word := range []string{"example.com/m::T.a=NEW", "m::Mode.two words=NEW", "it's", "$HOME;*", "é`true`"} {
		output, err := exec.Command("sh", "-c", "printf %s "+quoteShellWord(word)).Output()
		if err != nil || string(output) != word {
			t.Errorf("%q reaches the command as %q, %v", word, output, err)
		}
	}
}
