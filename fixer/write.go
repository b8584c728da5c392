package fixer

import (
	"cmp"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
)

// ErrChanged reports that another process modified a file after it was read.
var ErrChanged = errors.New("it changed since it was read")

// Rewrite is one file's replacement.
type Rewrite struct{ Path, Before, After string }

// Write replaces all of the files or, if one cannot be staged, none. The new
// text is written and synced to a temporary file and then renamed, so that each
// replacement is atomic.
func Write(rewrites []Rewrite) error {
	var stagedFiles []stagedFile
	defer func() {
		for _, staged := range stagedFiles {
			_ = os.Remove(staged.temporary) // It no longer exists if it was renamed.
		}
	}()
	for _, rewrite := range rewrites {
		staged, err := stageFile(rewrite)
		if staged.temporary != "" {
			stagedFiles = append(stagedFiles, staged)
		}
		if err != nil {
			return &fs.PathError{Op: "write", Path: rewrite.Path, Err: unwrapError(err)}
		}
	}
	// Comparing follows the slow steps, to minimize the race with another writer.
	for _, staged := range stagedFiles {
		current, err := os.ReadFile(staged.target)
		if err == nil && string(current) != staged.Before && string(current) != staged.After {
			err = ErrChanged
		}
		if err != nil {
			return &fs.PathError{Op: "write", Path: staged.Path, Err: unwrapError(err)}
		}
	}
	for _, staged := range stagedFiles {
		if err := os.Rename(staged.temporary, staged.target); err != nil {
			return &fs.PathError{Op: "write", Path: staged.Path, Err: unwrapError(err)}
		}
	}
	return nil
}

type stagedFile struct {
	Rewrite
	// target is Path with links resolved, since a rename would replace the link.
	target, temporary string
}

func stageFile(rewrite Rewrite) (staged stagedFile, err error) {
	staged.Rewrite = rewrite
	staged.target, err = filepath.EvalSymlinks(rewrite.Path)
	if err != nil {
		return staged, err
	}
	info, err := os.Stat(staged.target)
	if err != nil {
		return staged, err
	}
	// A rename ignores the file's permissions, so they are checked here.
	if info.Mode().Perm()&0o200 == 0 {
		return staged, errors.New("it is read-only")
	}
	// The name is hidden and has no source extension, in case a killed process
	// leaves it behind.
	file, err := os.CreateTemp(filepath.Dir(staged.target), ".surelint-*.tmp")
	if err != nil {
		return staged, err
	}
	staged.temporary = file.Name()
	_, err = file.WriteString(rewrite.After)
	return staged, cmp.Or(err, preserveOwner(file, info), file.Chmod(info.Mode()), file.Sync(), file.Close())
}

func unwrapError(err error) error {
	if inner := errors.Unwrap(err); inner != nil {
		return inner
	}
	return err
}
