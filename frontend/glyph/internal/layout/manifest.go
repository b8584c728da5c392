package layout

import (
	"encoding/json"
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/surelint/surelint/frontend/ir"
	"github.com/surelint/surelint/internal/plan"
)

// Manifest is a package.json.
type Manifest struct {
	File, Text string
	// Faults have spans that are relative to the start of Text.
	Faults []ir.Fault

	// loadError is set if the file cannot be read or parsed.
	loadError *plan.LoadError
	// isProjectMarker is set if it has a "glyph" key.
	isProjectMarker bool
	src, root       string
	compilerRange   versionRange
	bans            []ban
	packages        map[string]bool
	// dependsOnPackages is set when the program itself, and not only its tools, has dependencies.
	dependsOnPackages bool
}

type ban struct {
	ir.Ban
	allowIn []string
}

// member is one key of a JSON object, and its value.
type member struct {
	key            string
	keySpan, value ir.Span
}

func parseManifest(file, text string) *Manifest {
	m := &Manifest{File: file, Text: text, packages: map[string]bool{}}
	document := ir.Span{Start: ir.Pos(len(text) - len(strings.TrimPrefix(text, ir.BOM))), End: ir.Pos(len(text))}
	if err := json.Unmarshal([]byte(m.text(document)), new(json.RawMessage)); err != nil {
		line := 1
		if syntax, ok := errors.AsType[*json.SyntaxError](err); ok {
			line += strings.Count(text[:min(int(document.Start)+max(int(syntax.Offset)-1, 0), len(text))], "\n")
		}
		return newInvalidManifest(file, line, err)
	}
	top, isObject := m.parseMembers(document)
	if !isObject {
		return newInvalidManifest(file, 1, errors.New("expected a JSON object"))
	}
	for _, entry := range top {
		switch entry.key {
		case "glyph":
			m.isProjectMarker = true
			m.readSettings(entry)
		case "dependencies", "devDependencies", "peerDependencies", "optionalDependencies":
			packages, _ := m.parseMembers(entry.value)
			for _, dependency := range packages {
				m.packages[dependency.key] = true
				m.dependsOnPackages = m.dependsOnPackages || entry.key == "dependencies" && !strings.HasPrefix(dependency.key, "@glyphlang/")
				if dependency.key == compilerPackage {
					m.decode(dependency, &m.compilerRange)
				}
			}
		}
	}
	return m
}

func newInvalidManifest(file string, line int, err error) *Manifest {
	message := fmt.Sprintf("cannot load package.json, which may pin the Glyph version and set the source directory: %v", err)
	return &Manifest{File: file, loadError: &plan.LoadError{Path: file, Line: line, Message: message}}
}

// ListManifestErrors returns an error for each manifest or lock file that cannot be read
// or parsed, and that could have set the version or the project of a requested module.
func ListManifestErrors(modules []*Module) []plan.LoadError {
	var problems []plan.LoadError
	reported := map[*plan.LoadError]bool{nil: true}
	report := func(loadError *plan.LoadError) {
		if !reported[loadError] {
			reported[loadError] = true
			problems = append(problems, *loadError)
		}
	}
	for _, m := range modules {
		if !m.Requested {
			continue
		}
		report(m.versionError)
		hasVersion, hasMarker := false, false
		for d := m.Project.finder.getDirectory(filepath.Dir(m.File)); d != nil && (!hasVersion || !hasMarker); d = d.parent {
			if d.manifest == nil {
				continue
			}
			hasVersion, hasMarker = hasVersion || d.manifest.compilerRange != "", hasMarker || d.manifest.isProjectMarker
			report(d.manifest.loadError)
		}
	}
	return problems
}

func (m *Manifest) text(span ir.Span) string { return m.Text[span.Start:span.End] }

func (m *Manifest) decode(entry member, target any) bool {
	return json.Unmarshal([]byte(m.text(entry.value)), target) == nil
}

// parseMembers lists the keys of the valid JSON at span, if it is an object.
func (m *Manifest) parseMembers(span ir.Span) (members []member, isObject bool) {
	decoder := json.NewDecoder(strings.NewReader(m.text(span)))
	if open, err := decoder.Token(); err != nil || open != json.Delim('{') {
		return nil, false
	}
	offset := func() ir.Pos { return span.Start + ir.Pos(decoder.InputOffset()) }
	for decoder.More() {
		start := offset() + ir.Pos(strings.IndexByte(m.Text[offset():], '"'))
		key, err := decoder.Token()
		entry := member{key: fmt.Sprint(key), keySpan: ir.Span{Start: start, End: offset()}}
		var value json.RawMessage
		if err != nil || decoder.Decode(&value) != nil {
			return nil, false
		}
		entry.value = ir.Span{Start: offset() - ir.Pos(len(value)), End: offset()}
		members = append(members, entry)
	}
	return members, true
}

func (m *Manifest) reportError(entry member, valid []string, format string, args ...any) {
	m.Faults = append(m.Faults, ir.Fault{
		Kind: ir.BadManifest, Span: entry.keySpan, Name: entry.key, Detail: fmt.Sprintf(format, args...), Candidates: valid,
	})
}

// readObject lists the members of an entry that must be an object, whose keys must
// be among valid if any are given.
func (m *Manifest) readObject(entry member, valid ...string) []member {
	members, isObject := m.parseMembers(entry.value)
	if !isObject {
		m.reportError(entry, nil, "`%s` must be an object", entry.key)
	}
	return slices.DeleteFunc(members, func(inner member) bool {
		unknown := valid != nil && !slices.Contains(valid, inner.key)
		if unknown {
			m.reportError(inner, valid, "`%s` has no key `%s`", entry.key, inner.key)
		}
		return unknown
	})
}

func (m *Manifest) readValue(entry member, target any, expected string) {
	if !m.decode(entry, target) {
		m.reportError(entry, nil, "`%s` must be %s", entry.key, expected)
	}
}

func (m *Manifest) readSettings(glyph member) {
	for _, setting := range m.readObject(glyph, "src", "banned_imports", "imports", "audit") {
		switch setting.key {
		case "src":
			m.readValue(setting, &m.src, "a string")
		case "banned_imports":
			for _, banned := range m.readObject(setting) {
				m.readBan(banned)
			}
		default:
			m.readObject(setting)
		}
	}
}

func (m *Manifest) readBan(entry member) {
	b, faultCount := ban{Path: entry.key}, len(m.Faults)
	for _, part := range m.readObject(entry, "use", "reason", "allow_in") {
		switch part.key {
		case "use":
			m.readValue(part, &b.Use, "a string")
		case "reason":
			m.readValue(part, &b.Reason, "a string")
		default:
			m.readValue(part, &b.allowIn, "an array of module paths")
		}
	}
	if b.Use != "" {
		m.bans = append(m.bans, b)
	} else if len(m.Faults) == faultCount {
		m.reportError(entry, nil, "the ban on `%s` needs `use`, the module to import instead", entry.key)
	}
}
