package unused_test

import (
	"os"
	"path/filepath"
	"regexp"
	"testing"

	"golang.org/x/tools/txtar"

	"github.com/surelint/surelint/analyzers/ruletest"
	"github.com/surelint/surelint/analyzers/unused"
)

func TestCases(t *testing.T) { ruletest.Run(t, "testdata", unused.Rules...) }

func TestExamples(t *testing.T) { ruletest.Examples(t, unused.Rules...) }

// A Go file with CRLF is not gofmt-clean, so no formatter runs after the edits.
func TestLayoutWithCRLF(t *testing.T) {
	paths, err := filepath.Glob("testdata/*-layout.txtar")
	if err != nil {
		t.Fatal(err)
	}
	dir, lineEnd := t.TempDir(), regexp.MustCompile(`( // want .*)?\n`)
	for _, path := range paths {
		archive, err := txtar.ParseFile(path)
		if err != nil {
			t.Fatal(err)
		}
		for i, file := range archive.Files {
			archive.Files[i].Data = lineEnd.ReplaceAll(file.Data, []byte("\r$1\n"))
		}
		if err := os.WriteFile(filepath.Join(dir, filepath.Base(path)), txtar.Format(archive), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	ruletest.Run(t, dir, unused.Rules...)
}
