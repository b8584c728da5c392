package plan

import (
	"cmp"
	"fmt"
	"go/build"
	"maps"
	"slices"
	"strings"
	"unicode"
)

// Platform is a Go build configuration: `GOOS/GOARCH`, then any number of
// `+tag`. The zero value is the go command's default configuration.
type Platform string

// CgoTag in a platform enables cgo, which the go command disables when cross-compiling.
const CgoTag = "cgo"

// ListPorts maps each GOOS to its GOARCH values, as `go tool dist list` prints them.
func ListPorts() map[string][]string {
	return map[string][]string{
		"aix":       {"ppc64"},
		"android":   {"386", "amd64", "arm", "arm64"},
		"darwin":    {"amd64", "arm64"},
		"dragonfly": {"amd64"},
		"freebsd":   {"386", "amd64", "arm", "arm64"},
		"illumos":   {"amd64"},
		"ios":       {"amd64", "arm64"},
		"js":        {"wasm"},
		"linux":     {"386", "amd64", "arm", "arm64", "loong64", "mips", "mips64", "mips64le", "mipsle", "ppc64", "ppc64le", "riscv64", "s390x"},
		"netbsd":    {"386", "amd64", "arm", "arm64"},
		"openbsd":   {"386", "amd64", "arm", "arm64", "ppc64", "riscv64"},
		"plan9":     {"386", "amd64", "arm"},
		"solaris":   {"amd64"},
		"wasip1":    {"wasm"},
		"windows":   {"386", "amd64", "arm64"},
	}
}

// ParsePlatform validates text and sorts its tags.
func ParsePlatform(text string) (Platform, error) {
	goos, goarch, tags := Platform(text).Split()
	ports := ListPorts()
	switch {
	case goos == "" || goarch == "":
		return "", fmt.Errorf("invalid platform %q: expected GOOS/GOARCH with optional tags, such as linux/amd64 or linux/amd64+integration", text)
	case ports[goos] == nil:
		return "", fmt.Errorf("invalid platform %q: GOOS must be one of %s", text, strings.Join(slices.Sorted(maps.Keys(ports)), ", "))
	case !slices.Contains(ports[goos], goarch):
		return "", fmt.Errorf("invalid platform %q: GOARCH for %s must be one of %s", text, goos, strings.Join(ports[goos], ", "))
	}
	for _, tag := range tags {
		if err := ValidateTag(tag); err != nil {
			return "", fmt.Errorf("invalid platform %q: %w", text, err)
		}
	}
	slices.Sort(tags)
	return Platform(strings.Join(slices.Concat([]string{goos + "/" + goarch}, slices.Compact(tags)), "+")), nil
}

// ValidateTag rejects a build tag that no constraint can name, or that could be parsed as a flag.
func ValidateTag(tag string) error {
	if tag == "" || strings.ContainsFunc(tag, func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) && r != '_' && r != '.' }) {
		return fmt.Errorf("%q is not a build tag: use letters, digits, underscores and dots", tag)
	}
	return nil
}

// Split returns the parts of p, which are empty for the zero value.
func (p Platform) Split() (goos, goarch string, tags []string) {
	parts := strings.Split(string(p), "+")
	goos, goarch, _ = strings.Cut(parts[0], "/")
	return goos, goarch, parts[1:]
}

// DefaultPlatform returns the environment's GOOS/GOARCH.
func DefaultPlatform() Platform { return Platform(build.Default.GOOS + "/" + build.Default.GOARCH) }

// Name returns p, or the default platform for the zero value.
func (p Platform) Name() string { return string(cmp.Or(p, DefaultPlatform())) }
