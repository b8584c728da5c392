package baseline

import (
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/surelint/surelint/driver/diagnostic"
)

// Entry is all that is needed to recognize a finding in another revision.
type Entry struct {
	Fingerprint
	// Message is the finding's, without line numbers and absolute paths.
	Message         string
	MissingVariants []string
}

// IsWorseThan reports whether e misses a variant that the old entry it matches did not miss.
func (e *Entry) IsWorseThan(old *Entry) bool {
	if len(old.MissingVariants) == diagnostic.MaxListLength && e.Message != old.Message {
		return true
	}
	return slices.ContainsFunc(e.MissingVariants, func(name string) bool { return !slices.Contains(old.MissingVariants, name) })
}

// ListFingerprints returns the fingerprint of each entry.
func ListFingerprints(entries []Entry) []Fingerprint {
	fingerprints := make([]Fingerprint, len(entries))
	for i := range entries {
		fingerprints[i] = entries[i].Fingerprint
	}
	return fingerprints
}

// Tree is a directory of source files that findings refer to.
type Tree struct {
	// Root is absolute. Dir is the directory that the findings' paths are relative to.
	Root, Dir string
	// Read returns the checked text of a finding's file.
	Read func(file string) (string, error)
}

// RelativeName returns the slash path from Root of a file that is absolute or relative to Dir.
func (t Tree) RelativeName(file string) string {
	if !filepath.IsAbs(file) {
		file = filepath.Join(t.Dir, file)
	}
	name, _ := filepath.Rel(t.Root, file) // Both paths are absolute.
	return filepath.ToSlash(name)
}

// NewEntries returns the entry of each diagnostic.
func (t Tree) NewEntries(diagnostics []diagnostic.Diagnostic) []Entry {
	entries := make([]Entry, len(diagnostics))
	var file, name, source string
	for i := range diagnostics {
		d, entry := &diagnostics[i], &entries[i]
		if d.File != file {
			file, name = d.File, t.RelativeName(d.File)
			source, _ = t.Read(file) // A finding in an unreadable file is identified by its message.
		}
		*entry = Entry{NewFingerprint(name, string(d.Entity), source, d.Start, d.End), t.normalizeMessage(d.Message), d.MissingVariants}
		entry.Kind, entry.Subject = d.Code, entry.Message
		if len(d.MissingVariants) > 0 {
			// A match that misses fewer variants than before is the same finding.
			_, entry.Subject, _ = strings.Cut(string(d.Cause), "::")
		}
	}
	return entries
}

// positionPattern matches a message's references to other lines.
var positionPattern = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`(\blines? )\d+|[^\s(]*\.(?:go|glyph):\d+(?::\d+)?`)
})

func (t Tree) normalizeMessage(message string) string {
	message = strings.ToValidUTF8(strings.ReplaceAll(message, t.Root+string(filepath.Separator), ""), "\uFFFD")
	if !strings.ContainsAny(message, "0123456789") {
		return message
	}
	return positionPattern().ReplaceAllString(message, "${1}_")
}
