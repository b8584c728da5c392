package query_test

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"golang.org/x/tools/txtar"

	"github.com/surelint/surelint/analyzers"
	"github.com/surelint/surelint/driver"
	"github.com/surelint/surelint/driver/cli/internal/query"
	"github.com/surelint/surelint/driver/diagnostic"
)

// An archive's comment is a transcript: each query follows `> `, and its
// expected output comes next.
func TestTranscripts(t *testing.T) {
	paths, _ := filepath.Glob("testdata/*.txtar")
	if len(paths) == 0 {
		t.Fatal("no transcripts")
	}
	for _, path := range paths {
		t.Run(filepath.Base(path), func(t *testing.T) {
			t.Parallel()
			archive, err := txtar.ParseFile(path)
			if err != nil {
				t.Fatal(err)
			}
			scope := newScope(t, archive)
			for _, exchange := range strings.Split("\n"+string(archive.Comment), "\n> ")[1:] {
				command, want, _ := strings.Cut(exchange, "\n")
				if got := runQuery(t, scope, command); strings.TrimSpace(got) != strings.TrimSpace(want) {
					t.Errorf("> %s\n%s\nwant:\n%s", command, got, want)
				}
			}
			checkDiagnosticEntitiesResolve(t, scope)
		})
	}
}

func newScope(t *testing.T, archive *txtar.Archive) query.Scope {
	dir := t.TempDir()
	files, err := txtar.FS(archive)
	if err == nil {
		err = os.CopyFS(dir, files)
	}
	if err != nil {
		t.Fatal(err)
	}
	engine, err := driver.New(driver.Options{Analyzers: analyzers.All(), Dir: dir, NoCache: true})
	if err != nil {
		t.Fatal(err)
	}
	return query.Scope{Engine: engine}
}

func checkDiagnosticEntitiesResolve(t *testing.T, scope query.Scope) {
	report, err := scope.Engine.Check(t.Context(), scope.Request)
	if err != nil {
		t.Fatal(err)
	}
	for _, d := range report.Diagnostics {
		for _, address := range []diagnostic.Text{d.Entity, d.Cause} {
			if address == "" {
				continue
			}
			if result, err := scope.Symbol(t.Context(), string(address)); err != nil || result.Entity != string(address) {
				t.Errorf("%s of %s:%d: %v, %v", address, d.File, d.Line, result, err)
			}
		}
	}
}

func runQuery(t *testing.T, scope query.Scope, command string) string {
	command, path, hasPath := strings.Cut(command, " in ")
	if hasPath {
		scope.Paths = []string{path}
	}
	var out strings.Builder
	words := strings.Fields(command)
	printIfError := func(err error) bool {
		if err != nil {
			fmt.Fprintln(&out, "error:", err)
		}
		return err != nil
	}
	printLine := func(at query.Location, facts ...any) {
		fmt.Fprintf(&out, "%s:%d:%d %s", at.File, at.Line, at.Col, fmt.Sprintln(facts...))
	}
	switch ctx := t.Context(); words[0] {
	case "symbol":
		if result, err := scope.Symbol(ctx, words[1]); !printIfError(err) && result.Location != nil {
			printLine(*result.Location, result.Entity, result.Kind, result.Type)
		} else if err == nil {
			fmt.Fprintln(&out, result.Entity, result.Kind)
		}
	case "variants":
		if result, err := scope.Variants(ctx, words[1]); !printIfError(err) {
			for _, m := range result.Matches {
				printLine(m.Location, m.Entity, "exhaustive", m.Exhaustive, "catch-all", m.CatchAll, m.Missing, m.Absorbed)
			}
			if len(result.Unchecked) > 0 {
				fmt.Fprintln(&out, "unchecked", result.Unchecked)
			}
		}
	case "references":
		if result, err := scope.References(ctx, words[1]); !printIfError(err) {
			for _, r := range result.References {
				printLine(r.Location, r.Kind)
			}
		}
	case "add", "remove":
		change := query.Change{AddVariant: words[2]}
		if words[0] == "remove" {
			change = query.Change{RemoveVariant: words[2]}
		}
		if result, err := scope.Impact(ctx, words[1], change); !printIfError(err) {
			for _, site := range result.Sites {
				printLine(site.Location, strings.TrimSpace(string(site.Outcome)+" "+string(site.Code)))
			}
		}
	case "hover":
		text, err := os.ReadFile(filepath.Join(scope.Engine.Dir(), words[1]))
		if err != nil {
			t.Fatal(err)
		}
		if result, err := scope.Hover(ctx, words[1], strings.Index(string(text), strings.Join(words[2:], " "))); !printIfError(err) && result != nil {
			fmt.Fprintf(&out, "%s → %s", text[result.Start:result.End], result.Text)
		}
	default:
		t.Fatalf("unknown query %q", command)
	}
	return out.String()
}
