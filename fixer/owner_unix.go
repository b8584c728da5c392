//go:build unix

package fixer

import (
	"io/fs"
	"os"
	"syscall"
)

// preserveOwner matters when root fixes a user's checkout, as in a container.
func preserveOwner(file *os.File, original fs.FileInfo) error {
	owner := original.Sys().(*syscall.Stat_t)
	if err := file.Chown(int(owner.Uid), int(owner.Gid)); int(owner.Uid) != os.Geteuid() {
		return err
	}
	// Changing the group fails if the owner is not a member, which must not
	// prevent the edit.
	return nil
}
