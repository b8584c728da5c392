package catalog

import (
	"context"
	"errors"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/surelint/surelint/analyzers/rule"
	"github.com/surelint/surelint/driver"
	"github.com/surelint/surelint/driver/cli/internal/report"
	"github.com/surelint/surelint/driver/diagnostic"
)

// CounterExample is an invalid program with its diagnostic and its corrected
// version.
type CounterExample struct {
	Language         string                 `json:"language"`
	ExpectedError    string                 `json:"expected_error"`
	Files            []File                 `json:"files"`
	Diagnostic       *diagnostic.Diagnostic `json:"diagnostic"`
	DiagnosticAbsent diagnostic.Text        `json:"diagnostic_absent"`
	Corrected        []File                 `json:"corrected"`
	CorrectedAbsent  diagnostic.Text        `json:"corrected_absent"`

	// diagnosticText is Diagnostic in the text format.
	diagnosticText string
}

// File is one file of an example.
type File struct {
	Path   string `json:"path"`
	Source string `json:"source"`
}

// checkExample runs only entry's rule on the invalid program of example, in a
// temporary directory.
func (c Catalog) checkExample(ctx context.Context, entry *driver.Entry, example rule.Example) (checked *CounterExample, err error) {
	checked = &CounterExample{Language: getLanguageName(example), ExpectedError: entry.Code, Files: listFiles(example, example.Wrong)}
	if example.Corrected == "" {
		checked.CorrectedAbsent = "this example has no corrected version"
	} else {
		checked.Corrected = listFiles(example, example.Corrected)
	}

	dir, err := os.MkdirTemp("", "surelint-example-")
	if err != nil {
		return nil, err
	}
	defer func() { err = errors.Join(err, os.RemoveAll(dir)) }()
	// An empty rules.toml hides any rules.toml in a parent directory.
	if err := writeFiles(dir, append([]File{{Path: "rules.toml"}}, checked.Files...)); err != nil {
		return nil, err
	}
	engine, err := driver.New(driver.Options{
		Analyzers: c.Options.Analyzers, Suites: c.Options.Suites, NoCache: c.Options.NoCache,
		Dir: dir, Select: []string{entry.Code},
	})
	if err != nil {
		return nil, err
	}
	result, err := engine.Check(ctx, driver.Request{})
	if err != nil {
		checked.DiagnosticAbsent = diagnostic.Text("the example could not be checked: " + err.Error())
		return checked, ctx.Err()
	}
	index := slices.IndexFunc(result.Diagnostics, func(d diagnostic.Diagnostic) bool { return d.Code == entry.Code })
	if index < 0 {
		checked.DiagnosticAbsent = diagnostic.Text("checking the example with default options does not report " + entry.Code)
		return checked, nil
	}
	var text strings.Builder
	err = report.PrintText(&text, result.Diagnostics[index:index+1], result.Source, report.Style{})
	checked.Diagnostic, checked.diagnosticText = &result.Diagnostics[index], text.String()
	return checked, err
}

func writeFiles(dir string, files []File) error {
	for _, file := range files {
		path := filepath.Join(dir, file.Path)
		if err := os.MkdirAll(filepath.Dir(path), 0o777); err != nil {
			return err
		}
		if err := os.WriteFile(path, []byte(file.Source), 0o666); err != nil {
			return err
		}
	}
	return nil
}

func listFiles(example rule.Example, program string) []File {
	sources := example.Files(program)
	var files []File
	for _, path := range slices.Sorted(maps.Keys(sources)) {
		files = append(files, File{Path: path, Source: sources[path]})
	}
	return files
}

func getLanguageName(example rule.Example) string { return strings.Join(example.Language.Names(), ",") }
