package since

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"

	"github.com/surelint/surelint/internal/git"
)

// repository is a git work tree.
type repository struct {
	root      string
	isShallow bool
}

func openRepository(ctx context.Context, dir string) (*repository, error) {
	for !isDirectory(dir) && dir != filepath.Dir(dir) {
		dir = filepath.Dir(dir)
	}
	output, err := git.Output(ctx, dir, "rev-parse", "--is-shallow-repository", "--show-toplevel")
	if err != nil {
		return nil, fmt.Errorf("--since needs a git repository: %w", err)
	}
	shallow, root, _ := strings.Cut(strings.TrimSuffix(output, "\n"), "\n")
	root, err = filepath.EvalSymlinks(root)
	return &repository{root, shallow == "true"}, err
}

func isDirectory(path string) bool {
	info, err := os.Stat(path)
	return err == nil && info.IsDir()
}

// findMergeBase returns the id of the merge base of HEAD and the revision.
func (r *repository) findMergeBase(ctx context.Context, revision string) (string, error) {
	if revision == "" || revision[0] == '-' || revision[0] == '^' {
		return "", fmt.Errorf("--since takes a git revision such as origin/main, not %q", revision)
	}
	id, err := resolveCommit(ctx, r.root, revision)
	if err != nil {
		return "", r.addShallowHint(fmt.Errorf("--since: git knows no commit %q here; if it is a remote's branch, fetch it and write it as origin/NAME", revision))
	}
	base, err := git.Output(ctx, r.root, "merge-base", id, "HEAD")
	if _, hasNoMessage := errors.AsType[*exec.ExitError](err); hasNoMessage {
		return "", r.addShallowHint(fmt.Errorf("--since: HEAD and %q have no commit in common", revision))
	}
	if err != nil {
		return "", fmt.Errorf("--since: cannot find the merge base with %q: %w", revision, err)
	}
	return strings.TrimSpace(base), nil
}

func (r *repository) addShallowHint(err error) error {
	if !r.isShallow {
		return err
	}
	return fmt.Errorf("%w\nthis shallow clone must contain the merge base: run `git fetch --unshallow`, or set `fetch-depth: 0` on actions/checkout", err)
}

// resolveCommit returns the id of the commit that revision names in the repository at dir.
func resolveCommit(ctx context.Context, dir, revision string) (string, error) {
	// The id is resolved first, since `:/text` would parse a suffix as part of its text.
	id, err := git.Output(ctx, dir, "rev-parse", "--verify", "--quiet", "--end-of-options", revision)
	if err == nil {
		id, err = git.Output(ctx, dir, "rev-parse", "--verify", "--quiet", strings.TrimSpace(id)+"^{commit}")
	}
	return strings.TrimSpace(id), err
}
