// Package config reads rules.toml and resolves the settings of each rule for a source file.
package config

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"path/filepath"
	"slices"
	"strings"

	"github.com/BurntSushi/toml"
	"golang.org/x/mod/semver"

	"github.com/surelint/surelint/driver/internal/forbid"
	"github.com/surelint/surelint/driver/internal/ruleset"
	"github.com/surelint/surelint/internal/plan"
	"github.com/surelint/surelint/internal/source"
)

// FileName is the name of a configuration file.
const FileName = "rules.toml"

// File is a validated rules.toml. The zero settings are the defaults.
type File struct {
	// Rules is the binary's catalog and this file's [[forbid]] rules.
	Rules *ruleset.Set
	Tags  []string

	dir string
	// explicit is set for the file of --config, which also applies outside dir.
	explicit           bool
	digest             source.Digest
	base               layer
	overrides          []override
	overridesBySegment overrideIndex
	exclude            globs
	bans               map[string][]forbid.Ban
	platforms          []plan.Platform
	external           []string
	LanguageVersion    string
}

// layer is the part of a file that an override can repeat.
type layer struct {
	// selected is nil when the key is absent.
	selected, ignored []string
	tables            map[*ruleset.Entry]ruleTable
	groupTables       []groupTable
}

type override struct {
	paths globs
	layer
}

// document is the decoded form of a rules.toml.
type document struct {
	layerDocument
	Exclude      []string
	GlyphVersion string `toml:"glyph-version"`
	Tags         []string
	Platforms    []string
	External     []string
	Override     []struct {
		Paths []string
		layerDocument
	}
	Forbid []forbidDocument
}

type layerDocument struct {
	Select, Ignore []string
	Rules          map[string]map[string]any
}

// parse validates text, which was read from path. Its errors start with a line number.
func parse(path, text string, rules *ruleset.Set, explicit bool) (*File, error) {
	lines, err := indexLines(text)
	if err != nil {
		return nil, err
	}
	file := &File{Rules: rules, dir: filepath.Dir(path), explicit: explicit}
	doc, err := decodeDocument(text)
	if err == nil {
		err = file.load(doc)
	}
	if err == nil {
		return file, nil
	}
	if syntax, ok := errors.AsType[toml.ParseError](err); ok {
		return nil, fmt.Errorf("%d: %s", syntax.Position.Line, syntax.Message)
	}
	invalid, _ := errors.AsType[keyError](err)
	return nil, fmt.Errorf("%d: %w", lines.findLine(invalid.path), err)
}

func decodeDocument(text string) (*document, error) {
	var table map[string]any
	if _, err := toml.Decode(text, &table); err != nil {
		return nil, err
	}
	if err := newDocumentSchema().validateTable(root, table); err != nil {
		return nil, err
	}
	var doc document
	_, err := toml.Decode(text, &doc)
	return &doc, err
}

func (f *File) load(doc *document) (err error) {
	f.Tags, f.external, f.LanguageVersion = doc.Tags, doc.External, doc.GlyphVersion
	if f.LanguageVersion != "" && !semver.IsValid("v"+f.LanguageVersion) {
		return root.key("glyph-version").errorf("glyph-version %q is not a version such as \"0.1.195\"", f.LanguageVersion)
	}
	for i, text := range doc.Platforms {
		platform, err := plan.ParsePlatform(text)
		if err != nil {
			return keyError{root.key("platforms").index(i), err}
		}
		f.platforms = append(f.platforms, platform)
	}
	if err := f.addForbidRules(doc.Forbid); err != nil {
		return err
	}
	f.exclude, err = f.parseGlobs(root.key("exclude"), doc.Exclude)
	if err != nil {
		return err
	}
	f.base, err = f.parseLayer(root, doc.layerDocument)
	if err != nil {
		return err
	}
	f.overridesBySegment = overrideIndex{}
	for i, table := range doc.Override {
		path := root.key("override").index(i)
		if len(table.Paths) == 0 {
			return path.key("paths").errorf("an [[override]] needs `paths`")
		}
		var parsed override
		parsed.paths, err = f.parseGlobs(path.key("paths"), table.Paths)
		if err != nil {
			return err
		}
		parsed.layer, err = f.parseLayer(path, table.layerDocument)
		if err != nil {
			return err
		}
		f.overridesBySegment.add(len(f.overrides), parsed.paths)
		f.overrides = append(f.overrides, parsed)
	}
	return nil
}

func (f *File) parseLayer(path keyPath, doc layerDocument) (layer, error) {
	if err := cmp.Or(f.checkSelectors(path.key("select"), doc.Select), f.checkSelectors(path.key("ignore"), doc.Ignore)); err != nil {
		return layer{}, err
	}
	tables := map[*ruleset.Entry]ruleTable{}
	var groupTables []groupTable
	for _, name := range slices.Sorted(maps.Keys(doc.Rules)) {
		entry, tablePath := f.Rules.Lookup(name), path.key("rules").key(name)
		if entry == nil && f.IsExternal(name) && !f.isGroup(name) {
			continue
		}
		if err := f.CheckSelector(name); err != nil {
			return layer{}, keyError{tablePath, err}
		}
		if _, duplicate := tables[entry]; duplicate {
			return layer{}, tablePath.errorf("%s has two tables; merge them", entry.Code)
		}
		table, err := parseRuleTable(tablePath, name, entry, doc.Rules[name])
		if err != nil {
			return layer{}, err
		}
		if entry == nil {
			groupTables = append(groupTables, groupTable{name, table})
		} else {
			tables[entry] = table
		}
	}
	return layer{selected: doc.Select, ignored: doc.Ignore, tables: tables, groupTables: groupTables}, nil
}

func (f *File) checkSelectors(path keyPath, selectors []string) error {
	for i, selector := range selectors {
		if err := f.CheckSelector(selector); err != nil {
			return keyError{path.index(i), err}
		}
	}
	return nil
}

// ListPlatforms returns the configured platforms, or else only the default one.
func (f *File) ListPlatforms() []plan.Platform {
	if len(f.platforms) == 0 {
		return []plan.Platform{""}
	}
	return f.platforms
}

// Excludes reports whether the file or directory at path is excluded from checks.
func (f *File) Excludes(path string) bool { return f.exclude.match(path) }

// IsExternal reports whether a code or name belongs to a rule of another binary.
func (f *File) IsExternal(codeOrName string) bool {
	return slices.ContainsFunc(f.external, func(prefix string) bool { return hasPrefixFold(codeOrName, prefix) })
}

func hasPrefixFold(text, prefix string) bool {
	return len(text) >= len(prefix) && strings.EqualFold(text[:len(prefix)], prefix)
}
