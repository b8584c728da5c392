package graph

import (
	"context"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/surelint/surelint/frontend/golang/internal/visibility"
	"github.com/surelint/surelint/internal/plan"
)

// linker turns resolved directories into packages that form no cycle.
type linker struct {
	*resolver
	build  *Build
	linked map[*packageDir]*Package
	// stack holds the directories whose imports are being linked.
	stack []*packageDir
	// order is each package's index in the build.
	order  map[*Package]int
	broken []brokenImport
	// loadErrors are the errors of the linked packages, other than in imports.
	loadErrors []plan.LoadError
	// byFoldedPath has the validated import paths, by their case-folded form.
	byFoldedPath map[string]string
}

func link(ctx context.Context, r *resolver, graph *Graph) *Build {
	toolchain := r.listing.Toolchain
	l := &linker{resolver: r, linked: map[*packageDir]*Package{}, order: map[*Package]int{}, byFoldedPath: map[string]string{}, build: &Build{
		Toolchain: toolchain,
		Modules:   r.modules,
		List:      func(args ...string) ([]byte, error) { return r.command.List(ctx, toolchain, args...) },
	}}
	for _, dir := range r.dirs {
		requested := r.requested[dir]
		for _, replaced := range r.replacements[dir] {
			if replaced.contentPath != replaced.path && l.isRequested(replaced.path) {
				graph.ReplacedFiles = append(graph.ReplacedFiles, replaced.path)
			}
		}
		pkgDir := r.getPackageDir(r.listing.byDir[dir])
		if dir == filepath.Join(toolchain.GOROOT, "src", "builtin") {
			// It only documents the predeclared names, and is never compiled.
			graph.IgnoredFiles = append(graph.IgnoredFiles, requested...)
			continue
		}
		if pkgDir == nil {
			graph.LoadErrors = append(graph.LoadErrors, plan.LoadError{Path: requested[0], Message: r.failures[dir].message, Files: requested})
			continue
		}
		for _, path := range pkgDir.ignoredFiles {
			if l.isRequested(path) {
				graph.IgnoredFiles = append(graph.IgnoredFiles, path)
			}
		}
		for _, loadError := range pkgDir.loadErrors {
			if l.isRequested(loadError.Path) {
				graph.LoadErrors = append(graph.LoadErrors, loadError)
			}
		}
		l.linkRequested(pkgDir)
	}
	graph.LoadErrors = slices.Concat(graph.LoadErrors, l.loadErrors, l.reportBroken())
	return l.build
}

func (l *linker) isRequested(path string) bool {
	_, found := slices.BinarySearch(l.files, path)
	return found
}

func (l *linker) linkRequested(pkgDir *packageDir) {
	anyRequested := func(files []file) bool {
		return slices.ContainsFunc(files, func(f file) bool { return l.isRequested(f.path) })
	}
	isPackageRequested, isExternalRequested := anyRequested(pkgDir.nonTest) || anyRequested(pkgDir.tests), anyRequested(pkgDir.externalTests)
	if !isPackageRequested && !isExternalRequested {
		return
	}
	nonTest := l.linkPackage(pkgDir)
	if l.linkScripts(pkgDir, nonTest) {
		return
	}
	tested := nonTest
	if len(pkgDir.tests) > 0 {
		tested = l.linkTestVariant(pkgDir, nonTest)
	}
	if isPackageRequested {
		l.build.Requested = append(l.build.Requested, tested)
	}
	if isExternalRequested {
		l.build.Requested = append(l.build.Requested, l.linkExternalTests(pkgDir, nonTest, tested))
	}
}

// linkScripts handles a directory outside any module that holds several
// programs. Each is checked with the files that have no main function, as with
// `go run`.
func (l *linker) linkScripts(pkgDir *packageDir, nonTest *Package) bool {
	if l.manifest != "" || pkgDir.name != "main" || len(pkgDir.testFiles()) > 0 {
		return false
	}
	var scripts, shared []file
	for _, file := range pkgDir.nonTest {
		if text, _ := l.snapshot.Read(file.contentPath); strings.Contains(text, "\nfunc main(") {
			scripts = append(scripts, file)
		} else {
			shared = append(shared, file)
		}
	}
	if len(scripts) < 2 {
		return false
	}
	for i, script := range scripts {
		if i == 0 || l.isRequested(script.path) {
			pkg, files := new(*nonTest), append([]file{script}, shared...)
			pkg.Files = listPaths(files)
			l.linkImports(pkg, pkgDir, collectImports(files))
			l.build.Requested = append(l.build.Requested, l.add(pkg))
		}
	}
	return true
}

