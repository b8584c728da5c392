package layout

import (
	"encoding/json"
	"errors"
	"fmt"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"sync"

	"golang.org/x/mod/semver"

	"github.com/surelint/surelint/internal/plan"
	"github.com/surelint/surelint/internal/source"
)

// compilerPackage is the npm package of the Glyph compiler.
const compilerPackage = "@glyphlang/glyph"

// PinnedVersion returns the release of Glyph that the project in dir has
// installed, locked or declared, or "".
func PinnedVersion(snapshot *source.Snapshot, dir string) string {
	f := &finder{request: plan.Request{Snapshot: snapshot}, directories: map[string]*directory{}}
	version, _ := f.findVersion(f.getDirectory(dir))
	return version
}

// findVersion returns the release of Glyph for the files in dir: the installed
// one, or else the locked one, or else the oldest that package.json allows. It
// also returns the error of a file that could have determined it.
func (f *finder) findVersion(dir *directory) (string, *plan.LoadError) {
	var declared versionRange
	var declaring *directory
	for d := dir; d != nil && declaring == nil; d = d.parent {
		if d.manifest != nil && d.manifest.compilerRange != "" {
			declared, declaring = d.manifest.compilerRange, d
		}
	}
	for _, readVersions := range []func(*directory) versionList{f.readInstalledVersion, f.readLockedVersions} {
		isAboveDeclaring := false
		for d := dir; d != nil; d = d.parent {
			list := readVersions(d)
			if list.loadError != nil {
				return declared.findOldest(), list.loadError
			}
			// An enclosing project's release applies only if this one allows it, as in a workspace.
			candidates := slices.DeleteFunc(slices.Clone(list.versions), func(version string) bool { return !declared.allows(version) })
			if len(candidates) == 0 && !isAboveDeclaring {
				candidates = list.versions
			}
			if len(candidates) > 0 {
				return slices.MaxFunc(candidates, compareVersions), nil
			}
			isAboveDeclaring = isAboveDeclaring || d == declaring
		}
	}
	return declared.findOldest(), nil
}

func compareVersions(a, b string) int { return semver.Compare("v"+a, "v"+b) }

// versionRange is the range of a dependency in package.json.
type versionRange string

// findOldest returns the oldest release in r, or "" if r names none.
func (r versionRange) findOldest() string {
	var major, minor, patch int
	if _, err := fmt.Sscanf(strings.TrimLeft(string(r), "^~>=v "), "%d.%d.%d", &major, &minor, &patch); err != nil {
		return ""
	}
	return fmt.Sprintf("%d.%d.%d", major, minor, patch)
}

// allows reports whether version may be in r. Only an exact version has an upper bound.
func (r versionRange) allows(version string) bool {
	order := compareVersions(version, r.findOldest())
	return r.findOldest() == "" || order == 0 || order > 0 && strings.ContainsAny(string(r), "^~>|")
}

// versionList is the releases of Glyph that one file names.
type versionList struct {
	versions  []string
	loadError *plan.LoadError
}

func (f *finder) readInstalledVersion(d *directory) versionList {
	if d.installed == nil {
		d.installed = f.readVersionFile(d, filepath.Join("node_modules", filepath.FromSlash(compilerPackage), "package.json"), parseInstalledManifest)
	}
	return *d.installed
}

func (f *finder) readLockedVersions(d *directory) versionList {
	if d.locked != nil {
		return *d.locked
	}
	for _, name := range []string{"npm-shrinkwrap.json", "package-lock.json", "pnpm-lock.yaml", "yarn.lock", "bun.lock"} {
		parse := scanLockFile
		if filepath.Ext(name) == ".json" {
			parse = parseNpmLockFile
		}
		d.locked = f.readVersionFile(d, name, parse)
		if len(d.locked.versions) > 0 || d.locked.loadError != nil {
			break
		}
	}
	return *d.locked
}

// readVersionFile parses the file at name in d, if that exists and d has a package.json.
func (f *finder) readVersionFile(d *directory, name string, parse func(text string) ([]string, error)) *versionList {
	file := filepath.Join(d.path, name)
	if d.manifest == nil || !f.exists(file) {
		return &versionList{}
	}
	var versions []string
	text, err := f.request.Snapshot.Read(file)
	if err == nil {
		versions, err = parse(strings.TrimPrefix(text, "\ufeff"))
	}
	if err != nil {
		return &versionList{loadError: &plan.LoadError{Path: file, Message: fmt.Sprintf("cannot read the Glyph version from this file: %v", err)}}
	}
	return &versionList{versions: slices.DeleteFunc(versions, func(version string) bool { return !semver.IsValid("v" + version) })}
}

// npmPackage is a package.json, or an entry of npm's lock file.
type npmPackage struct{ Version string }

func parseInstalledManifest(text string) ([]string, error) {
	var installed npmPackage
	if err := json.Unmarshal([]byte(text), &installed); err != nil {
		return nil, err
	}
	if !semver.IsValid("v" + installed.Version) {
		return nil, errors.New("it has no valid `version`")
	}
	return []string{installed.Version}, nil
}

func parseNpmLockFile(text string) ([]string, error) {
	if !strings.Contains(text, compilerPackage) {
		return nil, nil
	}
	// Version 1 of the format has Dependencies, and later ones have Packages.
	var lock struct{ Packages, Dependencies map[string]npmPackage }
	if err := json.Unmarshal([]byte(text), &lock); err != nil {
		return nil, err
	}
	versions := []string{lock.Dependencies[compilerPackage].Version}
	for path, entry := range lock.Packages {
		if strings.HasSuffix(path, "node_modules/"+compilerPackage) {
			versions = append(versions, entry.Version)
		}
	}
	return versions, nil
}

// lockEntryPattern matches the compiler's entry in a lock file. Yarn writes the
// range as the key and the version on the next line, while pnpm and Bun put the
// version in the key.
var lockEntryPattern = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(compilerPackage + `(?:@[^\n]*\n\s+version:? "?|[@/])(\d+\.\d+\.\d+)`)
})

func scanLockFile(text string) ([]string, error) {
	var versions []string
	for _, match := range lockEntryPattern().FindAllStringSubmatch(text, -1) {
		versions = append(versions, match[1])
	}
	return versions, nil
}
