package since_test

import (
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"golang.org/x/tools/txtar"

	"github.com/surelint/surelint/analyzers"
	"github.com/surelint/surelint/driver"
	"github.com/surelint/surelint/driver/cli/internal/since"
)

type repository struct {
	*testing.T
	dir string
}

func newRepository(t *testing.T) repository {
	r := repository{t, t.TempDir()}
	r.runGit("init", "-b", "main")
	return r
}

func (r repository) runGit(args ...string) string {
	r.Helper()
	git := exec.Command("git", append([]string{"-c", "user.name=test", "-c", "user.email=test@example.com"}, args...)...)
	git.Dir, git.Env = r.dir, append(os.Environ(), "GIT_CONFIG_GLOBAL="+os.DevNull, "GIT_CONFIG_NOSYSTEM=1")
	output, err := git.CombinedOutput()
	if err != nil {
		r.Fatalf("git %v: %v\n%s", args, err, output)
	}
	return string(output)
}

// write removes the file if there is no text.
func (r repository) write(name, text string) {
	path := filepath.Join(r.dir, name)
	err := errors.Join(os.MkdirAll(filepath.Dir(path), 0o755), os.WriteFile(path, []byte(text), 0o755))
	if err == nil && text == "" {
		err = os.Remove(path)
	}
	if err != nil {
		r.Fatal(err)
	}
}

func (r repository) commit() {
	r.runGit("add", "-A")
	r.runGit("commit", "--allow-empty", "-m", "change")
}

func (r repository) options() driver.Options {
	return driver.Options{Analyzers: analyzers.All(), Dir: r.dir, NoCache: true}
}

func (r repository) checkSince(revision string, paths ...string) string {
	report, err := since.Check(r.Context(), r.options(), driver.Request{Paths: paths}, revision)
	if err != nil {
		return "error: " + err.Error()
	}
	return formatReport(report)
}

func formatReport(report *driver.Report) string {
	var text strings.Builder
	for _, d := range report.Diagnostics {
		fmt.Fprintf(&text, "%s:%d: %s %s: %s\n", d.File, d.Line, d.Severity, d.Code, d.Message)
	}
	fmt.Fprintf(&text, "%d errors, %d warnings%s", report.Summary.Errors, report.Summary.Warnings, strings.Join(report.Failures, "\n"))
	return text.String()
}

// An archive's files are committed, and those under now/ then replace
// them. `expected` is the output of --since, and `plain`, if present, that of a check without it.
func TestChanges(t *testing.T) {
	paths, _ := filepath.Glob("testdata/*.txtar")
	if len(paths) == 0 {
		t.Fatal("no cases")
	}
	for _, path := range paths {
		t.Run(filepath.Base(path), func(t *testing.T) {
			t.Parallel()
			archive, err := txtar.ParseFile(path)
			if err != nil {
				t.Fatal(err)
			}
			r, outputs := newRepository(t), map[string]string{}
			for _, file := range archive.Files {
				if file.Name == "expected" || file.Name == "plain" {
					outputs[file.Name] = strings.TrimSpace(string(file.Data))
				} else if !strings.HasPrefix(file.Name, "now/") {
					r.write(file.Name, string(file.Data))
				}
			}
			r.commit()
			for _, file := range archive.Files {
				if name, ok := strings.CutPrefix(file.Name, "now/"); ok {
					r.write(name, string(file.Data))
				}
			}
			if actual := r.checkSince("main"); actual != outputs["expected"] {
				t.Errorf("--since reports\n%s\nexpected\n%s", actual, outputs["expected"])
			}
			if expected, ok := outputs["plain"]; ok {
				engine, err := driver.New(r.options())
				if err != nil {
					t.Fatal(err)
				}
				if report, err := engine.Check(t.Context(), driver.Request{}); err != nil {
					t.Error(err)
				} else if actual := formatReport(report); actual != expected {
					t.Errorf("a plain check reports\n%s\nexpected\n%s", actual, expected)
				}
			}
		})
	}
}

const (
	coin    = "module coin\n\npub type Coin = Heads | Tails\n\npub fn score(c: Coin) -> number {\n  return match c {\n    Heads => 1,\n%s  }\n}\n"
	tails   = "    Tails => 0,\n"
	clean   = "0 errors, 0 warnings"
	missing = "missing variant `Tails`\n1 errors, 0 warnings"
)

func TestComparesWithTheMergeBase(t *testing.T) {
	r := newRepository(t)
	r.write("app dir/coin.glyph", fmt.Sprintf(coin, ""))
	r.commit()
	r.runGit("branch", "topic")
	r.write("app dir/coin.glyph", fmt.Sprintf(coin, tails))
	r.commit()
	r.runGit("checkout", "topic")
	if actual := r.checkSince("main"); actual != clean {
		t.Errorf("a finding that main fixed later is not the branch's: %s", actual)
	}

	r.write("new/coin.glyph", fmt.Sprintf(coin, ""))
	if actual := r.checkSince("main", "new/..."); !strings.HasSuffix(actual, missing) {
		t.Errorf("a copy in a new directory: %s", actual)
	}
	r.runGit("mv", "app dir", "moved")
	r.dir = filepath.Join(r.dir, "moved")
	if actual := r.checkSince("main"); actual != clean {
		t.Errorf("from inside a renamed directory: %s", actual)
	}
}

