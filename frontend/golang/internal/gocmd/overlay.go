package gocmd

import (
	"encoding/json"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"strconv"
)

// overlayFile is the format that the -overlay flag reads.
type overlayFile struct{ Replace map[string]string }

// readOverlay returns the replacements of GOFLAGS' -overlay, with absolute paths.
func (c *Command) readOverlay(toolchain *Toolchain) (map[string]string, error) {
	path := toolchain.Flag("overlay")
	if path == "" {
		return nil, nil
	}
	var overlay overlayFile
	data, err := os.ReadFile(ResolvePath(c.WorkingDir, path))
	if err == nil {
		err = json.Unmarshal(data, &overlay)
	}
	if err != nil {
		return nil, fmt.Errorf("cannot read -overlay=%s of GOFLAGS: %w", path, err)
	}
	replacements := make(map[string]string, len(overlay.Replace))
	for replaced, replacement := range overlay.Replace {
		if replacement != "" {
			replacement = ResolvePath(c.WorkingDir, replacement)
		}
		replacements[ResolvePath(c.WorkingDir, replaced)] = replacement
	}
	return replacements, nil
}

// writeOverlay writes to dir an overlay of the unsaved files and of
// replacements, which take precedence. It returns the overlay's path.
func (c *Command) writeOverlay(dir string, replacements map[string]string) (string, error) {
	replace := map[string]string{}
	for path, text := range c.Overlay {
		replace[path] = filepath.Join(dir, strconv.Itoa(len(replace)))
		if err := os.WriteFile(replace[path], []byte(text), 0o600); err != nil {
			return "", err
		}
	}
	maps.Copy(replace, replacements)
	data, err := json.Marshal(overlayFile{replace})
	if err != nil {
		return "", err
	}
	path := filepath.Join(dir, "overlay.json")
	return path, os.WriteFile(path, data, 0o600)
}

// ResolvePath makes path absolute as the go command does, without following symlinks.
func ResolvePath(dir, path string) string {
	if filepath.IsAbs(path) {
		return filepath.Clean(path)
	}
	return filepath.Join(dir, path)
}
