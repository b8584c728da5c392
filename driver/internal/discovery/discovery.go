// Package discovery is the first step of a check. It expands the requested
// paths to source files, loads their settings, and records which may be edited.
package discovery

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/surelint/surelint/driver/internal/config"
	"github.com/surelint/surelint/driver/internal/workdir"
	"github.com/surelint/surelint/frontend/ir"
	"github.com/surelint/surelint/internal/source"
)

// ErrNoSource is wrapped by the error for a request that leaves nothing to check.
var ErrNoSource = errors.New("no source to check")

// Request is the input of [Discover].
type Request struct {
	Dir workdir.Dir
	// Paths are files, directories or `directory/...`. None means Dir.
	Paths    []string
	Snapshot *source.Snapshot
	Configs  *config.Finder
	// RestrictToDir rejects paths outside Dir, and skips symbolic links that lead there.
	RestrictToDir bool
}

// Discover returns the source files under the request's paths.
func Discover(ctx context.Context, request Request) (*Files, error) {
	paths := request.Paths
	if len(paths) == 0 {
		paths = []string{"."}
	}
	files := &Files{
		ByLanguage: map[ir.Language][]string{}, UnreadableDirs: map[string]error{},
		request: request, isNamed: map[string]bool{}, linkTargets: map[string]string{},
	}
	for unsaved := range request.Snapshot.Overlay() {
		if err := request.validateInsideDir(unsaved); err != nil {
			return nil, err
		}
	}
	for _, path := range paths {
		if err := files.addRoot(ctx, path); err != nil {
			return nil, err
		}
	}
	if err := ctx.Err(); err != nil {
		return nil, err
	}
	if len(files.isNamed)+len(files.UnreadableDirs) == 0 {
		return nil, fmt.Errorf("%w: found no .glyph or .go file in %s that is not excluded or ignored", ErrNoSource, strings.Join(paths, ", "))
	}
	sorted := slices.Sorted(maps.Keys(files.isNamed))
	for _, file := range sorted {
		language := source.DetectLanguage(file)
		files.ByLanguage[language] = append(files.ByLanguage[language], file)
	}
	var err error
	files.Profiles, err = files.AppendProfiles(nil, sorted)
	return files, err
}

func (f *Files) addRoot(ctx context.Context, argument string) error {
	// An unset shell variable must not select the whole working directory.
	if argument == "" {
		return errors.New("a path is empty")
	}
	path := argument
	if filepath.Base(path) == "..." {
		path = filepath.Dir(path)
	}
	path = f.request.Dir.Resolve(path)
	if err := f.request.validateInsideDir(path); err != nil {
		return err
	}
	info, err := os.Stat(path)
	if err == nil && info.IsDir() {
		return f.addDirectory(ctx, path)
	}
	_, isUnsaved := f.request.Snapshot.Overlay()[path]
	if pathErr, ok := errors.AsType[*fs.PathError](err); ok && !isUnsaved {
		return fmt.Errorf("cannot check %s: %w", argument, pathErr.Err)
	}
	if source.DetectLanguage(path) == 0 {
		return fmt.Errorf("%w: %s is not a .glyph or .go file", ErrNoSource, argument)
	}
	configFile, err := f.request.Configs.FindNearest(filepath.Dir(path))
	if err != nil || configFile.Excludes(path) {
		return err
	}
	f.Roots = append(f.Roots, path)
	f.isNamed[path] = true
	f.recordLink(path)
	return nil
}

func (f *Files) addDirectory(ctx context.Context, path string) error {
	root, err := filepath.EvalSymlinks(path)
	if err != nil {
		return err
	}
	if _, err := f.request.Configs.FindNearest(root); err != nil {
		return err
	}
	var configErr error
	isExcluded := func(path string) bool {
		configFile, err := f.request.Configs.FindNearest(filepath.Dir(path))
		configErr = cmp.Or(configErr, err)
		return err != nil || configFile.Excludes(path)
	}
	found := source.Find(ctx, root, isExcluded)
	if found.Err != nil {
		return cmp.Or(ctx.Err(), found.Err)
	}
	for unsaved := range f.request.Snapshot.Overlay() {
		if source.DetectLanguage(unsaved) != 0 && source.Within(root, unsaved) && !source.Exists(unsaved) && !isExcluded(unsaved) {
			found.Files = append(found.Files, unsaved)
		}
	}
	f.Roots = append(f.Roots, root)
	for _, file := range found.Files {
		if !f.isNamed[file] {
			f.isNamed[file] = false
		}
	}
	for _, link := range found.Links {
		f.recordLink(link)
		if f.request.validateInsideDir(link) != nil {
			delete(f.isNamed, link)
		}
	}
	maps.Copy(f.UnreadableDirs, found.Unlisted)
	return configErr
}

func (f *Files) recordLink(path string) {
	if target, err := filepath.EvalSymlinks(path); err == nil && target != path {
		f.linkTargets[path] = target
	}
}

// validateInsideDir enforces RestrictToDir on an absolute path.
func (r *Request) validateInsideDir(path string) error {
	if !r.RestrictToDir {
		return nil
	}
	resolved, _ := filepath.EvalSymlinks(path) // A missing file cannot link outside Dir.
	if !source.Within(string(r.Dir), cmp.Or(resolved, path)) {
		return fmt.Errorf("%s is outside the root", r.Dir.Relative(path))
	}
	return nil
}
