//go:build !unix

package fixer

import (
	"io/fs"
	"os"
)

// preserveOwner does nothing where a new file inherits its directory's
// permissions.
func keepOwner(*os.File, fs.FileInfo) error { return nil }
