package main

import (
	"errors"
	"flag"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"golang.org/x/tools/txtar"
)

var update = flag.Bool("update", false, "rewrite the golden output in scripts and docs")

// binary is the program under test, and repository the root of its checkout.
var binary, repository string

func TestMain(m *testing.M) {
	if os.Getenv(customMainVariable) != "" {
		runCustomMain()
	}
	if err := buildAndRun(m); err != nil {
		panic(err)
	}
}

// buildAndRun builds the binary once, and gives the tests a cache of their own.
func buildAndRun(m *testing.M) (err error) {
	if repository, err = filepath.Abs("../.."); err != nil {
		return err
	}
	dir, err := os.MkdirTemp("", "surelint-test-")
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, os.RemoveAll(dir)) }()
	if output, err := exec.Command("go", "build", "-buildvcs=false", "-o", dir, ".").CombinedOutput(); err != nil {
		return fmt.Errorf("%w\n%s", err, output)
	}
	err = errors.Join(
		os.Setenv("PATH", dir+string(os.PathListSeparator)+os.Getenv("PATH")),
		os.Setenv("SURELINT_CACHE", filepath.Join(dir, "cache")),
		os.Setenv("GIT_CONFIG_GLOBAL", os.DevNull),
		os.Unsetenv("GITHUB_WORKSPACE"),
	)
	if err != nil {
		return err
	}
	if binary, err = exec.LookPath("surelint"); err == nil {
		m.Run()
	}
	return err
}

// project is a temporary directory of source files for one test.
type project struct {
	t   testing.TB
	dir string
}

// newProject copies a directory or a txtar archive into a directory whose name
// needs escaping.
func newProject(t testing.TB, from string) project {
	t.Helper()
	p := project{t, filepath.Join(t.TempDir(), "my prøject")}
	must(t, copyProject(p.dir, from))
	return p
}

func copyProject(dir, from string) error {
	if filepath.Ext(from) != ".txtar" {
		return os.CopyFS(dir, os.DirFS(from))
	}
	archive, err := txtar.ParseFile(from)
	if err != nil {
		return err
	}
	files, err := txtar.FS(archive)
	if err != nil {
		return err
	}
	return os.CopyFS(dir, files)
}

func (p project) path(name string) string { return filepath.Join(p.dir, name) }

func (p project) read(name string) string {
	p.t.Helper()
	text, err := os.ReadFile(p.path(name))
	must(p.t, err)
	return string(text)
}

func (p project) write(name, text string) {
	p.t.Helper()
	must(p.t, os.WriteFile(p.path(name), []byte(text), 0o666))
}

func (p project) command(args ...string) *exec.Cmd {
	command := exec.CommandContext(p.t.Context(), binary, args...)
	command.Dir = p.dir
	return command
}

// newServerCommand returns a command that outlives the test's context, so that
// it can be shut down cleanly.
func (p project) newServerCommand(args ...string) *exec.Cmd {
	command := exec.Command(binary, args...)
	command.Dir, command.Stderr = p.dir, os.Stderr
	return command
}

// run runs surelint, asserts that it exits with status, and returns its stdout.
func (p project) run(status int, args ...string) string {
	p.t.Helper()
	var stderr strings.Builder
	command := p.command(args...)
	command.Stderr = &stderr
	stdout, err := command.Output()
	if got := getExitCode(err); got != status {
		p.t.Fatalf("surelint %s exits %d, want %d: %v\n%s%s", strings.Join(args, " "), got, status, err, stdout, &stderr)
	}
	return string(stdout)
}

// getExitCode returns -1 for a command that did not start or was killed by a
// signal.
func getExitCode(err error) int {
	if exit, ok := errors.AsType[*exec.ExitError](err); ok {
		return exit.ExitCode()
	}
	if err != nil {
		return -1
	}
	return 0
}

func must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}
