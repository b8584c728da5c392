package graph

import (
	"context"
	"go/build"
	"maps"
	"path/filepath"
	"slices"
	"strings"

	"golang.org/x/mod/modfile"
	"golang.org/x/mod/module"

	"github.com/surelint/surelint/frontend/golang/internal/gocmd"
	"github.com/surelint/surelint/internal/plan"
	"github.com/surelint/surelint/internal/source"
)

// resolver finds the directory of each package that a workspace's requested files need.
type resolver struct {
	*workspace
	*tree
	request plan.Request
	command *gocmd.Command
	listing *listing
	// sibling, if set, resolved the same workspace and snapshot for another platform.
	sibling *resolver
	err     error

	context      build.Context
	hasVendorDir bool
	// replacements are the Go files of GOFLAGS' -overlay, by directory.
	replacements map[string][]file
	// dirs are the requested directories in order, and requested their files.
	dirs        []string
	requested   map[string][]string
	packageDirs map[*listedPackage]*packageDir
	// failures has the go command's error for each directory or import path that
	// it could not list.
	failures map[string]failure
}

type failure struct {
	message string
	// module is set when the path belongs to a required module that is
	// unavailable.
	module bool
}

func (r *resolver) resolve(ctx context.Context, environment source.Digest) error {
	r.requested, r.packageDirs, r.failures = map[string][]string{}, map[*listedPackage]*packageDir{}, map[string]failure{}
	for _, path := range r.files {
		dir := filepath.Dir(path)
		r.requested[dir] = append(r.requested[dir], path)
	}
	r.dirs = slices.Sorted(maps.Keys(r.requested))

	opened := make(chan error, 1)
	go func() { opened <- r.openListing(ctx, environment) }()
	runParallel(r.dirs, func(dir string) { r.readDir(dir) })
	if err := <-opened; err != nil || checkToolchain(r.listing.Toolchain) != nil {
		return err
	}
	r.context = r.listing.Toolchain.Context()
	r.indexReplacements()

	for missing := r.findUnlisted(); len(missing) > 0; missing = r.findUnlisted() {
		if err := r.list(ctx, missing); err != nil {
			return err
		}
	}
	return nil
}

// findUnlisted returns the directories and import paths that are needed and not yet listed.
func (r *resolver) findUnlisted() []string {
	var missing []string
	var queue []*packageDir
	seen := map[*packageDir]bool{}
	need := func(name string, found *packageDir) {
		if found == nil && r.failures[name] == (failure{}) {
			missing = append(missing, name)
		} else if found != nil && !seen[found] {
			seen[found], queue = true, append(queue, found)
		}
	}
	needImports := func(from *listedPackage, paths []string) {
		for _, written := range paths {
			path := resolveVendorPath(from, written)
			if found := r.findByPath(path); found != nil || isListable(path) {
				need(path, found)
			}
		}
	}

	for _, dir := range r.dirs {
		found := r.findByDir(dir)
		need(dir, found)
		if found != nil {
			needImports(found.listedPackage, collectImports(found.tests, found.externalTests))
		} else if _, failed := r.failures[dir]; !failed {
			// Asking for the tests' imports now saves a second run of the go command.
			needImports(&listedPackage{}, collectImports(r.classify(&listedPackage{Dir: dir}).testFiles()))
		}
	}
	for i := 0; i < len(queue); i++ {
		needImports(queue[i].listedPackage, queue[i].imports)
	}
	slices.Sort(missing)
	return slices.Compact(missing)
}

// resolveVendorPath follows the vendor directories that change a package's path.
func resolveVendorPath(from *listedPackage, written string) string {
	if resolved, ok := from.ImportMap[written]; ok {
		return resolved
	}
	if first, _, _ := strings.Cut(written, "/"); from.Standard && strings.Contains(first, ".") {
		if strings.HasPrefix(from.Path, "cmd/") {
			return "cmd/vendor/" + written
		}
		return "vendor/" + written
	}
	return written
}

// isListable keeps source text from reaching the go command as a flag, a pattern or a file.
func isListable(path string) bool {
	switch path {
	case "C", "all", "std", "cmd", "tool", "work", "main":
		return false
	}
	return !strings.Contains(path, "...") && module.CheckImportPath(path) == nil
}

