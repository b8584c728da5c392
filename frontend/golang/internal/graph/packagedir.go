package graph

import (
	"io"
	"path/filepath"
	"slices"
	"strings"

	"github.com/surelint/surelint/internal/plan"
)

// packageDir is a listed package with its current files.
type packageDir struct {
	*listedPackage
	name string
	// immutableVersion is empty if the files can be edited.
	immutableVersion string
	// sources and imports exclude test files.
	sources, imports []string
	// The remaining fields are set only for an editable directory.
	nonTest, tests, externalTests []file
	ignoredFiles                  []string
	// otherNames are the non-Go inputs that build constraints include.
	otherNames []string
	loadErrors []plan.LoadError
}

func (d *packageDir) testFiles() []file { return slices.Concat(d.tests, d.externalTests) }

// getPackageDir returns nil for nil, and for a package that is no longer where it was listed.
func (r *resolver) getPackageDir(pkg *listedPackage) *packageDir {
	if pkg == nil {
		return nil
	}
	if pkgDir := r.packageDirs[pkg]; pkgDir != nil {
		return pkgDir
	}
	if pkg.Alternatives != r.findAlternatives(pkg.Path, pkg.Dir) {
		r.listing.remove(pkg)
		return nil
	}
	var pkgDir *packageDir
	immutableVersion := r.listing.getImmutableVersion(pkg.Dir, pkg.Standard)
	if immutableVersion != "" && pkg.Files != "" && r.requested[pkg.Dir] == nil && r.replacements[pkg.Dir] == nil && !r.isProject(pkg) {
		pkgDir = &packageDir{listedPackage: pkg, name: pkg.Name, immutableVersion: immutableVersion, imports: strings.Fields(pkg.Imports)}
		for name := range strings.SplitSeq(pkg.Files, "\n") {
			pkgDir.sources = append(pkgDir.sources, pkg.Dir+string(filepath.Separator)+name)
		}
	} else if len(r.goFiles(pkg.Dir)) > 0 && (pkg.Root == "" && immutableVersion != "" || pkg.Root == r.moduleRoot(pkg.Dir)) {
		pkgDir = r.classify(pkg)
	} else {
		r.listing.remove(pkg)
		return nil
	}
	r.packageDirs[pkg] = pkgDir
	return pkgDir
}

// isProject reports whether a package belongs to the project, regardless of
// which files were requested.
func (r *resolver) isProject(pkg *listedPackage) bool {
	if pkg.Standard {
		root := filepath.Join(r.listing.Toolchain.GOROOT, "src")
		if strings.HasPrefix(pkg.Path, "cmd/") {
			root = filepath.Join(root, "cmd")
		}
		return slices.Contains(r.modules, root) && !strings.Contains("/"+pkg.Path, "/vendor/")
	}
	module := r.listing.getModule(pkg)
	if module == nil {
		return r.requested[pkg.Dir] != nil
	}
	return module.Main || slices.Contains(r.replaced, module.Dir)
}

// classify groups a directory's files as the go command would.
func (r *resolver) classify(pkg *listedPackage) *packageDir {
	pkgDir := &packageDir{listedPackage: pkg, otherNames: r.matchOtherFiles(pkg.Dir)}
	var included []file
	for _, file := range r.goFiles(pkg.Dir) {
		switch matches, err := r.matches(file); {
		case err != nil:
			message := strings.TrimPrefix(err.Error(), filepath.Base(file.path)+": ")
			pkgDir.loadErrors = append(pkgDir.loadErrors, plan.LoadError{Path: file.path, Message: message, Files: []string{file.path}})
		case matches:
			included = append(included, file)
		case file.contentPath == file.path:
			pkgDir.ignoredFiles = append(pkgDir.ignoredFiles, file.path)
		}
	}
	pkgDir.name = choosePackageName(included, filepath.Base(pkg.Dir))
	for _, file := range included {
		switch {
		case !file.isTest():
			pkgDir.nonTest, pkgDir.sources = append(pkgDir.nonTest, file), append(pkgDir.sources, file.contentPath)
		case file.Package == pkgDir.name+"_test":
			pkgDir.externalTests = append(pkgDir.externalTests, file)
		default:
			pkgDir.tests = append(pkgDir.tests, file)
		}
	}
	pkgDir.imports = collectImports(pkgDir.nonTest)
	return pkgDir
}

func (r *resolver) matches(f file) (bool, error) {
	if f.Package == "documentation" || !r.context.CgoEnabled && !f.isTest() && slices.Contains(f.Imports, "C") {
		return false, nil
	}
	name := filepath.Base(f.path)
	if f.Preamble == "" && name[0] != '.' && !strings.Contains(strings.TrimSuffix(name, "_test.go"), "_") && name[0] != '_' {
		return true, nil
	}
	context := r.context
	context.OpenFile = func(string) (io.ReadCloser, error) {
		return io.NopCloser(strings.NewReader(f.Preamble + "package p\n")), nil
	}
	return context.MatchFile("", name)
}

// choosePackageName takes the name that most files give, so that one wrong clause is one error.
func choosePackageName(files []file, fallback string) string {
	votes := map[string]int{}
	best := ""
	for _, file := range files {
		name, weight := file.Package, len(files)
		if file.isTest() {
			name, weight = strings.TrimSuffix(name, "_test"), 1
		}
		if name == "" {
			continue
		}
		votes[name] += weight
		if votes[name] > votes[best] || votes[name] == votes[best] && name == fallback {
			best = name
		}
	}
	if best == "" {
		return fallback
	}
	return best
}

// collectImports returns the files' imports, sorted and once each.
func collectImports(groups ...[]file) []string {
	var imports []string
	for _, files := range groups {
		for _, file := range files {
			imports = append(imports, file.Imports...)
		}
	}
	slices.Sort(imports)
	return slices.Compact(imports)
}
