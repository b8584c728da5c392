// Upstream compares surelint with a checkout of Glyph. It prints the errors
// reported in valid programs, the codes missed in invalid ones, and the
// differences from the standard library, and exits 1 if there is any.
//
//	go run ./internal/upstream CHECKOUT
//
// It only reads the checkout. Generated programs go in a temporary directory.
package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"

	"github.com/surelint/surelint/analyzers"
	"github.com/surelint/surelint/driver"
	"github.com/surelint/surelint/driver/diagnostic"
	"github.com/surelint/surelint/frontend/glyph/release"
)

func main() {
	if len(os.Args) != 2 {
		fmt.Fprintln(os.Stderr, "usage: go run ./internal/upstream CHECKOUT")
		os.Exit(2)
	}
	differenceCount, err := compareCheckout(context.Background(), os.Args[1], os.Stdout)
	if err != nil {
		fmt.Fprintln(os.Stderr, "upstream:", err)
		os.Exit(2)
	}
	if differenceCount > 0 {
		os.Exit(1)
	}
}

// comparison is the state of one run.
type comparison struct {
	ctx context.Context
	// checkout and tempDir are absolute.
	checkout, tempDir string
	// version is the checkout's release. strictVersion is the same, or the verified
	// release if that is older, so that the library is not open.
	version, strictVersion string
}

// compareCheckout prints each section of the comparison to out.
func compareCheckout(ctx context.Context, checkout string, out io.Writer) (differenceCount int, err error) {
	c := comparison{ctx: ctx}
	if c.checkout, err = filepath.Abs(checkout); err != nil {
		return 0, err
	}
	if c.version, err = readVersion(c.checkout); err != nil {
		return 0, err
	}
	c.strictVersion = c.version
	if release.NewRange(c.version).IsOpen() {
		c.strictVersion = release.Verified
	}
	if c.tempDir, err = os.MkdirTemp("", "surelint-upstream"); err != nil {
		return 0, err
	}
	defer func() { err = errors.Join(err, os.RemoveAll(c.tempDir)) }()

	fmt.Fprintf(out, "Glyph %s; the verified release is %s\n", c.version, release.Verified)
	for _, section := range []struct {
		title string
		list  func() ([]string, error)
	}{
		{"False errors", c.listFalseErrors}, {"Missed codes", c.listMissedCodes}, {"Library differences", c.listLibraryDifferences},
	} {
		lines, err := section.list()
		if err != nil {
			return 0, fmt.Errorf("%s: %w", section.title, err)
		}
		fmt.Fprintf(out, "\n%s: %d\n", section.title, len(lines))
		for _, line := range lines {
			fmt.Fprintln(out, " ", line)
		}
		differenceCount += len(lines)
	}
	return differenceCount, nil
}

// check returns the diagnostics for paths in dir at version, which may be empty.
func (c *comparison) check(version, dir string, paths ...string) ([]diagnostic.Diagnostic, error) {
	config, settings := filepath.Join(c.tempDir, "pin-"+version+".toml"), ""
	if version != "" {
		settings = fmt.Sprintf("glyph-version = %q\n", version)
	}
	if err := os.WriteFile(config, []byte(settings), 0o644); err != nil {
		return nil, err
	}
	engine, err := driver.New(driver.Options{Analyzers: analyzers.All(), Dir: dir, Config: config, NoCache: true})
	if err != nil {
		return nil, err
	}
	report, err := engine.Check(c.ctx, driver.Request{Paths: paths})
	if err != nil {
		return nil, err
	}
	if len(report.Failures) > 0 {
		return nil, errors.New(report.Failures[0])
	}
	return report.Diagnostics, nil
}

// program is a project that is checked on its own.
type program struct {
	// origin says where in the checkout it comes from.
	origin string
	// files maps a path below the source directory to its text.
	files map[string]string
	// expectedCode is the code that Glyph reports, if any.
	expectedCode string
}

// checkPrograms returns the diagnostics of each program, by index.
func (c *comparison) checkPrograms(version string, programs []program) ([][]diagnostic.Diagnostic, error) {
	if len(programs) == 0 {
		return nil, nil
	}
	dir, err := os.MkdirTemp(c.tempDir, "programs")
	if err != nil {
		return nil, err
	}
	for i, p := range programs {
		root := filepath.Join(dir, fmt.Sprint(i))
		err = errors.Join(err, writeFile(filepath.Join(root, "package.json"), `{"glyph": {}}`))
		for name, text := range p.files {
			err = errors.Join(err, writeFile(filepath.Join(root, "src", name), text))
		}
	}
	if err != nil {
		return nil, err
	}
	diagnostics, err := c.check(version, dir)
	byProgram := make([][]diagnostic.Diagnostic, len(programs))
	for _, d := range diagnostics {
		var index int
		if _, err := fmt.Sscanf(d.File, "%d/", &index); err != nil {
			return nil, fmt.Errorf("%s: %s", d.File, d.Message)
		}
		byProgram[index] = append(byProgram[index], d)
	}
	return byProgram, err
}

func writeFile(path, text string) error {
	if err := os.MkdirAll(filepath.Dir(path), 0o755); err != nil {
		return err
	}
	return os.WriteFile(path, []byte(text), 0o644)
}

func keepErrors(diagnostics []diagnostic.Diagnostic) []diagnostic.Diagnostic {
	return slices.DeleteFunc(diagnostics, func(d diagnostic.Diagnostic) bool { return d.Severity != diagnostic.Error })
}
