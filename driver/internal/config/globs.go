package config

import (
	"errors"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/bmatcuk/doublestar/v4"

	"github.com/surelint/surelint/internal/source"
)

// globs match paths relative to the directory of their rules.toml. As in
// .gitignore, a pattern that names a directory covers all below it, one with no
// slash matches at any depth, `!` negates, and the last match decides.
type globs struct {
	dir      string
	patterns []glob
}

type glob struct {
	pattern string
	negated bool
}

// parseGlobs parses the array at key.
func (f *File) parseGlobs(key keyPath, texts []string) (globs, error) {
	g := globs{dir: f.dir}
	for i, text := range texts {
		positive, negated := strings.CutPrefix(text, "!")
		pattern, err := f.normalizeGlob(positive)
		if negated && i == 0 {
			err = errors.New("`!` only removes matches of earlier patterns; put one such as \"**\" before it")
		}
		if err != nil {
			return g, key.index(i).errorf("%q is not a valid path pattern: %w", text, err)
		}
		g.patterns = append(g.patterns, glob{pattern, negated})
	}
	return g, nil
}

// otherSyntax matches what marks a Windows path or a regular expression.
var otherSyntax = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`\\([^][{}!]|$)|^\^|\$$|\|`) })

// normalizeGlob returns the doublestar pattern for text, or why it could match no file.
func (f *File) normalizeGlob(text string) (string, error) {
	isAbsolute := strings.HasPrefix(text+"/", filepath.ToSlash(f.dir)+"/") && strings.Count(filepath.ToSlash(f.dir), "/") > 1
	switch {
	case text == "" || text != strings.TrimSpace(text):
		return "", errors.New("it is empty, or starts or ends with white space")
	case otherSyntax().MatchString(text):
		return "", errors.New("expected a glob with `/` separators, not a Windows path or a regular expression")
	case isAbsolute || strings.HasPrefix(text, "~/") || strings.HasPrefix(text[1:], ":/"):
		return "", errors.New("it must be relative to the directory of this file")
	}
	pattern := path.Clean(strings.TrimLeft(text, "/"))
	if !f.explicit && strings.HasPrefix(pattern+"/", "../") {
		return "", errors.New("it is outside the directory that this file applies to")
	}
	// `...` is the go command's `**`.
	if base := path.Base(pattern); base == "**" || base == "..." {
		pattern = path.Dir(pattern)
	}
	if pattern != "." && !strings.Contains(strings.TrimSuffix(text, "/"), "/") {
		pattern = "**/" + pattern
	}
	pattern = path.Join(pattern, "**")
	if !doublestar.ValidatePattern(pattern) {
		return "", errors.New("it has an unbalanced bracket or brace")
	}
	return pattern, nil
}

// match reports whether the patterns cover a file, or all of a directory.
func (g globs) match(absolute string) bool {
	if len(g.patterns) == 0 {
		return false
	}
	relative, err := filepath.Rel(g.dir, absolute)
	if err != nil {
		return false
	}
	relative = filepath.ToSlash(relative)
	for _, glob := range slices.Backward(g.patterns) {
		if glob.match(relative) {
			return !glob.negated
		}
		if glob.negated && source.DetectLanguage(absolute) == 0 && glob.mayMatchBelow(relative) {
			return false
		}
	}
	return false
}

// match reports whether the pattern covers the relative path. In doublestar `a/**`
// matches `a`, but `a*/**` does not, so such a pattern is also tried without its `/**`.
func (g glob) match(relative string) bool {
	base := strings.TrimSuffix(g.pattern, "/**")
	mayEndInWildcard := strings.HasSuffix(base, "*") || strings.HasSuffix(base, "}")
	return doublestar.MatchUnvalidated(g.pattern, relative) || mayEndInWildcard && doublestar.MatchUnvalidated(base, relative)
}

func (g glob) mayMatchBelow(dir string) bool {
	base, _ := doublestar.SplitPattern(g.pattern)
	return base == "." || dir == "." || strings.HasPrefix(base+"/", dir+"/") || strings.HasPrefix(dir, base+"/")
}
