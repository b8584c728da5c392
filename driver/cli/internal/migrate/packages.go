package migrate

import (
	"context"
	"fmt"
	"go/parser"
	"go/token"
	"os/exec"
	"path"
	"slices"
	"strconv"
	"strings"

	"golang.org/x/mod/module"
)

// IndexPackages maps each package name to the import paths that have it, in Go's
// library and among the imports of goFiles.
func IndexPackages(ctx context.Context, goFiles []string) (map[string][]string, error) {
	output, err := exec.CommandContext(ctx, "go", "list", "std").Output()
	if err != nil {
		return nil, fmt.Errorf("cannot list Go's library: go list std: %w", err)
	}
	pathsByName := map[string][]string{}
	add := func(name, importPath string) {
		if name == "" {
			unversioned, _, _ := module.SplitPathVersion(importPath)
			name = path.Base(unversioned)
		}
		if !slices.Contains(pathsByName[name], importPath) {
			pathsByName[name] = append(pathsByName[name], importPath)
		}
	}
	for importPath := range strings.FieldsSeq(string(output)) {
		if !strings.HasPrefix(importPath, "vendor/") && !slices.Contains(strings.Split(importPath, "/"), "internal") {
			add("", importPath)
		}
	}
	for _, name := range goFiles {
		file, err := parser.ParseFile(token.NewFileSet(), name, nil, parser.ImportsOnly)
		if err != nil {
			continue // A check reports it.
		}
		for _, spec := range file.Imports {
			importPath, _ := strconv.Unquote(spec.Path.Value) // The parser has validated it.
			add("", importPath)
			if spec.Name != nil {
				add(spec.Name.Name, importPath)
			}
		}
	}
	return pathsByName, nil
}
