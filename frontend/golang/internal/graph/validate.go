package graph

import (
	"fmt"
	"io"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/surelint/surelint/internal/plan"
)

// classifyExtension describes a file that the go command builds with a package.
// cgoLanguage is set for one that it accepts only with cgo or SWIG.
func classifyExtension(name string) (cgoLanguage string, isInput bool) {
	switch filepath.Ext(name) {
	case ".c":
		return "C", true
	case ".cc", ".cpp", ".cxx":
		return "C++", true
	case ".m":
		return "Objective-C", true
	case ".f", ".F", ".for", ".f90":
		return "Fortran", true
	case ".h", ".hh", ".hpp", ".hxx", ".s", ".S", ".sx", ".swig", ".swigcxx", ".syso":
		return "", true
	}
	return "", false
}

// matchOtherFiles returns the names of the non-Go inputs that build constraints include.
func (r *resolver) matchOtherFiles(dir string) []string {
	return slices.DeleteFunc(slices.Clone(r.readDir(dir).otherNames), func(name string) bool {
		matches, _ := r.context.MatchFile(dir, name) // The go command also skips a file with an error.
		return !matches
	})
}

// splitOtherFiles returns the paths of the non-Go source files that build constraints include and exclude.
func (r *resolver) splitOtherFiles(pkgDir *packageDir) (included, excluded []string) {
	if pkgDir.immutableVersion != "" {
		return nil, nil
	}
	for _, name := range r.readDir(pkgDir.Dir).otherNames {
		switch {
		case filepath.Ext(name) == ".syso":
		case slices.Contains(pkgDir.otherNames, name):
			included = append(included, filepath.Join(pkgDir.Dir, name))
		default:
			excluded = append(excluded, filepath.Join(pkgDir.Dir, name))
		}
	}
	return included, excluded
}

// allowsMissingBodies reports whether functions may be implemented outside the Go files.
func (d *packageDir) allowsMissingBodies() bool {
	return d.Standard || d.immutableVersion != "" || slices.Contains(d.imports, "C") || slices.ContainsFunc(d.otherNames, func(name string) bool {
		return !strings.HasPrefix(filepath.Ext(name), ".h")
	})
}

// validate returns the reasons, other than imports, for which `go list` rejects a package.
func (l *linker) validate(pkgDir *packageDir) []plan.LoadError {
	files := pkgDir.nonTest
	if l.requested[pkgDir.Dir] != nil {
		files = slices.Concat(files, pkgDir.testFiles())
	}
	if len(files) == 0 {
		return nil
	}
	loadErrors, embedded := l.checkEmbeds(pkgDir.Dir, files)
	for _, loadError := range pkgDir.loadErrors {
		if !l.isRequested(loadError.Path) { // link reports the others.
			loadErrors = append(loadErrors, plan.LoadError{Path: loadError.Path, Message: loadError.Message})
		}
	}
	for _, file := range pkgDir.testFiles() {
		if slices.Contains(file.Imports, "C") {
			loadErrors = append(loadErrors, plan.LoadError{Path: file.contentPath, Line: l.importLine(file.contentPath, "C"), Message: "use of cgo in a test file is not supported"})
		}
	}
	if l.manifest == "" || !isListable(pkgDir.Path) {
		return loadErrors // Such files are built by name, so the rest of the directory does not matter.
	}
	for _, message := range []string{l.checkFileNames(pkgDir, embedded), l.checkCgo(pkgDir), l.checkImportPath(pkgDir)} {
		if message != "" {
			loadErrors = append(loadErrors, plan.LoadError{Path: files[0].contentPath, Message: message})
		}
	}
	return loadErrors
}

func (l *linker) checkFileNames(pkgDir *packageDir, embedded []string) string {
	names := slices.Clone(l.readDir(pkgDir.Dir).otherNames)
	for _, file := range l.goFiles(pkgDir.Dir) {
		names = append(names, filepath.Base(file.path))
	}
	names = slices.DeleteFunc(names, func(name string) bool { return name[0] == '.' || name[0] == '_' })
	byFoldedName := make(map[string]string, len(names))
	for _, name := range append(names, embedded...) {
		if !isSafeArgument(name) || strings.HasPrefix(name, "_cgo_") {
			return fmt.Sprintf("invalid input file name %q", name)
		}
		folded := foldCase(name)
		if other, found := byFoldedName[folded]; found && other != name {
			return fmt.Sprintf("case-insensitive file name collision: %q and %q", other, name)
		}
		byFoldedName[folded] = name
	}
	return ""
}

func (l *linker) checkImportPath(pkgDir *packageDir) string {
	folded := foldCase(pkgDir.Path)
	if other, found := l.byFoldedPath[folded]; found {
		return fmt.Sprintf("case-insensitive import collision: %q and %q", other, pkgDir.Path)
	}
	l.byFoldedPath[folded] = pkgDir.Path
	if name := path.Base(pkgDir.Path); !isSafeArgument(name) {
		return fmt.Sprintf("invalid input directory name %q", name)
	}
	return ""
}

func (l *linker) checkCgo(pkgDir *packageDir) string {
	if slices.Contains(pkgDir.imports, "C") {
		// Only go/build parses #cgo directives. Its other errors are reported elsewhere.
		context := l.context
		context.OpenFile = func(path string) (io.ReadCloser, error) {
			text, err := l.snapshot.Read(path)
			return io.NopCloser(strings.NewReader(text)), err
		}
		if _, err := context.ImportDir(pkgDir.Dir, 0); err != nil && strings.Contains(err.Error(), "#cgo") {
			return l.trimRoot(err.Error())
		}
		return ""
	}
	if l.context.CgoEnabled && slices.ContainsFunc(pkgDir.otherNames, func(name string) bool { return strings.HasPrefix(filepath.Ext(name), ".swig") }) {
		return ""
	}
	for _, name := range pkgDir.otherNames {
		// With cgo disabled, the go command ignores all of these but Fortran.
		if language, _ := classifyExtension(name); language == "Fortran" || language != "" && l.context.CgoEnabled {
			return fmt.Sprintf("%s source files not allowed when not using cgo or SWIG: %s", language, name)
		}
	}
	return ""
}

// isSafeArgument reports whether the go command would pass name to a tool.
func isSafeArgument(name string) bool {
	first := rune(name[0])
	return first >= utf8.RuneSelf || unicode.IsLetter(first) || unicode.IsDigit(first) || first == '.' || first == '_'
}

func foldCase(name string) string {
	return strings.Map(func(r rune) rune { return unicode.ToLower(unicode.ToUpper(r)) }, name)
}
