package fixer

import (
	"fmt"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
)

func TestDiffFormat(t *testing.T) {
	actual := Diff("dir/a b.go", "1\n2\n3\n4\n5\n6", "1\n2\n3\n4\nfive\n6")
	expected := "--- a/dir/a b.go\t\n+++ b/dir/a b.go\t\n@@ -2,5 +2,5 @@\n 2\n 3\n 4\n-5\n+five\n 6\n\\ No newline at end of file\n"
	if actual != expected {
		t.Errorf("got\n%s\nexpected\n%s", actual, expected)
	}
}

// TestDiffApplies has the real tools apply one patch of many random changes.
func TestDiffApplies(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	line := func(ending string) string {
		return []string{"a", "b", "", "größe", "--- x", "\tc", "\\"}[random.IntN(7)] + ending
	}
	before, after := map[string]string{}, map[string]string{}
	var patch strings.Builder
	for i := range 300 {
		name := fmt.Sprintf([]string{"%d.go", "with space %d.go", "é/%d.go", "quote\"%d.go", "tab\t%d.go"}[i%5], i)
		ending := []string{"\n", "\r\n"}[random.IntN(2)]
		old, changed := "\uFEFFfirst"+ending, "\uFEFFfirst"+ending
		for range random.IntN(40) + i/295*5000 {
			switch text := line(ending); random.IntN(12) {
			case 0:
				old += text
			case 1:
				changed += text
			default:
				old, changed = old+text, changed+text
			}
		}
		before[name], after[name] = old+[]string{"", "end"}[random.IntN(2)], changed+[]string{"", "end"}[random.IntN(2)]
		patch.WriteString(Diff(name, before[name], after[name]))
	}
	for _, tool := range [][]string{{"git", "apply"}, {"patch", "-p1"}} {
		t.Run(tool[0], func(t *testing.T) {
			if _, err := exec.LookPath(tool[0]); err != nil {
				t.Skip(err)
			}
			dir := t.TempDir()
			if err := os.Mkdir(filepath.Join(dir, "é"), 0o755); err != nil {
				t.Fatal(err)
			}
			for name, text := range before {
				writeFile(t, filepath.Join(dir, name), text, 0o644)
			}
			apply := exec.Command(tool[0], tool[1:]...)
			apply.Dir, apply.Stdin, apply.Env = dir, strings.NewReader(patch.String()), append(os.Environ(), "GIT_CEILING_DIRECTORIES="+filepath.Dir(dir))
			if output, err := apply.CombinedOutput(); err != nil {
				t.Fatalf("%v: %s", err, output)
			}
			for name, expected := range after {
				assertContent(t, filepath.Join(dir, name), expected)
			}
		})
	}
}
