package graph

import (
	"context"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"

	"github.com/surelint/surelint/frontend/golang/internal/gocmd"
	"github.com/surelint/surelint/frontend/golang/internal/memo"
	"github.com/surelint/surelint/internal/plan"
	"github.com/surelint/surelint/internal/source"
)

// listing is the cached output of the go command for one workspace under one
// key. It holds no failure, since a download or a new directory may fix that.
type listing struct {
	Toolchain *gocmd.Toolchain
	// VersionFile is the content of GOROOT's VERSION file, which a development tree lacks.
	VersionFile string
	Modules     []*gocmd.Module
	Packages    []*listedPackage

	key           source.Digest
	store         plan.Store
	dirty         bool
	byPath, byDir map[string]*listedPackage
}

// listedPackage is a package's location, and its files when it was listed.
type listedPackage struct {
	Path, Name, Dir string
	Standard        bool
	// Module is an index into the listing's modules plus one, or zero.
	Module int
	// Root is the directory of the nearest go.mod, for a package that can be edited.
	Root string
	// Alternatives is the result of findAlternatives when the package was listed.
	Alternatives string
	// Files and Imports are lines, which decode far faster than lists.
	Files, Imports string
	ImportMap      map[string]string
}

// computeEnvironmentKey hashes all that the go command's output depends on, except
// manifests.
func computeEnvironmentKey(binary string, platform plan.Platform, tags []string) source.Digest {
	var hasher source.Hasher
	hasher.Text(binary, string(platform), strings.Join(tags, ","))
	if info, err := os.Stat(binary); err == nil {
		hasher.Text(fmt.Sprint(info.Size(), info.ModTime().UnixNano()))
	}
	for _, setting := range slices.Sorted(slices.Values(os.Environ())) {
		switch name, _, _ := strings.Cut(setting, "="); name {
		case "GOGC", "GOMEMLIMIT", "GOMAXPROCS", "GOCACHE", "GOTMPDIR", "GOTRACEBACK":
		default:
			if strings.HasPrefix(name, "GO") || strings.HasPrefix(name, "CGO_") || name == "CC" || name == "HOME" {
				hasher.Text(setting)
			}
		}
	}
	// cgo is on by default only where there is a C compiler.
	for _, compiler := range []string{"gcc", "clang"} {
		if _, err := exec.LookPath(compiler); err == nil {
			hasher.Text(compiler)
		}
	}
	settings := os.Getenv("GOENV")
	if dir, err := os.UserConfigDir(); settings == "" && err == nil {
		settings = filepath.Join(dir, "go", "env")
	}
	hasher.Text(readOptionalFile(settings), readOptionalFile(filepath.Join(findDistribution(binary), "go.env")))
	return hasher.Sum()
}

// readOptionalFile returns "" for a file that cannot be read.
func readOptionalFile(path string) string {
	data, _ := os.ReadFile(path)
	return string(data)
}

// findDistribution returns the directory that holds bin/go.
func findDistribution(binary string) string {
	if real, err := filepath.EvalSymlinks(binary); err == nil {
		binary = real
	}
	return filepath.Dir(filepath.Dir(binary))
}

// openListing makes r.listing the one for the workspace as it is now.
func (r *resolver) openListing(ctx context.Context, environment source.Digest) error {
	var hasher source.Hasher
	hasher.Text("go listing", r.id())
	hasher.Digest(environment)
	for _, path := range r.manifests() {
		hashFile(&hasher, r.snapshot, path)
	}
	// The directory alone turns vendoring on, even without modules.txt.
	if info, err := os.Stat(r.vendorDir()); err == nil && info.IsDir() {
		r.hasVendorDir = true
		hasher.Text("vendor")
	}
	key := hasher.Sum()
	if r.listing == nil || r.listing.key != key {
		r.listing = &listing{key: key, store: r.request.Store}
		if memo.Load(r.request.Store, key, r.listing) {
			r.listing.index()
		}
	}
	if r.listing.byPath != nil && r.isListingValid(ctx) {
		return nil
	}

	toolchain, err := r.command.Toolchain(ctx)
	if err != nil {
		return err
	}
	r.listing = &listing{Toolchain: toolchain, VersionFile: readOptionalFile(filepath.Join(toolchain.GOROOT, "VERSION")), key: key, store: r.request.Store}
	r.listing.index()
	return nil
}

