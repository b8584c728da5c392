package since

import (
	"bufio"
	"context"
	"fmt"
	"io"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/surelint/surelint/driver/internal/baseline"
	"github.com/surelint/surelint/driver/internal/config"
	"github.com/surelint/surelint/internal/git"
	"github.com/surelint/surelint/internal/source"
)

// treeEntry is a file or a submodule of a commit. name is a slash path from the checkout's root.
type treeEntry struct{ mode, id, name string }

const symlinkMode = "120000"

// writeCommit writes a commit of the repository at prefix, as git stores it, with no filter applied.
func (c *checkout) writeCommit(ctx context.Context, prefix, commit string) error {
	dir := filepath.Join(c.workTree, prefix)
	listing, err := git.Output(ctx, dir, "ls-tree", "-r", "-z", "--full-tree", commit)
	if err != nil {
		return fmt.Errorf("--since cannot list the files of commit %s: %w; %s", commit, err, describeFetchCommand(commit))
	}
	index, err := git.ReadIndex(ctx, dir)
	if err != nil {
		return err
	}
	isMissing, err := findMissingObjects(ctx, dir, commit)
	if err != nil {
		return err
	}
	isOutsideCheckout := newSparsePredicate(dir, index)

	var blobs []treeEntry
	submoduleCommits := map[string]string{}
	for line := range strings.FieldsFuncSeq(listing, func(r rune) bool { return r == 0 }) {
		metadata, name, _ := strings.Cut(line, "\t")
		fields := strings.Fields(metadata)
		switch entry := (treeEntry{fields[0], fields[2], path.Join(prefix, name)}); {
		case entry.mode == git.SubmoduleMode:
			submoduleCommits[name] = entry.id
		case isOutsideCheckout(name):
		case !isMissing[entry.id]:
			blobs, c.files = append(blobs, entry), append(c.files, entry.name)
		case isCheckInput(name):
			c.missingFiles = append(c.missingFiles, entry.name)
		default:
			// A `//go:embed` pattern needs only the file's name.
			if err := c.write(entry.name, ""); err != nil {
				return err
			}
		}
	}
	if err := c.writeBlobs(ctx, dir, blobs); err != nil {
		return err
	}
	for _, name := range slices.Compact(index.Submodules) {
		if err := c.writeSubmodule(ctx, path.Join(prefix, name), submoduleCommits[name]); err != nil {
			return err
		}
	}
	return c.linkIgnoredFiles(ctx, prefix)
}

// writeSubmodule writes the commit that the base records. A submodule that the
// base lacks, or that lacks that commit, is written at its HEAD.
func (c *checkout) writeSubmodule(ctx context.Context, prefix, baseCommit string) error {
	dir := filepath.Join(c.workTree, prefix)
	if !git.IsRoot(dir) || source.Exists(filepath.Join(c.dir, prefix)) {
		return nil
	}
	commit, err := resolveCommit(ctx, dir, baseCommit)
	if err != nil {
		commit = "HEAD"
	}
	if err := c.markRepository(prefix); err != nil {
		return err
	}
	return c.writeCommit(ctx, prefix, commit)
}

// findMissingObjects returns the ids of a commit's objects that a partial clone has not fetched.
func findMissingObjects(ctx context.Context, dir, commit string) (map[string]bool, error) {
	listing, err := git.Output(ctx, dir, "rev-list", "--objects", "--quiet", "--missing=print", "--no-walk", commit, "--")
	isMissing := map[string]bool{}
	for line := range strings.FieldsSeq(listing) {
		isMissing[strings.TrimPrefix(line, "?")] = true
	}
	return isMissing, err
}

// describeFetchCommand names a command that makes git fetch what differs from commit. surelint itself never fetches.
func describeFetchCommand(commit string) string {
	return fmt.Sprintf("in a partial clone, run `git diff --stat %.12s` first to fetch them", commit)
}

// newSparsePredicate returns a function that reports whether a sparse checkout
// omits a file, or would omit it if the file had not been deleted.
func newSparsePredicate(workTree string, index git.Index) func(name string) bool {
	isOmitted := map[string]bool{}
	for name := range index.IsSparse {
		for ; !isOmitted[name] && !source.Exists(filepath.Join(workTree, name)); name = path.Dir(name) {
			isOmitted[name] = true
		}
	}
	return func(name string) bool {
		for name != "." && !isOmitted[name] {
			name = path.Dir(name)
		}
		return isOmitted[name]
	}
}

// isCheckInput reports whether a file's content can affect a check.
func isCheckInput(name string) bool {
	base := path.Base(name)
	return source.DetectLanguage(name) != 0 || slices.Contains(manifestNames, base) ||
		slices.Contains([]string{config.FileName, baseline.FileName, "go.sum", "modules.txt"}, base)
}

func (c *checkout) writeBlobs(ctx context.Context, dir string, blobs []treeEntry) error {
	var ids strings.Builder
	for _, blob := range blobs {
		ids.WriteString(blob.id + "\n")
	}
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	command := git.Command(ctx, dir, "cat-file", "--batch", "--buffer")
	command.Stdin = strings.NewReader(ids.String())
	pipe, err := command.StdoutPipe()
	if err == nil {
		err = command.Start()
	}
	if err != nil {
		return err
	}
	responses := bufio.NewReader(pipe)
	for _, blob := range blobs {
		if err := c.writeBlob(responses, blob); err != nil {
			cancel()
			_ = command.Wait() // It was canceled because of err.
			return fmt.Errorf("--since cannot copy %s from the merge base: %w", blob.name, err)
		}
	}
	return command.Wait()
}

// writeBlob reads one response of `git cat-file --batch`.
func (c *checkout) writeBlob(responses *bufio.Reader, blob treeEntry) error {
	var size int64
	if _, err := fmt.Fscanf(responses, blob.id+" blob %d\n", &size); err != nil {
		return fmt.Errorf("git cannot read object %s", blob.id)
	}
	// One byte past the limit is enough for the file to be rejected as too large.
	var text strings.Builder
	keptSize := min(size, source.MaxFileSize+1)
	if _, err := io.CopyN(&text, responses, keptSize); err != nil {
		return err
	}
	if _, err := io.CopyN(io.Discard, responses, size-keptSize+int64(len("\n"))); err != nil {
		return err
	}
	if blob.mode == symlinkMode {
		return c.symlink(text.String(), blob.name)
	}
	return c.write(blob.name, text.String())
}
