package since

import (
	"os"
	"path"
	"path/filepath"
	"strconv"

	"golang.org/x/mod/modfile"

	"github.com/surelint/surelint/internal/source"
)

// relinkModules rewrites the relative paths by which go.mod and go.work files
// refer to modules outside the repository, so that they resolve in the checkout.
func (c *checkout) relinkModules(repository string) error {
	for _, name := range c.files {
		if base := path.Base(name); base != "go.mod" && base != "go.work" {
			continue
		}
		// The check reports an unreadable file.
		if text, err := c.root.ReadFile(name); err == nil {
			if err := c.relink(name, text, filepath.Join(repository, path.Dir(name)), repository); err != nil {
				return err
			}
		}
	}
	// The go command also looks for a workspace above the repository.
	for dir := repository; dir != filepath.Dir(dir) && !source.Exists(filepath.Join(c.dir, "go.work")); {
		dir = filepath.Dir(dir)
		if text, err := os.ReadFile(filepath.Join(dir, "go.work")); err == nil {
			if err := c.write("go.work", string(text)); err != nil {
				return err
			}
			return c.relink("go.work", text, dir, repository)
		}
	}
	return nil
}

// relink rewrites a go.mod or go.work that was read from originalDir, if
// any of its paths would resolve differently in the checkout.
func (c *checkout) relink(name string, text []byte, originalDir, repository string) error {
	parsed, err := modfile.ParseLax(name, text, nil)
	if err != nil {
		return nil // The check reports it.
	}
	changed := false
	for _, token := range listPathTokens(parsed.Syntax) {
		modulePath := unquote(*token)
		if !modfile.IsDirectoryPath(modulePath) {
			continue
		}
		resolveFrom := func(dir string) string {
			if filepath.IsAbs(modulePath) {
				return filepath.Clean(modulePath)
			}
			return filepath.Join(dir, modulePath)
		}
		target := resolveFrom(originalDir)
		if source.Within(repository, target) {
			target = filepath.Join(c.dir, target[len(repository):])
		}
		if target != resolveFrom(filepath.Join(c.dir, path.Dir(name))) {
			*token, changed = modfile.AutoQuote(target), true
		}
	}
	if !changed {
		return nil
	}
	if err := c.removeFile(name); err != nil { // It may be a link.
		return err
	}
	return c.write(name, string(modfile.Format(parsed.Syntax)))
}

// listPathTokens returns pointers to the last token of each `use` and `replace`.
func listPathTokens(file *modfile.FileSyntax) (tokens []*string) {
	add := func(verb string, line *modfile.Line) {
		if verb == "use" || verb == "replace" {
			tokens = append(tokens, &line.Token[len(line.Token)-1])
		}
	}
	for _, statement := range file.Stmt {
		switch statement := statement.(type) {
		case *modfile.Line:
			add(statement.Token[0], statement)
		case *modfile.LineBlock:
			for _, line := range statement.Line {
				add(statement.Token[0], line)
			}
		}
	}
	return tokens
}

func unquote(token string) string {
	if text, err := strconv.Unquote(token); err == nil {
		return text
	}
	return token
}
