package analyzers_test

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/surelint/surelint/analyzers"
	"github.com/surelint/surelint/analyzers/rule"
	"github.com/surelint/surelint/driver"
)

const goSourceWithErrors = `package main

import "os"

func two() (int, error) { return 0, nil }

func run(x any, xs []int) (string, *int, error) {
	two()
	defer os.Chdir("a")
	if os.Chdir("b"); true {
	}
	alone := 1
	first, err := two()
	second, err := two()
	var declared int
	for index := range xs {
	}
	switch narrowed := x.(type) {
	}
	return "", nil, err
	return "dead", nil, nil // stays
}

func main() {}
`

const glyphSourceWithErrors = `module main

fn save() -> Result<void, string> {
  return Ok(void)
}

pub fn run() -> Result<void, string> {
  save()
  let spare = 1
  return Ok(void)
  return Err("dead") // stays
}
`

// A guess may not be what the author intended, but it must remove its
// diagnostic.
func TestEachGuessRemovesItsFindingAndAddsNone(t *testing.T) {
	for name, program := range map[string]string{"main.go": goSourceWithErrors, "main.glyph": glyphSourceWithErrors} {
		t.Run(name, func(t *testing.T) {
			dir := t.TempDir()
			for name, text := range rule.WithGoModule(map[string]string{name: program}) {
				if err := os.WriteFile(filepath.Join(dir, name), []byte(text), 0o600); err != nil {
					t.Fatal(err)
				}
			}
			engine, err := driver.New(driver.Options{Analyzers: analyzers.All(), Dir: dir, NoCache: true})
			if err != nil {
				t.Fatal(err)
			}
			before, err := engine.Check(t.Context(), driver.Request{})
			if err != nil || len(before.Diagnostics) == 0 {
				t.Fatalf("no findings: %v", err)
			}
			for _, d := range before.Diagnostics {
				if len(d.Fixes) == 0 {
					t.Errorf("line %d: %s has no guess", d.Line, d.Code)
				}
				for _, fix := range d.Fixes {
					result, err := engine.Fix(t.Context(), driver.FixRequest{Accept: []string{fix.ID}})
					if err != nil || len(result.After.Diagnostics) != len(before.Diagnostics)-1 {
						t.Errorf("line %d: %q does not remove exactly one diagnostic (%v)", d.Line, fix.Message, err)
					}
				}
			}
		})
	}
}
