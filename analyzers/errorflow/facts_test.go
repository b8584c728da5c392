package errorflow_test

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"sync"
	"testing"

	"golang.org/x/tools/go/analysis/unitchecker"
	"golang.org/x/tools/txtar"

	"github.com/surelint/surelint/analyzers"
	"github.com/surelint/surelint/analyzers/errorflow"
	"github.com/surelint/surelint/analyzers/ownership"
	"github.com/surelint/surelint/analyzers/rule"
	"github.com/surelint/surelint/driver"
)

const vetToolVariable = "ERRORFLOW_TEST_VETTOOL"

// TestMain lets the test binary act as a tool for go vet.
func TestMain(m *testing.M) {
	if os.Getenv(vetToolVariable) != "" {
		unitchecker.Main(errorflow.UncheckedResult, errorflow.MissingReturn, errorflow.WrappedError, ownership.Leak)
	}
	m.Run()
}

func writeFile(t *testing.T, path, text string) {
	t.Helper()
	if err := os.MkdirAll(filepath.Dir(path), 0o755); err != nil {
		t.Fatal(err)
	}
	if err := os.WriteFile(path, []byte(text), 0o644); err != nil {
		t.Fatal(err)
	}
}

const goMod = "module example.com/m\n\ngo 1.27\n"

// Each case depends on the facts of another package, which go vet passes in files.
func TestFactsUnderGoVet(t *testing.T) {
	t.Parallel()
	directory := t.TempDir()
	writeFile(t, filepath.Join(directory, "go.mod"), goMod)
	var expected []string
	for i, path := range []string{
		"testdata/unchecked-result-after-failure.txtar", "testdata/missing-return-across-packages.txtar",
		"testdata/wrapped-error-variations.txtar", "../ownership/testdata/resource-leak-helpers.txtar",
	} {
		archive, err := txtar.ParseFile(path)
		if err != nil {
			t.Fatal(err)
		}
		prefix := fmt.Sprintf("case%d/", i)
		for _, file := range archive.Files {
			writeFile(t, filepath.Join(directory, prefix, file.Name), strings.ReplaceAll(string(file.Data), "example.com/m/", "example.com/m/"+prefix))
			for index, line := range strings.Split(string(file.Data), "\n") {
				if strings.Contains(line, "// want") {
					expected = append(expected, fmt.Sprintf("%s%s:%d", prefix, file.Name, index+1))
				}
			}
		}
	}
	tool, err := os.Executable()
	if err != nil {
		t.Fatal(err)
	}
	command := exec.CommandContext(t.Context(), "go", "vet", "-vettool="+tool, "./...")
	command.Dir, command.Env = directory, append(os.Environ(), vetToolVariable+"=1")
	output, _ := command.CombinedOutput() // Diagnostics fail the command.
	actual := regexp.MustCompile(`case\d/\S+\.go:\d+`).FindAllString(filepath.ToSlash(string(output)), -1)
	slices.Sort(expected)
	slices.Sort(actual)
	if !slices.Equal(actual, expected) {
		t.Errorf("expected diagnostics at %q, got:\n%s", expected, output)
	}
}

func TestBodyEditRechecksImportersOnlyIfAFactChanges(t *testing.T) {
	t.Parallel()
	directory := t.TempDir()
	writeFile(t, filepath.Join(directory, "go.mod"), goMod)
	writeFile(t, filepath.Join(directory, "app/app.go"), `package app

import "example.com/m/files"

func Name() string {
	file, err := files.Get()
	if err != nil {
		return ""
	}
	return file.Name()
}
`)
	var mu sync.Mutex
	var checked []string
	recorder := rule.New(rule.Rule{Code: "RECORD1", Name: "record", Run: func(pass *rule.Pass) {
		mu.Lock()
		defer mu.Unlock()
		checked = append(checked, filepath.Base(pass.Path))
	}})
	engine, err := driver.New(driver.Options{Analyzers: append(analyzers.All(), recorder), Dir: directory, NoCache: true})
	if err != nil {
		t.Fatal(err)
	}
	for _, step := range []struct {
		body, expectedChecked string
		expectedCount         int
	}{
		{`return os.Open("first")`, "app files", 1},
		{`println(); return os.Open("second")`, "files", 1},
		{`return os.Stdin, nil`, "app files", 0},
	} {
		checked = nil
		writeFile(t, filepath.Join(directory, "files/files.go"), "package files\n\nimport \"os\"\n\nfunc Get() (*os.File, error) { "+step.body+" }\n")
		report, err := engine.Check(t.Context(), driver.Request{})
		if err != nil {
			t.Fatal(err)
		}
		slices.Sort(checked)
		if actual := strings.Join(checked, " "); actual != step.expectedChecked || len(report.Diagnostics) != step.expectedCount {
			t.Errorf("with the body %q: checked %q with %d diagnostics, expected %q with %d", step.body, actual, len(report.Diagnostics), step.expectedChecked, step.expectedCount)
		}
	}
}
