package graph

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/surelint/surelint/internal/plan"
)

// brokenImport is an import that did not load.
type brokenImport struct {
	from *Package
	path string
	failure
}

// copyFailure records for a test variant the failure that its non-test package
// has for the import at path.
func (l *linker) copyFailure(nonTest, tested *Package, path string) {
	i := slices.IndexFunc(l.broken, func(b brokenImport) bool { return b.from == nonTest && b.path == path })
	l.broken = append(l.broken, brokenImport{tested, path, l.broken[i].failure})
}

// cause is equal for imports that one change would fix.
func (b brokenImport) cause() string {
	switch {
	case b.module:
		return ""
	case strings.HasPrefix(b.message, "no required module"), strings.HasPrefix(b.message, "cannot find module"):
		// A module's path is seldom longer than host/owner/name.
		parts := strings.Split(b.path, "/")
		return strings.Join(parts[:min(len(parts), 3)], "/")
	}
	return b.message
}

// reportBroken reports each cause once: on an import in a requested file if
// there is one, and otherwise as a load error.
func (l *linker) reportBroken() []plan.LoadError {
	var causes []string
	byCause := map[string][]brokenImport{}
	for _, b := range l.broken {
		if byCause[b.cause()] == nil {
			causes = append(causes, b.cause())
		}
		byCause[b.cause()] = append(byCause[b.cause()], b)
	}
	var loadErrors []plan.LoadError
	for _, cause := range causes {
		imports := byCause[cause]
		i := slices.IndexFunc(imports, func(b brokenImport) bool {
			return slices.Contains(l.build.Requested, b.from) && l.isRequested(l.findImportingFile(b))
		})
		chosen := imports[max(i, 0)]
		message := chosen.message + formatOtherImports(imports)
		switch {
		case i >= 0:
			chosen.from.Import(chosen.path).Failure = message
		case chosen.from.InProject:
			path := l.findImportingFile(chosen)
			loadErrors = append(loadErrors, plan.LoadError{Path: path, Line: l.importLine(path, chosen.path), Message: message})
		default:
			message = fmt.Sprintf("%s cannot import %s: %s", chosen.from.Path, chosen.path, message)
			loadErrors = append(loadErrors, plan.LoadError{Path: cmp.Or(l.manifest, l.files[0]), Message: message})
		}
	}
	return loadErrors
}

// findImportingFile returns the first file of the package that has the import.
func (l *linker) findImportingFile(b brokenImport) string {
	files := l.goFiles(b.from.Dir)
	for _, path := range b.from.Files {
		if slices.ContainsFunc(files, func(f file) bool { return f.contentPath == path && slices.Contains(f.Imports, b.path) }) {
			return path
		}
	}
	return b.from.Files[0]
}

func formatOtherImports(imports []brokenImport) string {
	importers, paths := map[string]bool{}, map[string]bool{}
	for _, b := range imports {
		importers[b.from.Path], paths[b.path] = true, true
	}
	switch {
	case len(paths) > 1:
		return fmt.Sprintf(" (%d imported packages do not load)", len(paths))
	case len(importers) > 1:
		return fmt.Sprintf(" (%d packages import it)", len(importers))
	}
	return ""
}