func (l *linker) add(pkg *Package) *Package {
	l.order[pkg] = len(l.build.Packages)
	l.build.Packages = append(l.build.Packages, pkg)
	return pkg
}

func (l *linker) linkPackage(pkgDir *packageDir) *Package {
	if pkg := l.linked[pkgDir]; pkg != nil {
		return pkg
	}
	pkg := &Package{
		Path: l.getImportPath(pkgDir), Name: pkgDir.name, Dir: pkgDir.Dir, Files: pkgDir.sources, IgnoredFiles: pkgDir.ignoredFiles, Module: l.listing.getModule(pkgDir.listedPackage),
		GoVersion: getLanguageVersion(l.listing.Toolchain), ImmutableVersion: pkgDir.immutableVersion, Standard: pkgDir.Standard, InProject: l.isProject(pkgDir.listedPackage),
	}
	pkg.AllowsMissingBodies = pkgDir.allowsMissingBodies()
	pkg.OtherFiles, pkg.IgnoredOtherFiles = l.splitOtherFiles(pkgDir)
	l.loadErrors = append(l.loadErrors, l.validate(pkgDir)...)
	if pkg.Module != nil && pkg.Module.GoVersion != "" {
		pkg.GoVersion = "go" + pkg.Module.GoVersion
	} else if pkg.Module != nil {
		pkg.GoVersion = "go1.16" // What the go command assumes.
	}
	l.stack = append(l.stack, pkgDir)
	l.linkImports(pkg, pkgDir, pkgDir.imports)
	l.stack = l.stack[:len(l.stack)-1]
	l.linked[pkgDir] = pkg
	return l.add(pkg)
}

// getImportPath replaces the path that go synthesizes from an absolute directory.
func (l *linker) getImportPath(pkgDir *packageDir) string {
	if !strings.HasPrefix(pkgDir.Path, "_/") {
		return pkgDir.Path
	}
	if relative, err := filepath.Rel(l.request.Dir, pkgDir.Dir); err == nil && relative != "." {
		return "command-line-arguments/" + filepath.ToSlash(relative)
	}
	return "command-line-arguments"
}

func (l *linker) linkImports(pkg *Package, from *packageDir, paths []string) {
	pkg.Imports = make([]Import, 0, len(paths))
	for _, written := range paths {
		if written == "C" {
			continue
		}
		target, reason := l.resolveImport(from, written)
		pkg.Imports = append(pkg.Imports, Import{Path: written})
		if target != nil {
			pkg.Imports[len(pkg.Imports)-1].Package = l.linkPackage(target)
		} else {
			l.broken = append(l.broken, brokenImport{pkg, written, reason})
		}
	}
}

// resolveImport returns the directory of an import, or the reason that it is
// invalid.
func (l *linker) resolveImport(from *packageDir, written string) (*packageDir, failure) {
	path := resolveVendorPath(from.listedPackage, written)
	target := l.getPackageDir(l.listing.byPath[path])
	reject := func(format string, args ...any) (*packageDir, failure) {
		return nil, failure{message: fmt.Sprintf(format, args...)}
	}
	switch {
	case target == nil && !isListable(path):
		return reject("%q is not a valid import path", written)
	case target == nil:
		return nil, l.failures[path]
	case l.linked[target] == nil && slices.Contains(l.stack, target):
		var cycle []string
		for _, pkgDir := range l.stack[slices.Index(l.stack, target):] {
			cycle = append(cycle, pkgDir.Path)
		}
		return reject("import cycle: %s imports %s", from.Path, strings.Join(cycle, ", which imports "))
	case target == from || from.immutableVersion != "":
	case !from.Standard && strings.Contains("/"+written, "/vendor/"):
		return reject("use of vendored package %s is not allowed", path)
	case len(target.sources) == 0:
		return reject("%s has no Go files but tests and those that build constraints exclude", path)
	case target.name == "main":
		return reject("%s is a program, not an importable package", path)
	case !from.Standard && (target.Standard && strings.Contains("/"+path+"/", "/internal/") || !visibility.CanImport(from.Path, path)):
		return reject("use of internal package %s is not allowed", path)
	}
	return target, failure{}
}

func listPaths(files []file) []string {
	paths := make([]string, len(files))
	for i, f := range files {
		paths[i] = f.contentPath
	}
	return paths
}
