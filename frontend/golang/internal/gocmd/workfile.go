package gocmd

import (
	"cmp"
	"os"
	"path/filepath"
	"strings"

	"golang.org/x/mod/modfile"
)

// copyWorkFile writes to dir a copy of go.work with absolute paths, and returns
// the go.work to use. In a workspace the go command adds missing checksums to
// go.work.sum even under -mod=readonly, and fails if that file is in an overlay.
func (c *Command) copyWorkFile(dir string, toolchain *Toolchain) (string, error) {
	read := func(path string) ([]byte, error) {
		if text, unsaved := c.Overlay[path]; unsaved {
			return []byte(text), nil
		}
		return os.ReadFile(cmp.Or(toolchain.Replacements[path], path))
	}
	workDir := filepath.Dir(c.WorkFile)
	// The vendor directory must be next to go.work, and needs no checksums.
	vendored, _ := read(filepath.Join(workDir, "vendor", "modules.txt")) // It is usually absent.
	if strings.HasPrefix(string(vendored), "## workspace") && cmp.Or(toolchain.Flag("mod"), "vendor") == "vendor" {
		return c.WorkFile, nil
	}
	text, readErr := read(c.WorkFile)
	work, err := modfile.ParseWork(c.WorkFile, text, nil)
	if readErr != nil || err != nil {
		return c.WorkFile, nil // The go command reports the error.
	}

	setPath := func(line *modfile.Line, path string) {
		line.Token[len(line.Token)-1] = modfile.AutoQuote(ResolvePath(workDir, path))
	}
	for _, use := range work.Use {
		setPath(use.Syntax, use.Path)
	}
	for _, replacement := range work.Replace {
		if replacement.New.Version == "" {
			setPath(replacement.Syntax, replacement.New.Path)
		}
	}
	path := filepath.Join(dir, filepath.Base(c.WorkFile))
	checksums, _ := read(c.WorkFile + ".sum") // It is optional.
	return path, cmp.Or(os.WriteFile(path, modfile.Format(work.Syntax), 0o600), os.WriteFile(path+".sum", checksums, 0o600))
}
