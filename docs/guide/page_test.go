package main

import (
	"os"
	"strings"
	"testing"
)

func TestPageShowsThisCode(t *testing.T) {
	read := func(path string) string {
		text, err := os.ReadFile(path)
		if err != nil {
			t.Fatal(err)
		}
		return string(text)
	}
	page := read("../writing-rules.md")
	for _, name := range []string{"main.go", "forwarder.go", "forwarder_test.go", "testdata/forwarder/go.txtar", "testdata/forwarder/glyph.txtar", "overwritten.go", "testdata/overwritten/both.txtar"} {
		_, after, _ := strings.Cut(page, "`"+name+"`:\n\n```")
		_, block, _ := strings.Cut(after, "\n")
		if !strings.HasPrefix(block, read(name)+"```\n") {
			t.Errorf("writing-rules.md does not show %s as it is", name)
		}
	}
}