func TestInvalidArguments(t *testing.T) {
	r := newRepository(t)
	r.write("coin.glyph", fmt.Sprintf(coin, tails))
	r.commit()
	r.commit()
	r.runGit("tag", "unrelated", strings.TrimSpace(r.runGit("commit-tree", "-m", "root", "HEAD^{tree}")))
	shallow := repository{t, t.TempDir()}
	shallow.runGit("clone", "--depth=1", "file://"+r.dir, ".")
	written := filepath.Join(t.TempDir(), "written")
	for actual, expected := range map[string]string{
		shallow.checkSince("HEAD~1"):        "git fetch --unshallow",
		r.checkSince("--output=" + written): "takes a git revision",
		r.checkSince("nowhere"):             "knows no commit",
		r.checkSince("main~1..main"):        "knows no commit",
		r.checkSince("main:coin.glyph"):     "knows no commit",
		r.checkSince("unrelated"):           "no commit in common",
		r.checkSince("main", ".", ".."):     "is outside",
	} {
		if !strings.HasPrefix(actual, "error: ") || !strings.Contains(actual, expected) {
			t.Errorf("actual %q, expected %q", actual, expected)
		}
	}
	if _, err := os.Stat(written); err == nil {
		t.Error("the revision was parsed as an option")
	}
}

func TestDoesNotModifyTheRepository(t *testing.T) {
	r, tempDir := newRepository(t), t.TempDir()
	r.write("coin.glyph", fmt.Sprintf(coin, tails))
	r.write(".gitattributes", "*.glyph filter=note diff=note export-ignore\n")
	r.commit()
	r.write("coin.glyph", fmt.Sprintf(coin, ""))
	script := fmt.Sprintf("#!/bin/sh\ntouch %q\ncat\n", filepath.Join(tempDir, "ran"))
	for _, hook := range []string{"post-checkout", "post-index-change", "reference-transaction", "note"} {
		r.write(".git/hooks/"+hook, script)
	}
	for _, key := range []string{"core.fsmonitor", "filter.note.smudge", "filter.note.clean", "diff.note.textconv"} {
		r.runGit("config", key, filepath.Join(r.dir, ".git/hooks/note"))
	}
	listFiles := func() (files []string) {
		err := filepath.Walk(r.dir, func(path string, info os.FileInfo, err error) error {
			if err == nil {
				files = append(files, fmt.Sprint(path, info.Size(), info.ModTime()))
			}
			return err
		})
		if err != nil {
			t.Fatal(err)
		}
		return files
	}
	before := fmt.Sprint(listFiles())
	t.Setenv("TMPDIR", tempDir)
	if actual := r.checkSince("main"); !strings.HasSuffix(actual, missing) {
		t.Errorf("--since reports %s", actual)
	}
	if after := fmt.Sprint(listFiles()); after != before {
		t.Errorf("the repository changed from\n%s\nto\n%s", before, after)
	}
	if left, _ := os.ReadDir(tempDir); len(left) > 0 {
		t.Errorf("a program ran, or the base was not removed: %v", left)
	}
}

func TestResolvesModulesOutsideTheRepository(t *testing.T) {
	const (
		lib = "package lib\n\nfunc Save() error { return nil }\n"
		app = "package app\n\nimport \"example.com/lib\"\n\nfunc Old() { lib.Save() }\n\nfunc New() error { %s }\n"
	)
	for name, files := range map[string]map[string]string{
		"replace":   {"go.mod": "module app\n\ngo 1.27\n\nrequire example.com/lib v0.0.0\n\nreplace example.com/lib => \"../a lib\"\n"},
		"workspace": {"go.mod": "module app\n\ngo 1.27\n", "../go.work": "go 1.27\n\nuse (\n\t./app\n\t\"./a lib\"\n)\n"},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			r := repository{t, filepath.Join(t.TempDir(), "app")}
			r.write("../a lib/go.mod", "module example.com/lib\n")
			r.write("../a lib/lib.go", lib)
			r.write("app.go", fmt.Sprintf(app, "return lib.Save()"))
			for name, text := range files {
				r.write(name, text)
			}
			r.runGit("init", "-b", "main")
			r.commit()
			r.write("app.go", fmt.Sprintf(app, "_ = lib.Save(); return nil"))
			if actual := r.checkSince("main"); !strings.HasPrefix(actual, "app.go:7: error S0201") || !strings.HasSuffix(actual, "1 errors, 0 warnings") {
				t.Errorf("--since reports %s", actual)
			}
		})
	}
}

func TestRunsInAHook(t *testing.T) {
	r := newRepository(t)
	r.write("app/coin.glyph", fmt.Sprintf(coin, ""))
	r.commit()
	t.Setenv("GIT_DIR", filepath.Join(r.dir, ".git"))
	if actual := r.checkSince("main", "app"); actual != clean {
		t.Errorf("--since reports %s", actual)
	}
}
