package fixer

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"testing"
)

func writeFile(t *testing.T, path, text string, mode fs.FileMode) {
	t.Helper()
	if err := errors.Join(os.WriteFile(path, []byte(text), mode), os.Chmod(path, mode)); err != nil {
		t.Fatal(err)
	}
}

func assertContent(t *testing.T, path, expected string) {
	t.Helper()
	if actual, err := os.ReadFile(path); err != nil || string(actual) != expected {
		t.Errorf("%s holds %q (%v), expected %q", filepath.Base(path), actual, err, expected)
	}
}

func assertEntryCount(t *testing.T, dir string, expected int) {
	t.Helper()
	if entries, _ := os.ReadDir(dir); len(entries) != expected {
		t.Errorf("the directory holds %v, expected %d entries", entries, expected)
	}
}

func TestWriteKeepsModeAndLink(t *testing.T) {
	dir := t.TempDir()
	target, link := filepath.Join(dir, "target"), filepath.Join(dir, "link")
	writeFile(t, target, "old", 0o773)
	if err := errors.Join(os.Symlink("target", link), Write([]Rewrite{{link, "old", "new"}})); err != nil {
		t.Fatal(err)
	}
	assertContent(t, target, "new")
	if info, _ := os.Stat(target); info.Mode() != 0o773 {
		t.Errorf("the mode is %v", info.Mode())
	}
	if to, _ := os.Readlink(link); to != "target" {
		t.Errorf("the link leads to %q", to)
	}
	assertEntryCount(t, dir, 2)
}

func TestWriteIsAllOrNothing(t *testing.T) {
	for cause, makeUnwritable := range map[string]func(path string){
		"changed since it was read": func(path string) { writeFile(t, path, "odd", 0o644) },
		"read-only":                 func(path string) { writeFile(t, path, "old", 0o444) },
	} {
		dir := t.TempDir()
		first, second := filepath.Join(dir, "first"), filepath.Join(dir, "second")
		writeFile(t, first, "old", 0o644)
		makeUnwritable(second)
		original, _ := os.ReadFile(second)
		if err := Write([]Rewrite{{first, "old", "new"}, {second, "old", "new"}}); err == nil || !strings.Contains(err.Error(), cause) {
			t.Errorf("the error is %v, expected one that says %q", err, cause)
		}
		assertContent(t, first, "old")
		assertContent(t, second, string(original))
		assertEntryCount(t, dir, 2)
	}
}

func TestConcurrentWritesAreAtomic(t *testing.T) {
	path := filepath.Join(t.TempDir(), "file")
	old, changed := strings.Repeat("old\n", 1<<16), strings.Repeat("new\n", 1<<17)
	writeFile(t, path, old, 0o644)
	var writers sync.WaitGroup
	for range 8 {
		writers.Go(func() {
			if err := Write([]Rewrite{{path, old, changed}}); err != nil {
				t.Error(err)
			}
		})
	}
	for range 200 {
		if actual, _ := os.ReadFile(path); string(actual) != old && string(actual) != changed {
			t.Errorf("read %d bytes that are neither version", len(actual))
		}
	}
	writers.Wait()
	assertContent(t, path, changed)
}
