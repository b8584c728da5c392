package main

import (
	"os"
	"strings"
	"testing"

	"golang.org/x/tools/txtar"
)

func TestCompareCheckout(t *testing.T) {
	archive, err := txtar.ParseFile("testdata/checkout.txtar")
	if err != nil {
		t.Fatal(err)
	}
	files, err := txtar.FS(archive)
	if err != nil {
		t.Fatal(err)
	}
	checkout := t.TempDir()
	if err := os.CopyFS(checkout, files); err != nil {
		t.Fatal(err)
	}
	var out strings.Builder
	differenceCount, err := compareCheckout(t.Context(), checkout, &out)
	if err != nil {
		t.Fatal(err)
	}
	expected := strings.Split(strings.TrimSpace(string(archive.Comment)), "\n")
	for _, line := range expected {
		if !strings.Contains(out.String(), "\n  "+line) {
			t.Errorf("no line starts with %q", line)
		}
	}
	if t.Failed() || differenceCount != len(expected) {
		t.Errorf("got %d differences, expected %d:\n%s", differenceCount, len(expected), &out)
	}
}

func TestRejectsOtherDirectories(t *testing.T) {
	if _, err := compareCheckout(t.Context(), t.TempDir(), os.Stdout); err == nil || !strings.Contains(err.Error(), "not a checkout of Glyph") {
		t.Errorf("got error %v", err)
	}
}
