package config

import (
	"path/filepath"
	"slices"
	"strings"
)

// overrideIndex finds the overrides that may cover a path without trying them
// all. It lists each under a literal path segment of each of its patterns, and
// under "" if a pattern has none.
type overrideIndex map[string][]int

func (index overrideIndex) add(position int, paths globs) {
	for _, glob := range paths.patterns {
		if !glob.negated {
			segment := findLiteralSegment(glob.pattern)
			index[segment] = append(index[segment], position)
		}
	}
}

// findLiteralSegment returns the last segment that every matching path contains, or "".
func findLiteralSegment(pattern string) string {
	// Alternatives and character classes may contain slashes.
	if i := strings.IndexAny(pattern, `{[\`); i >= 0 {
		pattern = pattern[:i] + "*"
	}
	for _, segment := range slices.Backward(strings.Split(pattern, "/")) {
		if !strings.ContainsAny(segment, "*?") && segment != "." && segment != ".." {
			return segment
		}
	}
	return ""
}

// matchOverrides returns the ascending indexes of the overrides that cover path.
func (f *File) matchOverrides(path string) []int {
	if len(f.overrides) == 0 {
		return nil
	}
	candidates := slices.Clone(f.overridesBySegment[""])
	for segment := range strings.SplitSeq(filepath.ToSlash(path), "/") {
		candidates = append(candidates, f.overridesBySegment[segment]...)
	}
	slices.Sort(candidates)
	return slices.DeleteFunc(slices.Compact(candidates), func(i int) bool { return !f.overrides[i].paths.match(path) })
}
