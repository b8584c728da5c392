// Package git is the only package that runs git. A repository is untrusted input:
// no command fetches, writes, or runs a program that its config names.
package git

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
)

// allowedSubcommands read only refs, objects, the index and file names. Git has
// no switch that disables all filters and diff drivers, so a subcommand that
// converts or compares file content must not be added.
var allowedSubcommands = []string{"cat-file", "check-ignore", "ls-files", "ls-tree", "merge-base", "rev-list", "rev-parse"}

// Command returns the command that runs a git subcommand in dir. It fails to
// start if the subcommand is not allowed. The user's safe.directory applies.
// args must not ask for file content to be converted, as --filters and --modified do.
func Command(ctx context.Context, dir, subcommand string, args ...string) *exec.Cmd {
	// An empty core.fsmonitor is off in every version; before 2.36, "false" names a program.
	options := []string{"--no-pager", "-c", "core.fsmonitor=", "-c", "core.hooksPath=" + os.DevNull, subcommand}
	command := exec.CommandContext(ctx, "git", append(options, args...)...)
	if !slices.Contains(allowedSubcommands, subcommand) {
		command.Err = fmt.Errorf("git subcommand %q is not allowed: it may run a program from the repository's config", subcommand)
	}
	command.Dir = dir
	// A hook exports the location of its own repository, which may not be dir's.
	removed := []string{"GIT_INDEX_FILE"}
	if os.Getenv("GIT_WORK_TREE") == "" || FindRoot(dir) != "" {
		removed = append(removed, "GIT_DIR", "GIT_WORK_TREE", "GIT_COMMON_DIR")
	}
	command.Env = slices.DeleteFunc(command.Environ(), func(variable string) bool {
		name, _, _ := strings.Cut(variable, "=")
		return slices.Contains(removed, name)
	})
	// For a git version without GIT_NO_LAZY_FETCH, the empty GIT_ALLOW_PROTOCOL prevents fetching.
	command.Env = append(command.Env, "GIT_NO_LAZY_FETCH=1", "GIT_ALLOW_PROTOCOL=", "GIT_OPTIONAL_LOCKS=0", "LC_ALL=C")
	return command
}

// Output runs [Command] and returns its standard output. The error is git's own
// message, or an [*exec.ExitError] if git failed without one.
func Output(ctx context.Context, dir, subcommand string, args ...string) (string, error) {
	output, err := Command(ctx, dir, subcommand, args...).Output()
	if exit, ok := errors.AsType[*exec.ExitError](err); ok && len(exit.Stderr) > 0 {
		err = errors.New(strings.TrimPrefix(string(bytes.TrimSpace(exit.Stderr)), "fatal: "))
	}
	return string(output), err
}

// IsRoot reports whether dir is the top of a work tree: its .git is a directory
// with a HEAD, or a non-empty file, as in a submodule.
func IsRoot(dir string) bool {
	info, err := os.Stat(filepath.Join(dir, ".git"))
	if err != nil || !info.IsDir() {
		return err == nil && info.Size() > 0
	}
	_, err = os.Lstat(filepath.Join(dir, ".git", "HEAD"))
	return !errors.Is(err, os.ErrNotExist)
}

// FindRoot returns the top of the work tree that contains the absolute
// directory dir, or "" if there is none. An empty .git file ends the search.
func FindRoot(dir string) string {
	for ; !IsRoot(dir); dir = filepath.Dir(dir) {
		if info, err := os.Stat(filepath.Join(dir, ".git")); err == nil && !info.IsDir() || dir == filepath.Dir(dir) {
			return ""
		}
	}
	return dir
}

// ListIgnored returns the untracked files and directories below dir that git
// ignores, as slash paths relative to dir. It does not enter submodules or
// nested repositories. The list is empty if dir is itself ignored.
func ListIgnored(ctx context.Context, dir string) ([]string, error) {
	listing, err := Output(ctx, dir, "ls-files", "-z", "--others", "--ignored", "--exclude-standard", "--directory")
	if err != nil {
		// Git's search stops at a mount point and at GIT_CEILING_DIRECTORIES, and
		// ls-files fails in a subdirectory of an ignored directory.
		if strings.HasPrefix(err.Error(), "not a git repository (or any") || Command(ctx, dir, "check-ignore", "--quiet", ".").Run() == nil {
			return nil, nil
		}
		return nil, err
	}
	var paths []string
	for path := range strings.SplitSeq(listing, "\x00") {
		path = strings.TrimSuffix(path, "/")
		if path != "" && path != "." {
			paths = append(paths, path)
		}
	}
	return paths, nil
}
