// Package scaffold writes a new module that holds one rule, its test and a main.
package scaffold

import (
	"bytes"
	_ "embed"
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"strings"

	"golang.org/x/mod/modfile"
	"golang.org/x/mod/module"
	"golang.org/x/tools/txtar"

	"github.com/surelint/surelint/internal/source"
)

const (
	modulePath = "github.com/surelint/surelint"
	goVersion  = "1.27.0"
)

//go:embed module.txtar
var template string

// Write creates the module in dir, which must not exist or be empty.
//
// If checkout is a surelint source directory, the module copies its
// requirements and checksums and builds immediately. If it is "", the user must
// run `go mod tidy`.
func Write(dir, checkout string) error {
	dir, err := filepath.Abs(dir)
	if err != nil {
		return err
	}
	if entries, _ := os.ReadDir(dir); len(entries) > 0 { // Other errors are reported by CopyFS below.
		return fmt.Errorf("%s is not empty and was not modified", dir)
	}
	path := "example.com/" + filepath.Base(dir)
	if module.CheckPath(path) != nil {
		path = "example.com/rules"
	}
	manifest, err := modfile.Parse("go.mod", fmt.Appendf(nil, "module %s\n\ngo %s\n", path, goVersion), nil)
	if err != nil {
		return err
	}
	archive := txtar.Parse([]byte(template))
	if checkout != "" {
		sums, err := addCheckoutDependency(manifest, checkout)
		if err != nil {
			return fmt.Errorf("%s is not a checkout of surelint: %w", checkout, err)
		}
		archive.Files = append(archive.Files, txtar.File{Name: "go.sum", Data: sums})
	}
	for i, file := range archive.Files {
		// A test case is a nested txtar archive, so the template indents its file
		// markers.
		archive.Files[i].Data = bytes.ReplaceAll(file.Data, []byte("\n -- "), []byte("\n-- "))
	}
	archive.Files = append(archive.Files, txtar.File{Name: "go.mod", Data: modfile.Format(manifest.Syntax)})
	files, err := txtar.FS(archive)
	if err != nil {
		return err
	}
	return os.CopyFS(dir, files)
}

// FindSourceDir returns the surelint source directory that this program was
// compiled from, or "" if it is unknown or no longer exists.
func FindSourceDir() string {
	_, file, _, _ := runtime.Caller(0)
	checkout := strings.TrimSuffix(file, "/driver/cli/internal/scaffold/scaffold.go")
	if !filepath.IsAbs(checkout) || !source.Exists(filepath.Join(checkout, "go.mod")) {
		return ""
	}
	return checkout
}

// addCheckoutDependency makes manifest require surelint from checkout, and
// returns checkout's go.sum.
func addCheckoutDependency(manifest *modfile.File, checkout string) (sums []byte, err error) {
	if checkout, err = filepath.Abs(checkout); err != nil {
		return nil, err
	}
	text, err := os.ReadFile(filepath.Join(checkout, "go.mod"))
	if err != nil {
		return nil, err
	}
	checkoutManifest, err := modfile.Parse("go.mod", text, nil)
	if err != nil {
		return nil, err
	}
	if checkoutManifest.Module == nil || checkoutManifest.Module.Mod.Path != modulePath {
		return nil, fmt.Errorf("its go.mod does not declare %s", modulePath)
	}
	requirements := []*modfile.Require{{Mod: module.Version{Path: modulePath, Version: "v0.0.0"}}}
	for _, required := range checkoutManifest.Require {
		requirements = append(requirements, &modfile.Require{Mod: required.Mod, Indirect: true})
	}
	manifest.SetRequireSeparateIndirect(requirements)
	if err := manifest.AddReplace(modulePath, "", checkout, ""); err != nil {
		return nil, err
	}
	manifest.Cleanup()
	return os.ReadFile(filepath.Join(checkout, "go.sum"))
}