func (r *resolver) list(ctx context.Context, names []string) error {
	patterns := slices.Clone(names)
	for i, name := range patterns {
		// GOPATH mode takes no absolute directory, and a final slash keeps x.go from being a file.
		if relative, err := filepath.Rel(r.dir, r.toGoPath(name)); err == nil && filepath.IsAbs(name) {
			name = "./" + filepath.ToSlash(relative)
		}
		patterns[i] = name
		if strings.HasSuffix(name, ".go") {
			patterns[i] += "/"
		}
	}
	packages, err := r.command.Packages(ctx, r.listing.Toolchain, patterns)
	if err != nil {
		return err
	}

	reasons := map[string]failure{}
	for _, pkg := range packages {
		r.resolvePackagePaths(pkg)
		if known := r.listing.byPath[pkg.ImportPath]; known != nil && r.getPackageDir(known) != nil {
			continue
		}
		isImmutable := r.requested[pkg.Dir] == nil && r.listing.getImmutableVersion(pkg.Dir, pkg.Standard) != ""
		switch {
		case pkg.Dir != "" && isImmutable && len(pkg.GoFiles)+len(pkg.CgoFiles) > 0:
			r.listing.add(pkg, "", r.findAlternatives(pkg.ImportPath, pkg.Dir))
		case pkg.Dir != "" && !isImmutable && len(r.goFiles(pkg.Dir)) > 0 && (pkg.Module != nil || pkg.Standard || r.manifest == "" || pkg.Error == nil):
			r.listing.add(pkg, r.moduleRoot(pkg.Dir), r.findAlternatives(pkg.ImportPath, pkg.Dir))
		case pkg.Error != nil:
			message := r.trimRoot(gocmd.JoinLines(pkg.Error.Err))
			reason := failure{message, isModuleFailure(message)}
			reasons[pkg.ImportPath], reasons[pkg.Dir], reasons[resolveSymlinks(filepath.Join(r.dir, pkg.ImportPath))] = reason, reason, reason
			for dir := range strings.SplitSeq(r.findAlternatives(pkg.ImportPath, ""), "\n") {
				reasons[dir] = reason
			}
		}
	}
	for _, name := range names {
		if r.requested[name] != nil && r.listing.byDir[name] == nil {
			r.addUnimportablePackage(name)
		}
		// A name that was found is looked up before its failure is.
		r.failures[name] = reasons[name]
		if reasons[name].message == "" {
			r.failures[name] = failure{message: "the go command found no package there"}
		}
	}
	return nil
}

// findAlternatives returns, as lines, the editable directories other than dir that could
// supply importPath. A new one may make the import ambiguous without changing any manifest.
func (r *resolver) findAlternatives(importPath, dir string) string {
	var alternatives []string
	addIfPackage := func(root, relative string) {
		candidate := filepath.Join(root, relative)
		if candidate != dir && len(r.goFiles(candidate)) > 0 && len(r.moduleRoot(candidate)) <= len(root) {
			alternatives = append(alternatives, candidate)
		}
	}
	for _, module := range r.localModules {
		if rest, ok := strings.CutPrefix(importPath, module.path); ok && (rest == "" || rest[0] == '/') {
			addIfPackage(module.dir, rest)
		}
	}
	if r.hasVendorDir {
		addIfPackage(r.vendorDir(), importPath)
	}
	return strings.Join(alternatives, "\n")
}

// addUnimportablePackage lists a directory of a main module whose name is not a
// valid import path, as with a space or an accent. Nothing can import it, but
// `go run` accepts its files.
func (r *resolver) addUnimportablePackage(dir string) {
	root := r.moduleRoot(dir)
	manifest := filepath.Join(root, "go.mod")
	text, readErr := r.snapshot.Read(manifest)
	parsed, err := modfile.ParseLax(manifest, []byte(text), nil)
	if root == "" || readErr != nil || err != nil || parsed.Module == nil {
		return
	}
	main := &gocmd.Module{Path: parsed.Module.Mod.Path, Dir: root, GoMod: manifest, Main: true}
	if parsed.Go != nil {
		main.GoVersion = parsed.Go.Version
	}
	if path := main.Path + filepath.ToSlash(dir[len(root):]); !isListable(path) {
		r.listing.add(&gocmd.Package{ImportPath: path, Dir: dir, Module: main}, root, r.findAlternatives(path, dir))
	}
}

// isModuleFailure reports whether message is about a module that cannot be
// fetched or verified, and not about a wrong path.
func isModuleFailure(message string) bool {
	return strings.Contains(message, "go.sum") || strings.Contains(message, "@v") || strings.Contains(message, "module lookup disabled")
}
