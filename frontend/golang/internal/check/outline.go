package check

import (
	"fmt"
	"os"
	"strconv"
	"strings"

	"github.com/surelint/surelint/frontend/golang/internal/outline"
	"github.com/surelint/surelint/internal/source"
)

// outlineResult is an outline and the errors from reading its files.
type outlineResult struct {
	*outline.Outline
	// hasUnreadableFile is set when an editable file could not be read.
	hasUnreadableFile bool
	err               error
}

// loadOutline returns the package's outline. Only an immutable package's is
// stored: other files have already been read for their digests, and scanning
// them costs little more.
func (p *Package) loadOutline(key source.Digest) *outlineResult {
	stored := p.store != nil && p.ImmutableVersion != ""
	if stored {
		if data, ok := p.store.Get(key); ok {
			return &outlineResult{Outline: decodeOutline(string(data))}
		}
	}
	s := p.buildOutline(outline.Package{KeepsSetMembers: p.InProject, KeepsPositions: p.needsPositions})
	if stored && s.err == nil {
		p.store.Put(key, []byte(encodeOutline(s.Outline)))
	}
	return s
}

// buildOutline reads the package's files into pkg, which has the options, and outlines them.
func (p *Package) buildOutline(pkg outline.Package) *outlineResult {
	s := new(outlineResult)
	pkg.Name, pkg.ImportName = p.Name, func(path string) string { return getImportName(p.Import(path)) }
	for _, path := range p.Files {
		switch text, err := p.read(path); {
		case err == nil:
			pkg.Files = append(pkg.Files, outline.File{Path: path, Text: text})
		case p.ImmutableVersion != "":
			s.err = fmt.Errorf("cannot load %s: %w", p.Path, err)
		default:
			s.hasUnreadableFile = true
		}
	}
	s.Outline = outline.Build(pkg)
	return s
}

// read bypasses the snapshot for an immutable package, whose files it would
// hash and retain.
func (p *Package) read(path string) (string, error) {
	if p.ImmutableVersion == "" {
		return p.snapshot.Read(path)
	}
	data, err := os.ReadFile(path)
	return string(data), err
}

func (s *outlineResult) summary() summary {
	digest := source.Sum(encodeOutline(s.Outline) + strconv.FormatBool(s.hasUnreadableFile))
	return summary{string(digest[:]), s.Imports}
}

// separator cannot occur in valid UTF-8.
const separator = "\xff"

func encodeOutline(o *outline.Outline) string {
	parts := []string{o.UnparsedText, strings.Join(o.Imports, "\n")}
	for _, file := range o.Files {
		parts = append(parts, file.Path, file.Text)
	}
	for i, part := range parts {
		parts[i] = strings.ReplaceAll(part, separator, "?")
	}
	return strings.Join(parts, separator)
}

func decodeOutline(data string) *outline.Outline {
	parts := strings.Split(data, separator)
	o := &outline.Outline{UnparsedText: parts[0], Imports: strings.Fields(parts[1])}
	for i := 2; i+1 < len(parts); i += 2 {
		o.Files = append(o.Files, outline.File{Path: parts[i], Text: parts[i+1]})
	}
	return o
}
