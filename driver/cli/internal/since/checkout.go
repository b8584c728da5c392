package since

import (
	"context"
	"errors"
	"io/fs"
	"os"
	"path"
	"path/filepath"

	"github.com/surelint/surelint/internal/git"
)

// checkout is a commit's tree in a temporary directory.
type checkout struct {
	dir, workTree, commit string
	// root confines writes to dir, even if the tree has ".." paths or symlinks.
	root *os.Root
	// files are the commit's files, as slash paths. missingFiles are the source
	// files and manifests that a partial clone has not fetched.
	files, missingFiles []string
}

// checkOut copies a commit and its submodules. The caller must remove the result.
func (r *repository) checkOut(ctx context.Context, commit string) (*checkout, error) {
	dir, err := os.MkdirTemp("", "surelint-since-")
	if err != nil {
		return nil, err
	}
	c := &checkout{workTree: r.root, commit: commit}
	c.dir, err = filepath.EvalSymlinks(dir)
	if err == nil {
		c.root, err = os.OpenRoot(c.dir)
	}
	if err != nil {
		return nil, errors.Join(err, os.Remove(dir))
	}
	err = c.markRepository(".")
	if err == nil {
		err = c.writeCommit(ctx, ".", commit)
	}
	if err != nil {
		return nil, errors.Join(err, c.remove())
	}
	return c, nil
}

// markRepository creates name/.git, which stops the upward search for a rules.toml.
func (c *checkout) markRepository(name string) error { return c.write(path.Join(name, ".git"), "") }

// linkIgnoredFiles supplies the dependencies and generated code that the base
// needs in order to load, and that git does not have.
func (c *checkout) linkIgnoredFiles(ctx context.Context, prefix string) error {
	names, err := git.ListIgnored(ctx, filepath.Join(c.workTree, prefix))
	for _, name := range names {
		name = path.Join(prefix, name)
		_ = c.symlink(filepath.Join(c.workTree, name), name) // It fails if the commit has that path.
	}
	return err
}

func (c *checkout) remove() error { return errors.Join(c.root.Close(), os.RemoveAll(c.dir)) }

// removeFile removes a file or a link, if there is one.
func (c *checkout) removeFile(name string) error {
	if err := c.root.Remove(name); !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	return nil
}

func (c *checkout) write(name, text string) error {
	if err := c.root.MkdirAll(path.Dir(name), 0o700); err != nil {
		return err
	}
	return c.root.WriteFile(name, []byte(text), 0o600)
}

func (c *checkout) symlink(target, name string) error {
	if err := c.root.MkdirAll(path.Dir(name), 0o700); err != nil {
		return err
	}
	return c.root.Symlink(target, name)
}
