package discovery

import (
	"cmp"
	"maps"
	"path/filepath"
	"slices"

	"github.com/surelint/surelint/driver/internal/config"
	"github.com/surelint/surelint/frontend/ir"
	"github.com/surelint/surelint/internal/source"
)

// Files are the requested source files and their settings. Paths are absolute.
type Files struct {
	// Roots are the files and directories that the user named.
	Roots []string
	// ByLanguage lists the files, sorted.
	ByLanguage map[ir.Language][]string
	// Profiles are the distinct settings of the files.
	Profiles       []*config.Profile
	UnreadableDirs map[string]error

	request Request
	// isNamed has a key for each requested file. The value is false if a directory search found it.
	isNamed map[string]bool
	// linkTargets maps each requested symbolic link to its target.
	linkTargets map[string]string
}

// IsRequested reports whether path is one of the files.
func (f *Files) IsRequested(path string) bool {
	_, ok := f.isNamed[path]
	return ok
}

// IsNamed reports whether the user named the file itself, not a directory above it.
func (f *Files) IsNamed(path string) bool { return f.isNamed[path] }

// IsExcluded reports whether the nearest rules.toml excludes path.
func (f *Files) IsExcluded(path string) bool {
	configFile, err := f.request.Configs.FindNearest(filepath.Dir(path))
	return err == nil && configFile.Excludes(path)
}

// FindLanguageVersion returns the language version that the configuration gives path, or "".
func (f *Files) FindLanguageVersion(path string) string {
	profile, err := f.request.Configs.Profile(path)
	if err != nil {
		return "" // Discover or AppendProfiles returns the error
	}
	return profile.LanguageVersion
}

// AppendProfiles appends the settings of each path to profiles, without duplicates.
func (f *Files) AppendProfiles(profiles []*config.Profile, paths []string) ([]*config.Profile, error) {
	for _, path := range paths {
		profile, err := f.request.Configs.Profile(path)
		if err != nil {
			return nil, err
		}
		if !slices.Contains(profiles, profile) {
			profiles = append(profiles, profile)
		}
	}
	return profiles, nil
}

// ReadOnlyReason says why a fix may not edit path. It is empty if a fix may.
func (f *Files) ReadOnlyReason(path string) string {
	prefix := "it would edit " + f.request.Dir.Relative(path) + ", which is "
	target, isLink := f.linkTargets[path]
	parent := filepath.Dir(path)
	switch {
	case !f.IsRequested(path) && f.isUnderRoot(path):
		return prefix + "ignored or in a directory that is not searched"
	case !f.IsRequested(path):
		return prefix + "outside the paths given"
	case !f.IsNamed(path) && filepath.Base(parent) == "vendor" && !slices.Contains(f.Roots, parent):
		return prefix + "in a vendor directory that was not named"
	case !isLink || f.IsNamed(path) || f.IsRequested(target):
		return ""
	case source.DetectLanguage(target) != 0 || !f.isUnderRoot(target):
		return "the file is a link to one that is not being checked"
	}
	return ""
}

func (f *Files) isUnderRoot(path string) bool {
	return slices.ContainsFunc(f.Roots, func(root string) bool { return source.Within(root, path) })
}

// ResolveLink returns the target of a requested symbolic link, and any other path unchanged.
func (f *Files) ResolveLink(path string) string { return cmp.Or(f.linkTargets[path], path) }

// BuildOverlay keys edited texts by absolute path. A symbolic link and its
// target get the same text. The keys of texts are relative, as in a diagnostic.
func (f *Files) BuildOverlay(texts map[string]string) map[string]string {
	overlay := make(map[string]string, len(texts))
	for _, file := range slices.Sorted(maps.Keys(texts)) {
		overlay[f.ResolveLink(f.request.Dir.Absolute(file))] = texts[file]
	}
	for link, target := range f.linkTargets {
		if text, isEdited := overlay[target]; isEdited {
			overlay[link] = text
		}
	}
	return overlay
}
