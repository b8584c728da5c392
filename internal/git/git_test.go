package git_test

import (
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/surelint/surelint/internal/git"
)

func TestSubcommandsThatRunFiltersAreRejected(t *testing.T) {
	for _, subcommand := range []string{"diff", "status", "checkout", "fetch", "-c"} {
		if _, err := git.Output(t.Context(), t.TempDir(), subcommand); err == nil || !strings.Contains(err.Error(), "is not allowed") {
			t.Errorf("git %s: error = %v, expected a rejection", subcommand, err)
		}
	}
}

func TestListIgnored(t *testing.T) {
	root := t.TempDir()
	if output, err := exec.Command("git", "init", root).CombinedOutput(); err != nil {
		t.Fatalf("%v: %s", err, output)
	}
	for _, name := range []string{".gitignore", "out/deep/a.go", "dé jà/a.go", "dé jà/a_gen.go"} {
		path := filepath.Join(root, name)
		if err := os.MkdirAll(filepath.Dir(path), 0o755); err != nil {
			t.Fatal(err)
		}
		if err := os.WriteFile(path, []byte("out/\n*_gen.go\n"), 0o644); err != nil {
			t.Fatal(err)
		}
	}
	for dir, expected := range map[string][]string{".": {"dé jà/a_gen.go", "out"}, "dé jà": {"a_gen.go"}, "out": nil, "out/deep": nil} {
		if actual, err := git.ListIgnored(t.Context(), filepath.Join(root, dir)); err != nil || !slices.Equal(actual, expected) {
			t.Errorf("ListIgnored(%q) = %q, %v; expected %q", dir, actual, err, expected)
		}
	}
}
