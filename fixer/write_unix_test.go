//go:build unix

package fixer

import (
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
	"time"
)

const pathVariable = "FIXER_TEST_PATH"

var oldText, newText = strings.Repeat("old\n", 1<<16), strings.Repeat("new\n", 1<<17)

// newChildProcess returns a command that runs the calling test in a subprocess,
// on the file at path.
func newChildProcess(t *testing.T, path string) *exec.Cmd {
	command := exec.Command(os.Args[0], "-test.run=^"+t.Name()+"$")
	command.Env = append(os.Environ(), pathVariable+"="+path)
	return command
}

// A limit on file size fails a write midway, as a full disk does.
func TestFailedWriteLosesNothing(t *testing.T) {
	if path := os.Getenv(pathVariable); path != "" {
		if err := syscall.Setrlimit(syscall.RLIMIT_FSIZE, &syscall.Rlimit{Cur: 4096, Max: 4096}); err != nil {
			t.Fatal(err)
		}
		if err := Write([]Rewrite{{path, oldText, newText}}); !errors.Is(err, syscall.EFBIG) {
			t.Fatalf("the error is %v", err)
		}
		return
	}
	dir := t.TempDir()
	path := filepath.Join(dir, "file")
	writeFile(t, path, oldText, 0o644)
	if output, err := newChildProcess(t, path).CombinedOutput(); err != nil {
		t.Fatalf("%v: %s", err, output)
	}
	assertContent(t, path, oldText)
	assertEntryCount(t, dir, 1)
}

func TestKilledWriteIsAtomic(t *testing.T) {
	if path := os.Getenv(pathVariable); path != "" {
		for range 10000 {
			if err := errors.Join(Write([]Rewrite{{path, oldText, newText}}), Write([]Rewrite{{path, newText, oldText}})); err != nil {
				t.Fatal(err)
			}
		}
		return
	}
	path := filepath.Join(t.TempDir(), "file")
	writeFile(t, path, oldText, 0o644)
	for attempt := range 15 {
		writer := newChildProcess(t, path)
		if err := writer.Start(); err != nil {
			t.Fatal(err)
		}
		time.Sleep(time.Duration(5+2*attempt) * time.Millisecond)
		_, _ = writer.Process.Kill(), writer.Wait()
		if actual, _ := os.ReadFile(path); string(actual) != oldText && string(actual) != newText {
			t.Fatalf("a kill left %d bytes that are neither version", len(actual))
		}
	}
}
