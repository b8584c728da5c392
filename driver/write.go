package driver

import (
	"errors"
	"fmt"
	"io/fs"
	"path/filepath"
	"slices"
	"strings"

	"golang.org/x/sync/errgroup"

	"github.com/surelint/surelint/driver/diagnostic"
	"github.com/surelint/surelint/fixer"
	"github.com/surelint/surelint/internal/git"
)

// Diff returns the changes as a unified diff.
func (r *FixResult) Diff() string {
	var diff strings.Builder
	for _, change := range r.Changes {
		diff.WriteString(fixer.DiffInSubdirectory(change.findGitPrefix(), change.File, change.Before, change.After))
	}
	return diff.String()
}

// findGitPrefix returns the directory that File is relative to, as
// `git rev-parse --show-prefix` prints it.
func (c Change) findGitPrefix() string {
	dir, isBelow := strings.CutSuffix(c.Path, filepath.FromSlash(c.File))
	if root := git.FindRoot(filepath.Clean(dir)); isBelow && root != "" {
		return strings.TrimPrefix(filepath.ToSlash(dir[len(root):]), "/")
	}
	return ""
}

// Write replaces each changed file atomically. Fixes in files that cannot be
// written move from Applied to Declined, and the error names those files.
func (r *FixResult) Write() error {
	groups := r.groupRewrites()
	errs := make([]error, len(groups))
	var writers errgroup.Group
	writers.SetLimit(concurrentWrites)
	for i, group := range groups {
		writers.Go(func() error {
			errs[i] = fixer.Write(group)
			return nil
		})
	}
	_ = writers.Wait() // Each group's error is in errs.

	unwritten := map[string]error{}
	for i, err := range errs {
		if failed, ok := errors.AsType[*fs.PathError](err); ok {
			errs[i] = fmt.Errorf("%s was not changed: %w", r.After.dir.Relative(failed.Path), failed.Err)
			for _, rewrite := range groups[i] {
				unwritten[rewrite.Path] = errs[i]
			}
		}
	}
	applied, editedPaths := r.Applied, r.editedPaths
	r.Applied, r.editedPaths = []FixStatus{}, nil
	for i, status := range applied {
		if err := unwritten[editedPaths[i][0]]; err != nil {
			status.Fix, status.Reason = "", diagnostic.Text(err.Error())
			r.Declined = append(r.Declined, status)
		} else {
			r.Applied, r.editedPaths = append(r.Applied, status), append(r.editedPaths, editedPaths[i])
		}
	}
	r.Changes = slices.DeleteFunc(r.Changes, func(change Change) bool { return unwritten[change.Path] != nil })
	return errors.Join(errs...)
}

// concurrentWrites lets the file system sync several files at once.
const concurrentWrites = 16

// groupRewrites groups the files that one fix edits, by union-find, so that they are written together.
func (r *FixResult) groupRewrites() [][]fixer.Rewrite {
	parents := map[string]string{}
	findRoot := func(path string) string {
		for parents[path] != "" {
			path = parents[path]
		}
		return path
	}
	for _, paths := range r.editedPaths {
		for _, path := range paths {
			if a, b := findRoot(path), findRoot(paths[0]); a != b {
				parents[a] = b
			}
		}
	}
	var groups [][]fixer.Rewrite
	index := map[string]int{}
	for _, change := range r.Changes {
		root := findRoot(change.Path)
		i, ok := index[root]
		if !ok {
			i = len(groups)
			index[root] = i
			groups = append(groups, nil)
		}
		groups[i] = append(groups[i], fixer.Rewrite{Path: change.Path, Before: change.Before, After: change.After})
	}
	return groups
}