// isListingValid checks the inputs that the listing's key cannot cover.
func (r *resolver) isListingValid(ctx context.Context) bool {
	known := r.listing.Toolchain
	if strings.Contains(known.GOFLAGS, "-modfile") || strings.Contains(known.GOFLAGS, "-overlay") ||
		r.listing.VersionFile != readOptionalFile(filepath.Join(known.GOROOT, "VERSION")) {
		return false
	}
	for _, module := range r.listing.Modules {
		if module.Dir != "" && !source.Exists(module.Dir) {
			return false
		}
	}
	if source.Exists(filepath.Join(findDistribution(r.command.Binary), "src", "unsafe")) {
		return true
	}
	// A version manager's wrapper picks a toolchain by rules of its own.
	now, err := r.command.Settings(ctx)
	return err == nil && now.GOVERSION == known.GOVERSION && now.GOROOT == known.GOROOT && now.GOFLAGS == known.GOFLAGS &&
		now.GOOS == known.GOOS && now.GOARCH == known.GOARCH
}

func (l *listing) index() {
	l.byPath, l.byDir = make(map[string]*listedPackage, len(l.Packages)), make(map[string]*listedPackage, len(l.Packages))
	for _, pkg := range l.Packages {
		l.byPath[pkg.Path], l.byDir[pkg.Dir] = pkg, pkg
	}
}

func (l *listing) add(pkg *gocmd.Package, root, alternatives string) {
	entry := &listedPackage{
		Path: pkg.ImportPath, Name: pkg.Name, Dir: pkg.Dir, Standard: pkg.Standard, Root: root, Alternatives: alternatives, ImportMap: pkg.ImportMap,
		Files:   strings.Join(slices.Sorted(slices.Values(slices.Concat(pkg.GoFiles, pkg.CgoFiles))), "\n"),
		Imports: strings.Join(listWrittenImports(pkg), "\n"),
	}
	if pkg.Module != nil {
		entry.Module = 1 + slices.IndexFunc(l.Modules, func(m *gocmd.Module) bool { return *m == *pkg.Module })
		if entry.Module == 0 {
			l.Modules = append(l.Modules, pkg.Module)
			entry.Module = len(l.Modules)
		}
	}
	l.byPath[entry.Path], l.byDir[entry.Dir], l.dirty = entry, entry, true
}

func listWrittenImports(pkg *gocmd.Package) []string {
	imports := slices.Clone(pkg.Imports)
	for written, resolved := range pkg.ImportMap {
		if i := slices.Index(imports, resolved); i >= 0 {
			imports[i] = written
		}
	}
	slices.Sort(imports)
	return imports
}

func (l *listing) remove(pkg *listedPackage) {
	delete(l.byPath, pkg.Path)
	delete(l.byDir, pkg.Dir)
	l.dirty = true
}

func (l *listing) getModule(pkg *listedPackage) *gocmd.Module {
	if pkg.Module == 0 {
		return nil
	}
	return l.Modules[pkg.Module-1]
}

// getImmutableVersion names the version that fixes a package's content, or is empty.
func (l *listing) getImmutableVersion(dir string, standard bool) string {
	if standard {
		return l.VersionFile
	}
	if cache := l.Toolchain.GOMODCACHE; cache != "" && source.Within(cache, dir) {
		return dir[len(cache):]
	}
	return ""
}

func (l *listing) flush() {
	if !l.dirty {
		return
	}
	l.Packages = l.Packages[:0]
	for _, pkg := range l.byPath {
		l.Packages = append(l.Packages, pkg)
	}
	memo.Save(l.store, l.key, l)
	l.dirty = false
}
