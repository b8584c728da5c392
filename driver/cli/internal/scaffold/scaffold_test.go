package scaffold_test

import (
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"
	"testing"

	"github.com/surelint/surelint/driver/cli/internal/scaffold"
)

const checkout = "../../../.."

func TestModulePassesItsTestAsGenerated(t *testing.T) {
	if testing.Short() {
		t.Skip("the first run compiles surelint again, as a dependency")
	}
	dir := filepath.Join(t.TempDir(), "règles de l'équipe")
	if err := scaffold.Write(dir, checkout); err != nil {
		t.Fatal(err)
	}
	test := exec.CommandContext(t.Context(), "go", "test", "-mod=readonly", "-v", ".")
	test.Dir, test.Env = dir, append(os.Environ(), "GOPROXY=off", "GOWORK=off")
	if output, err := test.CombinedOutput(); err != nil || !strings.Contains(string(output), "--- PASS: TestDoubleNot/both-languages") {
		t.Fatalf("go test: %v\n%s", err, output)
	}
}

func TestModuleIsNamedAfterItsDirectory(t *testing.T) {
	dir := filepath.Join(t.TempDir(), "teamlint")
	if err := scaffold.Write(dir, ""); err != nil {
		t.Fatal(err)
	}
	if text, err := os.ReadFile(filepath.Join(dir, "go.mod")); err != nil || !strings.HasPrefix(string(text), "module example.com/teamlint\n") {
		t.Errorf("go.mod is %q, %v", text, err)
	}
}

func TestFindSourceDirReturnsRepositoryRoot(t *testing.T) {
	want, err := filepath.Abs(checkout)
	if _, file, _, _ := runtime.Caller(0); !filepath.IsAbs(file) {
		want = "" // The build has -trimpath.
	}
	if got := scaffold.FindSourceDir(); err != nil || got != filepath.ToSlash(want) {
		t.Errorf("got %q, want %q, %v", got, want, err)
	}
}

func TestErrorsWriteNothing(t *testing.T) {
	nonEmptyDir := t.TempDir()
	if err := os.WriteFile(filepath.Join(nonEmptyDir, "go.mod"), []byte("module other\n"), 0o666); err != nil {
		t.Fatal(err)
	}
	for wantError, err := range map[string]error{
		"is not empty":      scaffold.Write(nonEmptyDir, checkout),
		"is not a checkout": scaffold.Write(filepath.Join(nonEmptyDir, "new"), nonEmptyDir),
	} {
		if err == nil || !strings.Contains(err.Error(), wantError) {
			t.Errorf("got %v, want %q", err, wantError)
		}
	}
	if entries, err := os.ReadDir(nonEmptyDir); err != nil || len(entries) != 1 {
		t.Errorf("the directory contains %v, %v", entries, err)
	}
}
