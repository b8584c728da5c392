// Package ruleset is the catalog of rules that one binary offers.
package ruleset

import (
	"fmt"
	"slices"
	"strings"

	"golang.org/x/tools/go/analysis"

	"github.com/surelint/surelint/analyzers/rule"
	"github.com/surelint/surelint/driver/diagnostic"
	"github.com/surelint/surelint/driver/internal/metadata"
	"github.com/surelint/surelint/driver/internal/nearest"
	"github.com/surelint/surelint/frontend/ir"
)

const reference = "https://github.com/surelint/surelint/blob/main/docs/rules.md"

// Entry is one rule of the catalog.
type Entry struct {
	// Rule is derived from the name and doc of an external analyzer.
	*rule.Rule
	Analyzer *analysis.Analyzer
	// IsExternal is set for an analyzer that was not made by [rule.New].
	IsExternal bool
	// Configured is set for a rule that a rules.toml describes.
	Configured bool
	// Suite is the suite that it belongs to, if any.
	Suite string
	// Group is the group that the binary's main package gives it, if any.
	Group string
	// Explain is copied to its diagnostics.
	Explain diagnostic.Explain
}

// IsAlwaysOn reports whether the rule's findings mean that code was not checked.
// No setting turns such a rule off or makes it a warning.
func (e *Entry) IsAlwaysOn() bool { return e.Stage == rule.Parse && len(e.Supersedes) == 0 }

// IsBundled reports whether the rule is an external analyzer that only a suite
// lists. Another rule may take its name.
func (e *Entry) IsBundled() bool { return e.IsExternal && e.Optional }

// Set is a catalog. It is immutable.
type Set struct {
	// Entries are ordered by code.
	Entries []*Entry
	// ByLanguage holds the Entries that apply to each language.
	ByLanguage map[ir.Language][]*Entry
	// byKey is keyed by lower-case code and name.
	byKey map[string]*Entry
}

// New lists the analyzers, and the suites' analyzers as optional ones.
func New(analyzers []*analysis.Analyzer, suites map[string][]*analysis.Analyzer) (*Set, error) {
	var entries []*Entry
	known := make(map[*analysis.Analyzer]*Entry, len(analyzers))
	add := func(analyzer *analysis.Analyzer, suite string) {
		if known[analyzer] == nil {
			known[analyzer] = newEntry(analyzer, suite != "")
			entries = append(entries, known[analyzer])
		}
		known[analyzer].Suite = suite
	}
	var distinct []*analysis.Analyzer
	for _, analyzer := range analyzers {
		if known[analyzer] == nil {
			distinct = append(distinct, analyzer)
		}
		add(analyzer, "")
	}
	if err := analysis.Validate(distinct); err != nil {
		return nil, err
	}
	for suite, members := range suites {
		for _, analyzer := range members {
			add(analyzer, suite)
		}
	}
	return newSet(entries)
}

// With returns the catalog with more rules in it.
func (s *Set) With(analyzers []*analysis.Analyzer) (*Set, error) {
	if len(analyzers) == 0 {
		return s, nil
	}
	entries := slices.Clone(s.Entries)
	for _, analyzer := range analyzers {
		entry := newEntry(analyzer, false)
		entry.Configured, entries = true, append(entries, entry)
	}
	return newSet(entries)
}

// Lookup finds a rule by code or name, in any case. It returns nil for none.
func (s *Set) Lookup(codeOrName string) *Entry { return s.byKey[strings.ToLower(codeOrName)] }

// Unknown is the error for a name that [Set.Lookup] does not find. others are
// further names that would have been valid.
func (s *Set) Unknown(codeOrName string, others ...string) error {
	for _, entry := range s.Entries {
		others = append(others, entry.Code, entry.Name)
	}
	return fmt.Errorf("unknown rule `%s`%s", codeOrName, nearest.FormatHint(codeOrName, others))
}

func newSet(entries []*Entry) (*Set, error) {
	slices.SortStableFunc(entries, func(a, b *Entry) int { return strings.Compare(a.Code, b.Code) })
	entries = removeShadowed(entries)
	set := &Set{Entries: entries, ByLanguage: map[ir.Language][]*Entry{}, byKey: make(map[string]*Entry, 2*len(entries))}
	for _, entry := range entries {
		if !entry.IsExternal && !IsCode(entry.Code) {
			return nil, fmt.Errorf("rule `%s` has the code %q, which is not capital letters and then digits", entry.Name, entry.Code)
		}
		for _, key := range [...]string{entry.Code, entry.Name} {
			lower := strings.ToLower(key)
			if other := set.byKey[lower]; other != nil && other != entry {
				return nil, fmt.Errorf("rules %s (%s) and %s (%s) clash on `%s`", other.Code, other.Name, entry.Code, entry.Name, key)
			}
			set.byKey[lower] = entry
		}
		for _, language := range [...]ir.Language{ir.Glyph, ir.Go} {
			if entry.AppliesTo(language) {
				set.ByLanguage[language] = append(set.ByLanguage[language], entry)
			}
		}
	}
	return set, nil
}

// removeShadowed drops each suite's analyzer whose name another rule has, so
// that bundling an analyzer never invalidates a user's own rule.
func removeShadowed(entries []*Entry) []*Entry {
	isTaken := make(map[string]bool, len(entries))
	for _, entry := range entries {
		if !entry.IsBundled() {
			isTaken[strings.ToLower(entry.Code)], isTaken[strings.ToLower(entry.Name)] = true, true
		}
	}
	return slices.DeleteFunc(entries, func(entry *Entry) bool { return entry.IsBundled() && isTaken[strings.ToLower(entry.Name)] })
}

// IsCode reports whether text is capital letters and then digits.
func IsCode(text string) bool {
	letters := strings.TrimRight(text, "0123456789")
	return letters != "" && letters != text && strings.Trim(letters, "ABCDEFGHIJKLMNOPQRSTUVWXYZ") == ""
}

func newEntry(analyzer *analysis.Analyzer, optional bool) *Entry {
	entry := &Entry{Rule: rule.Describe(analyzer), Analyzer: analyzer}
	if entry.Rule == nil {
		title, explanation, _ := strings.Cut(analyzer.Doc, "\n\n")
		entry.IsExternal = true
		entry.Rule = &rule.Rule{
			Code: analyzer.Name, Name: analyzer.Name, Docs: analyzer.URL,
			Title: strings.ReplaceAll(title, "\n", " "), Explanation: explanation,
			Stage: rule.Lint, Languages: ir.Go, Fixes: rule.GuessFixes,
		}
		if metadata.Get(analyzer).IsStyle {
			entry.WarnsIn = ir.Go
		}
	}
	entry.Group = metadata.Get(analyzer).Group
	if severity := metadata.Get(analyzer).Severity; severity != "" {
		entry.Rule = new(*entry.Rule)
		entry.WarnsIn = 0
		if severity == diagnostic.Warning {
			entry.WarnsIn = ir.Glyph | ir.Go
		}
	}
	if optional {
		entry.Rule = new(*entry.Rule)
		entry.Optional = true
	}
	entry.Explain = diagnostic.Explain{Command: "surelint explain " + entry.Code, Docs: diagnostic.Text(entry.Docs)}
	if prefix := strings.TrimRight(entry.Code, "0123456789"); entry.Docs == "" && (prefix == "E" || prefix == "S") {
		entry.Explain.Docs = diagnostic.Text(reference + "#" + strings.ToLower(entry.Code))
	}
	return entry
}
